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

} // namespace

class TestLayers : public QObject {
    Q_OBJECT

private slots:
    void includesFollowTheOrderInTheManual()
    {
        const QStringList order = capturesIn(
            "docs/architecture.md", "(?<=\\| |`, )`((?:model|views|app)/\\w+)`(?=, `| \\|)");
        QStringList wrong;
        for (const char* layer : {"model", "views", "app"}) {
            for (QDirIterator files(layer, {"*.h", "*.cpp"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QString path = files.next();
                const qsizetype rank = order.indexOf(path.section('/', 0, 1));
                for (const QString& folder : capturesIn(path, "#include \"(\\w+/\\w+)/")) {
                    if (path != "app/main.cpp" && !order.first(rank + 1).contains(folder)) {
                        wrong << path + " includes " + folder;
                    }
                }
            }
        }
        QVERIFY(order.contains("model/base"));
        QCOMPARE(wrong, QStringList());
    }
};

ROLLSCOPE_SUITE(TestLayers)
#include "layers_test.moc"
