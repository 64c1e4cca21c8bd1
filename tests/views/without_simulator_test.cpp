#include "model/explanation/wording/cause_words.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/kubectl.h"
#include "model/kubernetes/trace/subjects.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/capacity/capacity_view.h"
#include "views/cluster/cluster_view.h"
#include "views/history/history_view.h"
#include "views/inspector/inspector_view.h"
#include "views/pods/pods_view.h"
#include "views/scheduler/scheduler_view.h"
#include "views/traffic/traffic_view.h"

#include <QDir>
#include <QTest>

#include <array>
#include <ranges>

using namespace rollscope;
using namespace rollscope::views;

namespace {

/// The same events, applied to a first frame that has only what Kubernetes knows.
Trace replayedWithoutSimulator(const Trace& trace)
{
    Frame first = trace.firstFrame();
    first.simulator = {};
    Trace replayed(std::move(first));
    for (const Event& event : trace.events()) {
        replayed.append(event);
    }
    replayed.setProbes(trace.probes());
    return replayed;
}

std::string kubectlOutputAfter(const Trace& trace, std::size_t played)
{
    const Frame frame = trace.frameAfter(played);
    EventLog events(trace, played);
    std::string output;
    for (const char* line :
         {"get all -o wide", "get pods -o yaml", "get nodes", "get events", "describe deployments",
          "describe rs", "describe pods", "describe nodes"}) {
        output += runKubectl(std::string("kubectl ") + line, frame, &events).command.output;
    }
    return output;
}

/// Whether a real cluster would report nothing like this event.
bool isOnlySimulated(const Event& event)
{
    return event.as<FaultInjected>() || event.as<GuardDecided>() || event.as<ProcessChanged>() ||
           event.as<SigtermSent>() || event.as<RouteChanged>() || event.as<GuardDecided>() ||
           (event.as<CommandRan>() && event.as<CommandRan>()->byGuard);
}

void addScenarioRows()
{
    QTest::addColumn<QString>("name");
    for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
        QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }
}

} // namespace

class TestWithoutSimulator : public QObject {
    Q_OBJECT

private slots:
    void kubectlPrintsTheSame_data() { addScenarioRows(); }

    void kubectlPrintsTheSame()
    {
        QFETCH(QString, name);
        const auto story = testing::builtInStory(name);
        const Trace& trace = story->track(0).trace;
        const Trace replayed = replayedWithoutSimulator(trace);
        QVERIFY(!replayed.lastFrame().isSimulated());
        for (const std::size_t played : {trace.events().size() / 2, trace.events().size()}) {
            const std::string output = kubectlOutputAfter(replayed, played);
            QVERIFY(output.find("NAME") != std::string::npos);
            QCOMPARE(output, kubectlOutputAfter(trace, played));
        }
    }

    void stepsAndFindingsAreExplained_data() { addScenarioRows(); }

    void stepsAndFindingsAreExplained()
    {
        QFETCH(QString, name);
        const auto story = testing::builtInStory(name);
        for (int track = 0; track < story->trackCount(); ++track) {
            const Trace replayed = replayedWithoutSimulator(story->track(track).trace);
            for (const Event& event :
                 replayed.events().first(std::min<std::size_t>(replayed.events().size(), 150))) {
                const StepFacts facts(replayed, {&event, 1}, event.id);
                const std::size_t step = story->stepOf(track, event.id);
                if (story->steps()[step].subject == event.id &&
                    story->steps()[step].position.track == track && !isOnlySimulated(event)) {
                    const auto ofStep = story->eventsOf(step, track);
                    const auto events =
                        replayed.events().subspan(indexOf(ofStep.front().id), ofStep.size());
                    QVERIFY(!explainStep(StepFacts(replayed, events, event.id)).headline.empty());
                }
                const Frame& frame = facts.after;
                for (const Finding& finding : diagnose(frame).findings) {
                    const Advice advice = adviceOn(frame, finding);
                    QVERIFY(!advice.why.empty() && !advice.fix.empty());
                    QVERIFY(advice.why.find(clockText(never)) == std::string::npos);
                }
                for (const CauseLink& link : causeChain(frame, frame.focus)) {
                    QVERIFY(sentenceOf(frame, link).text.ends_with('.'));
                }
            }
        }
    }

    void everyViewDraws_data() { addScenarioRows(); }

    void everyViewDraws()
    {
        QFETCH(QString, name);
        const auto story = testing::builtInStory(name);
        ClusterView cluster;
        PodsView pods;
        SchedulerView scheduler;
        CapacityView capacity;
        TrafficView traffic;
        HistoryView history;
        InspectorView inspector;
        for (const std::size_t step : {story->steps().size() / 2, story->steps().size() - 1}) {
            auto snapshot = std::make_shared<Snapshot>(*story, story->steps()[step].position);
            for (Frame& frame : snapshot->frames) {
                frame.simulator = {};
            }
            Scene scene{.story = story, .now = snapshot};
            for (View* view : std::array<View*, 7>{&cluster, &pods, &scheduler, &capacity, &traffic,
                                                   &history, &inspector}) {
                testing::showIn(*view, scene, {1280, 720});
                QVERIFY(!testing::wordsOf(*view).isEmpty());
            }
            for (const Pod& pod :
                 snapshot->frames.front().pods | std::views::reverse | std::views::take(2)) {
                scene.selection = Selection{0, pod.id};
                inspector.setScene(scene);
                QVERIFY(testing::wordsOf(inspector).contains(
                    QString::fromStdString(std::string(pod.shortName()))));
            }
            scene.selection = Selection{0, NodeId{}};
            inspector.setScene(scene);
            QVERIFY(!testing::wordsOf(inspector).isEmpty());
        }
    }
};

ROLLSCOPE_SUITE(TestWithoutSimulator)
#include "without_simulator_test.moc"
