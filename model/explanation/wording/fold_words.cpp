#include "model/explanation/wording/fold_words.h"

#include "model/explanation/wording/snapshot_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace rollscope::explanation {
namespace {

struct FoldClause {
    std::string_view event; ///< as eventKindName spells it
    std::string_view one;
    std::string_view many;
    bool isHarm = false;
    bool isRetry = false; ///< it counts attempts, and not Pods
};

/// The most telling first.
constexpr auto foldClauses = std::to_array<FoldClause>({
    {"containerRestarted", "container restart", "container restarts", true, true},
    {"pullFailed", "failed image pull", "failed image pulls", true, true},
    {"podRefused", "refused Pod", "refused Pods", true, true},
    {"evictionRefused", "refused eviction", "refused evictions", false, true},
    {"podReady", "becomes Ready", "become Ready"},
    {"podDeleted", "is deleted", "are deleted"},
    {"podEvicted", "is evicted", "are evicted"},
    {"podBound", "gets a node", "get a node"},
    {"podGone", "finishes shutting down", "finish shutting down"},
    {"podUnschedulable", "fits no node", "fit no node"},
    {"podAvailable", "becomes available", "become available"},
    {"podUnready", "stops being Ready", "stop being Ready", true},
});

/// "two v2 Pods become Ready and three v1 Pods are deleted"
std::string foldSummary(const RepeatedStepEvents& track, bool& isHarm)
{
    std::map<std::string_view, std::vector<const Event*>> byKind;
    for (const Event& event : track.events) {
        byKind[eventKindName(event)].push_back(&event);
    }
    std::vector<std::string> clauses;
    for (const FoldClause& clause : foldClauses) {
        const std::vector<const Event*>& events = byKind[clause.event];
        if (events.empty() || clauses.size() == 2) {
            continue;
        }
        isHarm = isHarm || clause.isHarm;
        if (clause.isRetry) {
            const std::int64_t count = std::ssize(events);
            clauses.push_back(fmt::format("there {} {} more {}", agree(count, "is", "are"),
                                          numberWord(count),
                                          agree(count, clause.one, clause.many)));
            continue;
        }
        std::set<PodId> distinct;
        for (const Event* event : events) {
            distinct.insert(*podOf(*event));
        }
        const std::vector<PodId> pods(distinct.begin(), distinct.end());
        clauses.push_back(fmt::format("{} {}", podsPhrase(track.trace->lastFrame(), pods),
                                      agree(std::ssize(pods), clause.one, clause.many)));
    }
    return clauses.empty() ? "the other Pods go through them too" : listed(clauses);
}

} // namespace

Explanation explainRepeatedSteps(std::span<const RepeatedStepEvents> tracks, int trackCount,
                                 Duration length)
{
    Explanation result{.actor = "Kubernetes", .headline = "The same steps repeat"};
    if (length >= 1s) {
        result.headline += " for " + durationText(std::chrono::floor<std::chrono::seconds>(length));
    }
    std::vector<std::string> names;
    std::vector<std::string> summaries;
    for (const RepeatedStepEvents& track : tracks) {
        names.push_back(track.trace->track().name);
        summaries.push_back(foldSummary(track, result.isHarm));
    }
    if (std::ranges::count(summaries, summaries.front()) == std::ssize(summaries)) {
        result.why = sentenceCase(summaries.front()) + '.';
        nameTracksIn(result, names, trackCount);
    } else {
        for (std::size_t index = 0; index < names.size(); ++index) {
            result.why += fmt::format("{}In “{}”, {}.", index == 0 ? "" : " ", names[index],
                                      summaries[index]);
        }
    }
    return result;
}

} // namespace rollscope::explanation
