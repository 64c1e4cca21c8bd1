#include "model/kubernetes/cluster/workloads.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rollscope::kubernetes {
namespace {

constexpr std::array countFields{&PodCounts::pending,     &PodCounts::starting,
                                 &PodCounts::ready,       &PodCounts::available,
                                 &PodCounts::terminating, &PodCounts::running};

std::string excessList(const std::vector<CreationRefusal::Excess>& exceeded,
                       Amount CreationRefusal::Excess::* amount)
{
    std::vector<std::string> parts;
    parts.reserve(exceeded.size());
    for (const CreationRefusal::Excess& excess : exceeded) {
        parts.push_back(excess.key + "=" + quantityText(excess.resource, excess.*amount));
    }
    return fmt::format("{}", fmt::join(parts, ","));
}

/// Empty for another kind.
const Conditions& deploymentConditions(const Workload& workload)
{
    static const Conditions none;
    const auto* status = std::get_if<DeploymentStatus>(&workload.status);
    return status != nullptr ? status->conditions : none;
}

} // namespace

PodCounts& PodCounts::operator+=(const PodCounts& other)
{
    for (const auto field : countFields) {
        this->*field += other.*field;
    }
    return *this;
}

PodCounts& PodCounts::operator-=(const PodCounts& other)
{
    for (const auto field : countFields) {
        this->*field -= other.*field;
    }
    return *this;
}

std::string CreationRefusal::message() const
{
    if (!violations.empty()) {
        return violations.size() == 1 ? violations.front()
                                      : fmt::format("[{}]", fmt::join(violations, ", "));
    }
    if (!unspecified.empty()) {
        return fmt::format("failed quota: {}: must specify {}", quota,
                           fmt::join(unspecified, "; "));
    }
    return fmt::format("exceeded quota: {}, requested: {}, used: {}, limited: {}", quota,
                       excessList(exceeded, &Excess::requested),
                       excessList(exceeded, &Excess::used), excessList(exceeded, &Excess::hard));
}

std::string CreationRefusal::source() const
{
    return violations.empty() ? "quota " + quota : "LimitRange " + limitRange;
}

std::string Revision::changeCause() const
{
    const auto found = annotations.find(changeCauseAnnotation);
    return found == annotations.end() ? std::string() : found->second;
}

std::string_view reasonName(Progress progress)
{
    switch (progress) {
    case Progress::NewReplicaSetCreated: return "NewReplicaSetCreated";
    case Progress::FoundNewReplicaSet: return "FoundNewReplicaSet";
    case Progress::ReplicaSetUpdated: return "ReplicaSetUpdated";
    case Progress::NewReplicaSetAvailable: return "NewReplicaSetAvailable";
    case Progress::ProgressDeadlineExceeded: return "ProgressDeadlineExceeded";
    case Progress::DeploymentPaused: return "DeploymentPaused";
    case Progress::DeploymentResumed: return "DeploymentResumed";
    case Progress::ReplicaSetCreateError: return "ReplicaSetCreateError";
    }
    return {};
}

ConditionReasons Conditions::reasons() const
{
    ConditionReasons found{
        {"Available", available ? "MinimumReplicasAvailable" : "MinimumReplicasUnavailable"}};
    if (progressing) {
        found.emplace_back("Progressing", reasonName(*progressing));
    }
    if (replicaFailure) {
        found.emplace_back("ReplicaFailure", "FailedCreate");
    }
    return found;
}

ConditionReasons Workload::conditions() const
{
    return object->hasReplicaSets() ? deploymentConditions(*this).reasons() : ConditionReasons();
}

bool Workload::isPastDeadline() const
{
    return deploymentConditions(*this).isPastDeadline();
}

bool Workload::isHeld() const
{
    return !rolledOut &&
           (object->paused || wait == RolloutWait::Partition || wait == RolloutWait::Deletion);
}

const std::shared_ptr<const CreationRefusal>& Workload::revisionRefusal() const
{
    return deploymentConditions(*this).revisionRefusal;
}

std::optional<Time> Workload::deadline() const
{
    const Conditions& present = deploymentConditions(*this);
    const std::optional<Progress>& progress = present.progressing;
    if (!progress || !object->progressDeadline || progress == Progress::NewReplicaSetAvailable ||
        progress == Progress::ProgressDeadlineExceeded || progress == Progress::DeploymentPaused ||
        progress == Progress::ReplicaSetCreateError) {
        return std::nullopt;
    }
    return present.lastProgress + *object->progressDeadline;
}

} // namespace rollscope::kubernetes
