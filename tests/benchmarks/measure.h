#pragma once

#include "model/base/layers.h"

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace rollscope::benchmarks {

using namespace app;

using Milliseconds = std::chrono::duration<double, std::milli>;

/// One line of the table.
struct Row {
    std::string work;
    std::string goal;
    std::string measured;
    bool isMet = false;
};

/// A part of the table, which can be asked for by its name.
struct Group {
    std::string name;
    std::vector<Row> (*measure)() = nullptr;
};

std::vector<Group> modelGroups();
/// These need a QApplication.
std::vector<Group> windowGroups();

/// With this flag the program opens the tour as `rollscope` does, and ends once it is drawn.
inline constexpr const char* firstPictureFlag = "--first-picture";

struct Cost {
    Milliseconds time{};
    double peakMegabytes = 0;
    double addedMegabytes = 0; ///< the peak, less what the process held before the work
};

Milliseconds timeOf(const std::function<void()>& work);
Milliseconds median(std::vector<Milliseconds> times);
Milliseconds medianTimeOf(int runs, const std::function<void()>& work);
/// In a child process, so that its memory is its own. No other thread may be running.
Cost costOf(int runs, const std::function<void()>& work);

/// "8.4 ms", "1.20 s"
std::string timeText(Milliseconds time);
std::string goalText(Milliseconds time);

} // namespace rollscope::benchmarks
