#include "views/cluster/slot_plan.h"

#include "model/kubernetes/cluster/services.h"

#include <algorithm>
#include <map>
#include <set>

namespace rollscope::views {
namespace {

constexpr std::size_t maxDrawnWorkloads = 3;
constexpr std::size_t maxPools = 4;
constexpr std::size_t maxResourceBars = 2;
constexpr int maxSeparateOthers = 2;
constexpr std::size_t usualRevisionColumns = 3;
constexpr std::size_t maxRevisionColumns = 6;

/// Hands out the lowest number that is not in use.
class SlotCounter {
public:
    int take() { return m_free.empty() ? m_count++ : m_free.extract(m_free.begin()).value(); }
    void release(int slot) { m_free.insert(slot); }
    int peak() const { return m_count; }

private:
    std::set<int> m_free;
    int m_count = 0;
};

/// A Pod enters the scheduler's queue, moves to a node, or goes.
struct PodMove {
    PodId pod{};
    bool leavesQueue = false;
    bool entersQueue = false;
    std::optional<NodeId> leaves;
    std::optional<NodeId> enters;
};

/// Every move of the run in order, beginning with the Pods of t = 0: first those of others.
std::vector<PodMove> podMovesOf(const Trace& trace, const SlotPlan& plan)
{
    const Frame& first = trace.firstFrame();
    std::vector<PodMove> moves;
    std::map<PodId, std::optional<NodeId>> present;
    for (const bool own : {false, true}) {
        for (const Pod& pod : first.pods) {
            if (!pod.gone && plan.isOwn(first, pod) == own) {
                const std::optional<NodeId> node = drawnNodeOf(pod);
                moves.push_back({.pod = pod.id, .entersQueue = !node, .enters = node});
                present[pod.id] = node;
            }
        }
    }
    for (const Event& event : trace.events()) {
        if (const auto* created = event.as<PodCreated>()) {
            moves.push_back({.pod = created->pod,
                             .entersQueue = !created->slot.node,
                             .enters = created->slot.node});
            present[created->pod] = created->slot.node;
        } else if (const auto* bound = event.as<PodBound>(); bound && !present[bound->pod]) {
            moves.push_back({.pod = bound->pod, .leavesQueue = true, .enters = bound->node});
            present[bound->pod] = bound->node;
        } else if (const auto* removed = event.as<PodRemoved>()) {
            if (const auto was = present.extract(removed->pod)) {
                moves.push_back(
                    {.pod = removed->pod, .leavesQueue = !was.mapped(), .leaves = was.mapped()});
            }
        }
    }
    return moves;
}

template <typename Row>
Table<PodId, Row> rowPerPod(const Frame& last)
{
    Table<PodId, Row> table;
    while (table.size() < last.pods.size()) {
        table.add({});
    }
    return table;
}

/// What the names have in common, without a trailing dash or number: "gpu" of "gpu-1" and "gpu-2".
std::string poolName(const Frame& frame, const std::vector<NodeId>& nodes)
{
    std::string name = frame.nodes[nodes.front()].name();
    if (nodes.size() == 1) {
        return name;
    }
    for (const NodeId node : nodes) {
        name.erase(std::ranges::mismatch(name, frame.nodes[node].name()).in1, name.end());
    }
    name.erase(name.find_last_not_of("-.0123456789") + 1);
    return name;
}

std::vector<NodeGroup> singleNodes(const Frame& frame)
{
    std::vector<NodeGroup> groups;
    groups.reserve(frame.nodes.size());
    for (const NodeState& node : frame.nodes) {
        groups.push_back({node.name(), {node.id}});
    }
    return groups;
}

/// Nodes of one size and with the same taints form a pool. The last pool takes any that are left.
std::vector<NodeGroup> nodePools(const Frame& first, const Frame& last)
{
    const auto objectOf = [&](NodeId id) -> const Node& {
        return *(first.nodes.contains(id) ? first : last).nodes[id].object;
    };
    std::vector<NodeGroup> pools;
    for (const NodeState& node : last.nodes) {
        const auto alike = std::ranges::find_if(pools, [&](const NodeGroup& pool) {
            const Node& member = objectOf(pool.nodes.front());
            return member.allocatable == objectOf(node.id).allocatable &&
                   member.taints == objectOf(node.id).taints;
        });
        NodeGroup& pool = alike != pools.end()      ? *alike
                          : pools.size() < maxPools ? pools.emplace_back()
                                                    : pools.back();
        pool.nodes.push_back(node.id);
    }
    for (NodeGroup& pool : pools) {
        pool.name = poolName(last, pool.nodes);
    }
    return pools;
}

NodeGrouping groupingOf(std::vector<NodeGroup> groups, const std::vector<PodMove>& moves,
                        const Frame& last, const SlotPlan& plan)
{
    NodeGrouping grouping{.groups = std::move(groups), .slotOfPod = rowPerPod<int>(last)};
    while (grouping.groupOfNode.size() < last.nodes.size()) {
        grouping.groupOfNode.add(0);
    }
    for (int index = 0; const NodeGroup& group : grouping.groups) {
        for (const NodeId node : group.nodes) {
            grouping.groupOfNode[node] = index;
        }
        ++index;
    }
    std::map<int, int> others;
    for (const PodMove& move : moves) {
        if (move.enters && !plan.isOwn(last, last.pods[move.pod]) &&
            ++others[grouping.groupOfNode[*move.enters]] > maxSeparateOthers) {
            grouping.mergesOthers = true;
        }
    }
    const int reserved = grouping.mergesOthers ? 1 : 0;
    std::map<int, SlotCounter> counters;
    for (const PodMove& move : moves) {
        if (grouping.mergesOthers && !plan.isOwn(last, last.pods[move.pod])) {
            continue;
        }
        int& slot = grouping.slotOfPod[move.pod];
        if (move.enters) {
            slot = reserved + counters[grouping.groupOfNode[*move.enters]].take();
            grouping.slotCount = std::max(grouping.slotCount, slot + 1);
        } else if (move.leaves) {
            counters[grouping.groupOfNode[*move.leaves]].release(slot - reserved);
        }
    }
    return grouping;
}

/// Follows the size of one workload's revisions, and gives each a column when it needs one.
class ColumnAssigner {
public:
    explicit ColumnAssigner(RevisionColumns& columns) : m_columns(columns) {}

    void show(RevisionId revision, std::size_t played)
    {
        m_use[revision].lastUsed = played;
        if (std::ranges::count(m_held, revision) > 0) {
            return;
        }
        const auto leastUsed = std::ranges::min_element(m_held, {}, [this](RevisionId held) {
            return std::pair(!m_use[held].isEmpty(), m_use[held].lastUsed);
        });
        auto column = static_cast<std::size_t>(leastUsed - m_held.begin());
        if (m_held.size() < usualRevisionColumns ||
            (m_held.size() < maxRevisionColumns && !m_use[*leastUsed].isEmpty())) {
            column = m_held.size();
            m_held.emplace_back();
        }
        m_held[column] = revision;
        m_columns.count = static_cast<int>(m_held.size());
        m_columns.changes.push_back({played, static_cast<int>(column), revision});
    }

    void resize(RevisionId revision, int desired) { m_use[revision].desired = desired; }
    void addPods(RevisionId revision, int pods) { m_use[revision].pods += pods; }

private:
    struct Usage {
        int desired = 0;
        int pods = 0;
        std::size_t lastUsed = 0;

        bool isEmpty() const { return desired == 0 && pods == 0; }
    };

    RevisionColumns& m_columns;
    std::vector<RevisionId> m_held; ///< by column
    std::map<RevisionId, Usage> m_use;
};

void assignColumns(RevisionColumns& columns, const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    const auto isOwn = [&](std::optional<RevisionId> revision) {
        return revision && last.revisions[*revision].owner == columns.workload;
    };
    ColumnAssigner assigner(columns);
    for (const Revision& revision : trace.firstFrame().revisions) {
        if (isOwn(revision.id) && !revision.deleted) {
            assigner.resize(revision.id, revision.desired);
            assigner.addPods(revision.id, revision.counts.existing());
            assigner.show(revision.id, 0);
        }
    }
    for (const Event& event : trace.events()) {
        const std::size_t played = indexOf(event.id) + 1;
        if (const auto* made = event.as<RevisionCreated>(); made && isOwn(made->revision->id)) {
            assigner.show(made->revision->id, played);
        } else if (const auto* reused = event.as<RevisionReused>();
                   reused && isOwn(reused->revision)) {
            assigner.show(reused->revision, played);
        } else if (const auto* resized = event.as<RevisionResized>();
                   resized && isOwn(resized->revision) && resized->from != resized->to) {
            assigner.resize(resized->revision, resized->to);
            assigner.show(resized->revision, played);
        } else if (const auto* created = event.as<PodCreated>(); created && isOwn(created->owner)) {
            assigner.addPods(*created->owner, 1);
        } else if (const auto* removed = event.as<PodRemoved>();
                   removed && isOwn(last.pods[removed->pod].owner)) {
            assigner.addPods(*last.pods[removed->pod].owner, -1);
        }
    }
}

/// The focus, the workloads that the script changes, and those that share the focus's Service.
std::vector<RevisionColumns> drawnWorkloads(const PlayedTrack& track)
{
    const Frame& last = track.trace.lastFrame();
    std::vector<RevisionColumns> drawn{{.workload = last.focus}};
    const auto add = [&drawn](WorkloadId id) {
        if (drawn.size() < maxDrawnWorkloads &&
            std::ranges::count(drawn, id, &RevisionColumns::workload) == 0) {
            drawn.push_back({.workload = id});
        }
    };
    for (const Summary& other : track.others) {
        add(other.workload);
    }
    if (const Service* service = servicesOf(last.focused()).front()) {
        for (const Workload& workload : last.workloads) {
            if (selectsWorkload(last, *service, workload)) {
                add(workload.id);
            }
        }
    }
    for (RevisionColumns& columns : drawn) {
        assignColumns(columns, track.trace);
    }
    return drawn;
}

/// Devices first, then what some node is short of, and otherwise the first that the focus requests.
std::vector<std::string> decidingResources(const Trace& trace, const std::set<std::string>& lacking)
{
    const Track& track = trace.track();
    const Frame& last = trace.lastFrame();
    std::vector<std::string> resources(lacking.begin(), lacking.end());
    std::vector<std::string> requested;
    for (const Resources::Entry& request : last.focused().object->podTemplate->requests) {
        const auto isShort = [&](const NodeState& node) {
            return node.free(request.name) < request.amount;
        };
        if (request.amount <= 0 || lacking.contains(request.name)) {
            continue;
        }
        requested.push_back(request.name);
        if (isExtendedResource(request.name) ||
            std::ranges::any_of(trace.firstFrame().nodes, isShort)) {
            resources.push_back(request.name);
        }
    }
    if (resources.empty() && !requested.empty()) {
        resources.push_back(requested.front());
    }
    std::ranges::stable_partition(resources, isExtendedResource);
    std::erase_if(resources, [&](const std::string& resource) {
        return track.nodesAreGenerated || track.hasUnlimitedRoom ||
               (track.onlyGpusAreGiven && !isExtendedResource(resource));
    });
    resources.resize(std::min(resources.size(), maxResourceBars));
    return resources;
}

void assignDevices(SlotPlan& plan, const std::vector<PodMove>& moves, const Frame& last)
{
    plan.devicesOfPod = rowPerPod<std::vector<int>>(last);
    if (plan.resources.empty() || !isExtendedResource(plan.resources.front())) {
        return;
    }
    std::map<NodeId, SlotCounter> counters;
    for (const PodMove& move : moves) {
        std::vector<int>& devices = plan.devicesOfPod[move.pod];
        const Amount wanted = last.pods[move.pod].podTemplate->requests.of(plan.resources.front());
        while (move.enters && std::ssize(devices) < std::min<Amount>(wanted, maxDrawnDevices)) {
            devices.push_back(counters[*move.enters].take());
        }
        for (std::size_t index = 0; move.leaves && index < devices.size(); ++index) {
            counters[*move.leaves].release(devices[index]);
        }
    }
}

void findOrdinals(SlotPlan& plan, const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    std::set<int> ordinals;
    for (const Pod& pod : last.pods) {
        if (pod.slot.ordinal && belongsTo(last, pod, last.focus)) {
            ordinals.insert(*pod.slot.ordinal);
            plan.numberedPods.insert(pod.id);
        }
    }
    for (const Frame* frame : {&trace.firstFrame(), &last}) {
        const auto* set = frame->focused().object->as<StatefulSet>();
        plan.hasClaims |= set != nullptr && !set->claimTemplates.empty();
        for (int index = 0; set != nullptr && index < set->replicas; ++index) {
            ordinals.insert(set->firstOrdinal + index);
        }
    }
    plan.ordinals.assign(ordinals.begin(), ordinals.end());
}

/// Notes what sets the run's Pods apart, and so is written on them.
void findPodDetails(SlotPlan& plan, const Frame& last)
{
    std::set<int> priorities;
    for (const Pod& pod : last.pods) {
        priorities.insert(pod.priority());
        if (!belongsTo(last, pod, last.focus)) {
            continue;
        }
        int running = 0;
        for (const Container& container : pod.podTemplate->containers) {
            running += container.role == Container::Role::Init ? 0 : 1;
            plan.containersNeedEachOther |= !last.track().image(container.image).needs.empty();
        }
        plan.containerCount = std::max(plan.containerCount, running);
    }
    plan.prioritiesDiffer = priorities.size() > 1 && plan.podsWait;
}

} // namespace

std::optional<NodeId> drawnNodeOf(const Pod& pod)
{
    return pod.node ? pod.node : pod.slot.node;
}

NodeGroup NodeGroup::presentIn(const Frame& frame) const
{
    NodeGroup present = *this;
    std::erase_if(present.nodes, [&](NodeId node) { return !frame.nodes.contains(node); });
    return present;
}

std::vector<std::optional<RevisionId>> RevisionColumns::at(std::size_t played) const
{
    std::vector<std::optional<RevisionId>> held(static_cast<std::size_t>(count));
    for (const Change& change : changes) {
        if (change.played <= played) {
            held[change.column] = change.revision;
        }
    }
    return held;
}

SlotPlan::SlotPlan(const PlayedTrack& track) : workloads(drawnWorkloads(track))
{
    const Trace& trace = track.trace;
    const Frame& first = trace.firstFrame();
    const Frame& last = trace.lastFrame();
    const std::vector<PodMove> moves = podMovesOf(trace, *this);
    byNode = groupingOf(singleNodes(last), moves, last, *this);
    byPool = groupingOf(nodePools(first, last), moves, last, *this);

    queueSlotOfPod = rowPerPod<int>(last);
    SlotCounter queue;
    for (const PodMove& move : moves) {
        if (move.entersQueue) {
            queueSlotOfPod[move.pod] = queue.take();
        } else if (move.leavesQueue) {
            queue.release(queueSlotOfPod[move.pod]);
        }
    }
    queueSlotCount = std::max(queue.peak(), 1);

    std::set<std::string> lacking;
    const auto note = [&](const std::shared_ptr<const FitFailure>& failure) {
        podsWait = podsWait || failure;
        for (std::size_t index = 0; failure && index < failure->reasons.size(); ++index) {
            lacking.insert(failure->reasons[index].resource);
        }
    };
    for (const PodId pod : first.pendingPods) {
        note(first.pods[pod].unschedulable);
    }
    for (const Event& event : trace.events()) {
        if (const auto* failed = event.as<PodUnschedulable>()) {
            note(failed->failure);
        } else if (const auto* decided = event.as<AutoscalerDecided>()) {
            hasAutoscaler |= decided->workload == last.focus;
        }
    }
    hasAutoscaler |= first.focused().autoscaling != nullptr;
    findPodDetails(*this, last);
    findOrdinals(*this, trace);
    hasReplicaSets = last.focused().object->hasReplicaSets();
    lacking.erase("");
    resources = decidingResources(trace, lacking);
    assignDevices(*this, moves, last);
}

bool SlotPlan::isOwn(const Frame& frame, const Pod& pod) const
{
    return pod.owner && std::ranges::count(workloads, frame.revisions[*pod.owner].owner,
                                           &RevisionColumns::workload) > 0;
}

} // namespace rollscope::views
