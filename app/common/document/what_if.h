#pragma once

#include "model/input/document.h"

namespace rollscope::app {

/// Adds a copy of `track` with other bounds. At the limit of tracks, it replaces the last one.
Document withWhatIfTrack(const Document& document, const Scenario& scenario, std::size_t track,
                         const Bounds& bounds);

} // namespace rollscope::app
