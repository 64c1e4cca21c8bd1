#include "model/explanation/wording/finding_context.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {

const PodTemplate& FindingContext::podTemplate() const
{
    return finding.pods.empty() ? *frame.revisions[*finding.revision].podTemplate
                                : *pod().podTemplate;
}

const Container& FindingContext::spec() const
{
    return podTemplate().containers[finding.container];
}

const ContainerStatus& FindingContext::status() const
{
    return pod().containers[finding.container];
}

const WorkloadObject* FindingContext::workload() const
{
    return finding.workload ? frame.workloads[*finding.workload].object.get() : nullptr;
}

std::string FindingContext::headline(std::string_view one, std::string_view many) const
{
    if (!subject.empty()) {
        return fmt::format("{} {}", subject, one);
    }
    const std::int64_t count = std::ssize(finding.pods) + finding.missing;
    const std::string noun =
        finding.revision ? frame.revisions[*finding.revision].version.label + " Pod" : "Pod";
    const bool needsName = workload() != nullptr && frame.workloads.size() > 1;
    return sentenceCase(fmt::format("{}{} {}", counted(count, noun),
                                    needsName ? " of " + workload()->meta.name : "",
                                    agree(count, one, many)));
}

std::string FindingContext::command(const std::string& words) const
{
    const WorkloadObject* owner = workload();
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
    if (!finding.workload) {
        return false;
    }
    const Workload& owner = frame.workloads[*finding.workload];
    // Without ReplicaSets or surge, the old Pod has gone before its replacement is created.
    if (!owner.object->hasReplicaSets() && owner.bounds().surge == 0) {
        return false;
    }
    return owner.current == finding.revision &&
           std::ranges::any_of(owner.revisions, [&](RevisionId id) {
               return id != owner.current && frame.revisions[id].desired > 0;
           });
}

std::string FindingContext::undoSuggestion() const
{
    if (!finding.workload) {
        return {};
    }
    const Workload& owner = frame.workloads[*finding.workload];
    if (owner.current != finding.revision || owner.revisions.size() < 2) {
        return {};
    }
    const std::string undo = command("rollout undo " + owner.object->reference());
    if (const auto* set = owner.object->as<StatefulSet>();
        set != nullptr && !set->isParallel && !finding.areReady && !finding.pods.empty()) {
        return fmt::format(" Under OrderedReady no new template replaces this Pod, so delete it "
                           "afterwards. To go back: {} && {}",
                           undo, command("delete pod " + pod().name));
    }
    return fmt::format(" To go back meanwhile: {}{}", owner.object->paused ? "resume, then " : "",
                       undo);
}

std::string FindingContext::maxUnavailableFix() const
{
    if (!workload()->hasReplicaSets()) {
        return "Set maxSurge to 0 and maxUnavailable to 1, so that the old Pod stops first";
    }
    if (frame.workloads[*finding.workload].counts.available > workload()->bounds().floor()) {
        return "Wait, since maxUnavailable already lets an old Pod stop first";
    }

    return fmt::format("Raise maxUnavailable to {}, so that an old Pod stops first",
                       workload()->bounds().unavailable + 1);
}

Field FindingContext::maxUnavailableField() const
{
    return workloadField(*workload(),
                         {"spec", workload()->strategyKey(), "rollingUpdate", "maxUnavailable"});
}

} // namespace rollscope::explanation
