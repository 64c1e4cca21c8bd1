#pragma once

#include "model/input/document.h"

// Moves what a track changes about the objects into their own text, with its comments and layout.
// Both functions throw InputError if the track changes no object.
namespace rollscope::editing {

/// The track keeps its other differences, such as its times. Without any, it is removed.
Document withTrackApplied(const Document& document, std::size_t track);

/// The same change to the objects, as a unified diff. With `--to`, it is to the new manifests.
std::string trackDiff(const Document& document, std::size_t track);

} // namespace rollscope::editing
