#pragma once

#include "model/simulation/analysis/summary.h"

#include <string>
#include <vector>

namespace rollscope::explanation {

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

struct ComparedTrack {
    const Trace* trace = nullptr;
    Figures figures; ///< of the focus
};

ComparisonTable comparisonTable(const std::vector<ComparedTrack>& tracks);

} // namespace rollscope::explanation
