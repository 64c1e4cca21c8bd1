#include "model/explanation/wording/place_words.h"
#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

constexpr std::size_t longestQuote = 170;

/// The first line of kubectl's output in quotes, shortened at a word boundary if it is long.
std::string quotedOutput(const Command& command)
{
    std::string line = command.output.substr(0, command.output.find('\n'));
    if (line.size() > longestQuote) {
        line.resize(line.rfind(' ', longestQuote) + 1);
        line += "…";
    }
    return fmt::format("“{}”", line);
}

std::string changedImage(const WorkloadWritten& written)
{
    const auto& was = written.previous->podTemplate->containers;
    const auto& is = written.object->podTemplate->containers;
    for (std::size_t index = 0; index < std::min(was.size(), is.size()); ++index) {
        if (was[index].image != is[index].image) {
            return std::string(shortImage(is[index].image));
        }
    }
    return {};
}

std::string templateHeadline(CommandKind kind, const WorkloadWritten& written)
{
    if (const std::string image = changedImage(written); !image.empty()) {
        return fmt::format("You change the image to {}", image);
    }
    switch (kind) {
    case CommandKind::SetEnv: return "You change an environment variable";
    case CommandKind::SetResources: return "You change the resources that each Pod requests";
    case CommandKind::RolloutRestart: return "You ask for a restart";
    default: return "You change the Pod template";
    }
}

/// Why a new template does not replace the Pod that a StatefulSet waits for; else empty.
std::string blockedUpdateWhy(const StepFacts& facts, WorkloadId workload)
{
    const Pod* pod = blockingOldPod(facts.after, facts.after.workloads[workload]);
    return pod == nullptr
               ? ""
               : fmt::format("Under OrderedReady the controller first waits for {0} to be Ready. "
                             "If it never is, nothing is replaced until you delete {0}.",
                             pod->name);
}

std::string templateWhy(const StepFacts& facts, CommandKind kind, const WorkloadWritten& written)
{
    const Workload& was = facts.before.workloads[written.workload];
    if (std::string why = blockedUpdateWhy(facts, written.workload); !why.empty()) {
        return why;
    }
    if (!written.object->hasReplicaSets()) {
        return fmt::format("kubectl only edits the {}'s Pod template, not the Pods. {}",
                           written.object->kind(),
                           written.object->strategy == Strategy::OnDelete
                               ? "Under OnDelete, the controller replaces none by itself."
                               : "Its controller replaces them by its updateStrategy.");
    }
    if (written.object->replicas != written.previous->replicas) {
        return fmt::format("It also changes replicas from {} to {}. Scaling comes first, and "
                           "neither maxSurge nor maxUnavailable limits it.",
                           written.previous->replicas, written.object->replicas);
    }
    if (written.object->paused) {
        return "The template has changed, but the Deployment is paused: no Pod is replaced "
               "until you resume.";
    }
    if (written.current) {
        const Revision& reused = facts.before.revisions[*written.current];
        return fmt::format("That is the template of revision {}, so no new ReplicaSet is needed: "
                           "the old one is reused with a new revision number.",
                           reused.number);
    }
    if (!was.rolledOut && was.templateChanged && was.current) {
        return fmt::format("The unfinished rollout to {0} is abandoned. {0} now counts as an old "
                           "version, and the controller goes straight to the new one.",
                           newVersionName(facts.before, was));
    }
    if (kind == CommandKind::RolloutRestart) {
        return "A Deployment has no restart operation. kubectl writes the time into an annotation "
               "of the Pod template, and the changed template rolls out like any other.";
    }
    if (changedImage(written).empty()) {
        return "The main image is the same, but any change to the Pod template gives it a new "
               "hash, and so a new ReplicaSet and a full rollout.";
    }
    return "kubectl only edits the Deployment's Pod template, not the Pods. Changing the template "
           "is the only way to start a rollout.";
}

Explanation explainUndo(const StepFacts& facts, const Command& command)
{
    const Revision& target = facts.before.revisions[*command.undoTarget];
    const auto* revised = facts.first<RevisionReused>();
    const Workload& was = facts.before.workloads[target.owner];
    if (was.current == target.id) {
        return {.headline = fmt::format("Revision {} is the current one, so undo does nothing",
                                        target.number),
                .why = fmt::format("The {} already has that template.", was.object->kind())};
    }
    Explanation result{.headline =
                           fmt::format("Undo copies revision {}'s template back", target.number)};
    if (revised != nullptr) {
        result.headline += fmt::format("; it becomes revision {}", revised->toNumber);
    }
    if (!target.isReplicaSet) {
        result.why = blockedUpdateWhy(facts, was.id);
        result.isHarm = !result.why.empty();
        if (result.why.empty()) {
            result.why = "It is an ordinary update, in the other direction. Kubernetes never rolls "
                         "back by itself.";
        }
        return result;
    }
    const int replicas = was.desired();
    if (target.counts.available >= replicas) {
        result.why = fmt::format(
            "Its ReplicaSet still has {}, so nothing has to start: only {} has to stop.",
            counted(target.counts.available, "available Pod"), newVersionName(facts.before, was));
    } else {
        result.why =
            fmt::format("It is an ordinary rollout, in the other direction: {} {} to start "
                        "again.",
                        versionPodsText(replicas - target.counts.available, target.version.label),
                        agree(replicas - target.counts.available, "has", "have"));
    }
    result.why += " Kubernetes never rolls back by itself.";
    if (was.isPastDeadline() && was.object->progressDeadline) {
        const Time last = deploymentStatus(was).conditions.lastProgress;
        const Duration limit = *was.object->progressDeadline;
        result.arithmetic = {{"last progress", "", clockText(last)},
                             timeLine("deadline", last, limit),
                             {"undo, by you", "", clockText(facts.subject.at)}};
    }
    return result;
}

Explanation explainWorkloadChange(const StepFacts& facts, CommandKind kind,
                                  const WorkloadWritten& written)
{
    const WorkloadObject& is = *written.object;
    if (!written.previous || facts.before.workloads[written.workload].deleted) {
        return {.headline = fmt::format("You create the {} {}", is.kind(), is.meta.name),
                .why = is.hasReplicaSets() ? "It has its own ReplicaSets and its own Pods, "
                                             "separate from the existing ones."
                                           : kindSummary(is)};
    }
    const WorkloadObject& was = *written.previous;
    if (written.templateChanged) {
        return {.headline = templateHeadline(kind, written),
                .why = templateWhy(facts, kind, written)};
    }
    if (is.replicas != was.replicas) {
        const bool isOneOfMany = facts.after.workloads.size() > 1;
        return {.headline = fmt::format("You scale {}from {} to {} {}",
                                        isOneOfMany ? is.meta.name + " " : "", was.replicas,
                                        is.replicas, agree(is.replicas, "replica", "replicas")),
                .why = fmt::format(
                    "The Pod template did not change, so there is no rollout: {}no new revision.",
                    is.hasReplicaSets() ? "no new ReplicaSet and " : "")};
    }
    if (is.paused != was.paused) {
        return {.headline = is.paused ? "You pause the rollout" : "You resume the rollout",
                .why = is.paused ? "Existing Pods keep running, but none is replaced, and the "
                                   "progress deadline stops counting."
                                 : "The controller continues where it stopped, and the progress "
                                   "deadline is reset."};
    }
    if (const auto* set = is.as<StatefulSet>();
        set != nullptr && is.strategy == was.strategy && strategyText(is) != strategyText(was)) {
        return {
            .headline = fmt::format("You set the partition to {}", set->partition.value_or(0)),
            .why =
                "Only Pods from that ordinal up get a new template. Raising it rolls no Pod back."};
    }
    if (strategyText(is) != strategyText(was)) {
        return {.headline = fmt::format("You switch to {}", strategyText(is)),
                .why = "The strategy is not part of the Pod template, so there is no new revision. "
                       "It applies at once, even to a rollout that is under way."};
    }
    if (const auto cause = is.meta.annotations.find(changeCauseAnnotation);
        is.hasReplicaSets() && cause != is.meta.annotations.end() &&
        std::ranges::count(was.meta.annotations, *cause) == 0) {
        return {.headline = "You record the reason for this revision",
                .why = fmt::format("The annotation is copied to the current ReplicaSet, so rollout "
                                   "history will show “{}”. No Pod changes.",
                                   cause->second)};
    }
    return {.headline = fmt::format("You edit the {}, outside its Pod template", is.kind()),
            .why = "Only a change to the template starts a rollout, so no Pod is replaced."};
}

Explanation explainNodeChange(const StepFacts& facts, const Command& command, NodeId id)
{
    const std::string& name = facts.after.nodes[id].name();
    switch (command.kind) {
    case CommandKind::Cordon:
        return {.headline = fmt::format("You cordon {}", name),
                .why = "Its Pods keep running, but no new Pod is scheduled there."};
    case CommandKind::Uncordon:
        return {.headline = fmt::format("You uncordon {}", name),
                .why = "The scheduler may use it again. No running Pod moves back by itself."};
    case CommandKind::Drain:
        return {.headline = fmt::format("You drain {}", name),
                .why = "kubectl cordons the node and asks to evict each of its Pods. Evictions "
                       "respect disruption budgets; rollouts do not."};
    default:
        return {.headline = fmt::format("You change the node {}", name),
                .why = "The scheduler retries Pending Pods. Pods that run there stay, unless it "
                       "now has a NoExecute taint that they do not tolerate."};
    }
}

Explanation explainServiceChange(const Service* was, const Service& is)
{
    const std::string& name = is.meta.name;
    if (was == nullptr) {
        return {.headline = fmt::format("You create the Service {}", name),
                .why = "No Pod starts or stops. Its endpoints are the Ready Pods that it selects."};
    }
    if (is.selector != was->selector) {
        return {.headline = is.selector.empty()
                                ? fmt::format("You remove the selector of the Service {}", name)
                                : fmt::format("You point the Service {} at {}", name,
                                              Selector::of(is.selector).text()),
                .why = "No Pod starts or stops. The Service's endpoints become the Ready Pods that "
                       "it selects, and the requests follow."};
    }
    for (const ServicePort& port : is.ports) {
        const auto same = std::ranges::find(was->ports, port.port, &ServicePort::port);
        if (same != was->ports.end() && same->targetPort != port.targetPort) {
            const std::string target =
                std::visit([](const auto& each) { return fmt::to_string(each); }, port.targetPort);
            return {.headline = fmt::format("You change the targetPort of the Service {} to {}",
                                            name, target),
                    .why = "It selects the same Pods, and sends requests to that port of theirs. "
                           "Kubernetes does not check that anything listens there."};
        }
    }
    const bool keepsPorts =
        std::ranges::equal(is.ports, was->ports, {}, &ServicePort::port, &ServicePort::port);
    return {.headline = fmt::format("You {} the Service {}",
                                    keepsPorts ? "edit" : "change the ports of", name),
            .why = "Its selector did not change, so it selects the same Pods."};
}

Explanation explainObjectChange(const Frame& before, const Object& object)
{
    const Metadata& meta = metadataOf(object);
    if (std::holds_alternative<std::shared_ptr<const ConfigMap>>(object)) {
        const bool isNew = before.find<ConfigMap>(meta.name, meta.namespaceName) == nullptr;
        return {.headline = fmt::format("You {} the ConfigMap {}, and nothing rolls out",
                                        isNew ? "create" : "edit", meta.name),
                .why =
                    "Running containers keep their old values, and new ones read the new values. A "
                    "ConfigMap is not part of the template or of any revision."};
    }
    if (const auto* service = std::get_if<std::shared_ptr<const Service>>(&object)) {
        return explainServiceChange(before.find<Service>(meta.name, meta.namespaceName), **service);
    }
    return {.headline = fmt::format("You apply the {} {}", kindOf(object), meta.name),
            .why = "No workload's template has changed, so nothing rolls out."};
}

Explanation explainRefusedCommand(const StepFacts& facts, const Command& command)
{
    const WorkloadObject& object = *facts.workload().object;
    if (command.kind == CommandKind::RolloutStatus && command.workload &&
        facts.workload().isPastDeadline()) {
        return {.headline = "rollout status fails: the deadline has passed",
                .why = "This is how a pipeline finds out. The pipeline, or you, must roll back.",
                .isHarm = true};
    }
    if (command.kind == CommandKind::RolloutUndo && command.workload && !object.paused &&
        facts.workload().revisions.size() == 1) {
        return {.headline = "Undo fails: there is no revision to go back to",
                .why = fmt::format("Undo copies the template out of an old {}, and {}. The only "
                                   "way back is to apply the old manifest yourself.",
                                   facts.after.revisions[facts.workload().revisions.front()].kind(),
                                   object.revisionHistoryLimit == 0
                                       ? "revisionHistoryLimit 0 keeps none"
                                       : fmt::format("this {} has none", object.kind())),
                .isHarm = true};
    }
    const bool hasWritten =
        facts.first<ObjectWritten>() != nullptr || facts.first<NodeWritten>() != nullptr ||
        facts.first<WorkloadWritten>() != nullptr || facts.first<DrainChanged>() != nullptr;
    return {.headline =
                hasWritten ? "The command fails in part" : "The command fails, and changes nothing",
            .why = quotedOutput(command),
            .isHarm = true};
}

std::string historyWhy(std::size_t revisions, bool wasRenumbered, std::string_view kind)
{
    if (revisions <= 1) {
        return fmt::format("There is no old {}, so undo would fail.", kind);
    }
    return wasRenumbered ? fmt::format("A revision is a {}, and a reused one gets the next number. "
                                       "That is why a number is missing.",
                                       kind)
                         : fmt::format("Each revision is a {} that is kept, empty or not, with its "
                                       "template. Undo can go back to any of the earlier ones.",
                                       kind);
}

Explanation explainHistory(const StepFacts& facts)
{
    std::vector<int> numbers;
    bool wasRenumbered = false;
    for (const RevisionId id : facts.workload().revisions) {
        numbers.push_back(facts.after.revisions[id].number);
        wasRenumbered |= !facts.after.revisions[id].formerNumbers.empty();
    }
    std::ranges::sort(numbers);
    std::vector<std::string> revisions;
    std::ranges::transform(numbers, std::back_inserter(revisions),
                           [](int n) { return std::to_string(n); });
    return {.headline = fmt::format("The history lists {} {}",
                                    agree(std::ssize(revisions), "only revision", "revisions"),
                                    listed(revisions, 6)),
            .why = historyWhy(revisions.size(), wasRenumbered,
                              facts.workload().object->hasReplicaSets() ? "ReplicaSet"
                                                                        : "ControllerRevision")};
}

Explanation explainReadOnlyCommand(const StepFacts& facts, const Command& command)
{
    const PodCounts& counts = facts.workload().counts;
    switch (command.kind) {
    case CommandKind::RolloutHistory: return explainHistory(facts);
    case CommandKind::RolloutStatus:
        return {.headline = command.output.starts_with("Waiting")
                                ? "rollout status says that it is still waiting"
                                : "rollout status reports success",
                .why = quotedOutput(command)};
    case CommandKind::Get:
        return {.headline = "You list the objects",
                .why = fmt::format("The {} asks for {}: {} Ready, {} started but not Ready, and {} "
                                   "without a node. get shows which; describe shows why.",
                                   facts.workload().object->kind(),
                                   counted(facts.workload().desired(), "Pod"), counts.ready,
                                   counts.starting, counts.pending)};
    case CommandKind::Describe:
        return {.headline = "You look at the details",
                .why = "Read describe from the bottom: its Events say what the scheduler and the "
                       "kubelet last tried, and why it did not work."};
    case CommandKind::Logs:
        return {.headline = "You read a container's log",
                .why = "Only a container that has started has one. After a restart, --previous "
                       "shows the run that ended."};
    default:
        if (onlyReads(command.kind)) {
            return {.headline = "You ask the cluster", .why = quotedOutput(command)};
        }
        if (!command.workload || command.kind == CommandKind::Scale) {
            return {.headline = "The command changes nothing", .why = quotedOutput(command)};
        }
        return {.headline = command.kind == CommandKind::SetImage
                                ? "You set the image that it already has"
                                : "The command changes nothing",
                .why = "The Pod template did not change, so there is no rollout. To replace the "
                       "Pods anyway, use rollout restart."};
    }
}

/// Nothing unless the command deletes something other than a Pod.
std::optional<Explanation> explainDeletion(const StepFacts& facts)
{
    const auto deletion = [](std::string_view kind, std::string_view name, std::string why) {
        return Explanation{.headline = fmt::format("You delete the {} {}", kind, name),
                           .why = std::move(why)};
    };
    if (const auto* workload = facts.first<WorkloadWritten>()) {
        return workload->isDeletion ? std::optional(deletion(
                                          workload->object->kind(), workload->object->meta.name,
                                          "Its revisions and all of its Pods go with it, whatever "
                                          "maxUnavailable or a disruption budget says."))
                                    : std::nullopt;
    }
    if (const auto* node = facts.first<NodeWritten>(); node != nullptr && node->isDeletion) {
        return deletion(
            "node", node->object->meta.name,
            "Its Pods are deleted without an eviction, and none is scheduled there again.");
    }
    if (const auto* other = facts.first<ObjectWritten>();
        other != nullptr && other->isDeletion && !other->byController) {
        return deletion(kindOf(other->object), metadataOf(other->object).name,
                        std::holds_alternative<std::shared_ptr<const Service>>(other->object)
                            ? "The Pods keep running, but no request to that name reaches them."
                            : "Running Pods keep running. What happens next happens without it.");
    }
    if (const auto* set = facts.first<RevisionDeleted>(); set != nullptr && set->byCommand) {
        return deletion("ReplicaSet", facts.before.revisions[set->revision].name,
                        "Its Pods and its revision go with it. The Deployment creates it again "
                        "only if it has the current template.");
    }
    return std::nullopt;
}

Explanation explainEffect(const StepFacts& facts, const Command& command)
{
    if (!command.ok) {
        return explainRefusedCommand(facts, command);
    }
    if (command.undoTarget) {
        return explainUndo(facts, command);
    }
    if (const std::optional<Explanation> deletion = explainDeletion(facts)) {
        return *deletion;
    }
    const auto workloads = facts.all<WorkloadWritten>();
    if (!workloads.empty()) {
        const auto rolls = std::ranges::find_if(workloads, &WorkloadWritten::templateChanged);
        return explainWorkloadChange(facts, command.kind,
                                     **(rolls != workloads.end() ? rolls : workloads.begin()));
    }
    if (const auto* drain = facts.first<DrainChanged>()) {
        return explainNodeChange(facts, command, drain->node);
    }
    if (const auto* node = facts.first<NodeWritten>()) {
        return explainNodeChange(facts, command, node->node);
    }
    if (const auto* written = facts.first<ObjectWritten>();
        written != nullptr && !written->byController) {
        return explainObjectChange(facts.before, written->object);
    }
    if (const std::vector<PodId> deleted = facts.podsOf<PodDeleted>(); !deleted.empty()) {
        return {.headline = fmt::format("You delete {}",
                                        deleted.size() == 1 &&
                                                facts.after.pods[deleted.front()].slot.ordinal
                                            ? facts.after.pods[deleted.front()].name
                                            : podsPhrase(facts.after, deleted)),
                .why = facts.first<PodDeleted>()->gracePeriod == 0s
                           ? "The object is removed at once, and Kubernetes acts as if the Pod had "
                             "stopped. Its process runs until the kubelet stops it."
                           : "Deleting a Pod ignores disruption budgets and does not change the "
                             "template."};
    }
    if (command.output.find("dry run)") != std::string::npos) {
        return {.headline = "A dry run changes nothing", .why = quotedOutput(command)};
    }
    if (command.kind == CommandKind::Delete) {
        return {.headline = "The deletion changes nothing",
                .why = "A terminating Pod is being deleted already, and a static Pod is run from a "
                       "file on its node, whatever happens to its object."};
    }
    return explainReadOnlyCommand(facts, command);
}

} // namespace

Explanation explainCommand(const StepFacts& facts)
{
    const Command& command = *facts.subject.as<CommandRan>()->command;
    Explanation result = explainEffect(facts, command);
    const std::string_view words = commandWords(command.kind);
    result.actor = fmt::format("You · kubectl{}{}", words.empty() ? "" : " ", words);
    return result;
}

} // namespace rollscope::explanation
