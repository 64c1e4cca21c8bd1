#include "model/explanation/wording/scheduling_words.h"
#include "model/kubernetes/scheduler/framework.h"
#include "model/simulation/analysis/free_capacity.h"
#include "tests/model/scheduler/cycles.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestRandomClusters : public QObject {
    Q_OBJECT

private slots:
    void roomIsNeitherExceededNorWasted();
    void explainedAttemptsAreTheOnesMade();
    void usableRoomIsWhatTheSchedulerThenFills();
    void removingPodsFromTheFiltersIsLikeRemovingThemFromTheFrame();
};

namespace {

constexpr quint32 randomClusters = 60;

class ClusterDice {
public:
    explicit ClusterDice(quint32 seed) : m_random(seed) {}

    int upTo(int most) { return m_random.bounded(1, most + 1); }
    QString oneOf(const QStringList& choices) { return choices[m_random.bounded(choices.size())]; }
    QString rarely(const QString& text) { return upTo(4) == 1 ? text : QString(); }

private:
    QRandomGenerator m_random;
};

QString randomNode(ClusterDice& dice, int number)
{
    QString node = QString("{name: n%1, labels: {").arg(number);
    node += "disk: " + dice.oneOf({"ssd", "ssd", "hdd"});
    node += dice.oneOf({", zone: a", ", zone: b", ", zone: c", ""}) + "},";
    node += dice.rarely(
        "taints: [{key: team, effect: " + dice.oneOf({"NoSchedule", "PreferNoSchedule"}) + "}],");
    node += QString("allocatable: {cpu: %1").arg(dice.upTo(4));
    node += QString(", memory: %1Gi").arg(dice.upTo(4));
    node += QString(", nvidia.com/gpu: %1").arg(dice.upTo(4) - 1);
    return node + QString(", pods: %1}},").arg(dice.upTo(6));
}

QString randomPlacement(ClusterDice& dice)
{
    const QString selecting = "labelSelector: {matchLabels: {app: api}}, topologyKey: " +
                              dice.oneOf({"zone", "kubernetes.io/hostname"});
    QString spec = dice.rarely("tolerations: [{key: team, operator: Exists}],");
    spec += dice.rarely("nodeSelector: {disk: ssd},");
    spec += dice.rarely("topologySpreadConstraints: [{maxSkew: 1, " + selecting +
                        ", whenUnsatisfiable: " + dice.oneOf({"DoNotSchedule", "ScheduleAnyway"}) +
                        "}],");
    const QString kind = dice.oneOf({"podAffinity", "podAntiAffinity"});
    return spec + dice.oneOf({"",
                              "affinity: {" + kind +
                                  ": {requiredDuringSchedulingIgnoredDuringExecution: [{" +
                                  selecting + "}]}},",
                              "affinity: {" + kind +
                                  ": {preferredDuringSchedulingIgnoredDuringExecution: "
                                  "[{weight: 50, podAffinityTerm: {" +
                                  selecting + "}}]}},"});
}

ScaleUp randomScaleUp(ClusterDice& dice, int nodes)
{
    ScaleUp scaleUp{};
    for (int number = 1; number <= nodes; ++number) {
        scaleUp.nodes += randomNode(dice, number);
    }
    scaleUp.podSpec = randomPlacement(dice);
    scaleUp.container = dice.rarely("ports: [{containerPort: 80, hostPort: 80}],");
    scaleUp.container += QString("resources: {requests: {cpu: %1m").arg(dice.upTo(5) * 200);
    scaleUp.container += QString(", memory: %1Mi}, ").arg(dice.upTo(4) * 256);
    scaleUp.container += dice.rarely("limits: {nvidia.com/gpu: 1}") + "},";
    scaleUp.replicas = dice.upTo(8);
    return scaleUp;
}

Trace randomRollout(quint32 seed)
{
    ClusterDice dice(seed);
    const int nodes = dice.upTo(7);
    ScaleUp scaleUp = randomScaleUp(dice, nodes);
    for (int turn = 2; turn <= 6; ++turn) {
        const QString node = QString("n%1").arg(dice.upTo(nodes));
        const QString scale = QString("scale deployment/api --replicas=%1").arg(dice.upTo(8));
        const QString release = QString("set image deployment/api api=api:v%1").arg(turn);
        scaleUp.laterScript +=
            QString("{at: %1, run: \"kubectl %2\"},")
                .arg(turn * 12)
                .arg(dice.oneOf({release, release, scale, "rollout undo deployment/api",
                                 "cordon " + node, "uncordon " + node, "drain " + node}));
    }
    return traceOf(scaleUp.text());
}

/// Summed afresh from the Pods, and not from what the frame keeps count of.
bool isOverAllocatable(const Frame& frame, const NodeState& node)
{
    Resources requested;
    for (const Pod& pod : frame.pods) {
        if (pod.node == node.id && !pod.gone) {
            requested += pod.podTemplate->requests;
            requested.set(podsResource, requested.of(podsResource) + 1);
        }
    }
    return std::ranges::any_of(requested, [&](const Resources::Entry& entry) {
        return entry.amount > node.object->allocatable.of(entry.name);
    });
}

} // namespace

void TestRandomClusters::roomIsNeitherExceededNorWasted()
{
    int waits = 0;
    for (quint32 seed = 1; seed <= randomClusters; ++seed) {
        forEachInstant(randomRollout(seed), [&](const Frame& frame) {
            const QByteArray where =
                QString("seed %1 at %2").arg(seed).arg(frame.now.count()).toUtf8();
            for (const NodeState& node : frame.nodes) {
                QVERIFY2(!isOverAllocatable(frame, node), where);
            }
            for (const PodId pod : frame.pendingPods) {
                ++waits;
                FilterChain filters(frame, *frame.pods[pod].podTemplate);
                filters.observeAll();
                for (const NodeState& node : frame.nodes) {
                    QVERIFY2(!filters.passes(node.id), where);
                }
            }
        });
    }
    QVERIFY(waits > 100);
}

/// The simulation remembers nodes from cycle to cycle; an explanation reads them all afresh.
void TestRandomClusters::explainedAttemptsAreTheOnesMade()
{
    int attempts = 0;
    for (quint32 seed = 1; seed <= randomClusters; ++seed) {
        const Trace trace = randomRollout(seed);
        const std::vector<Cycle> cycles = cyclesOf(trace);
        auto cycle = cycles.begin();
        for (const Event& event : trace.events()) {
            if (const auto* bound = event.as<PodBound>()) {
                QCOMPARE(cycle->attempt.decision.node, bound->node);
                QCOMPARE(cycle->attempt.decision.feasibleNodes, bound->feasibleNodes);
                QCOMPARE(cycle->attempt.decision.tieBroken, bound->tieBroken);
            } else if (const auto* failed = event.as<PodUnschedulable>()) {
                QCOMPARE(cycle->attempt.decision.failure.message(), failed->failure->message());
            } else {
                continue;
            }
            for (const auto explain : {explainFilter, explainScore, explainBind}) {
                const Explanation told = explain(cycle->before, cycle->attempt);
                QVERIFY(!told.headline.empty() && !told.why.empty() && told.arithmetic.size() <= 4);
            }
            ++cycle;
            ++attempts;
        }
    }
    QVERIFY(attempts > 300);
}

void TestRandomClusters::usableRoomIsWhatTheSchedulerThenFills()
{
    int keptApart = 0;
    for (quint32 seed = 1; seed <= 5 * randomClusters; ++seed) {
        ClusterDice dice(seed);
        ScaleUp scaleUp = randomScaleUp(dice, dice.upTo(7));
        scaleUp.replicas = dice.upTo(3) - 1;
        scaleUp.objects = dice.rarely(tenant("api", "n1"));
        // Seven nodes hold at most 42 Pods.
        scaleUp.laterScript = "{at: 30, run: kubectl scale deployment/api --replicas=43}";
        const Trace trace = traceOf(scaleUp.text());
        const Frame before = trace.frameAfter(trace.eventCountAt(29s));
        const FreeCapacity room = freeCapacity(before, cpuResource);
        const auto bound = [](const Frame& frame) {
            return std::ranges::count_if(frame.pods,
                                         [](const Pod& pod) { return pod.node.has_value(); });
        };
        QVERIFY2(room.usable == (bound(trace.lastFrame()) - bound(before)) * room.each,
                 scaleUp.text().c_str());
        keptApart +=
            std::ranges::count(room.unusable, UnusableReason::KeptApart, &UnusableCapacity::why) > 0
                ? 1
                : 0;
    }
    QVERIFY(keptApart > 50);
}

void TestRandomClusters::removingPodsFromTheFiltersIsLikeRemovingThemFromTheFrame()
{
    int helped = 0;
    for (quint32 seed = 1; seed <= randomClusters; ++seed) {
        const Trace trace = randomRollout(seed);
        const Frame& frame = trace.lastFrame();
        const PodTemplate& next = *frame.revisions[*frame.focused().current].podTemplate;
        FilterChain filters(frame, next);
        for (const NodeState& node : frame.nodes) {
            Frame emptied = frame;
            for (const PodId pod : node.pods) {
                apply(emptied, {.at = frame.now, .change = PodRemoved{pod}});
            }
            FilterChain afresh(emptied, next);
            afresh.observeAll();
            filters.observeAll();
            const bool passed = filters.passes(node.id);
            filters.observe({frame, node.id, [](const Pod&) { return true; }});
            for (const NodeState& other : frame.nodes) {
                QCOMPARE(filters.passes(other.id), afresh.passes(other.id));
            }
            helped += !passed && filters.passes(node.id) ? 1 : 0;
        }
    }
    QVERIFY(helped > 20);
}

ROLLSCOPE_SUITE(TestRandomClusters)
#include "random_clusters_test.moc"
