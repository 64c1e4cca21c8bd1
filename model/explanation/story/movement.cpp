#include "model/explanation/story/movement.h"

#include <algorithm>
#include <cmath>

namespace rollscope::explanation {
namespace {

constexpr std::size_t mostStretches = 16;
constexpr WallTime stretchTime{600};
constexpr WallTime longestMovement{5000};

/// The two ends, and the steps between them.
std::vector<Position> stepsBetween(const Story& story, const Position& first, const Position& last)
{
    std::vector<Position> positions{first};
    for (const Step& step : story.steps()) {
        if (isBefore(first, step.position) && isBefore(step.position, last)) {
            positions.push_back(step.position);
        }
    }
    positions.push_back(last);
    return positions;
}

/// Gives each wait a stretch of its own, so that what ends it is not drawn early.
std::vector<Position> withWaits(const Story& story, const std::vector<Position>& steps)
{
    std::vector<Position> positions{steps.front()};
    for (const Position& next : std::span(steps).subspan(1)) {
        if (next.time - positions.back().time >= 1s) {
            const Position justBefore = story.positionAt(next.time - 1ms);
            if (justBefore.played != next.played) {
                positions.push_back(justBefore);
            }
        }
        positions.push_back(next);
    }
    return positions;
}

std::vector<Position> evenlyThinned(const std::vector<Position>& all)
{
    const std::size_t stretches = std::min(all.size() - 1, mostStretches);
    std::vector<Position> kept;
    kept.reserve(stretches + 1);
    for (std::size_t index = 0; index <= stretches; ++index) {
        kept.push_back(all[index * (all.size() - 1) / stretches]);
    }
    return kept;
}

/// A wait of 10 s takes about as long as a step, and one of 10 min twice as long.
WallTime timeOfStretch(const Position& from, const Position& to)
{
    const double seconds = toSeconds(to.time - from.time);
    return seconds < 0.5 ? stretchTime
                         : stretchTime * std::clamp(std::log2(1 + seconds) / 4, 0.5, 2.0);
}

} // namespace

Movement::Movement(const Story& story, const Position& from, const Position& to, WallTime shortest)
{
    const bool isBackwards = isBefore(to, from);
    const std::vector<Position> steps =
        isBackwards ? stepsBetween(story, to, from) : stepsBetween(story, from, to);
    if (steps.size() <= mostStretches) {
        m_positions = withWaits(story, steps);
    }
    if (m_positions.empty() || m_positions.size() > mostStretches + 1) {
        m_positions = evenlyThinned(steps);
    }
    m_arrivals.resize(m_positions.size());
    for (std::size_t index = 1; index < m_positions.size(); ++index) {
        m_arrivals[index] =
            m_arrivals[index - 1] + timeOfStretch(m_positions[index - 1], m_positions[index]);
    }
    const WallTime unscaled = duration();
    const WallTime total = std::min(std::max(unscaled, shortest), longestMovement);
    for (WallTime& arrival : m_arrivals) {
        arrival = total * (isBackwards ? 1 - arrival / unscaled : arrival / unscaled);
    }
    if (isBackwards) {
        std::ranges::reverse(m_positions);
        std::ranges::reverse(m_arrivals);
    }
}

Movement::Moment Movement::at(WallTime elapsed) const
{
    const auto next = std::upper_bound(m_arrivals.begin() + 1, m_arrivals.end() - 1, elapsed);
    const auto to = static_cast<std::size_t>(next - m_arrivals.begin());
    return {to - 1, to, eased((elapsed - m_arrivals[to - 1]) / (*next - m_arrivals[to - 1]))};
}

double eased(double share)
{
    const double within = std::clamp(share, 0.0, 1.0);
    return within * within * (3 - 2 * within);
}

} // namespace rollscope::explanation
