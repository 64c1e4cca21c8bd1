#include "tests/app/programs.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QTest>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

// Each folder under tests/cases has an expected.json. A key names an input file, or a scenario
// without its ".scenario.json", or only the case if it has `arguments`. Its value may hold:
//
// arguments            The words after `rollscope`. Without them, `run INPUT`.
// exit, stderrHas      The exit status (0), and words that a refusal must contain.
// complains            Standard error holds a warning or a refusal.
// report               Values at the top of the JSON.
// summary, workloads   Values of the first track's summary, and of its summaries by name.
// atLeast, cause       Lower bounds in that summary by dotted path, and a cause in its diagnosis.
// near                 Values in that summary by dotted path, each with its tolerance.
// start                Values of the rows of ReplicaSets in the first track's first state.

// notesHave, notesLack Words that some note contains, and words that none does.

using namespace rollscope;
using namespace rollscope::app;

namespace {

using Json = nlohmann::json;

Json expectationsIn(const QString& folder)
{
    return Json::parse(testing::fileText(folder + "/expected.json"));
}

/// Every value of `expected` that `actual` lacks, at any depth.
QStringList differingValues(const Json& actual, const Json& expected)
{
    QStringList found;
    const Json flat = expected.is_null() ? Json::object() : expected.flatten();
    for (const auto& [path, value] : flat.items()) {
        const Json::json_pointer pointer(path);
        if (!actual.contains(pointer) || actual[pointer] != value) {
            found << QString::fromStdString(path + " is " + actual.value(pointer, Json()).dump());
        }
    }
    return found;
}

Json atDottedPath(const Json& summary, std::string path)
{
    std::ranges::replace(path, '.', '/');
    return summary.at(Json::json_pointer('/' + path));
}

QStringList summaryProblems(const Json& track, const Json& expected)
{
    const Json& summary = track.at("summary");
    Json workloads = Json::object();
    for (const Json& each : track.at("summaries")) {
        workloads[each.at("deployment").get<std::string>()] = each;
    }
    QStringList found = differingValues(summary, expected.value("summary", Json())) +
                        differingValues(workloads, expected.value("workloads", Json()));
    if (expected.contains("start")) {
        const Json& rows = track.at("states").at(0).at("replicaSets");
        found += rows.size() == expected["start"].size() ? differingValues(rows, expected["start"])
                                                         : QStringList(rows.dump().c_str());
    }

    const Json bounds = expected.value("atLeast", Json::object());
    for (const auto& [path, least] : bounds.items()) {
        const Json actual = atDottedPath(summary, path);
        if (!actual.is_number() || actual < least) {
            found << QString::fromStdString(path + " is " + actual.dump());
        }
    }
    const Json ranges = expected.value("near", Json::object());
    for (const auto& [path, range] : ranges.items()) {
        const Json actual = atDottedPath(summary, path);
        if (!actual.is_number() ||
            std::abs(actual.get<double>() - range[0].get<double>()) > range[1].get<double>()) {
            found << QString::fromStdString(path + " is " + actual.dump());
        }
    }
    const Json& diagnosis = summary.at("diagnosis");
    const auto isExpected = [&](const Json& entry) { return entry["cause"] == expected["cause"]; };
    if (expected.contains("cause") &&
        std::none_of(diagnosis.begin(), diagnosis.end(), isExpected)) {
        found << QString::fromStdString("the diagnosis is " + diagnosis.dump());
    }
    return found;
}

QStringList reportProblems(const Json& report, const Json& expected)
{
    QStringList found = differingValues(report, expected.value("report", Json()));
    std::string notes;
    for (const Json& note : report.at("notes")) {
        notes += note.at("message").get<std::string>() + '\n';
    }
    for (const bool isWanted : {true, false}) {
        for (const Json& words : expected.value(isWanted ? "notesHave" : "notesLack", Json())) {
            if ((notes.find(words.get<std::string>()) != std::string::npos) != isWanted) {
                found << QString::fromStdString(words.dump() + " against the notes " + notes);
            }
        }
    }
    return report.contains("tracks") ? found + summaryProblems(report["tracks"][0], expected)
                                     : found;
}

} // namespace

/// Runs the program on realistic inputs. The expected values are model-labelled, except that the
/// refusals in verdicts/invalid and the figures in captures are those of a real cluster.
class TestCases : public QObject {
    Q_OBJECT

private slots:
    void matches_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("name");
        QDirIterator files("tests/cases", {"expected.json"}, QDir::Files,
                           QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        while (files.hasNext()) {
            const QDir folder = files.nextFileInfo().dir();
            const Json expectations = expectationsIn(folder.path());
            for (const auto& [name, expected] : expectations.items()) {
                QTest::addRow("%s/%s", qPrintable(folder.dirName()), name.c_str())
                    << folder.path() << QString::fromStdString(name);
            }
        }
    }

    void matches()
    {
        QFETCH(QString, folder);
        QFETCH(QString, name);
        const Json expected = expectationsIn(folder).at(name.toStdString());
        const QString input = QDir(folder).exists(name) ? name : name + ".scenario.json";
        QStringList words;
        for (const Json& word : expected.value("arguments", Json{"run", input.toStdString()})) {
            words << QString::fromStdString(word.get<std::string>());
        }
        const testing::Finished run =
            testing::finishProgram(testing::builtProgram(), words << "--json", folder);
        if (expected.value("complains", false)) {
            QVERIFY((run.status == 0 || run.status == 2) && !run.messages.trimmed().isEmpty());
            return;
        }
        QVERIFY2(run.status == expected.value("exit", 0), qPrintable(run.messages));
        if (run.status != 2) {
            QCOMPARE(reportProblems(Json::parse(run.output.toStdString()), expected).join("; "),
                     "");
            return;
        }
        QCOMPARE(run.output, "");
        for (const Json& part : expected.at("stderrHas")) {
            QVERIFY2(run.messages.contains(part.get<std::string>().c_str(), Qt::CaseInsensitive),
                     qPrintable(run.messages));
        }
    }

    void everyFieldCaseHasAnExpectation()
    {
        const QString folder = "tests/cases/field";
        QCOMPARE(QDir(folder).entryList(QDir::Files).size() - 1,
                 std::ssize(expectationsIn(folder)));
    }
};

ROLLSCOPE_SUITE(TestCases)
#include "cases_test.moc"
