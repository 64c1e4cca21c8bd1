#include "model/explanation/wording/finding_context.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {

const PodTemplate& FindingContext::podTemplate() const
{
    return finding.pods.empty() ? *frame.replicaSets[*finding.replicaSet].podTemplate
                                : *pod().podTemplate;
}

const Container& FindingContext::spec() const
{
    return podTemplate().containers[static_cast<std::size_t>(finding.container)];
}

const ContainerStatus& FindingContext::status() const
{
    return pod().containers[static_cast<std::size_t>(finding.container)];
}

const Deployment* FindingContext::deployment() const
{
    return finding.deployment ? frame.deployments[*finding.deployment].object.get() : nullptr;
}

std::string FindingContext::headline(std::string_view one, std::string_view many) const
{
    if (!subject.empty()) {
        return fmt::format("{} {}", subject, one);
    }
    const std::int64_t count = std::ssize(finding.pods) + finding.missing;
    const std::string noun =
        finding.replicaSet ? frame.replicaSets[*finding.replicaSet].version.label + " Pod" : "Pod";
    const bool needsName = deployment() != nullptr && frame.deployments.size() > 1;
    return sentenceCase(fmt::format("{}{} {}", counted(count, noun),
                                    needsName ? " of " + deployment()->meta.name : "",
                                    agree(count, one, many)));
}

std::string FindingContext::command(const std::string& words) const
{
    const Deployment* owner = deployment();
    return "kubectl " + words +
           namespaceFlag(owner != nullptr ? owner->meta.namespaceName
                                          : podTemplate().namespaceName);
}

std::string FindingContext::containerPhrase() const
{
    return podTemplate().containers.size() > 1 ? "The container " + spec().name : "The container";
}

bool FindingContext::replacesOldPods() const
{
    if (!finding.deployment) {
        return false;
    }
    const DeploymentState& owner = frame.deployments[*finding.deployment];
    return owner.current == finding.replicaSet &&
           std::ranges::any_of(owner.replicaSets, [&](ReplicaSetId id) {
               return id != owner.current && frame.replicaSets[id].desired > 0;
           });
}

std::string FindingContext::undoSuggestion() const
{
    if (!finding.deployment) {
        return {};
    }
    const DeploymentState& owner = frame.deployments[*finding.deployment];
    if (owner.current != finding.replicaSet || owner.replicaSets.size() < 2) {
        return {};
    }
    return fmt::format(" To go back meanwhile: {}{}", owner.object->paused ? "resume, then " : "",
                       command("rollout undo deployment/" + owner.object->meta.name));
}

std::string FindingContext::maxUnavailableFix() const
{
    return fmt::format("Raise maxUnavailable to {}, so that an old Pod stops first",
                       deployment()->bounds().unavailable + 1);
}

Field FindingContext::maxUnavailableField() const
{
    return deploymentField(*deployment(), {"spec", "strategy", "rollingUpdate", "maxUnavailable"});
}

} // namespace rollscope::explanation
