#include "model/simulation/analysis/summary.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <fmt/format.h>

#include <random>

using namespace rollscope;
using namespace rollscope::teaching;

namespace {

constexpr int configurations = 3000;
constexpr int undoAt = 5000;

struct RandomRollout {
    std::string text;
    bool isBad = false;
    bool isUndone = false;
};

RandomRollout randomRollout(unsigned seed)
{
    std::mt19937 random(seed);
    const auto upTo = [&](unsigned most) { return random() % (most + 1); };
    const auto bound = [&](unsigned mostPercent) {
        return upTo(1) == 0 ? std::to_string(upTo(4)) : fmt::format("\"{}%\"", upTo(mostPercent));
    };
    const auto image = [&](std::string_view extra) {
        const auto pull = upTo(2) * 3;
        const auto start = upTo(30);
        return fmt::format(R"({{"pullSeconds": {}, "startSeconds": {}, "drainSeconds": {}{}}})",
                           pull, start, upTo(45), extra);
    };

    const std::string surge = bound(150);
    std::string unavailable = bound(100);
    const auto isZero = [](const std::string& text) { return text == "0" || text == "\"0%\""; };
    if (isZero(surge) && isZero(unavailable)) {
        unavailable = "1";
    }
    const std::string strategy =
        upTo(4) == 0
            ? R"({"type": "Recreate"})"
            : fmt::format(R"({{"rollingUpdate": {{"maxSurge": {}, "maxUnavailable": {}}}}})", surge,
                          unavailable);
    RandomRollout rollout{.isBad = upTo(1) == 0};
    rollout.isUndone = rollout.isBad && upTo(1) == 0;
    const auto replicas = 1 + upTo(11);
    const auto minReady = upTo(2) * 7;
    const auto period = 1 + upTo(9);
    const std::string first = image("");
    const std::string second = image(rollout.isBad ? R"(, "fault": "neverReady")" : "");
    rollout.text = fmt::format(
        R"({{"nodes": [{{"name": "node", "count": {}, "allocatable": {{"cpu": 64}}}}],
        "objects": [{{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {{"name": "api"}},
          "spec": {{"replicas": {}, "minReadySeconds": {}, "strategy": {},
            "selector": {{"matchLabels": {{"app": "api"}}}},
            "template": {{"metadata": {{"labels": {{"app": "api"}}}}, "spec": {{"containers": [
              {{"name": "api", "image": "api:v1",
                "readinessProbe": {{"httpGet": {{"port": 80}}, "periodSeconds": {}}}}}]}}}}}}}}],
        "images": {{"api:v1": {}, "api:v2": {}}},
        "script": [{{"at": 5, "run": "kubectl set image deployment/api api=api:v2"}}{}]}})",
        1 + upTo(2), replicas, minReady, strategy, period, first, second,
        rollout.isUndone
            ? fmt::format(R"(, {{"at": {}, "run": "kubectl rollout undo deployment/api"}})", undoAt)
            : "");
    return rollout;
}

/// The first promise that a frame breaks; empty if it keeps them all.
std::string_view brokenPromise(const Frame& frame)
{
    const Workload& deployment = frame.focused();
    const Bounds bounds = deployment.object->bounds();
    // Counted from the Pods, not from the totals that the controller itself reads.
    int active = 0;
    int available = 0;
    std::set<RevisionId> running;
    for (const Pod& pod : frame.pods) {
        active += pod.deleted ? 0 : 1;
        available += !pod.deleted && pod.ready && pod.available ? 1 : 0;
        if (pod.hasRunningContainer()) {
            running.insert(*pod.owner);
        }
    }
    if (active > bounds.ceiling()) {
        return "more Pods than the ceiling";
    }
    if (deployment.object->recreates()) {
        return running.size() > 1 ? "Recreate runs two revisions" : "";
    }
    return available < bounds.floor() ? "fewer available than the floor" : "";
}

std::string_view wrongEnding(const RandomRollout& rollout, const Trace& trace)
{
    const Summary summary = summarize(trace);
    const Frame& last = trace.lastFrame();
    const Workload& deployment = last.focused();
    if (rollout.isBad && summary.figuresUntil(Time(undoAt * 1s) - 1s).outcome != Outcome::Stalled) {
        return "a bad release did not stall";
    }
    if (rollout.isBad && !rollout.isUndone) {
        return "";
    }
    const Revision& current = last.revisions[*deployment.current];
    const int replicas = deployment.object->replicas;
    const bool isDone = summary.figures.outcome == Outcome::Complete &&
                        current.version.label == (rollout.isBad ? "v1" : "v2") &&
                        current.counts.available == replicas &&
                        deployment.counts.existing() == replicas;
    if (isDone) {
        return "";
    }
    return rollout.isBad ? "undo did not recover" : "a good release did not finish";
}

} // namespace

class TestRolloutProperties : public QObject {
    Q_OBJECT

private slots:
    void holdAtEveryEvent()
    {
        for (unsigned seed = 0; seed < configurations; ++seed) {
            const RandomRollout rollout = randomRollout(seed);
            const Trace trace = testing::traceOf(rollout.text);
            Frame frame = trace.firstFrame();
            std::string_view fault = brokenPromise(frame);
            for (auto event = trace.events().begin();
                 fault.empty() && event != trace.events().end(); ++event) {
                apply(frame, *event);
                fault = brokenPromise(frame);
            }
            if (fault.empty()) {
                fault = wrongEnding(rollout, trace);
            }
            QVERIFY2(fault.empty(), fmt::format("seed {}, at {}: {}\n{}", seed,
                                                clockText(frame.now), fault, rollout.text)
                                        .c_str());
        }
    }
};

ROLLSCOPE_SUITE(TestRolloutProperties)
#include "rollout_properties_test.moc"
