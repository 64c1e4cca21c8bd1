#include "app/common/document/sources.h"
#include "model/explanation/report/run_report.h"
#include "model/explanation/story/story.h"
#include "model/simulation/analysis/sweep.h"
#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/workloads.h"

#include <QTemporaryFile>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace rollscope::benchmarks {
namespace {

/// All that an edit costs before anything is drawn: reading, every track, and the steps.
Cost costOfPlaying(const Document& document, int runs)
{
    return costOf(runs, [&] { const Story story(readScenario(document)); });
}

/// A rollout that stalled would look quick.
Cost costOfRolling(const Document& document, int runs)
{
    return costOf(runs, [&] {
        if (!Story(readScenario(document)).track(0).summary.figures.duration) {
            std::abort();
        }
    });
}

Cost costOfRolling(const Rollout& rollout, int runs)
{
    return costOfRolling(documentFor(rollout), runs);
}

Row timed(std::string work, const Rollout& rollout, Milliseconds goal)
{
    const Milliseconds time = costOfRolling(rollout, 11).time;
    return {std::move(work), goalText(goal), timeText(time), time <= goal};
}

Row large(std::string work, const Cost& cost, std::chrono::seconds time = 5s, int megabytes = 500)
{
    return {std::move(work), fmt::format("{} s, {} MB", time.count(), megabytes),
            fmt::format("{}, {:.0f} MB", timeText(cost.time), cost.peakMegabytes),
            cost.time <= time && cost.peakMegabytes <= megabytes};
}

Row timeRatio(std::string work, const Cost& cost, const Cost& base, double goal)
{
    const double times = cost.time / base.time;
    return {
        std::move(work), fmt::format("{} x", goal),
        fmt::format("{:.1f} x ({} against {})", times, timeText(cost.time), timeText(base.time)),
        times <= goal};
}

Row tenfold(std::string work, const Rollout& small, const Rollout& large)
{
    const Cost before = costOfRolling(small, 7);
    const Cost after = costOfRolling(large, 7);
    const double time = after.time / before.time;
    const double memory = after.addedMegabytes / before.addedMegabytes;
    return {std::move(work), "15 x time, 12 x memory",
            fmt::format("{:.1f} x, {:.1f} x", time, memory), time <= 15 && memory <= 12};
}

std::vector<Row> measureBuiltIns()
{
    std::pair<Milliseconds, std::string> slowest;
    for (const QString& name : builtInsWithoutTraffic()) {
        slowest =
            std::max(slowest, {costOfPlaying({readSources({name})}, 11).time, name.toStdString()});
    }
    return {{"Read and simulate a built-in scenario without traffic, all tracks", "10 ms",
             fmt::format("{} (`{}`)", timeText(slowest.first), slowest.second),
             slowest.first <= 10ms}};
}

std::vector<Row> measureRollouts()
{
    return {timed("A rollout under 100,000 requests", {.requests = 100'000}, 50ms),
            timed("100 replicas on 10 nodes, 25%/25%", {100, 10}, 9ms),
            timed("1,000 replicas on 200 nodes, 25%/25%", {1'000, 200}, 300ms)};
}

std::vector<Row> measureLargeRollouts()
{
    return {
        large("10,000 replicas on 5,000 nodes, 25%/25%", costOfRolling(Rollout{10'000, 5'000}, 3)),
        large("10,000 replicas on 100 nodes, 1/0",
              costOfRolling(Rollout{10'000, 100, "1", "0"}, 3)),
        large("A DaemonSet on 5,000 nodes, one at a time",
              costOfRolling(daemonSetRollout(5'000), 3), 2s)};
}

std::vector<Row> measureGrowth()
{
    return {tenfold("1,000 to 10,000 replicas on 100 nodes, 25%/25%", {1'000, 100}, {10'000, 100}),
            tenfold("1,000 to 10,000 replicas on 100 nodes, 1/0", {1'000, 100, "1", "0"},
                    {10'000, 100, "1", "0"})};
}

std::vector<Row> measureTraffic()
{
    const Rollout light{.replicas = 300, .nodes = 10, .requestsPerSecond = 200};
    const Rollout heavy{.replicas = 300, .nodes = 10, .requestsPerSecond = 20'000};
    const auto costOfSweep = [](const Rollout& rollout) {
        return costOf(3, [&] {
            const BoundsSweep sweep = sweepOf(*readScenario(documentFor(rollout)).tracks.front());
            if (!std::ranges::all_of(sweep.cells, &SweepCell::completes)) {
                std::abort();
            }
        });
    };
    return {
        timeRatio("300 replicas, 200 to 20,000 requests a second", costOfRolling(heavy, 7),
                  costOfRolling(light, 7), 10),
        timeRatio("The same for the sweep of `plan`", costOfSweep(heavy), costOfSweep(light), 10)};
}

std::vector<Row> measureDump()
{
    const Document dump = clusterDump(2'000);
    const double megabytes = static_cast<double>(dump.sources.front()->text.size()) / 1e6;
    return {large(fmt::format("Read a YAML dump of 2,000 Pods, {:.1f} MB", megabytes),
                  costOfPlaying(dump, 3), 1s, 250)};
}

/// A real rollout, again and again in other namespaces.
std::vector<Row> measureWatchLog()
{
    constexpr qint64 size = 100'000'000;
    const QString rollout = QString::fromStdString(
        readSources({"tests/cases/captures/rolling-slow-drain/pods.watch.json"}).front()->text);
    QTemporaryFile log;
    for (int copy = 0; (log.isOpen() || log.open()) && log.size() < size; ++copy) {
        log.write(QString(rollout).replace("\"shop\"", QString("\"shop-%1\"").arg(copy)).toUtf8());
    }
    log.flush();
    return {
        large("Read and replay a watch log of 100 MB",
              costOf(3, [&] { const Story story(readScenario(readDocument({log.fileName()}))); }),
              5s, 500)};
}

std::vector<Row> measureLongInputs()
{
    return {timeRatio("100 to 1,000 releases in a script", costOfPlaying(manyReleases(1'000), 5),
                      costOfPlaying(manyReleases(100), 11), 12),
            timeRatio("200 to 2,000 Deployments in a file",
                      costOfPlaying(manyDeployments(2'000), 5),
                      costOfPlaying(manyDeployments(200), 11), 12)};
}

std::vector<Row> measureFormats()
{
    const Document yaml = clusterDump(200);
    const Document install = installFile();
    const auto costOfPrinting = [&](std::string (*print)(const Story&, bool)) {
        return costOf(5, [&] { print(Story(readScenario(install)), false); });
    };
    return {timeRatio("A dump of 200 Pods as YAML, against the same as JSON",
                      costOfPlaying(yaml, 7), costOfPlaying(asJson(yaml), 7), 1.5),
            timeRatio("`run` as text against `--json`, on 3 MB that is mostly CRDs",
                      costOfPrinting(runTable),
                      costOfPrinting([](const Story& story, bool withScheduling) {
                          return runJson(story, withScheduling);
                      }),
                      2)};
}

} // namespace

std::vector<Group> modelGroups()
{
    return {{"built-ins", measureBuiltIns},  {"rollouts", measureRollouts},
            {"large", measureLargeRollouts}, {"growth", measureGrowth},
            {"dump", measureDump},           {"log", measureWatchLog},
            {"long", measureLongInputs},     {"formats", measureFormats},
            {"traffic", measureTraffic}};
}

} // namespace rollscope::benchmarks
