#include "model/teaching/interview/verdict.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/trace/trace.h"
#include "model/teaching/interview/soundness.h"
#include "model/teaching/lesson/narrator.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

namespace rollscope::teaching {
namespace {

using Violation = std::optional<std::string>;

template <typename Kind>
std::vector<const Kind*> changesIn(const Trace& trace)
{
    std::vector<const Kind*> found;
    for (const Event& event : trace.events()) {
        if (const Kind* change = event.as<Kind>()) {
            found.push_back(change);
        }
    }
    return found;
}

/// The writes to nodes, apart from each cordon that an uncordon has taken back.
int lastingNodeWrites(const Trace& trace)
{
    std::map<NodeId, const Node*> first;
    for (const NodeState& node : trace.firstFrame().nodes) {
        first[node.id] = node.object.get();
    }
    std::map<NodeId, const Node*> latest = first;
    int count = 0;
    for (const NodeWritten* written : changesIn<NodeWritten>(trace)) {
        const Node& node = *written->object;
        const Node* before = std::exchange(latest[written->node], &node);
        const Node* original = first.emplace(written->node, &node).first->second;
        const bool onlyUncordons =
            before != nullptr && before->unschedulable && !node.unschedulable &&
            !original->unschedulable && node.meta.labels == original->meta.labels &&
            node.taints == original->taints && node.allocatable == original->allocatable;
        count += onlyUncordons ? -1 : written->isProvisioned ? 0 : 1;
    }
    return count;
}

Violation checkNodes(const Trace& played, const Trace& given)
{
    const auto isSameNode = [](const auto& one, const auto& other) {
        return one->tree == other->tree;
    };
    if (std::ranges::equal(played.track().nodes, given.track().nodes, isSameNode) &&
        std::ranges::equal(played.track().nodeGroups, given.track().nodeGroups, {},
                           &NodeGroup::tree, &NodeGroup::tree) &&
        lastingNodeWrites(played) == lastingNodeWrites(given)) {
        return std::nullopt;
    }
    return "You cannot change the nodes in this challenge.";
}

Violation checkImages(const Track& played, const Track& given)
{
    const auto isSameImage = [](const auto& one, const auto& other) {
        return one.first == other.first && one.second.tree == other.second.tree &&
               one.second.start == other.second.start && one.second.drain == other.second.drain;
    };
    if (std::ranges::equal(played.images, given.images, isSameImage) &&
        played.linkGigabytesPerSecond == given.linkGigabytesPerSecond) {
        return std::nullopt;
    }
    return "You cannot change how the images start, stop or fail.";
}

Violation checkTraffic(const Track& played, const Track& given)
{
    const auto written = [](const auto& settings) { return settings ? settings->tree : Value(); };
    if (written(played.traffic) != written(given.traffic) || played.load != given.load) {
        return "You cannot change the traffic in this challenge.";
    }
    if (played.gates != given.gates) {
        return "You cannot change when the readiness gates pass.";
    }
    if (played.guards.has_value() != given.guards.has_value()) {
        return "You cannot use guards here. Kubernetes alone can solve it.";
    }
    return std::nullopt;
}

bool isSameEntry(const ScriptEntry& one, const ScriptEntry& other)
{
    const auto* line = std::get_if<KubectlLine>(&one.action);
    const auto* otherLine = std::get_if<KubectlLine>(&other.action);
    if (one.at != other.at || (line == nullptr) != (otherLine == nullptr)) {
        return false;
    }
    return line ? line->text == otherLine->text
                : std::get<Fault>(one.action) == std::get<Fault>(other.action);
}

Violation checkScript(const Trace& played, const Trace& given, Time handOver)
{
    const auto isKept = [&](const ScriptEntry& entry) {
        return std::ranges::any_of(played.track().script, [&](const ScriptEntry& each) {
            return isSameEntry(each, entry);
        });
    };
    if (!std::ranges::all_of(given.track().script, isKept)) {
        return "You can add commands, but must keep the scripted ones.";
    }
    if (changesIn<FaultInjected>(played).size() != changesIn<FaultInjected>(given).size()) {
        return "You cannot add or remove faults or load changes.";
    }
    const auto isEarly = [&](const ScriptEntry& entry) { return entry.at < handOver; };
    if (std::ranges::count_if(played.track().script, isEarly) !=
        std::ranges::count_if(given.track().script, isEarly)) {
        return fmt::format("You took over at {}, and cannot change what happened before.",
                           clockText(handOver));
    }
    // A typed change lifts the end.
    if (played.track().until && played.track().until != given.track().until) {
        return "You cannot change when the run ends.";
    }
    return std::nullopt;
}

bool belongsToUser(const Object& object, const Track& track)
{
    const std::string& kind = kindOf(object);
    return kind == "Service" || kind == "ConfigMap" || isSameObject(object, objectOf(track.focus));
}

Violation checkObjects(const Trace& played, const Trace& given)
{
    std::vector<Object> versions = played.track().objects;
    for (const ObjectWritten* written : changesIn<ObjectWritten>(played)) {
        versions.push_back(written->object);
    }
    for (const Object& object : given.track().objects) {
        const auto isIt = [&](const Object& each) { return isSameObject(each, object); };
        const auto isChanged = [&](const Object& each) {
            return isIt(each) && treeOf(each) != treeOf(object);
        };
        const std::string name = kindOf(object) + ' ' + metadataOf(object).name;
        const bool isMissing =
            workloadIn(object) == nullptr && played.lastFrame().objects.findSame(object) == nullptr;
        if (isMissing || std::ranges::none_of(played.track().objects, isIt)) {
            return fmt::format("You cannot remove the {}.", name);
        }
        if (!belongsToUser(object, given.track()) && std::ranges::any_of(versions, isChanged)) {
            return fmt::format("You cannot change the {}. There is a solution without that.", name);
        }
    }
    if (!isSameObject(objectOf(played.track().focus), objectOf(given.track().focus)) ||
        std::ranges::count(played.lastFrame().workloads, false, &Workload::deleted) >
            std::ranges::count(given.lastFrame().workloads, false, &Workload::deleted)) {
        return fmt::format("You cannot add another workload. Solve it with {} alone.",
                           given.track().focus->meta.name);
    }
    return std::nullopt;
}

Violation checkReplicas(const Trace& played, const WorkloadObject& given)
{
    const auto isEmptied = [&](const WorkloadWritten* written) {
        return written->object->replicas == 0 && written->object->meta.name == given.meta.name;
    };
    if (played.track().focus->replicas >= given.replicas &&
        played.lastFrame().focused().desired() >= given.replicas &&
        std::ranges::none_of(changesIn<WorkloadWritten>(played), isEmptied)) {
        return std::nullopt;
    }
    return fmt::format(
        "The service needs its {} before and after, and cannot scale to zero in between.",
        counted(given.replicas, "replica"));
}

Violation checkPodRequirements(const PodTemplate& played, const PodTemplate& given)
{
    for (const Resources::Entry& request : given.requests) {
        if (played.requests.of(request.name) < request.amount) {
            return fmt::format("You cannot lower the requests: the program needs {}.",
                               amountText(request.name, request.amount));
        }
    }
    for (const std::string& claim : given.claims) {
        if (std::ranges::count(played.claims, claim) == 0) {
            return fmt::format("The program's data is on {}, so the Pod must mount it.", claim);
        }
    }
    return std::nullopt;
}

std::set<std::string> imagesRunIn(const Trace& trace)
{
    std::set<std::string> images;
    for (const ContainerStarted* started : changesIn<ContainerStarted>(trace)) {
        images.insert(trace.lastFrame().pods[started->pod].podTemplate->mainContainer().image);
    }
    return images;
}

Violation checkRelease(const Trace& played, const Trace& given)
{
    const PodTemplate& running = *given.track().focus->podTemplate;
    if (played.track().focus->podTemplate->mainContainer().image != running.mainContainer().image) {
        return fmt::format("That skips the rollout. The run must start with {}.",
                           running.mainContainer().image);
    }
    for (const Revision& revision : played.lastFrame().revisions) {
        if (Violation violation = checkPodRequirements(*revision.podTemplate, running)) {
            return violation;
        }
    }
    if (imagesRunIn(played).empty() && !imagesRunIn(given).empty()) {
        return "The new version must be released and start running.";
    }
    return std::nullopt;
}

/// A message if the user changed something that the challenge does not allow. Only the workload,
/// Services and ConfigMaps may change.
Violation findRuleViolation(const Trace& played, const Trace& given, Time handOver)
{
    for (const Violation& violation :
         {checkNodes(played, given), checkImages(played.track(), given.track()),
          checkTraffic(played.track(), given.track()), checkScript(played, given, handOver),
          checkObjects(played, given), checkReplicas(played, *given.track().focus),
          checkRelease(played, given)}) {
        if (violation) {
            return violation;
        }
    }
    return std::nullopt;
}

const std::string& imageAskedFor(const Frame& frame)
{
    return frame.focused().object->podTemplate->mainContainer().image;
}

GoalResult judgeRelease(const Challenge& challenge, const Frame& end)
{
    const Workload& workload = end.focused();
    const auto servesIt = [&](PodId id) {
        return end.pods[id].podTemplate->mainContainer().image == challenge.requiredImage &&
               isServing(end, end.pods[id]);
    };
    // Pods of an earlier template do not count: the next restart would not bring them back.
    const auto serving =
        workload.current ? std::ranges::count_if(end.revisions[*workload.current].pods, servesIt)
                         : 0;
    const int wanted = workload.desired();
    return {challenge.requiredImageText, fmt::format("{} of {}", serving, wanted),
            wanted > 0 && serving == wanted && workload.counts.active() == wanted};
}

/// A goal of some minutes is hard to compare with a figure in seconds.
std::string checklistText(const FigureValue& value)
{
    const auto seconds = static_cast<int>(value.number);
    if (value.unit != FigurePlaceholder::Unit::Seconds || seconds < 120) {
        return value.text();
    }
    return fmt::format("{} min", seconds / 60) +
           (seconds % 60 > 0 ? fmt::format(" {} s", seconds % 60) : "");
}

GoalResult judgeGoal(const ChallengeGoal& term, LessonEvaluator& evaluator,
                     const ResolvedPosition& end)
{
    try {
        return {term.text, checklistText(evaluator.value(term.claim.left, end)),
                evaluator.checkAssertion(term.claim, end).holds};
    } catch (const NoFigure&) {
        return {term.text, "–", false};
    }
}

/// When the rollout's outcome, or whether the required image serves, last changes.
Time settledAt(const Challenge& challenge, const Trace& trace)
{
    Time settled = challenge.handOver;
    std::pair<Outcome, bool> last{};
    forEachInstant(trace, [&](const Frame& frame) {
        const std::pair state(outcomeOf(frame.focused()), judgeRelease(challenge, frame).isMet);
        if (std::exchange(last, state) != state) {
            settled = std::max(settled, frame.now);
        }
    });
    return settled;
}

} // namespace

bool ChallengeVerdict::isSolved() const
{
    return !violation && std::ranges::all_of(terms, &GoalResult::isMet);
}

std::vector<GoalResult> checklistAt(const Challenge& challenge, const Story& played, int track,
                                    const Position& position)
{
    std::vector<GoalResult> terms;
    terms.reserve(challenge.goal.size() + 1);
    if (!challenge.requiredImage.empty()) {
        terms.push_back(judgeRelease(challenge, played.frame(track, position)));
    }
    LessonEvaluator evaluator(played);
    ResolvedPosition resolved = resolvedStep(played, played.stepAt(position));
    resolved.track = track;
    resolved.position = position;
    for (const ChallengeGoal& term : challenge.goal) {
        terms.push_back(judgeGoal(term, evaluator, resolved));
    }
    return terms;
}

ChallengeVerdict judgeChallenge(const Challenge& challenge, const Story& given, const Story& played,
                                int track)
{
    const Trace& trace = played.track(track).trace;
    const Trace& givenTrace = given.track(0).trace;
    ChallengeVerdict verdict{checklistAt(challenge, played, track, played.positionAt(played.end())),
                             findRuleViolation(trace, givenTrace, challenge.handOver),
                             std::nullopt};
    const std::string& old = imageAskedFor(givenTrace.firstFrame());
    if (!challenge.requiredImage.empty() && old != challenge.requiredImage &&
        old == imageAskedFor(trace.lastFrame())) {
        verdict.violation = fmt::format("Rolling back to {} is safe, but here you must release {}.",
                                        old, challenge.requiredImage);
    }
    if (verdict.isSolved()) {
        verdict.shownAt = settledAt(challenge, trace);
        verdict.violation = findUnsoundChange(trace.lastFrame(), givenTrace.lastFrame());
    }
    return verdict;
}

} // namespace rollscope::teaching
