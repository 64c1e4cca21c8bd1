#pragma once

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

    /// The subject's Pod and Deployment, after the step.
    const Pod& pod() const;
    const DeploymentState& deployment() const;

    /// The step's Pods ("one v2 Pod"), and the verb form that agrees with them.
    std::string podsText() const;
    std::string_view verb(std::string_view one, std::string_view many) const;
};

} // namespace rollscope::explanation
