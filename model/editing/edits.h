#pragma once

#include "model/editing/path.h"
#include "model/input/document.h"

#include <set>

namespace rollscope::editing {

/// The index of one track, or nothing for all tracks.
using TrackChoice = std::optional<std::size_t>;

/// Whether a source is a scenario, and not just manifests.
bool holdsScenario(const Document& document);

/// Whether the focus is known only from a log or from its Pods, so that it has no text to edit.
bool lacksManifest(const Document& document);

/// The effective scenario keys: those written, or generated for manifests, with the overlay
/// applied.
Value scenarioKeys(const Document& document);

/// Writes the keys that differ: into a scenario's text, or for plain manifests into the overlay.
Document withScenarioKeys(const Document& document, const Value& keys);
Document withScenarioValue(const Document& document, const ValuePath& path, const Value& value);

/// Sets a path under a key that a track may replace, such as `images` or `traffic`. One track first
/// gets its own copy of that key. For all tracks, each copy is changed too.
Document withTrackValue(const Document& document, TrackChoice track, const ValuePath& path,
                        const Value& value);

/// Sets a field of the focus workload. For one track it goes into the track's `patch`. For all
/// tracks it goes into the workload's own text, and their patches still apply on top.
Document withWorkloadValue(const Document& document, TrackChoice track, const ValuePath& path,
                           const Value& value);

/// Adds a script entry, after any others with the same time.
Document withScriptEntry(const Document& document, TrackChoice track, const ScriptEntry& entry);

/// The new track comes last. It is a copy of `original`, or else the scenario as written.
Document withTrackAdded(const Document& document, const std::string& name, TrackChoice original);
Document withTrackRenamed(const Document& document, std::size_t track, const std::string& name);
Document withTrackRemoved(const Document& document, std::size_t track);

/// Removes `until` from every track, so that the run shows all that follows from a change.
Document withoutUntil(const Document& document, const Scenario& scenario);
/// Like withScriptEntry, but also removes `until`.
Document withIntervention(const Document& document, const Scenario& scenario, TrackChoice track,
                          const ScriptEntry& entry);

/// Removes the script entries that run one of `lines` after `time`.
Document withoutLaterLines(const Document& document, TrackChoice track, Time time,
                           const std::set<std::string>& lines);

/// Copies a track under a new name. The copy replaces the track `replaced`, or else is appended.
Document withFork(const Document& document, const Scenario& scenario, std::size_t original,
                  TrackChoice replaced);

} // namespace rollscope::editing
