#pragma once

#include "model/input/document.h"
#include "model/input/object_list.h"
#include "model/input/observed/measured_times.h"

namespace rollscope::input {

inline constexpr std::string_view defaultTrackName = "As written";

/// A document's sources and overlay merged into one scenario tree, whether the sources are a
/// scenario file or plain manifests.
struct CombinedInput {
    Value tree; ///< the scenario's keys; read `objects` below instead of its "objects" key
    ObjectList objects;
    bool hasErrors = false;
    std::optional<Note> releaseNote;

    std::string releasedImage; ///< if a new tag is assumed
    Value written;             ///< the scenario as written in its file; absent for plain manifests
    std::string otherStrategy; ///< see Scenario

    std::shared_ptr<const Observations> observed; ///< null without a dump or a log
    std::vector<MeasuredTime> measuredTimes;
};

/// Throws InputError if there is nothing to simulate. Other errors are added to `problems`.
CombinedInput combineInput(const Document& document, Problems& problems);

/// Every object of the sources as it is written, with each entry of a log as a watch event.
std::vector<Value> writtenObjects(const Document& document);

} // namespace rollscope::input
