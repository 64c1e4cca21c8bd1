#include "tests/benchmarks/measure.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace rollscope::benchmarks {
namespace {

double peakMegabytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

} // namespace

Milliseconds timeOf(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
}

Milliseconds median(std::vector<Milliseconds> times)
{
    std::ranges::sort(times);
    return times.at(times.size() / 2);
}

Milliseconds medianTimeOf(int runs, const std::function<void()>& work)
{
    std::vector<Milliseconds> times(runs);
    std::ranges::generate(times, [&] { return timeOf(work); });
    return median(std::move(times));
}

Cost costOf(int runs, const std::function<void()>& work)
{
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    Cost cost;
    if (child == 0) {
        const double before = peakMegabytes();
        cost.time = medianTimeOf(runs, work);
        cost.peakMegabytes = peakMegabytes();
        cost.addedMegabytes = cost.peakMegabytes - before;
        _exit(write(ends[1], &cost, sizeof cost) == sizeof cost ? 0 : 1);
    }
    close(ends[1]);
    const bool hasAnswered = read(ends[0], &cost, sizeof cost) == sizeof cost;
    close(ends[0]);
    waitpid(child, nullptr, 0);
    if (!hasAnswered) {
        throw std::runtime_error("The measured process failed.");
    }
    return cost;
}

std::string timeText(Milliseconds time)
{
    return time.count() < 1000 ? fmt::format("{:.1f} ms", time.count())
                               : fmt::format("{:.2f} s", time.count() / 1000);
}

std::string goalText(Milliseconds time)
{
    return fmt::format("{} ms", time.count());
}

} // namespace rollscope::benchmarks
