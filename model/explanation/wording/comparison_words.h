#pragma once

#include "model/simulation/analysis/summary.h"

#include <span>
#include <string>
#include <vector>

namespace rollscope::explanation {

/// The table that compares the tracks at the end of a scenario, with a row for each track.
struct ComparisonTable {
    struct Cell {
        std::string text;
        bool isHarm = false;
        bool isBest = false; ///< lowest in its column; never set if all are equal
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
    Figures figures;                 ///< of the focus
    std::span<const Summary> others; ///< of the other Deployments that the script changes
};

ComparisonTable comparisonTable(const std::vector<ComparedTrack>& tracks);

} // namespace rollscope::explanation
