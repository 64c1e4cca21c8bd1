#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::app;

namespace {

/// A folder covers its subfolders.
const QStringList folderOrder = QString(R"(
    model/base
    model/kubernetes/api model/kubernetes/cluster model/kubernetes/scheduler
    model/kubernetes/trace model/kubernetes/kubectl model/kubernetes/traffic
    model/kubernetes/runtime model/kubernetes/controllers model/kubernetes/kubelet
    model/input
    model/simulation/engine model/simulation/analysis model/simulation/lesson model/simulation/load
    model/editing
    model/explanation/wording model/explanation/story model/explanation/report
    model/explanation/review
    model/teaching/lesson model/teaching/drills model/teaching/interview
    views/common views/charts views/cluster views/pods views/scheduler views/capacity views/traffic
    views/history views/inspector views/caption
    app/common/widgets app/common/document
    app/stage/playback app/stage/editor app/stage/knobs app/stage/console app/stage/lesson
    app/stage/authoring app/stage/glossary app/stage/page
    app/files/slides app/files/web app/files/export app/files/gallery app/files/saving
    app/teaching/course app/teaching/present app/teaching/challenges app/teaching/interview
    app/window app/cli)")
                                    .simplified()
                                    .split(' ');

/// The folders and files that may use a Deployment's own types.
const QStringList deploymentCode = QString(R"(
    model/kubernetes/api/ model/kubernetes/controllers/ model/kubernetes/kubectl/
    model/kubernetes/cluster/deployment_status. model/kubernetes/cluster/workloads.
    model/kubernetes/cluster/frame.cpp model/kubernetes/trace/event. model/kubernetes/trace/apply.
    model/input/release. model/input/observed/ model/simulation/engine/observed_cluster.cpp
    model/simulation/analysis/sweep.cpp
    model/editing/knob_table. model/editing/pitfalls.cpp model/editing/pitfall_rules.cpp
    model/explanation/wording/ model/teaching/drills/)")
                                       .simplified()
                                       .split(' ');

/// Negative if the file is in none of those folders.
qsizetype rankOf(const QString& path)
{
    const auto found = std::ranges::find_if(
        folderOrder, [&](const QString& folder) { return path.startsWith(folder + '/'); });
    return found == folderOrder.end() ? -1 : found - folderOrder.begin();
}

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
    void aFolderIncludesOnlyThoseBeforeIt()
    {
        QStringList wrong;
        for (const QString& path : sourceFilesIn({"model", "views", "app"})) {
            if (rankOf(path) < 0 && path != "app/main.cpp") {
                wrong << path + " is in no listed folder";
                continue;
            }
            for (const QString& included : capturesIn(path, "#include \"(\\w+/[\\w/]+\\.h)")) {
                if (rankOf(path) >= 0 && rankOf(included) > rankOf(path)) {
                    wrong << path + " includes " + included;
                }
            }
        }
        QCOMPARE(wrong.join('\n'), "");
    }

    void otherCodeKnowsOnlyWorkloadsAndRevisions()
    {
        // The first two alternatives skip comments and strings.
        const QString pattern = "//.*|\"(?:\\\\.|[^\"\\\\\n])*\"|"
                                R"(\b(Deployment(?=[&*>({]| \w)|asDeployment|[dD]eploymentStatus|)"
                                R"(SizeAnnotations|Progress::))";
        QStringList wrong;
        for (const QString& path : sourceFilesIn({"model", "views", "app"})) {
            const auto covers = [&](const QString& start) { return path.startsWith(start); };
            QStringList names = capturesIn(path, pattern);
            names.removeAll(QString());
            if (!names.isEmpty() && std::ranges::none_of(deploymentCode, covers)) {
                wrong << path + " uses " + names.first();
            }
        }
        QCOMPARE(wrong.join('\n'), "");
        QVERIFY(
            capturesIn("model/kubernetes/kubectl/columns.cpp", pattern).contains("asDeployment"));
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
