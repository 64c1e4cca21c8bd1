#pragma once

#include "model/editing/edits.h"

#include <set>

// Edits made at the playhead. `scenario` is the result of reading `document`.
namespace rollscope::editing {

/// The prefix of a forked track's name.
inline constexpr std::string_view forkName = "What if";

/// Like withScriptEntry, but also removes `until` if the run would end before the entry has an
/// effect.
Document withIntervention(const Document& document, const Scenario& scenario, TrackChoice track,
                          const ScriptEntry& entry);

/// Removes the script entries that run one of `lines` after `time`.
Document withoutLaterLines(const Document& document, TrackChoice track, Time time,
                           const std::set<std::string>& lines);

/// Copies a track under a new name. The copy replaces the track `replaced`, or else is appended.
Document withFork(const Document& document, const Scenario& scenario, std::size_t original,
                  TrackChoice replaced);

} // namespace rollscope::editing
