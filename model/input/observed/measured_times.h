#pragma once

#include "model/input/scenario.h"
#include "model/kubernetes/cluster/observations.h"

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::input {

/// One time of one image, measured from the timestamps of its containers.
struct MeasuredTime {
    enum class Kind { Pull, Init, Start, Drain };

    Kind kind = Kind::Start;
    std::string image;
    std::vector<Duration> samples; ///< sorted, as the timestamps give them
    Duration value = 0s;           ///< for the model
    std::string_view source;       ///< what the samples are: "to go once deleted"
};

std::vector<MeasuredTime> measureTimes(const Observations& observations);

/// Adds the times to a scenario's `images`, unless they are written there. One of `unmeasured`
/// takes each time that it lacks from the newest image of the same repository.
Value withMeasuredTimes(const Value& images, std::span<const MeasuredTime> times,
                        const std::set<std::string>& unmeasured);

/// A note for each image of the focus that has measured times in use.
std::vector<Note> measuredNotes(std::span<const MeasuredTime> times, const Track& track);

} // namespace rollscope::input
