#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/explanation/wording/step_topic.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

/// The data needed to explain one step of one track.
struct StepFacts {
    /// `events` are the step's events, and `subject` is the one among them that it is about.
    StepFacts(const Trace& played, std::span<const Event> stepEvents, EventId subjectId);

    const Trace& trace;
    std::span<const Event> events;
    const Event& subject;
    std::optional<StepTopic> topic;
    Frame before;            ///< just before the subject, at the subject's time
    Frame after;             ///< after the whole step
    std::vector<PodId> pods; ///< of the events that share the subject's topic

    template <typename Kind>
    std::vector<const Kind*> all() const
    {
        std::vector<const Kind*> found;
        for (const Event& event : events) {
            if (const Kind* change = event.as<Kind>()) {
                found.push_back(change);
            }
        }
        return found;
    }

    template <typename Kind>
    const Kind* first() const
    {
        const std::vector<const Kind*> found = all<Kind>();
        return found.empty() ? nullptr : found.front();
    }

    template <typename Kind>
    std::vector<PodId> podsOf() const
    {
        std::vector<PodId> found;
        for (const Kind* change : all<Kind>()) {
            found.push_back(change->pod);
        }
        return found;
    }

    /// The subject's Pod and workload, after the step.
    const Pod& pod() const;
    const Workload& workload() const;
    /// The subject's container, or else its Pod's main container.
    std::size_t containerIndex() const;

    /// The step's Pods ("one v2 Pod"), and the verb form that agrees with them.
    std::string podsText() const;
    std::string_view verb(std::string_view one, std::string_view many) const;
};

/// Explains one step, or a single minor event.
Explanation explainStep(const StepFacts& facts);

// One function for each topic. explainStep fills in the actor and the field if they are unset.

// command_words.cpp
Explanation explainCommand(const StepFacts& facts);

// resize_words.cpp
Explanation explainResize(const StepFacts& facts);

// controller_words.cpp
Explanation explainHistoryCleanup(const StepFacts& facts);
Explanation explainDeadline(const StepFacts& facts);
Explanation explainComplete(const StepFacts& facts);
Explanation explainReplacement(const StepFacts& facts);
Explanation explainRefusal(const StepFacts& facts);
Explanation explainAvailable(const StepFacts& facts);

// place_words.cpp
Explanation explainControllerRevision(const StepFacts& facts);
Explanation explainControllerCreatesPod(const StepFacts& facts);
Explanation explainControllerDeletesPod(const StepFacts& facts);
Explanation explainHold(const StepFacts& facts);

// autoscaler_words.cpp
Explanation explainAutoscaler(const StepFacts& facts);
Explanation explainNodeRequest(const StepFacts& facts);
Explanation explainNewNode(const StepFacts& facts);

// disruption_words.cpp
Explanation explainFault(const StepFacts& facts);
Explanation explainEviction(const StepFacts& facts);
Explanation explainBlockedEviction(const StepFacts& facts);
Explanation explainEndOfDrain(const StepFacts& facts);
Explanation explainUnreachable(const StepFacts& facts);
Explanation explainLateRouteRemoval(const StepFacts& facts);

// preemption_words.cpp
Explanation explainPreemptionStep(const StepFacts& facts);
Explanation explainSchedulingGate(const StepFacts& facts);

// start_words.cpp
Explanation explainVolume(const StepFacts& facts);
Explanation explainPull(const StepFacts& facts);
Explanation explainMissingConfig(const StepFacts& facts);
Explanation explainInitDone(const StepFacts& facts);
Explanation explainLock(const StepFacts& facts);
Explanation explainFetched(const StepFacts& facts);
Explanation explainLoaded(const StepFacts& facts);
Explanation explainNeverReady(const StepFacts& facts);
Explanation explainStartupPassed(const StepFacts& facts);
Explanation explainReady(const StepFacts& facts);

// gate_words.cpp
Explanation explainGateWait(const StepFacts& facts);
Explanation explainRegistered(const StepFacts& facts);
Explanation explainNoRoute(const StepFacts& facts);

// exit_words.cpp
Explanation explainUnready(const StepFacts& facts);
Explanation explainProbeKill(const StepFacts& facts);
Explanation explainContainerExit(const StepFacts& facts);
Explanation explainRestart(const StepFacts& facts);
Explanation explainSigterm(const StepFacts& facts);
Explanation explainNeededContainerExit(const StepFacts& facts);
Explanation explainGone(const StepFacts& facts);

// recorded_words.cpp: every step of a recorded track
Explanation explainRecorded(const StepFacts& facts);

// minor_event_words.cpp
Explanation explainMinorEvent(const StepFacts& facts);

} // namespace rollscope::explanation
