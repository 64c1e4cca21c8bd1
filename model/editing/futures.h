#pragma once

#include "model/editing/edits.h"

#include <set>

// Edits at the playhead. `scenario` is what the document says now.
namespace rollscope::editing {

/// How the name of a fork starts.
inline constexpr std::string_view forkName = "What if";

/// As withScriptEntry, but a track whose `until` would leave nothing to see plays on to its end.
Document withIntervention(const Document& document, const Scenario& scenario, TrackChoice track,
                          const ScriptEntry& entry);

/// Without those of these kubectl lines that run later than a time.
Document withoutLaterLines(const Document& document, TrackChoice track, Time time,
                           const std::set<std::string>& lines);

/// A copy of a track under a new name, in the place of another, or else last.
Document withFork(const Document& document, const Scenario& scenario, std::size_t original,
                  TrackChoice replaced);

} // namespace rollscope::editing
