#pragma once

#include "model/explanation/wording/diagnosis_words.h"

#include <string>
#include <string_view>

namespace rollscope::explanation {

/// A finding's Pods, for the sentences about them. The first stands for the rest.
struct Patient {
    const Frame& frame;
    const Finding& finding;
    std::string subject; ///< of the headline, in place of a count: "The v2 Pod tp8vd"

    const Pod& pod() const { return frame.pods[finding.pods.front()]; }
    const PodTemplate& podTemplate() const;
    const Container& spec() const;
    const ContainerStatus& status() const;
    /// Null for a Pod that none owns.
    const Deployment* deployment() const;

    /// "Two v2 Pods run", from "runs" and "run".
    std::string headline(std::string_view one, std::string_view many) const;
    /// A kubectl line, with the `-n` that it needs to reach these Pods: from "logs web-1".
    std::string command(const std::string& words) const;
    /// "The container", or if the Pod has several, "The container proxy".
    std::string theContainer() const;
    /// Whether these Pods are meant to replace older ones that are still wanted.
    bool replacesOldPods() const;
    /// A sentence that offers an undo, with a space before it; empty if there is nothing to go
    /// back to.
    std::string undoOffer() const;

    /// How to have old Pods make way first, and the field that does it.
    std::string oldFirstFix() const;
    Field oldFirstField() const;
};

/// What a starting Pod is busy with, as the end of a sentence, and the setting that times it.
std::pair<std::string, std::optional<Field>> startingActivity(const Frame& frame, const Pod& pod);

Advice adviceOn(const Patient& patient);

// Each words the troubles of one stage of a Pod's life.
Advice adviceOnRoom(const Patient& patient);
Advice adviceOnPlacement(const Patient& patient);
Advice adviceOnVolume(const Patient& patient);
Advice adviceOnProbePort(const Patient& patient);
Advice adviceOnProbeKill(const Patient& patient);
Advice adviceOnStart(const Patient& patient);

} // namespace rollscope::explanation
