#pragma once

#include "model/editing/path.h"
#include "model/input/document.h"

// Each edit gives a new Document in which nothing else has changed. An absent value removes.
// All throw InputError if the document cannot be read, or the change cannot be written.
namespace rollscope::editing {

/// One track by its position, or with none, all of them.
using TrackChoice = std::optional<std::size_t>;

/// Whether a source is a scenario, and not just manifests.
bool holdsScenario(const Document& document);

/// The scenario's keys in force: as written or as supplied for manifests, then the overlay's.
Value scenarioKeys(const Document& document);

/// Writes the keys that differ: into a scenario's text, or for plain manifests into the overlay.
Document withScenarioKeys(const Document& document, const Value& keys);
Document withScenarioValue(const Document& document, const ValuePath& path, const Value& value);

/// Sets a path under a key that a track may replace, such as `images` or `traffic`. One track first
/// gets its own copy of that key. For all tracks, each copy is changed too.
Document withTrackValue(const Document& document, TrackChoice track, const ValuePath& path,
                        const Value& value);

/// Sets a path of the focus Deployment: in one track's `patch`, or for all in its own text, over
/// which their patches still apply.
Document withDeploymentValue(const Document& document, TrackChoice track, const ValuePath& path,
                             const Value& value);

/// The entry runs after the others of its instant.
Document withScriptEntry(const Document& document, TrackChoice track, const ScriptEntry& entry);

/// The new track comes last. It is a copy of `original`, or else the scenario as written.
Document withTrackAdded(const Document& document, const std::string& name, TrackChoice original);
Document withTrackRenamed(const Document& document, std::size_t track, const std::string& name);
Document withTrackRemoved(const Document& document, std::size_t track);

} // namespace rollscope::editing
