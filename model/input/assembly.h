#pragma once

#include "model/input/document.h"
#include "model/input/object_list.h"

namespace rollscope::input {

inline constexpr std::string_view loneTrackName = "As written";

/// A document as one scenario, whether it was written as one or as plain manifests.
struct Assembly {
    Value tree; ///< the scenario's keys; `objects` here has superseded that key
    ObjectList objects;
    bool hasErrors = false;
    std::optional<Note> releaseNote;
    Value written; ///< the scenario as its source has it; absent for plain manifests
};

/// Throws InputError if there is nothing to play; other errors are left in `problems`.
Assembly assemble(const Document& document, Problems& problems);

} // namespace rollscope::input
