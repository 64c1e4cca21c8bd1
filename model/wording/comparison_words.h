#pragma once

#include "model/trace/trace.h"

#include <string>
#include <vector>

namespace rollscope {

/// The table that a scenario with several tracks ends in. It has a row for each track.
struct ComparisonTable {
    struct Cell {
        std::string text;
        bool isHarm = false;
        bool isBest = false; ///< the least of its column, where the tracks differ
    };
    struct Column {
        std::string title;
        std::string meaning;
        std::vector<Cell> cells;
    };

    std::string caption;
    std::vector<std::string> tracks;
    std::vector<Column> columns;
};

ComparisonTable comparisonTable(const std::vector<const Trace*>& traces);

} // namespace rollscope
