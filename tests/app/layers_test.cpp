#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

using namespace rollscope;

namespace {

QStringList capturesIn(const QString& path, const QString& pattern)
{
    const QString text = QString::fromStdString(testing::fileText(path));
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text)) {
        found << match.captured(1);
    }
    return found;
}

QStringList sourceFilesIn(const QStringList& folders)
{
    QStringList paths;
    for (const QString& folder : folders) {
        for (QDirIterator files(folder, {"*.h", "*.cpp"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            paths << files.next();
        }
    }
    return paths;
}

/// Those that the linker sees, each with its namespace. It relies on clang-format, which indents
/// nested types and names each namespace where it closes.
QStringList typesDefinedIn(const QString& path)
{
    static const QRegularExpression opening(R"(^namespace ?([\w:]*) \{$)");
    static const QRegularExpression definition(
        R"(^(?:struct|class|union|enum(?: class)?) (\w+)(?: final)?(?: : [^;{]*)?(?: \{.*)?$)");
    QStringList spaces;
    QStringList types;
    for (const QString& line : QString::fromStdString(testing::fileText(path)).split('\n')) {
        if (const auto space = opening.match(line); space.hasMatch()) {
            spaces << space.captured(1);
        } else if (line.startsWith("} // namespace")) {
            spaces.removeLast();
        } else if (const auto type = definition.match(line);
                   type.hasMatch() && !spaces.contains("")) {
            types << spaces.join("::") + "::" + type.captured(1);
        }
    }
    return types;
}

} // namespace

class TestLayers : public QObject {
    Q_OBJECT

private slots:
    void includesFollowTheOrderInTheManual()
    {
        const QStringList order = capturesIn(
            "docs/architecture.md", "(?<=\\| |`, )`((?:model|views|app)/\\w+)`(?=, `| \\|)");
        QStringList wrong;
        for (const QString& path : sourceFilesIn({"model", "views", "app"})) {
            const qsizetype rank = order.indexOf(path.section('/', 0, 1));
            for (const QString& folder : capturesIn(path, "#include \"(\\w+/\\w+)/")) {
                if (path != "app/main.cpp" && !order.first(rank + 1).contains(folder)) {
                    wrong << path + " includes " + folder;
                }
            }
        }
        QVERIFY(order.contains("model/base"));
        QCOMPARE(wrong, QStringList());
    }

    /// Two types of one name link without a word, and then share one's inline functions.
    void noTypeIsDefinedTwice()
    {
        QMap<QString, QString> homes;
        QStringList twice;
        for (const QString& path : sourceFilesIn({"model", "views", "app", "tests"})) {
            for (const QString& type : typesDefinedIn(path)) {
                if (homes.contains(type)) {
                    twice << type + " is in " + homes[type] + " and in " + path;
                }
                homes[type] = path;
            }
        }
        QCOMPARE(homes.value("rollscope::SourceText"), "model/base/problem.h");
        QCOMPARE(homes.value("rollscope::InputError"), "model/base/problem.h");
        QCOMPARE(homes.value("rollscope::PodId"), "model/base/ids.h");
        QVERIFY2(twice.isEmpty(), qPrintable(twice.join('\n')));
    }
};

ROLLSCOPE_SUITE(TestLayers)
#include "layers_test.moc"
