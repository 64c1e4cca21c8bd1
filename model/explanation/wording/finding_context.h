#pragma once

#include "model/explanation/wording/diagnosis_words.h"

#include <string>
#include <string_view>

namespace rollscope::explanation {

/// A finding and its frame, with helpers for writing advice. The first Pod represents them all.
struct FindingContext {
    const Frame& frame;
    const Finding& finding;
    std::string subject; ///< replaces the count in the headline: "The v2 Pod tp8vd"

    const Pod& pod() const { return frame.pods[finding.pods.front()]; }
    const PodTemplate& podTemplate() const;
    const Container& spec() const;
    const ContainerStatus& status() const;
    const Program& program() const { return frame.programOf(pod(), finding.container); }
    /// Null if the Pod has no workload.
    const WorkloadObject* workload() const;

    /// "Two v2 Pods run", from "runs" and "run".
    std::string headline(std::string_view one, std::string_view many) const;
    /// A full kubectl command from arguments such as "logs web-1", with `-n` if needed.
    std::string command(const std::string& words) const;
    /// "The container", or if the Pod has several, "The container proxy".
    std::string containerPhrase() const;
    /// Whether these Pods are new, and old ones stay until they are available.
    bool replacesOldPods() const;
    /// A sentence that suggests `rollout undo`, with a leading space; empty if undo would not help.
    std::string undoSuggestion() const;

    /// The advice to raise maxUnavailable so that an old Pod stops first, and that field.
    std::string maxUnavailableFix() const;
    Field maxUnavailableField() const;
};

/// What a starting Pod is doing ("pulls web:v2"), and the setting that decides how long it takes.
std::pair<std::string, std::optional<Field>> startingActivity(const Frame& frame, const Pod& pod);

Advice adviceOn(const FindingContext& context);

// Defined in placement_advice.cpp, preemption_words.cpp and probe_advice.cpp.
Advice adviceOnInsufficientResources(const FindingContext& context);
Advice adviceOnPlacement(const FindingContext& context);
Advice adviceOnVolume(const FindingContext& context);
Advice adviceOnVolumeZone(const FindingContext& context);
Advice adviceOnSchedulingGate(const FindingContext& context);
Advice adviceOnVictims(const FindingContext& context);
Advice adviceOnProbePort(const FindingContext& context);
Advice adviceOnProbeKill(const FindingContext& context);
Advice adviceOnStart(const FindingContext& context);

// Defined in observed_words.cpp.
Advice adviceOnReportedWait(const FindingContext& context);

// Defined in gate_words.cpp.
/// As startingActivity, for a Pod whose containers are ready.
std::pair<std::string, std::optional<Field>> gateActivity(const Frame& frame, const Pod& pod);
Advice adviceOnUnsetGate(const FindingContext& context);
Advice adviceOnLateRegistration(const FindingContext& context);

// Defined in autoscaler_words.cpp.
Advice adviceOnAutoscaler(const FindingContext& context);
Advice adviceOnUpcomingNode(const FindingContext& context);

} // namespace rollscope::explanation
