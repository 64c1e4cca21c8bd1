#pragma once

#include "model/editing/edits.h"
#include "model/editing/knob_table.h"

namespace rollscope::editing {

/// Reads and changes a document's knobs. With no track chosen, a knob reads and changes the
/// scenario's own value, and a track that overrides it keeps its value.
class Knobs {
public:
    /// Throws InputError if the document cannot be read.
    explicit Knobs(Document document);

    const Document& document() const { return m_document; }
    const Scenario& scenario() const { return m_scenario; }
    /// With no track chosen, the scenario without any track's changes.
    const Track& track(TrackChoice choice) const;

    std::optional<KnobState> read(Knob knob, TrackChoice choice) const;
    std::optional<KnobValue> value(Knob knob, TrackChoice choice) const;
    /// The tracks whose value differs from the scenario's.
    std::vector<std::size_t> overridingTracks(Knob knob) const;

    // Each throws InputError if the result is not a valid scenario.

    /// Sets a knob and records the change, so that setting it back restores the original text, even
    /// after other changes.
    Document documentWith(Knob knob, TrackChoice choice, const KnobValue& value) const;
    /// Sets a knob without using or updating the knob history.
    Knobs withValue(Knob knob, TrackChoice choice, const KnobValue& value) const;
    /// With no replacement, the entry is removed.
    Document withScriptEntryReplaced(TrackChoice choice, const ScriptEntry& entry,
                                     const std::optional<ScriptEntry>& replacement) const;

    /// Changes the focus workload, and each version of it that the script applies, which would
    /// otherwise undo the change. `settingsFor` is called with each version as the focus of its
    /// inputs.
    Document
    withWorkloadSettings(TrackChoice choice,
                         const std::function<KnobSettings(const KnobInputs&)>& settingsFor) const;

private:
    KnobInputs inputsFor(TrackChoice choice) const;
    /// `change` gives the settings under that key: for the chosen track, or for the scenario and
    /// each track's copy of the key.
    Document withKeySettings(TrackChoice choice, const std::string& key,
                             const std::function<KnobSettings(const KnobInputs&)>& change) const;
    Document withTrackPatchesKeptValid(Document changed, const ValuePath& path) const;

    Document m_document;
    Value m_keys;
    Scenario m_scenario;
    std::shared_ptr<const Track> m_shared;
};

} // namespace rollscope::editing
