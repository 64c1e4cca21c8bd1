#pragma once

#include "model/input/document.h"

namespace rollscope::app {

/// The document with one more track: a copy of one of its scenario's, under other bounds.
/// Where there is no room for another, it takes the place of the last.
Document withWhatIfTrack(const Document& document, const Scenario& scenario, std::size_t track,
                         const Bounds& bounds);

} // namespace rollscope::app
