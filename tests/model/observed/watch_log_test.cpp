#include "model/editing/applied_track.h"
#include "model/editing/edits.h"
#include "model/editing/knobs.h"
#include "model/editing/scenario_text.h"
#include "model/explanation/report/run_report.h"
#include "model/simulation/analysis/rollout_time.h"
#include "model/simulation/load/read_scenario.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <cmath>

using namespace rollscope;
using namespace rollscope::testing;

namespace {

const QStringList everyWatchedKind{"pods", "replicasets", "deployments"};

std::string capturedText(const QString& capture, const QString& file)
{
    return fileText("tests/cases/captures/" + capture + '/' + file);
}

Document logOf(const QString& capture, const QStringList& kinds = everyWatchedKind)
{
    Document document;
    for (const QString& kind : kinds) {
        document.sources.push_back(
            makeSource(kind.toStdString() + ".json", capturedText(capture, kind + ".watch.json")));
    }
    return document;
}

/// As kubectl prints it without --output-watch-events.
std::string withoutWatchEvents(const std::string& log)
{
    std::string plain;
    for (const QByteArray& line : QByteArray::fromStdString(log).split('\n')) {
        plain += line.isEmpty() ? ""
                                : QJsonDocument(QJsonDocument::fromJson(line)["object"].toObject())
                                      .toJson()
                                      .toStdString();
    }
    return plain;
}

Figures figuresOfLog(const Document& document, int track = 0)
{
    return Story(readScenario(document)).track(track).summary.figures;
}

} // namespace

class TestWatchLogs : public QObject {
    Q_OBJECT

private slots:
    void theModelIsWithinATenthOfTheRealDuration_data()
    {
        QTest::addColumn<QString>("capture");
        for (const char* capture : {"crash-loop-undo", "recreate", "rolling-slow-drain"}) {
            QTest::newRow(capture) << capture;
        }
    }

    void theModelIsWithinATenthOfTheRealDuration()
    {
        QFETCH(QString, capture);
        const QJsonDocument truth =
            QJsonDocument::fromJson(QByteArray::fromStdString(capturedText(capture, "truth.json")));
        for (const QStringList& kinds : {everyWatchedKind, QStringList{"pods"}}) {
            const Figures model = figuresOfLog(logOf(capture, kinds), 1);
            QVERIFY(model.duration);
            QVERIFY(std::abs(toSeconds(*model.duration) / truth["durationSeconds"].toDouble() - 1) <
                    0.1);
            QCOMPARE(model.peakPods, truth["peakPods"].toInt());
            QCOMPARE(model.minReady, truth["minReady"].toInt());
        }
    }

    void theFormOfALogDoesNotMatter()
    {
        const Figures whole = figuresOfLog(logOf("crash-loop-undo"));
        QCOMPARE(figuresOfLog(logOf("crash-loop-undo", {"deployments", "replicasets", "pods"})),
                 whole);
        QCOMPARE(figuresOfLog(logOf("crash-loop-undo", {"pods"})), whole);
        Document plain = logOf("crash-loop-undo");
        for (auto& source : plain.sources) {
            source = makeSource(source->name, withoutWatchEvents(source->text));
        }
        QCOMPARE(figuresOfLog(plain), whole);
        QCOMPARE(figuresOfLog(documentOf(scenarioText(plain))), whole);
    }

    void aLogThatIsCutOffPlaysAsFarAsItGoes()
    {
        const std::string log = capturedText("rolling-slow-drain", "pods.watch.json");
        Time reached = 0s;
        for (std::size_t size = log.size() / 7; size < log.size(); size += log.size() / 7) {
            const Story story(readScenario(documentOf(log.substr(0, size - 20), "pods.json")));
            QCOMPARE(story.scenario().warnings.size(), 1U);
            QVERIFY(story.track(0).trace.end() >= reached);
            reached = story.track(0).trace.end();
        }
        QVERIFY(reached > 90s);
    }

    void damageInTheMiddleIsNamed()
    {
        std::string log = capturedText("recreate", "pods.watch.json");
        log.insert(log.find("\n{", log.find('\n') + 1) + 1, "error: connection lost\n");
        try {
            readScenario(documentOf(log, "pods.json"));
            QFAIL("it was read");
        } catch (const InputError& error) {
            QCOMPARE(error.problems().front().place.line, 3);
        }
    }

    void aLogWithoutPodsIsRefused()
    {
        QVERIFY_THROWS_EXCEPTION(InputError, readScenario(logOf("recreate", {"deployments"})));
    }

    void aRecordingInventsNothing()
    {
        Document document = logOf("pending-no-room");
        document.omitsOtherStrategy = true;
        const Story story(readScenario(document));
        QCOMPARE(story.trackCount(), 1);
        QCOMPARE(story.scenario().otherStrategy, "Model");
        QVERIFY(!story.track(0).trace.firstFrame().isSimulated());
        for (std::size_t step = 0; step + 1 < story.steps().size(); ++step) {
            QVERIFY(story.explain(step).actor.starts_with("Recorded"));
        }
        const std::string report = runJson(story, true);
        QVERIFY(report.find("\"scheduling\": []") != std::string::npos);
        QVERIFY(report.find("2 Insufficient cpu") != std::string::npos);
    }

    void aKnobChangesTheModelAndNotTheRecording()
    {
        Document document = logOf("rolling-slow-drain");
        document.omitsOtherStrategy = true;
        const Document turned = withWorkloadValue(
            document, {}, {"spec", "strategy", "rollingUpdate", "maxSurge"}, Value::number(3));
        QCOMPARE(turned.sources, document.sources);
        QCOMPARE(figuresOfLog(turned, 0), figuresOfLog(document));
        // One pull of 5 s and one start of 14 s, for all three Pods at once.
        QCOMPARE(figuresOfLog(turned, 1).duration, Duration(19s));
    }

    void knobsForAllTracksAreThoseOfTheModel()
    {
        for (const TrackChoice choice : {TrackChoice(), TrackChoice(0), TrackChoice(1)}) {
            const Document turned =
                Knobs(logOf("rolling-slow-drain")).documentWith(Knob::MaxSurge, choice, {3});
            QCOMPARE(figuresOfLog(turned, 1).duration, Duration(19s));
        }
    }

    void aNewTrackKeepsTheKnobsAndItsDiffIsOfTheWorkload()
    {
        const Document turned =
            Knobs(logOf("rolling-slow-drain")).documentWith(Knob::MaxSurge, {}, {3});
        const Document added = withFork(turned, readScenario(turned), 0, {});
        const std::string diff = trackDiff(added, 2);
        QVERIFY(diff.find("\n-      maxSurge: 25%\n+      maxSurge: 3\n") != std::string::npos);
        QVERIFY(diff.find("status") == std::string::npos);
        QVERIFY_THROWS_EXCEPTION(InputError, withTrackApplied(added, 2));
    }

    void undoingAPendingReleaseCostsNothing()
    {
        const Story story(readScenario(logOf("pending-no-room")));
        QCOMPARE(rollbackCostOf(story.track(0).trace, {}).value().duration, Duration(0s));
    }

    void theBreakdownAddsUpToTheDuration()
    {
        const Story story(readScenario(logOf("recreate")));
        const auto parts = timeByActivity(story.track(0).trace);
        Duration total = 0s;
        for (const auto& [activity, time] : parts) {
            total += time;
        }
        QCOMPARE(total, story.track(0).summary.figures.duration);
        QCOMPARE(parts.at(0).first, RolloutActivity::Start);
        QCOMPARE(parts.at(1), std::pair(RolloutActivity::OldPods, Duration(13s)));
    }

    void readsTimestamps()
    {
        QCOMPARE(parseTimestamp("1970-01-02T00:00:01Z"), Time(24h + 1s));
        QCOMPARE(parseTimestamp("1970-01-02T02:00:01.943357+02:00"), Time(24h + 1s));
        QCOMPARE(parseTimestamp("1970-01-01T22:30:01-0130"), Time(24h + 1s));

        QCOMPARE(parseTimestamp("1970-02-30T00:00:00Z"), std::nullopt);
    }
};

ROLLSCOPE_SUITE(TestWatchLogs)
#include "model/editing/knobs.h"
#include "watch_log_test.moc"
