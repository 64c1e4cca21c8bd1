#include "views/scheduler/node_table.h"

#include "model/explanation/wording/scheduling_words.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/simulation/analysis/resource_use.h"
#include "views/common/text.h"

#include <algorithm>
#include <map>

namespace rollscope::views {

namespace {

constexpr std::size_t maxGauges = 4;

/// The resources that get a gauge: those that the Pod requests, extended resources first. The Pod
/// count is added if the Pod requests nothing or a node has too many Pods.
std::vector<std::string> gaugedResources(const Resources& requests, const FitFailure& failure)
{
    std::vector<std::string> resources;
    for (const Resources::Entry& request : requests) {
        if (request.amount > 0) {
            resources.push_back(request.name);
        }
    }
    const auto isLacking = [&](const std::string& resource) {
        return std::ranges::count(failure.reasons, resource, &FitFailure::Reason::resource) > 0;
    };
    if (resources.empty() || isLacking(std::string(podsResource))) {
        resources.emplace_back(podsResource);
    }
    std::ranges::stable_partition(resources, isExtendedResource);
    if (resources.size() > maxGauges) {
        std::ranges::stable_partition(resources, isLacking);
        resources.resize(maxGauges);
    }
    return resources;
}

std::vector<CommonUnit> gaugeUnits(const NodeTable& table)
{
    std::vector<CommonUnit> units;
    for (const std::string& resource : table.resources) {
        std::vector<Amount> amounts{table.requestFor(resource)};
        for (const NodeState& node : table.frame.nodes) {
            amounts.push_back(node.used(resource));
            amounts.push_back(node.object->allocatable.of(resource));
        }
        units.emplace_back(resource, amounts);
    }
    return units;
}

void groupByVerdict(NodeTable& table, const Attempt& attempt)
{
    std::vector<NodeId> passed;
    std::vector<NodeId> untried;
    std::map<std::string, std::vector<NodeId>> rejected;
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (table.candidateOn(verdict.node) != nullptr) {
            continue;
        }
        if (verdict.filterFailure) {
            rejected[filterFailureTitle(*verdict.filterFailure)].push_back(verdict.node);
        } else {
            (verdict.examined ? passed : untried).push_back(verdict.node);
        }
    }
    std::ranges::stable_sort(passed, std::greater(),
                             [&](NodeId node) { return attempt.verdicts[node].total; });

    const auto add = [&table](const QString& title, Tone tone, const std::vector<NodeId>& nodes) {
        if (!nodes.empty()) {
            table.groups.push_back({title, tone, static_cast<int>(table.byVerdict.size()),
                                    static_cast<int>(nodes.size())});
            table.byVerdict.insert(table.byVerdict.end(), nodes.begin(), nodes.end());
        }
    };
    add(passed.size() == 1 ? "fits" : "fit", Tone::Good, passed);
    std::vector<NodeId> candidates;
    candidates.reserve(attempt.preemption.candidates.size());
    for (const PreemptionCandidate& candidate : attempt.preemption.candidates) {
        candidates.push_back(candidate.node);
    }
    add("with victims", Tone::Good, candidates);
    for (const auto& [title, nodes] : rejected) {
        add(qt(title), Tone::Harm, nodes);
    }
    add("not tried", Tone::Plain, untried);
}

std::vector<std::size_t> stackedColumns(const Attempt& attempt)
{
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < attempt.columns.size(); ++column) {
        if (std::ranges::any_of(attempt.verdicts, [column](const NodeVerdict& verdict) {
                return !verdict.parts.empty() && verdict.parts[column].points > 0;
            })) {
            columns.push_back(column);
        }
    }
    return columns;
}

} // namespace

AttemptLog::AttemptLog(const Trace& trace)
{
    const Track& track = trace.track();
    const bool hasKnownNodes = !track.observed || !(track.isRecorded || track.nodesAreGenerated);

    for (const PodId pod : trace.firstFrame().pendingPods) {
        if (const auto& failure = trace.firstFrame().pods[pod].unschedulable;
            failure && hasKnownNodes) {
            m_attempts.push_back({pod, std::nullopt, 0s, std::nullopt, {}});
        }
    }
    for (const Event& event : trace.events()) {
        if (const auto* bound = event.as<PodBound>(); bound && bound->feasibleNodes > 0) {
            m_attempts.push_back({bound->pod, event.id, event.at, bound->node, bound->firstNode});
        } else if (const auto* failed = event.as<PodUnschedulable>();
                   failed && failed->failure->reported.empty()) {
            m_attempts.push_back(
                {failed->pod, event.id, event.at, std::nullopt, {}, failed->preemption != nullptr});
        }
    }
}

std::size_t AttemptLog::countAfterEvents(std::size_t played) const
{
    const auto next = std::ranges::upper_bound(m_attempts, played, {}, &LoggedAttempt::played);
    return static_cast<std::size_t>(next - m_attempts.begin());
}

std::optional<std::size_t> AttemptLog::latestOf(PodId pod, std::size_t made) const
{
    for (std::size_t index = made; index-- > 0;) {
        if (m_attempts[index].pod == pod) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> AttemptLog::mainAttemptInStep(const Story& story, std::size_t step,
                                                         int track) const
{
    const Step& thisStep = story.steps()[step];
    std::optional<std::size_t> featured;
    for (const Event& event : story.eventsOf(step, track)) {
        const std::size_t index = countAfterEvents(indexOf(event.id));
        const bool isSubject = thisStep.position.track == track && thisStep.subject == event.id;
        if (index < size() && m_attempts[index].event == event.id && (!featured || isSubject)) {
            featured = index;
        }
    }
    return featured;
}

std::size_t stepOfAttempt(const Story& story, int track, const LoggedAttempt& attempt)
{
    return attempt.event ? story.stepOf(track, *attempt.event) : 0;
}

NodeTable::NodeTable(Frame current)
    : frame(std::move(current)),
      resources(gaugedResources(nextPodTemplate(frame, frame.focused())->requests, {}))
{
    units = gaugeUnits(*this);
    for (const NodeState& node : frame.nodes) {
        byVerdict.push_back(node.id);
    }
}

NodeTable::NodeTable(const Trace& trace, const LoggedAttempt& logged)
    : frame(logged.event ? trace.frameBefore(*logged.event) : trace.firstFrame())
{
    frame.now = logged.at;
    const Pod& waiting = frame.pods[logged.pod];
    const Attempt& made = attempt.emplace(explainAttempt(frame, waiting, logged.firstNode));
    resources = gaugedResources(waiting.podTemplate->requests, made.decision.failure);
    units = gaugeUnits(*this);
    groupByVerdict(*this, made);
    stack = stackedColumns(made);
}

const Pod* NodeTable::pod() const
{
    return attempt ? &frame.pods[attempt->pod] : nullptr;
}

const NodeVerdict* NodeTable::verdictOn(NodeId node) const
{
    return attempt ? &attempt->verdicts[node] : nullptr;
}

std::optional<NodeId> NodeTable::winner() const
{
    return attempt ? attempt->decision.node : std::nullopt;
}

const PreemptionCandidate* NodeTable::preemption() const
{
    return attempt && !attempt->preemption.candidates.empty()
               ? attempt->preemption.candidates.data()
               : nullptr;
}

const PreemptionCandidate* NodeTable::candidateOn(NodeId node) const
{
    if (!attempt) {
        return nullptr;
    }
    const std::vector<PreemptionCandidate>& candidates = attempt->preemption.candidates;
    const auto found = std::ranges::find(candidates, node, &PreemptionCandidate::node);
    return found == candidates.end() ? nullptr : &*found;
}

QString NodeTable::noFitText() const
{
    if (!attempt || winner()) {
        return {};
    }
    return qt(attempt->decision.failure.message() + ' ' + priorityRemark(frame, *attempt))
        .trimmed();
}

Amount NodeTable::requestFor(std::string_view resource) const
{
    if (!attempt) {
        return 0;
    }
    return requestOf(*pod()->podTemplate, resource);
}

Amount NodeTable::requestOn(NodeId node, std::string_view resource) const
{
    const NodeVerdict* verdict = verdictOn(node);
    return verdict && verdict->examined ? requestFor(resource) : 0;
}

QString NodeTable::usageText(NodeId id, std::size_t gauge) const
{
    const NodeState& node = frame.nodes[id];
    const std::string& resource = resources[gauge];
    const CommonUnit& unit = units[gauge];
    const Amount added = requestOn(id, resource);
    return qt(unit.number(node.used(resource)) + (added > 0 ? " + " + unit.number(added) : "") +
              " of " + unit.quantity(node.object->allocatable.of(resource)));
}

} // namespace rollscope::views
