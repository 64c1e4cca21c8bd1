#include "model/teaching/interview/verdict.h"

#include "model/kubernetes/cluster/health.h"
#include "model/teaching/interview/fair_play.h"
#include "model/teaching/lesson/narrator.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

const std::string& imageAskedFor(const Frame& frame)
{
    return frame.focused().object->podTemplate->mainContainer().image;
}

JudgedTerm judgeShipping(const Challenge& challenge, const Frame& end)
{
    const DeploymentState& deployment = end.focused();
    const auto servesIt = [&](PodId id) {
        return end.pods[id].podTemplate->mainContainer().image == challenge.ships &&
               isServing(end, end.pods[id]);
    };
    // Pods of an earlier template do not count: the next restart would not bring them back.
    const auto serving =
        deployment.current
            ? std::ranges::count_if(end.replicaSets[*deployment.current].pods, servesIt)
            : 0;
    const int wanted = deployment.object->replicas;
    return {challenge.shipsAs, fmt::format("{} of {}", serving, wanted),
            wanted > 0 && serving == wanted && deployment.counts.active() == wanted};
}

/// A goal of some minutes is hard to compare with a figure in seconds.
std::string checklistText(const FigureValue& value)
{
    const auto seconds = static_cast<int>(value.number);
    if (value.unit != Figure::Unit::Seconds || seconds < 120) {
        return value.text();
    }
    return fmt::format("{} min", seconds / 60) +
           (seconds % 60 > 0 ? fmt::format(" {} s", seconds % 60) : "");
}

JudgedTerm judgeTerm(const GoalTerm& term, Narrator& narrator, const CueSpot& end)
{
    try {
        return {term.text, checklistText(narrator.value(term.claim.left, end)),
                narrator.judge(term.claim, end).holds};
    } catch (const NoFigure&) {
        return {term.text, "–", false};
    }
}

} // namespace

bool ChallengeVerdict::isWon() const
{
    return !foul && std::ranges::all_of(terms, &JudgedTerm::isMet);
}

ChallengeVerdict judge(const Challenge& challenge, const Story& given, const Story& played,
                       int track)
{
    const Trace& trace = played.track(track).trace;
    const Trace& givenTrace = given.track(0).trace;
    ChallengeVerdict verdict;
    if (!challenge.ships.empty()) {
        verdict.terms.push_back(judgeShipping(challenge, trace.lastFrame()));
        const std::string& old = imageAskedFor(givenTrace.firstFrame());
        if (old != challenge.ships && old == imageAskedFor(trace.lastFrame())) {
            verdict.foul = fmt::format("Rolling back to {} is safe, but here you must release {}.",
                                       old, challenge.ships);
        }
    }
    Narrator narrator(played);
    CueSpot end = spotOfEnd(played);
    end.track = track;
    for (const GoalTerm& term : challenge.goal) {
        verdict.terms.push_back(judgeTerm(term, narrator, end));
    }
    if (!verdict.foul) {
        verdict.foul = foulIn(trace, givenTrace, challenge.neededEnv);
    }
    return verdict;
}

} // namespace rollscope::teaching
