#pragma once

#include "model/explanation/story/story.h"

#include <chrono>
#include <span>
#include <vector>

namespace rollscope::explanation {

/// Real time at a playback speed of 1, as opposed to simulated time.
using WallTime = std::chrono::duration<double, std::milli>;

/// The way from one position to another, as one animation of at most five seconds. It passes
/// through the steps between them, or through a selection if there are many. The movement from B
/// to A is the one from A to B played backwards.
class Movement {
public:
    /// A moment between two neighbours of positions().
    struct Moment {
        std::size_t from = 0; ///< indices into positions()
        std::size_t to = 0;
        double share = 1; ///< the eased progress from `from` (0) to `to` (1)
    };

    Movement(const Story& story, const Position& from, const Position& to, WallTime shortest = {});

    /// At least two: `from` first and `to` last. They are equal if only the display changes.
    std::span<const Position> positions() const { return m_positions; }
    /// When each of positions() is reached; 0 for the first.
    std::span<const WallTime> arrivals() const { return m_arrivals; }
    WallTime duration() const { return m_arrivals.back(); }
    /// A time outside the movement gives its start or its end.
    Moment at(WallTime elapsed) const;

private:
    std::vector<Position> m_positions;
    std::vector<WallTime> m_arrivals;
};

/// Starts and ends slowly. Symmetric, so that eased(1 - share) is 1 - eased(share).
double eased(double share);

} // namespace rollscope::explanation
