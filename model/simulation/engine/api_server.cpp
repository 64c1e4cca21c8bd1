#include "model/simulation/engine/api_server.h"

#include "model/base/limits.h"
#include "model/base/overloaded.h"
#include "model/kubernetes/runtime/names.h"

#include <fmt/format.h>

namespace rollscope::simulation {
namespace {

/// The revision that has a template, found by its hash (FindNewReplicaSet).
std::optional<RevisionId> revisionWith(const Frame& frame, const Workload& workload,
                                       const std::string& identity)
{
    const std::string hash = templateHash(identity);
    for (const RevisionId id : workload.revisions) {
        const Revision& candidate = frame.revisions[id];
        // One from a dump has a name that Kubernetes has made, with another hash.
        if ((candidate.name.ends_with(hash) || candidate.created < 0s) &&
            templateIdentity(*candidate.podTemplate) == identity) {
            return id;
        }
    }
    return std::nullopt;
}

} // namespace

void ApiServer::put(const PutObject& write, std::optional<EventId> cause)
{
    if (const auto workload = workloadIn(write.object)) {
        putWorkload(workload, write.applied, cause);
        return;
    }
    const Frame& frame = m_simulation.frame();
    const Metadata& meta = metadataOf(write.object);
    std::visit(
        Overloaded{
            [&](const std::shared_ptr<const Node>& node) {
                const NodeState* old = frame.findNode(meta.name);
                m_simulation.record(NodeWritten{old != nullptr ? old->id : frame.nodes.nextId(),
                                                node, write.applied},
                                    cause);
            },
            [&](const std::shared_ptr<const BarePod>& pod) {
                const bool isNew = frame.find<BarePod>(meta.name, meta.namespaceName) == nullptr;
                m_simulation.record(ObjectWritten{pod, write.applied}, cause);
                if (isNew) {
                    m_simulation.record(
                        PodCreated{frame.pods.nextId(), meta.name, std::nullopt, pod->podTemplate},
                        cause);
                }
            },
            [&](const auto& other) {
                m_simulation.record(ObjectWritten{other, write.applied}, cause);
            },
        },
        write.object);
}

void ApiServer::run(const std::string& line, const Place& place,
                    const std::function<void()>& settle)
{
    const std::vector<kubectl::Pipeline> pipelines = kubectl::pipelinesOf(line);
    bool hasSucceeded = true;
    for (const kubectl::Pipeline& pipeline : pipelines) {
        if (pipeline.isSkipped(hasSucceeded)) {
            continue;
        }
        const bool isFirst = &pipeline == &pipelines.front();
        if (!isFirst) {
            settle();
        }
        KubectlResult result =
            kubectl::runPipeline(pipeline, m_simulation.frame(), &m_events, m_shell).result;
        hasSucceeded = result.command.ok;
        result.command.continuesLine = !isFirst;
        result.command.wholeLine = isFirst && pipelines.size() > 1 ? line : "";
        applyResult(std::move(result), {.place = place}, std::nullopt);
    }
}

void ApiServer::runForGuard(const std::string& line, EventId decision)
{
    applyResult(runKubectl(line, m_simulation.frame()), {.byGuard = true}, decision);
}

void ApiServer::applyResult(KubectlResult result, CommandRan ran, std::optional<EventId> cause)
{
    m_printed += result.command.output.size();
    if (m_printed > limits::commandOutputBytes) {
        throw InputError(ran.place, fmt::format("the script's commands pass their limit of {} MiB "
                                                "of output here",
                                                limits::commandOutputBytes >> 20));
    }
    const Frame& frame = m_simulation.frame();
    m_simulation.chargeWork(frame.pods.size() + frame.nodes.size() + frame.revisions.size());
    ran.command = std::make_shared<const Command>(std::move(result.command));
    const EventId command = m_simulation.record(std::move(ran), cause);
    for (const ApiWrite& write : result.writes) {
        std::visit(Overloaded{
                       [&](const PutObject& object) { put(object, command); },
                       [&](const DeleteObject& deletion) { remove(deletion.object, command); },
                       [&](const DeleteRevision& deletion) {
                           m_simulation.record(
                               RevisionDeleted{.revision = deletion.revision, .byCommand = true},
                               command);
                       },
                       [&](const EditPod& edit) {
                           m_simulation.record(PodEdited{edit.pod, edit.edit}, command);
                       },
                       [&](const DrainNode& drain) {
                           m_simulation.record(DrainChanged{drain.node, true}, command);
                       },
                       [&](const DeletePod& deletion) {
                           const Pod& pod = frame.pods[deletion.pod];
                           const Duration grace =
                               deletion.gracePeriod.value_or(pod.podTemplate->gracePeriod);
                           // Deleting again changes nothing, unless it is by force.
                           if (!pod.deleted || grace == 0s) {
                               m_simulation.record(PodDeleted{pod.id, DeleteReason::Command, grace},
                                                   command);
                           }
                       },
                   },
                   write);
    }
}

void ApiServer::putWorkload(const std::shared_ptr<const WorkloadObject>& object,
                            const Value& applied, std::optional<EventId> cause)
{
    const Frame& frame = m_simulation.frame();
    WorkloadWritten written{frame.workloads.nextId(), object, nullptr, applied};
    if (const auto* old = frame.findWorkload(*object)) {
        if (!object->isScalable()) {
            written.object = withReplicas(*object, old->desired());
        }
        const std::string identity = templateIdentity(*object->podTemplate);
        written.workload = old->id;
        written.previous = old->object;
        if (old->deleted) {
            // One that is created again starts without a history.
            for (const RevisionId id : std::vector(old->revisions)) {
                m_simulation.record(RevisionDeleted{.revision = id, .byCommand = true}, cause);
            }
        }
        written.templateChanged =
            old->deleted || identity != templateIdentity(*old->object->podTemplate);
        written.current =
            written.templateChanged ? revisionWith(frame, *old, identity) : old->current;
    }
    m_simulation.record(std::move(written), cause);
}

void ApiServer::remove(const Object& object, EventId command)
{
    const Frame& frame = m_simulation.frame();
    const Metadata& meta = metadataOf(object);
    if (const auto workload = workloadIn(object)) {
        const Workload& old = *frame.findWorkload(*workload);
        const std::shared_ptr<WorkloadObject> emptied = workload->copy();
        emptied->replicas = 0;
        m_simulation.record(
            WorkloadWritten{old.id, emptied, old.object, {}, false, old.current, true}, command);
    } else if (const auto* node = std::get_if<std::shared_ptr<const Node>>(&object)) {
        const auto cordoned = std::make_shared<Node>(**node);
        cordoned->unschedulable = true;
        m_simulation.record(NodeWritten{frame.findNode(meta.name)->id, cordoned, {}, true},
                            command);
    } else if (const auto* service = std::get_if<std::shared_ptr<const Service>>(&object)) {
        const auto emptied = std::make_shared<Service>(**service);
        emptied->selector.clear();
        m_simulation.record(ObjectWritten{emptied, {}, true}, command);
    } else {
        m_simulation.record(ObjectWritten{object, {}, true}, command);
    }
}

} // namespace rollscope::simulation
