#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

using namespace rollscope;
using namespace rollscope::teaching;

// Each rule is checked on the Pods themselves, and not on the totals that the controllers read.

namespace {

constexpr unsigned runsOfEachKind = 200;

/// A release of `app` at t = 5 that commands and a lost node disturb. A bad one is undone later.
class DisturbedRelease {
public:
    explicit DisturbedRelease(unsigned seed) : m_random(seed)
    {
        isBad = oneIn(3);
        isOnDelete = oneIn(5);
    }

    int upTo(int most) { return static_cast<int>(m_random() % static_cast<unsigned>(most + 1)); }
    bool oneIn(int count) { return upTo(count - 1) == 0; }

    void run(int at, const std::string& command)
    {
        m_script.emplace(at, fmt::format(R"(run: "kubectl {}")", command));
    }

    void sometimesRun(const std::string& command)
    {
        if (oneIn(2)) {
            run(upTo(200), command);
        }
    }

    std::string text(std::string_view kind, int nodes, const std::string& spec)
    {
        run(5, fmt::format("set image {}/app app=app:v2", kind));
        if (oneIn(3)) {
            const int lostAt = upTo(100);
            m_script.emplace(lostAt, "event: {nodeLost: node-1}");
            m_script.emplace(lostAt + 1 + upTo(600), "event: {nodeBack: node-1}");
        }
        if (isBad) {
            run(oneIn(2) ? 6 + upTo(100) : 2000, fmt::format("rollout undo {}/app", kind));
        }
        std::string script;
        for (const auto& [at, action] : m_script) {
            script += fmt::format("  - {{at: {}, {}}}\n", at, action);
        }
        const int minReady = upTo(2) * 7;
        const std::string first = image("none");
        const std::string second = image(isBad ? (oneIn(2) ? "neverReady" : "imagePull") : "none");
        return fmt::format(R"(
nodes:
  - {{name: node, count: {}, labels: {{pool: main}}, allocatable: {{cpu: 64}}}}
  - {{name: spare, allocatable: {{cpu: 64}}}}
objects:
  - apiVersion: apps/v1
    kind: {}
    metadata: {{name: app}}
    spec: {{{} minReadySeconds: {}, selector: {{matchLabels: {{app: app}}}},
      template: {{metadata: {{labels: {{app: app}}}}, spec: {{nodeSelector: {{pool: main}},
        containers: [{{name: app, image: "app:v1", readinessProbe: {{httpGet: {{port: 80}}}}}}]}}}}}}
images: {{"app:v1": {}, "app:v2": {}}}
script:
{})",
                           nodes, kind, spec, minReady, first, second, script);
    }

    std::string finalImage() const { return isBad ? "app:v1" : "app:v2"; }

    bool isBad = false;
    bool isOnDelete = false;

private:
    std::string image(std::string_view fault)
    {
        const int start = upTo(30);
        return fmt::format("{{startSeconds: {}, drainSeconds: {}, fault: {}}}", start, upTo(45),
                           fault);
    }

    std::mt19937 m_random;
    std::multimap<int, std::string> m_script;
};

bool servesAsAvailable(const Pod& pod)
{
    return !pod.deleted && pod.ready && pod.available;
}

const std::string& imageOfPod(const Pod& pod)
{
    return pod.podTemplate->mainContainer().image;
}

const std::string& latestImage(const Frame& frame)
{
    return frame.focused().object->podTemplate->mainContainer().image;
}

template <typename Predicate>
int existingPods(const Frame& frame, Predicate matches)
{
    return static_cast<int>(std::ranges::count_if(
        frame.pods, [&](const Pod& pod) { return !pod.gone && matches(pod); }));
}

struct StatefulSetRules {
    explicit StatefulSetRules(unsigned seed) : release(seed)
    {
        const int replicas = 1 + release.upTo(5);
        isParallel = release.oneIn(2);
        partition = release.isOnDelete || release.oneIn(2) ? 0 : release.upTo(replicas);
        release.sometimesRun(fmt::format("scale sts/app --replicas={}", 1 + release.upTo(6)));
        release.sometimesRun(fmt::format("delete pod app-{}", release.upTo(replicas - 1)));
        // Only these need someone to delete Pods before the last template can roll out.
        if (release.isOnDelete || (release.isBad && !isParallel)) {
            release.run(4000, "delete pods -l app=app");
        }
        const std::string strategy =
            release.isOnDelete ? "type: OnDelete"
                               : fmt::format("rollingUpdate: {{partition: {}}}", partition);
        text = release.text(
            "StatefulSet", 2 + release.upTo(2),
            fmt::format("replicas: {}, podManagementPolicy: {}, updateStrategy: {{{}}}, "
                        "volumeClaimTemplates: [{{metadata: {{name: data}}, spec: {{accessModes: "
                        "[ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}}}],",
                        replicas, isParallel ? "Parallel" : "OrderedReady", strategy));
    }

    /// The Pods from `first` up to `end` that are available, and run `image` if one is given.
    static int availableIn(const Frame& frame, int first, int end, std::string_view image = {})
    {
        return existingPods(frame, [&](const Pod& pod) {
            return *pod.slot.ordinal >= first && *pod.slot.ordinal < end &&
                   servesAsAvailable(pod) && (image.empty() || imageOfPod(pod) == image);
        });
    }

    std::string_view brokenBy(const Frame& frame, const PodCreated& created) const
    {
        const int ordinal = *created.slot.ordinal;
        if (created.name != fmt::format("app-{}", ordinal) ||
            ordinal >= frame.focused().desired()) {
            return "a name that is not one of its ordinals";
        }
        if (existingPods(frame, [&](const Pod& pod) { return pod.name == created.name; }) > 0) {
            return "two Pods with one name";
        }
        if (created.podTemplate->claims != std::vector{"data-" + created.name}) {
            return "a Pod without its own claim";
        }
        if (!isParallel && availableIn(frame, 0, ordinal) < ordinal) {
            return "created before the lower ordinals are available";
        }
        const std::string image = ordinal < partition ? "app:v1" : latestImage(frame);
        return created.podTemplate->mainContainer().image == image ? "" : "the wrong template";
    }

    std::string_view brokenBy(const Frame& frame, const PodDeleted& deleted) const
    {
        const Pod& pod = frame.pods[deleted.pod];
        const int ordinal = *pod.slot.ordinal;
        const int replicas = frame.focused().desired();
        if (ordinal >= replicas) {
            const auto isHigher = [&](const Pod& other) { return *other.slot.ordinal > ordinal; };
            return isParallel || existingPods(frame, isHigher) == 0 ? ""
                                                                    : "scaled down out of order";
        }
        if (release.isOnDelete || ordinal < partition || imageOfPod(pod) == latestImage(frame)) {
            return "replaced a Pod that it must keep";
        }
        if (availableIn(frame, ordinal + 1, replicas, latestImage(frame)) <
            replicas - ordinal - 1) {
            return "replaced before the higher ordinals are updated and available";
        }
        return isParallel || availableIn(frame, 0, replicas) == replicas
                   ? ""
                   : "replaced while another Pod is unavailable";
    }

    static std::string_view brokenIn(const Frame& frame)
    {
        const auto hasClaim = [&](const Pod& pod) {
            return frame.find<VolumeClaim>("data-" + pod.name, "default") != nullptr;
        };
        return std::ranges::all_of(frame.pods, hasClaim) ? "" : "a claim did not outlive its Pod";
    }

    bool endsWell(const Frame& last) const
    {
        const int replicas = last.focused().desired();
        return existingPods(last, [](const Pod&) { return true; }) == replicas &&
               availableIn(last, 0, partition, "app:v1") +
                       availableIn(last, partition, replicas, release.finalImage()) ==
                   replicas;
    }

    DisturbedRelease release;
    bool isParallel = false;
    int partition = 0;
    std::string text;
};

struct DaemonSetRules {
    explicit DaemonSetRules(unsigned seed) : release(seed)
    {
        const int nodes = 2 + release.upTo(6);
        surges = !release.isOnDelete && release.oneIn(2);
        isPercent = release.oneIn(2);
        bound = 1 + release.upTo(isPercent ? 99 : 3);
        release.sometimesRun("label node spare pool=main");
        release.sometimesRun("label node node-2 pool-");
        release.sometimesRun("cordon node-1");
        release.sometimesRun(fmt::format(
            "delete pods -l app=app --field-selector spec.nodeName=node-{}", 1 + release.upTo(1)));
        if (release.isOnDelete) {
            release.run(4000, "delete pods -l app=app");
        }
        const std::string written = fmt::format("{}{}", bound, isPercent ? "%" : "");
        text = release.text(
            "DaemonSet", nodes,
            release.isOnDelete
                ? "updateStrategy: {type: OnDelete},"
                : fmt::format(
                      "updateStrategy: {{rollingUpdate: {{maxSurge: {}, maxUnavailable: {}}}}},",
                      surges ? written : "0", surges ? "0" : written));
    }

    static bool isSelected(const NodeState& node)
    {
        return node.object->meta.labels.contains("pool");
    }

    template <typename Predicate>
    static int selectedNodes(const Frame& frame, Predicate matches)
    {
        return static_cast<int>(std::ranges::count_if(frame.nodes, [&](const NodeState& node) {
            return isSelected(node) && matches(node.id);
        }));
    }

    template <typename Predicate>
    static int podsFor(const Frame& frame, NodeId node, Predicate matches)
    {
        return existingPods(frame,
                            [&](const Pod& pod) { return pod.slot.node == node && matches(pod); });
    }

    int boundInPods(const Frame& frame) const
    {
        const int nodes = selectedNodes(frame, [](NodeId) { return true; });
        return isPercent ? (bound * nodes + 99) / 100 : bound;
    }

    std::string_view brokenBy(const Frame& frame, const PodCreated& created) const
    {
        const NodeId node = *created.slot.node;
        if (!isSelected(frame.nodes[node]) ||
            created.podTemplate->mainContainer().image != latestImage(frame)) {
            return "created for the wrong node, or from an old template";
        }
        const auto blocks = [&](const Pod& pod) {
            return !surges || (!pod.deleted && imageOfPod(pod) == latestImage(frame));
        };
        if (podsFor(frame, node, blocks) > 0) {
            return "a second Pod for one node";
        }
        const auto isSurging = [&](NodeId other) {
            return podsFor(frame, other, [](const Pod& pod) { return !pod.deleted; }) > 1 &&
                   podsFor(frame, other, servesAsAvailable) > 0;
        };
        return podsFor(frame, node, servesAsAvailable) > 0 &&
                       selectedNodes(frame, isSurging) >= boundInPods(frame)
                   ? "more nodes surge than maxSurge"
                   : "";
    }

    std::string_view brokenBy(const Frame& frame, const PodDeleted& deleted) const
    {
        const Pod& pod = frame.pods[deleted.pod];
        if (!isSelected(frame.nodes[*pod.slot.node])) {
            return "";
        }
        if (release.isOnDelete || imageOfPod(pod) == latestImage(frame)) {
            return "replaced a Pod that it must keep";
        }
        if (!servesAsAvailable(pod)) {
            return "";
        }
        if (surges) {
            return podsFor(frame, *pod.slot.node, servesAsAvailable) > 1
                       ? ""
                       : "the old Pod went before the new one is available";
        }
        const auto lacksPod = [&](NodeId node) {
            return podsFor(frame, node, servesAsAvailable) == 0;
        };
        return selectedNodes(frame, lacksPod) < boundInPods(frame)
                   ? ""
                   : "more nodes lack a Pod than maxUnavailable";
    }

    static std::string_view brokenIn(const Frame& frame)
    {
        const auto isAstray = [](const Pod& pod) { return pod.node && pod.node != pod.slot.node; };
        return existingPods(frame, isAstray) == 0 ? "" : "a Pod runs on another node than its own";
    }

    bool endsWell(const Frame& last) const
    {
        return std::ranges::all_of(last.nodes, [&](const NodeState& node) {
            const int wanted = isSelected(node) ? 1 : 0;
            return podsFor(last, node.id, [](const Pod&) { return true; }) == wanted &&
                   podsFor(last, node.id, [&](const Pod& pod) {
                       return servesAsAvailable(pod) && imageOfPod(pod) == release.finalImage();
                   }) == wanted;
        });
    }

    DisturbedRelease release;
    bool surges = false;
    bool isPercent = false;
    int bound = 1; ///< maxSurge if it surges, or else maxUnavailable
    std::string text;
};

template <typename Rules>
void checkSeededRuns()
{
    unsigned deletions = 0;
    for (unsigned seed = 0; seed < runsOfEachKind; ++seed) {
        const Rules rules(seed);
        const Trace trace = testing::traceOf(rules.text);
        Frame frame = trace.firstFrame();
        std::string_view broken;
        for (auto event = trace.events().begin(); broken.empty() && event != trace.events().end();
             ++event) {
            if (const auto* created = event->as<PodCreated>()) {
                broken = rules.brokenBy(frame, *created);
            } else if (const auto* deleted = event->as<PodDeleted>();
                       deleted != nullptr && deleted->isByOwner()) {
                broken = rules.brokenBy(frame, *deleted);
                ++deletions;
            }
            apply(frame, *event);
            broken = broken.empty() ? Rules::brokenIn(frame) : broken;
        }
        if (broken.empty() && !rules.endsWell(frame)) {
            broken = "it does not end with the Pods that its spec asks for";
        }
        QVERIFY2(broken.empty(), fmt::format("seed {}, at {}: {}\n{}", seed, clockText(frame.now),
                                             broken, rules.text)
                                     .c_str());
    }
    QVERIFY(deletions > runsOfEachKind);
}

} // namespace

class TestWorkloadProperties : public QObject {
    Q_OBJECT

private slots:
    void aStatefulSetKeepsItsOrderNamesAndClaims() { checkSeededRuns<StatefulSetRules>(); }
    void aDaemonSetKeepsItsNodesAndBounds() { checkSeededRuns<DaemonSetRules>(); }
};

ROLLSCOPE_SUITE(TestWorkloadProperties)
#include "workload_properties_test.moc"
