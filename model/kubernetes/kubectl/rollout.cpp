#include "model/base/limits.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/describe_template.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/output_format.h"
#include "model/kubernetes/kubectl/served_tree.h"
#include "model/kubernetes/kubectl/status.h"
#include "model/kubernetes/kubectl/workload_kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace rollscope::kubernetes::kubectl {

namespace {

/// The workloads that a rollout command names. For other kinds it throws kubectl's error, "no
/// `facility` has been implemented".
std::vector<Resource> rolloutSubjects(const CommandCall& call, std::string_view facility)
{
    std::vector<Resource> found =
        findResources(call, call.arguments.operands(), TypeWithoutName::MeansAll);
    for (const Resource& resource : found) {
        if (!resource.isWorkload()) {
            throw Failure(fmt::format("error: no {} has been implemented for {}", facility,
                                      kindOf(resource.type).name));
        }
    }
    return found;
}

std::vector<const Revision*> byRevision(const Frame& frame, const Workload& workload)
{
    std::vector<const Revision*> sets;
    sets.reserve(workload.revisions.size());
    for (const RevisionId id : revisionsByNumber(frame, workload)) {
        sets.push_back(&frame.revisions[id]);
    }
    return sets;
}

const Revision* withRevision(const std::vector<const Revision*>& sets, std::int64_t revision)
{
    const auto found = std::ranges::find(sets, revision, &Revision::number);
    return found == sets.end() ? nullptr : *found;
}

/// Mirrors DeploymentStatusViewer. Empty once there is nothing to wait for.
std::string awaitedProgress(const Frame& frame, const Workload& deployment)
{
    const int wanted = deployment.desired();
    const int total = deployment.counts.active();
    const int available = deployment.counts.available;
    const int updated = updatedReplicas(frame, deployment);
    if (updated < wanted) {
        return fmt::format("{} out of {} new replicas have been updated", updated, wanted);
    }
    if (total > updated) {
        return fmt::format("{} old replicas are pending termination", total - updated);
    }
    if (available < updated) {
        return fmt::format("{} of {} updated replicas are available", available, updated);
    }
    return {};
}

RolloutProgress deploymentProgress(const CommandCall& call, const Workload& deployment)
{
    const std::int64_t wanted = call.arguments.number("revision").value_or(0);
    if (const int running = latestRevisionNumber(call.frame, deployment);
        wanted > 0 && wanted != running) {
        throw Failure(
            fmt::format("error: desired revision ({}) is different from the running revision ({})",
                        wanted, running));
    }
    const std::string subject = fmt::format("deployment \"{}\"", deployment.name());
    if (deployment.isPastDeadline()) {
        throw Failure(fmt::format("error: {} exceeded its progress deadline", subject));
    }
    const std::string awaited = awaitedProgress(call.frame, deployment);
    if (awaited.empty()) {
        return {subject + " successfully rolled out", true};
    }
    return {fmt::format("Waiting for {} rollout to finish: {}...", subject, awaited)};
}

RolloutProgress progressOf(const CommandCall& call, const Workload& workload)
{
    if (workload.object->strategy == Strategy::OnDelete) {
        throw Failure("error: rollout status is only available for RollingUpdate strategy type");
    }
    switch (typeOf(*workload.object)) {
    case Type::StatefulSet: return statefulSetProgress(call.frame, workload);
    case Type::DaemonSet: return daemonSetProgress(call.frame, workload);
    default: return deploymentProgress(call, workload);
    }
}

const Revision& undoTarget(const Frame& frame, const Workload& workload, std::int64_t revision)
{
    const std::vector<const Revision*> sets = byRevision(frame, workload);
    if (revision == 0 && sets.size() < 2) {
        throw Failure(workload.object->hasReplicaSets()
                          ? fmt::format("error: no rollout history found for deployment \"{}\"",
                                        workload.name())
                          : "error: no last revision to roll back to");
    }
    const Revision* target = revision == 0 ? sets[sets.size() - 2] : withRevision(sets, revision);
    if (!target) {
        throw Failure(
            fmt::format("error: unable to find specified revision {} in history", revision));
    }
    return *target;
}

/// The template comes back, for a Deployment the annotations too, and nothing else
/// (DeploymentRollbacker).
Value rolledBack(const WorkloadObject& deployment, const Revision& target)
{
    if (!target.isReplicaSet) {
        return deployment.tree.withAt({"spec", "template"}, target.podTemplate->tree);
    }
    Labels annotations = target.annotations;
    for (const char* key : {lastAppliedAnnotation, revisionAnnotation}) {
        annotations.erase(key);
        if (deployment.meta.annotations.contains(key)) {
            annotations[key] = deployment.meta.annotations.at(key);
        }
    }
    const Value& podTemplate = target.podTemplate->tree;
    return deployment.tree.withAt({"metadata", "annotations"}, mapFromCommand(annotations))
        .withAt({"spec", "template"},
                podTemplate.withAt({"metadata", "labels", templateHashLabel}, {}));
}

void setPaused(const CommandCall& call, bool paused)
{
    for (const Resource& resource : rolloutSubjects(call, paused ? "pauser" : "resumer")) {
        const WorkloadObject& deployment = *resource.as<Workload>().object;
        if (resource.type != Type::Deployment) {
            call.fail(fmt::format("error: {} {} is not supported",
                                  quotedReference(resource.type, resource.name),
                                  paused ? "pausing" : "resuming"));
            continue;
        }
        if (deployment.paused == paused) {
            call.fail(fmt::format("error: {} is {} paused",
                                  quotedReference(resource.type, resource.name),
                                  paused ? "already" : "not"));
            continue;
        }
        update(call, resource,
               deployment.tree.withAt({"spec", "paused"}, fromCommand(Value::boolean(paused))));
        call.report(resource.reference(), paused ? "paused" : "resumed");
    }
}

/// A unique value for restartedAt: the current time, with a fraction added if that is already used.
std::string restartStamp(const Frame& frame, const Workload& deployment)
{
    std::set<std::string_view> used;
    const auto note = [&](const PodTemplate& podTemplate) {
        const auto stamp = podTemplate.annotations.find(restartedAtAnnotation);
        if (stamp != podTemplate.annotations.end()) {
            used.insert(stamp->second);
        }
    };
    note(*deployment.object->podTemplate);
    for (const RevisionId id : deployment.revisions) {
        note(*frame.revisions[id].podTemplate);
    }
    const std::string second = timestampText(frame.now);
    std::string stamp = second;
    for (std::size_t fraction = frame.revisions.size(); used.contains(stamp); ++fraction) {
        stamp = fmt::format("{}.{:06}Z", second.substr(0, second.size() - 1), fraction);
    }
    return stamp;
}

/// Prints each workload's progress when it changes, and goes on to the next when one is done.
class RolloutWatch {
public:
    explicit RolloutWatch(const std::vector<Resource>& workloads)
    {
        for (const Resource& each : workloads) {
            m_awaited.push_back(each.as<Workload>().object);
        }
    }

    bool operator()(const CommandCall& call)
    {
        const bool waits =
            call.shell.mayBlock && (!call.arguments.has("watch") || call.arguments.isOn("watch"));
        for (; !m_awaited.empty(); m_awaited.erase(m_awaited.begin())) {
            const Workload* workload = call.frame.findWorkload(*m_awaited.front());
            if (workload == nullptr || workload->deleted) {
                throw Failure("error: object has been deleted");
            }
            const auto [line, isDone] = progressOf(call, *workload);
            if (std::exchange(m_lastLine, line) != line) {
                call.print(line);
            }
            if (!isDone && waits) {
                return false;
            }
        }
        return true;
    }

private:
    std::vector<std::shared_ptr<const WorkloadObject>> m_awaited;
    std::string m_lastLine;
};

void printRevision(const CommandCall& call, const Revision& set)
{
    const OutputFormat format(call.arguments);
    if (format.kind == OutputFormat::Kind::Table || format.kind == OutputFormat::Kind::Name) {
        throw notSimulated("this output format for a revision");
    }
    const Value tree =
        servedTree(call.frame, *findResource(call.frame, *kindNamed(set.kind()).type, set.name,
                                             set.podTemplate->namespaceName));
    call.output.standardOutput += format.textOf({&tree, 1}, true);
}

} // namespace

void runRolloutStatus(const CommandCall& call)
{
    const Duration timeout = call.timeout();
    if (RolloutWatch watch(rolloutSubjects(call, "status viewer")); !watch(call)) {
        call.block({.poll = std::move(watch), .timeout = timeout});
    }
}

void runRolloutHistory(const CommandCall& call)
{
    const std::int64_t revision = call.arguments.number("revision").value_or(0);
    for (const Resource& resource : rolloutSubjects(call, "history viewer")) {
        const auto sets = byRevision(call.frame, resource.as<Workload>());
        if (call.arguments.has("output") && revision == 0) {
            throw notSimulated("-o without --revision");
        }
        if (revision != 0) {
            const Revision* set = withRevision(sets, revision);
            if (!set) {
                throw Failure("error: unable to find the specified revision");
            }
            if (call.arguments.has("output")) {
                printRevision(call, *set);
                continue;
            }
            call.print(fmt::format("{} with revision #{}", resource.reference(), revision));
            call.print(
                describeTemplate(*set->podTemplate, set->isReplicaSet ? set->changeCause() : ""));
            continue;
        }
        std::string table =
            sets.empty() ? "No rollout history found.\n" : "REVISION\tCHANGE-CAUSE\n";
        for (const Revision* set : sets) {
            table += fmt::format("{}\t{}\n", set->number, orNone(set->changeCause()));
        }
        call.print(resource.reference());
        call.print(alignedDescription(table));
    }
}

void runRolloutUndo(const CommandCall& call)
{
    const std::int64_t revision = call.arguments.number("to-revision").value_or(0);
    for (const Resource& resource : rolloutSubjects(call, "rollbacker")) {
        const auto& state = resource.as<Workload>();
        const WorkloadObject& deployment = *state.object;
        const Revision& target = undoTarget(call.frame, state, revision);
        if (call.isClientDryRun()) {
            call.report(resource.reference(), (target.isReplicaSet ? "" : "will roll back to ") +
                                                  describeTemplate(*target.podTemplate));
            continue;
        }
        if (deployment.paused) {
            throw Failure("error: you cannot rollback a paused deployment; resume it first with "
                          "'kubectl rollout resume' and try again");
        }
        call.output.result.command.undoTarget = target.id;
        if (templateIdentity(*target.podTemplate) == templateIdentity(*deployment.podTemplate)) {
            call.report(resource.reference(),
                        fmt::format("skipped rollback (current template already matches revision "
                                    "{})",
                                    revision));
        } else if (update(call, resource, rolledBack(deployment, target)) !=
                   UpdateResult::Refused) {
            call.report(resource.reference(), "rolled back");
        }
    }
}

void runRolloutPause(const CommandCall& call)
{
    setPaused(call, true);
}

void runRolloutResume(const CommandCall& call)
{
    setPaused(call, false);
}

void runRolloutRestart(const CommandCall& call)
{
    for (const Resource& resource : rolloutSubjects(call, "restarter")) {
        const auto& deployment = resource.as<Workload>();
        if (deployment.object->paused) {
            call.fail(
                fmt::format("error: {} can't restart paused deployment (run rollout resume first)",
                            quotedReference(resource.type, resource.name)));
            continue;
        }
        update(call, resource,
               deployment.object->tree.withAt(
                   {"spec", "template", "metadata", "annotations", restartedAtAnnotation},
                   stringFromCommand(restartStamp(call.frame, deployment))));
        call.report(resource.reference(), "restarted");
    }
}

void runScale(const CommandCall& call)
{
    std::ignore = call.timeout();
    const auto replicas = call.arguments.number("replicas");
    const auto expected = call.arguments.number("current-replicas").value_or(-1);
    if (!replicas) {
        throw Failure("error: required flag(s) \"replicas\" not set");
    }
    if (*replicas < 0) {
        throw Failure("error: The --replicas=COUNT flag is required, and COUNT must be greater "
                      "than or equal to 0");
    }
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        const Value tree = editableTree(resource);
        if (!resource.isWorkload() || !resource.as<Workload>().object->isScalable()) {
            throw Failure(
                "Error from server (NotFound): the server could not find the requested resource");
        }
        const int present = resource.as<Workload>().object->replicas;
        if (expected != -1 && expected != present) {
            throw Failure(
                fmt::format("error: Expected replicas to be {}, was {}", expected, present));
        }
        call.output.result.command.scalesPastLimit = *replicas > limits::replicas;
        const Value count = fromCommand(Value::number(static_cast<double>(*replicas)));
        if (update(call, resource, tree.withAt({"spec", "replicas"}, count)) !=
            UpdateResult::Refused) {
            call.report(resource.reference(), "scaled");
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
