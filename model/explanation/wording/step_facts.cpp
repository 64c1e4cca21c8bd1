#include "model/explanation/wording/step_facts.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

namespace rollscope::explanation {

StepFacts::StepFacts(const Trace& played, std::span<const Event> stepEvents, EventId subjectId)
    : trace(played), events(stepEvents), subject(played[subjectId]),
      before(played.frameBefore(subjectId))
{
    before.now = subject.at;
    topic = topicOf(trace, subject, before);
    after = before;
    for (const Event& event : events.subspan(indexOf(subjectId) - indexOf(events.front().id))) {
        const std::optional<PodId> about = podOf(event);
        if (about && topicOf(trace, event, after) == topic &&
            (pods.empty() || pods.back() != *about)) {
            pods.push_back(*about);
        }
        apply(after, event);
    }
}

const Pod& StepFacts::pod() const
{
    return after.pods[*podOf(subject)];
}

const DeploymentState& StepFacts::deployment() const
{
    return after.deployments[deploymentOf(subject, after).value_or(after.focus)];
}

std::string StepFacts::podsText() const
{
    return podsPhrase(after, pods);
}

std::string_view StepFacts::verb(std::string_view one, std::string_view many) const
{
    return agree(std::ssize(pods), one, many);
}

} // namespace rollscope::explanation
