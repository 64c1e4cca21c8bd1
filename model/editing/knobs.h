#pragma once

#include "model/editing/edits.h"
#include "model/editing/knob_table.h"

namespace rollscope::editing {

/// A document as its knobs see it. For all tracks, a knob reads and changes the scenario's own
/// value, and a track that has another keeps it.
class Knobs {
public:
    /// Throws InputError if the document cannot be read.
    explicit Knobs(Document document);

    const Document& document() const { return m_document; }
    const Scenario& scenario() const { return m_scenario; }
    /// For all tracks, the scenario without any track's changes.
    const Track& track(TrackChoice choice) const;

    std::optional<KnobReading> read(Knob knob, TrackChoice choice) const;
    std::optional<KnobValue> value(Knob knob, TrackChoice choice) const;
    /// The tracks whose value is not the scenario's.
    std::vector<std::size_t> overriders(Knob knob) const;

    // Each throws InputError if the result could not be played.

    /// Turning a knob back restores the text that it changed, also after other turns and edits.
    Document turned(Knob knob, TrackChoice choice, const KnobValue& value) const;
    /// Only writes the value, without regard to earlier turns.
    Knobs withValue(Knob knob, TrackChoice choice, const KnobValue& value) const;
    /// With no replacement, the entry is removed.
    Document withScriptEntryReplaced(TrackChoice choice, const ScriptEntry& entry,
                                     const std::optional<ScriptEntry>& replacement) const;

    /// Changes the focus Deployment, and each version of it that the script applies, which would
    /// otherwise undo the change. `settingsFor` gets each as the focus of its subject.
    Document withDeploymentSettings(
        TrackChoice choice,
        const std::function<KnobSettings(const KnobSubject&)>& settingsFor) const;

private:
    KnobSubject subject(TrackChoice choice) const;
    /// `change` gives the settings under that key: for the chosen track, or for the scenario and
    /// each track's copy of the key.
    Document withKeySettings(TrackChoice choice, const std::string& key,
                             const std::function<KnobSettings(const KnobSubject&)>& change) const;
    Document withPatchesMended(Document changed, const ValuePath& path) const;

    Document m_document;
    Value m_keys;
    Scenario m_scenario;
    std::shared_ptr<const Track> m_shared;
};

} // namespace rollscope::editing
