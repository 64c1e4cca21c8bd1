#pragma once

#include "model/edit/edits.h"

// Edits at the playhead. `scenario` is what the document says now.
namespace rollscope {

/// As withScriptEntry, but a track whose `until` would leave nothing to see plays on to its end.
Document withIntervention(const Document& document, const Scenario& scenario, TrackChoice track,
                          const ScriptEntry& entry);

/// A copy of a track under a new name, in the place of another, or else last.
Document withFork(const Document& document, const Scenario& scenario, std::size_t original,
                  TrackChoice replaced);

} // namespace rollscope
