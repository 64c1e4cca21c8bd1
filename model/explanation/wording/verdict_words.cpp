#include "model/explanation/wording/verdict_words.h"

#include "model/base/overloaded.h"
#include "model/explanation/wording/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::explanation {

namespace {

using Calculation = std::vector<CalculationLine>;

/// "node" for the hostname, "zone" for topology.kubernetes.io/zone.
std::string topologyNoun(const std::string& key)
{
    return key == hostnameLabel ? "node" : key.substr(key.rfind('/') + 1);
}

std::string lackText(const InsufficientResources::Shortage& lack, bool namesResource)
{
    if (lack.resource == podsResource) {
        return "is at its Pod limit";
    }
    const CommonUnit unit(lack.resource, {lack.needed, lack.free});
    std::string needed = unit.quantity(lack.needed);
    if (isExtendedResource(lack.resource)) {
        needed = amountText(lack.resource, lack.needed);
    } else if (namesResource || lack.resource == cpuResource) {
        needed += " " + resourceNoun(lack.resource);
    }
    return fmt::format("needs {}, {} free", needed,
                       lack.free == 0 ? "none" : unit.quantity(lack.free));
}

std::string lacksText(const InsufficientResources& room)
{
    std::vector<std::string> lacks;
    lacks.reserve(room.lacks.size());
    for (const InsufficientResources::Shortage& lack : room.lacks) {
        lacks.push_back(lackText(lack, room.lacks.size() > 1));
    }
    return fmt::to_string(fmt::join(lacks, "; "));
}

std::string lacksTitle(const InsufficientResources& room)
{
    std::vector<std::string> resources;
    for (const InsufficientResources::Shortage& lack : room.lacks) {
        if (lack.resource != podsResource) {
            resources.push_back(lack.resource);
        }
    }
    if (resources.empty()) {
        return "Too many pods";
    }
    return fmt::format("{} {}",
                       resources.size() < room.lacks.size() ? "Too many pods, insufficient"
                                                            : "Insufficient",
                       listed(resources));
}

std::string wrongLabelsText(const WrongNodeLabels& wrong)
{
    if (!wrong.unmet) {
        return "an empty term matches no node";
    }
    return fmt::format("needs {}, has {}", Selector{{*wrong.unmet}}.text(),
                       wrong.actual.value_or("no such label"));
}

std::string repelledText(const Frame& frame, const AntiAffinityConflict& repelled)
{
    const Pod& other = frame.pods[repelled.pod];
    const std::string who =
        podByVersion(frame, other, "a") + (other.deleted ? ", though terminating,"
                                           : other.node  ? ""
                                                         : ", though only nominated,");
    const std::string topology = topologyNoun(repelled.topologyKey);
    if (repelled.isExistingPodsRule) {
        return fmt::format("{} keeps such Pods out of its {}", who, topology);
    }
    return fmt::format("{} is {} this {}", who, repelled.topologyKey == hostnameLabel ? "on" : "in",
                       topology);
}

/// The lines that lead to a raw score, and the sum that scales it to between 0 and 100.
struct ScoreSteps {
    Calculation lines;
    std::string scaling;
};

ScoreSteps stepsOf(const UntoleratedTaints& soft, RawScore raw, RawRange range)
{
    std::vector<std::string> keys;
    keys.reserve(soft.untolerated.size());
    for (const Taint& taint : soft.untolerated) {
        keys.push_back(taint.key);
    }
    return {{{"PreferNoSchedule", keys.empty() ? "none untolerated" : listed(keys, 2),
              std::to_string(raw)}},
            range.highest == 0 ? "100" : fmt::format("100 - 100 × {} / {}", raw, range.highest)};
}

ScoreSteps stepsOf(const PreferredLabels& matched, RawScore raw, RawRange range)
{
    return {{{"preferences met",
              matched.weights.empty() ? "none" : fmt::to_string(fmt::join(matched.weights, " + ")),
              std::to_string(raw)}},
            range.highest == 0 ? "0" : fmt::format("100 × {} / {}", raw, range.highest)};
}

ScoreSteps stepsOf(const LeastAllocated& room, RawScore raw, RawRange /*range*/)
{
    ScoreSteps steps{{}, std::to_string(raw)};
    for (const ResourceUse& use : room.uses) {
        const CommonUnit unit(use.resource, {use.left(), use.allocatable});
        steps.lines.push_back(
            {fmt::format("{} left", use.resource),
             fmt::format("{} of {}", unit.number(use.left()), unit.quantity(use.allocatable)),
             fmt::format("{}%", use.percentLeft())});
    }
    if (room.uses.size() == 2) {
        steps.scaling =
            fmt::format("({} + {}) / 2", room.uses[0].percentLeft(), room.uses[1].percentLeft());
    }
    return steps;
}

ScoreSteps stepsOf(const ResourceBalance& balance, RawScore raw, RawRange /*range*/)
{
    ScoreSteps steps{{}, std::to_string(raw)};
    std::vector<double> percentages;
    for (const ResourceUse& use : balance.uses) {
        const CommonUnit unit(use.resource, {use.requested, use.allocatable});
        percentages.push_back(use.fraction() * fullScore);
        steps.lines.push_back(
            {fmt::format("{} taken", use.resource),
             fmt::format("{} of {}", unit.number(use.requested), unit.quantity(use.allocatable)),
             fmt::format("{:.3g}%", percentages.back())});
    }
    if (percentages.size() == 2) {
        steps.scaling = fmt::format("100 - ({:.3g} - {:.3g}) / 2", std::ranges::max(percentages),
                                    std::ranges::min(percentages));
    }
    return steps;
}

ScoreSteps stepsOf(const SpreadCounts& crowding, RawScore raw, RawRange range)
{
    if (raw == unscored) {
        return {{{"topology", "the node lacks a label", {}}}, "0"};
    }
    ScoreSteps steps;
    std::vector<std::string> terms;
    std::vector<std::string> matches;
    for (const SpreadCounts::Term& term : crowding.terms) {
        matches.push_back(
            fmt::format("{} in its {}", term.matches, topologyNoun(term.topologyKey)));
        terms.push_back(
            fmt::format("{} × ln {} + {}", term.matches, term.domains + 2, term.maxSkew - 1));
    }
    steps.lines = {
        {"matching Pods", fmt::to_string(fmt::join(matches, ", ")), {}},
        {"raw score", fmt::format("round({})", fmt::join(terms, " + ")), std::to_string(raw)}};
    steps.scaling = range.highest == 0 ? "100"
                                       : fmt::format("100 × ({0} + {1} - {2}) / {0}", range.highest,
                                                     range.lowest, raw);
    return steps;
}

ScoreSteps stepsOf(const PodAffinityWeights& weights, RawScore raw, RawRange range)
{
    return {
        {{"other Pods", fmt::format("affinity {} - anti {}", weights.attraction, weights.repulsion),
          std::to_string(raw)},
         {"all nodes", fmt::format("from {} to {}", range.lowest, range.highest), {}}},
        range.highest == range.lowest
            ? "0"
            : fmt::format("100 × {} / {}", raw - range.lowest, range.highest - range.lowest)};
}

} // namespace

std::string namedPod(const Frame& frame, const Pod& pod)
{
    const std::string version = versionOf(frame, pod);
    return fmt::format("the {}Pod {}", version.empty() ? "" : version + " ", pod.shortName());
}

std::string podByVersion(const Frame& frame, const Pod& pod, std::string_view article)
{
    const std::string version = versionOf(frame, pod);
    return version.empty() ? "the Pod " + pod.name : fmt::format("{} {} Pod", article, version);
}

std::string filterFailureTitle(const FilterFailure& filterFailure)
{
    using Text = std::string;
    return std::visit(
        Overloaded{[](const OtherNodeNamed& other) -> Text {
                       return other.isByAffinity ? "Not its node" : "Wrong name";
                   },
                   [](const NodeCordoned&) -> Text { return "Cordoned"; },
                   [](const UntoleratedTaint&) -> Text { return "Untolerated taint"; },
                   [](const WrongNodeLabels&) -> Text { return "Wrong labels"; },
                   [](const HostPortTaken&) -> Text { return "Host port taken"; },
                   [](const InsufficientResources& room) { return lacksTitle(room); },
                   [](const ClaimInUse&) -> Text { return "Volume in use"; },
                   [](const VolumeElsewhere&) -> Text { return "Volume elsewhere"; },
                   [](const NoTopologyLabel&) -> Text { return "No topology label"; },
                   [](const TooSkewed&) -> Text { return "Uneven spread"; },
                   [](const PodAffinityUnmet&) -> Text { return "Pod affinity"; },
                   [](const AntiAffinityConflict& repelled) -> Text {
                       return repelled.isExistingPodsRule ? "Another Pod's anti-affinity"
                                                          : "Anti-affinity";
                   }},
        filterFailure);
}

std::string filterFailureText(const Frame& frame, const FilterFailure& filterFailure)
{
    const auto words = Overloaded{
        [](const OtherNodeNamed& other) { return "the Pod asks for " + other.name; },
        [](const NodeCordoned&) { return std::string("it takes no new Pods"); },
        [](const UntoleratedTaint& found) { return found.taint.text(); },
        [](const WrongNodeLabels& wrong) { return wrongLabelsText(wrong); },
        [&](const HostPortTaken& taken) {
            return fmt::format("{} holds {}/{}", podByVersion(frame, frame.pods[taken.holder], "a"),
                               taken.port.hostPort, taken.port.protocol);
        },
        [](const InsufficientResources& room) { return lacksText(room); },
        [&](const ClaimInUse& use) {
            return fmt::format("{} holds the claim {}",
                               podByVersion(frame, frame.pods[use.holder], "a"), use.claim);
        },
        [](const VolumeElsewhere& far) {
            return fmt::format("{} {}", far.volume, wrongLabelsText(far.labels));
        },
        [](const NoTopologyLabel& missing) { return "it lacks " + missing.topologyKey; },
        [](const TooSkewed& skewed) {
            return fmt::format("{} would have {} and the emptiest {} {}: over maxSkew {}",
                               skewed.domain, skewed.matches + skewed.self,
                               topologyNoun(skewed.topologyKey), skewed.least, skewed.maxSkew);
        },
        [](const PodAffinityUnmet& missing) {
            return fmt::format("its {} has no Pod that matches {}",
                               topologyNoun(missing.topologyKey),
                               missing.wanted ? missing.wanted->text() : "the term");
        },
        [&](const AntiAffinityConflict& repelled) { return repelledText(frame, repelled); }};
    return std::visit(words, filterFailure);
}

std::string rejectionText(const Frame& frame, NodeId node, const FilterFailure& filterFailure)
{
    return fmt::format("{} on {}: {}.", filterFailureTitle(filterFailure), frame.nodes[node].name(),
                       filterFailureText(frame, filterFailure));
}

std::vector<CalculationLine> scoreCalculation(const Attempt& attempt, NodeId node,
                                              std::size_t column)
{
    const ScoreColumn& plugin = attempt.columns[column];
    const ScorePart& part = attempt.verdicts[node].parts[column];
    ScoreSteps steps = std::visit(
        [&](const auto& basis) { return stepsOf(basis, part.raw, plugin.range); }, part.basis);

    const std::string scaled = std::to_string(part.points / plugin.weight);
    if (plugin.weight > 1) {
        if (steps.scaling != scaled) {
            steps.lines.push_back({"out of 100", steps.scaling, scaled});
        }
        steps.scaling = fmt::format("{} × weight {}", scaled, plugin.weight);
    }
    steps.lines.push_back({std::string(plugin.title), steps.scaling, std::to_string(part.points)});
    return steps.lines;
}

std::string scoreSumText(const NodeVerdict& verdict)
{
    std::vector<int> points;
    for (const ScorePart& part : verdict.parts) {
        if (part.points > 0) {
            points.push_back(part.points);
        }
    }
    return fmt::to_string(fmt::join(points, " + "));
}

std::string_view scoreAdvantage(const ScoreInputs& basis)
{
    return std::visit(
        Overloaded{
            [](const UntoleratedTaints&) { return "it has fewer PreferNoSchedule taints"; },
            [](const PreferredLabels&) { return "it has labels that the Pod prefers"; },
            [](const LeastAllocated&) { return "it has more room left"; },
            [](const ResourceBalance&) { return "its CPU and memory fill more evenly"; },
            [](const SpreadCounts&) { return "it spreads the Pods more evenly"; },
            [](const PodAffinityWeights&) { return "it best matches the Pod affinity rules"; }},
        basis);
}

} // namespace rollscope::explanation
