#include "app/cli/arguments.h"
#include "app/cli/command_line.h"
#include "app/common/widgets/view_list.h"
#include "model/base/yaml/parse.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

// What the manual's fenced examples are held to:
//
// sh          Each line that runs rollscope succeeds. One that opens the window gets as far as
//             wanting a display.
// yaml, json  It is a scenario without errors or warnings. If it has no `objects`, its keys are
//             laid over those of `one-replica`. A first line such as "# mine.scenario.yaml" saves
//             it for the page's commands; under a name without ".scenario." it need only parse.
// console     A "$ rollscope" or "$ kubectl" line prints the lines under it, in that order, with
//             "..." for any left out. kubectl acts on the Deployment `web`.
// others      Are not run.

namespace {

struct Fence {
    QString place;
    QString language;
    QStringList lines;
};

std::vector<Fence> fencesOf(const QString& page)
{
    std::vector<Fence> fences;
    std::optional<qsizetype> indent;
    int number = 0;
    for (const QString& line : qt(fileText(page)).split('\n')) {
        ++number;
        const bool isEdge = line.trimmed().startsWith("```");
        if (isEdge && !indent) {
            indent = line.indexOf('`');
            fences.push_back({QString("%1:%2: ").arg(page).arg(number), line.trimmed().mid(3)});
        } else if (isEdge) {
            indent.reset();
        } else if (indent) {
            fences.back().lines << line.mid(*indent);
        }
    }
    return fences;
}

QStringList manualPages()
{
    QStringList pages{"README.md", "CONTRIBUTING.md"};
    for (const QString& name : QDir("docs").entryList({"*.md"})) {
        pages << "docs/" + name;
    }
    return pages;
}

/// The first group of each match, sorted and without repeats.
QStringList capturesOf(const QString& pattern, const QString& text)
{
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text)) {
        found << match.captured(1);
    }
    found.sort();
    found.removeDuplicates();
    return found;
}

QString laidOverAScenario(const QString& fragment)
{
    QString keys = fragment;
    if (const QJsonObject json = QJsonDocument::fromJson(fragment.toUtf8()).object();
        !json.isEmpty()) {
        keys.clear();
        for (const QString& key : json.keys()) {
            const QString list =
                QJsonDocument(QJsonArray{json[key]}).toJson(QJsonDocument::Compact);
            keys += key + ": " + list.mid(1).chopped(1) + "\n";
        }
    }
    QString base = qt(fileText("scenarios/one-replica.scenario.yaml"));
    // The lesson speaks of the tracks and the script, which the fragment may replace.
    for (const QString& key : capturesOf("^(\\w+):", keys) + QStringList{"lesson"}) {
        base.remove(QRegularExpression("^" + key + ":.*\n(( .*)?\n)*",
                                       QRegularExpression::MultilineOption));
    }
    return base + keys;
}

QString nameOfExample(const Fence& fence)
{
    return capturesOf("^(?:#|//) ([\\w.-]+\\.(?:yaml|json))$", fence.lines.value(0)).value(0);
}

bool isData(const Fence& fence)
{
    return fence.language == "yaml" || fence.language == "json";
}

/// The first of the lines shown that was not printed in its turn; empty if all were.
QString firstLineNotPrinted(const QStringList& shown, const QString& output)
{
    const QStringList printed = output.split('\n');
    qsizetype next = 0;
    for (const QString& line : shown) {
        if (line.trimmed() == "..." || line.isEmpty()) {
            continue;
        }
        next =
            printed.indexOf(QRegularExpression(QRegularExpression::escape(line) + " *"), next) + 1;
        if (next == 0) {
            return line;
        }
    }
    return {};
}

QStringList flagsOf(const QList<QCommandLineOption>& options)
{
    QStringList flags;
    for (const QCommandLineOption& option : options) {
        for (const QString& name : option.names()) {
            flags << (name.size() == 1 ? "-" : "--") + name;
        }
    }
    flags.sort();
    flags.removeDuplicates();
    return flags;
}

QStringList flagsIn(const QString& text)
{
    return capturesOf("(?:^|[ `[])(--[a-z][a-z-]*|-[a-zA-Z])\\b", text);
}

QStringList commandNames()
{
    QStringList names;
    for (const Subcommand& command : allCommands()) {
        names << command.name;
    }
    names.removeAll(QString());
    names.sort();
    return names;
}

} // namespace

class TestManual : public QObject {
    Q_OBJECT

    Finished shell(const QString& line) const
    {
        return finishProgram("bash", {"-c", line}, m_folder->path());
    }

    // Each of these gives what is wrong; empty if nothing is.

    QString complaintOfData(const Fence& fence) const
    {
        const QString text = fence.lines.join('\n') + '\n';
        const QString name = nameOfExample(fence);
        if (!name.isEmpty() && !name.contains(".scenario.")) {
            try {
                Problems problems;
                parseDocuments(documentOf(text.toStdString(), name.toStdString()).sources.front(),
                               problems);
                problems.throwIfAnyError();
                return {};
            } catch (const InputError& error) {
                return error.what();
            }
        }
        const bool isWhole = text.contains(QRegularExpression("(^|\n)objects:|\"objects\":"));
        const Finished checked = finishProgram(builtProgram(), {"check", "-"}, {},
                                               (isWhole ? text : laidOverAScenario(text)).toUtf8());
        return checked.status == 0 ? checked.messages : "refused: " + checked.messages;
    }

    QString complaintOfCommands(const Fence& fence) const
    {
        for (QString line : fence.lines.join('\n').remove("\\\n").split('\n')) {
            line.replace(QRegularExpression("^\\./packaging/run\\.sh +(?=[\\w-])"), "rollscope ");
            if (!line.startsWith("rollscope ")) {
                continue;
            }
            const Finished ran = shell(line);
            const bool doesNotFit = ran.status == 1 && line.startsWith("rollscope plan");
            if (ran.status != 0 && !doesNotFit && !ran.messages.contains("no display")) {
                return line + "\n" + ran.messages;
            }
        }
        return {};
    }

    QString outputOf(const QString& line) const
    {
        if (!line.startsWith("kubectl ")) {
            return shell(line + " 2>&1").output;
        }
        const QByteArray scenario = "objects:\n  - " + gpuManifest("web").replace("\n", "\n    ") +
                                    "\nscript:\n  - at: 0\n    run: |-\n      " + line.toUtf8();
        const Finished ran = finishProgram(builtProgram(), {"run", "-", "--json"}, {}, scenario);
        return QJsonDocument::fromJson(ran.output)["tracks"][0]["commands"][0]["output"].toString(
            ran.messages);
    }

    QString complaintOfTranscript(const Fence& fence) const
    {
        for (const QString& exchange :
             ("\n" + fence.lines.join('\n')).split("\n$ ", Qt::SkipEmptyParts)) {
            QStringList shown = exchange.split('\n');
            const QString output = outputOf(shown.takeFirst());
            if (const QString missing = firstLineNotPrinted(shown, output); !missing.isEmpty()) {
                return "\"" + missing + "\" is not in:\n" + output;
            }
        }
        return {};
    }

    QString complaintOf(const Fence& fence) const
    {
        if (isData(fence)) {
            return complaintOfData(fence);
        }
        if (fence.language == "sh") {
            return complaintOfCommands(fence);
        }
        if (fence.language == "console") {
            return complaintOfTranscript(fence);
        }
        return fence.language.isEmpty() ? "the fence names no language" : "";
    }

    /// What bash offers for the last of the words.
    QStringList completions(const QStringList& words) const
    {
        const QString script = "source \"$0\"; COMP_WORDS=(rollscope \"$@\"); COMP_CWORD=$#; "
                               "_rollscope rollscope \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                               "printf '%s\\n' \"${COMPREPLY[@]}\"";
        const QString file = QDir().absoluteFilePath("packaging/rollscope.bash");
        const Finished offered =
            finishProgram("bash", QStringList{"-c", script, file} + words, m_folder->path());
        return capturesOf("^(.+)$", offered.output + offered.messages);
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        QDir(m_folder->path()).mkdir("k8s");
        QDir(m_folder->path()).mkdir("next");
        QDir(m_folder->path()).mkpath("docs/images");
        for (const char* name : {"deployment.yaml", "llm.yaml", "k8s/deployment.yaml"}) {
            writeFile(*m_folder, name, gpuManifest("web"));
        }
        writeFile(*m_folder, "next/deployment.yaml", gpuManifest("web").replace(":v1", ":v2"));

        const QDir capture("tests/cases/captures/crash-loop-undo");
        QVERIFY(QFile::copy(capture.filePath("during.yaml"), m_folder->filePath("dump.yaml")));
        for (const QString kind : {"pods", "replicasets", "deployments"}) {
            QVERIFY(QFile::copy(capture.filePath(kind + ".watch.json"),
                                m_folder->filePath(kind + ".json")));
        }
    }

    void everyExampleWorks_data()
    {
        QTest::addColumn<QString>("page");
        for (const QString& page : manualPages()) {
            QTest::newRow(qPrintable(page)) << page;
        }
    }

    void everyExampleWorks()
    {
        QFETCH(QString, page);
        const std::vector<Fence> fences = fencesOf(page);
        for (const Fence& fence : fences) {
            if (const QString name = nameOfExample(fence); isData(fence) && !name.isEmpty()) {
                writeFile(*m_folder, name, fence.lines.join('\n').toUtf8());
            }
        }
        QStringList complaints;
        for (const Fence& fence : fences) {
            if (const QString complaint = complaintOf(fence); !complaint.isEmpty()) {
                complaints << fence.place + complaint;
            }
        }
        QVERIFY2(complaints.isEmpty(), qPrintable(complaints.join('\n')));
    }

    void aWrongExampleIsCaught()
    {
        for (const Fence& fence : {Fence{"", "sh", {"rollscope run tour --jason"}},
                                   Fence{"", "sh", {"./packaging/run.sh no-such-scenario"}},
                                   Fence{"", "yaml", {"traffic: {requestsPerHour: 2}"}},
                                   Fence{"", "json", {"{\"until\": \"soon\"}"}},
                                   Fence{"", "console", {"$ rollscope check tour", "all is well"}},
                                   Fence{"", "console", {"$ kubectl get pods", "No Pods."}}}) {
            QVERIFY2(!complaintOf(fence).isEmpty(), qPrintable(fence.lines.front()));
        }
    }

    void everyLinkLeadsToAFile()
    {
        for (const QString& page : manualPages()) {
            for (const QString& link : capturesOf("\\]\\(([^)#:]+)[)#]", qt(fileText(page)))) {
                QVERIFY2(QFileInfo(page).dir().exists(link), qPrintable(page + ": " + link));
            }
        }
    }

    void theReferencesNameEveryCommandAndFlagAndNoOther()
    {
        QList<QCommandLineOption> options = programOptions() + folderOptions() + overlayOptions();
        for (const Subcommand& command : allCommands()) {
            options += command.options;
        }
        const QString page = qt(fileText("docs/command-line.md"));
        QCOMPARE(capturesOf("^\\| `rollscope ([a-z-]+)", page), commandNames());
        QCOMPARE(flagsIn(page), flagsOf(options));

        const QString roff = qt(fileText("packaging/rollscope.1.in"))
                                 .replace("\\-", "-")
                                 .remove(QRegularExpression("\\\\f[BIR]"));
        QCOMPARE(capturesOf("^\\.BI? \"?rollscope ([a-z-]+)", roff), commandNames());
        QCOMPARE(flagsIn(roff), flagsOf(options));
        for (const ViewEntry& view : viewList()) {
            QVERIFY(page.contains("`" + view.name() + "`") && roff.contains(" " + view.name()));
        }
    }

    void bashCompletesCommandsFlagsNamesAndFiles()
    {
        const QStringList first = completions({""});
        for (const QString& word : commandNames() + QStringList{"tour", "llm.yaml"}) {
            QVERIFY2(first.contains(word), qPrintable(word));
        }
        QCOMPARE(completions({"-"}), flagsOf(programOptions() + folderOptions() + overlayOptions() +
                                             allCommands().front().options));
        for (const QString& name : commandNames()) {
            const std::vector<Subcommand> commands = allCommands();
            const Subcommand& command = *std::ranges::find(commands, name, &Subcommand::name);
            QList<QCommandLineOption> options = command.options;
            options << QCommandLineOption("help");
            if (!command.operands.isEmpty()) {
                options += folderOptions() + overlayOptions();
            }
            QCOMPARE(completions({name, "-"}), flagsOf(options));
        }
        QCOMPARE(completions({"export", "--view", ""}).size(), std::ssize(viewList()));
        QCOMPARE(completions({"--view", "=", "hi"}), QStringList{"history"});
        QCOMPARE(completions({"run", "--json", "one-r"}), QStringList{"one-replica"});
        QCOMPARE(completions({"run", "tour", "--to", "ll"}), QStringList{"llm.yaml"});
        QCOMPARE(completions({"run", "--gpus", ""}), QStringList());
    }
};

ROLLSCOPE_SUITE(TestManual)
#include "manual_test.moc"
