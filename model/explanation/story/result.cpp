#include "model/explanation/story/result.h"

#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"

#include <algorithm>

namespace rollscope::explanation {
namespace {

std::string outcomeClause(const Figures& figures, const Workload& workload)
{
    switch (figures.outcome) {
    case Outcome::Complete:
        return figures.duration ? "rolls out in " + durationText(*figures.duration) : "no rollout";
    case Outcome::Stalled: return "the rollout stalls";
    case Outcome::Paused:
        return workload.object->paused ? "the rollout stays paused" : "the rollout is held";
    case Outcome::Refused: return "the API server refuses the release";
    case Outcome::Running: break;
    }
    return "the rollout does not finish";
}

std::string downtimeClause(const Figures& figures)
{
    if (figures.downAtEnd) {
        return ", and nothing serves at the end";
    }
    return figures.downtime > 0s ? ", with " + durationText(figures.downtime) + " of downtime"
                                 : ", with no downtime";
}

} // namespace

Explanation explainResult(const Story& story)
{
    const PlayedTrack& first = story.track(0);
    const Figures& figures = first.summary.figures;
    const Frame& last = first.trace.lastFrame();
    // A decisive note says that something left out could change the outcome.
    const bool isUncertain = std::ranges::any_of(story.notes(), &Note::decisive);
    const std::string cause = figures.outcome == Outcome::Refused
                                  ? refusalText(last, first.summary.workload) + ' '
                                  : stallText(last, first.summary.workload);
    const std::optional<Time> began = first.trace.firstFrame().focused().templateChanged;
    const std::string earlier =
        figures.duration && began ? " (it began " + durationText(-*began) + " before 0:00)" : "";
    const std::string outcome = (isUncertain ? "as far as simulated: " : "") +
                                outcomeClause(figures, last.focused()) + earlier +
                                downtimeClause(figures);
    const bool isRecorded = first.trace.track().isRecorded;
    const auto analysis = std::ranges::find(story.notes(), Note::Kind::Analysis, &Note::kind);
    return {.headline = story.trackCount() > 1 || isRecorded
                            ? first.trace.track().name + ": " + outcome
                            : sentenceCase(outcome),
            .why = cause + (isRecorded && analysis != story.notes().end()
                                ? analysis->text
                                : story.explain(story.steps().size() - 1).why),
            .isHarm = figures.outcome == Outcome::Stalled || figures.outcome == Outcome::Refused ||
                      figures.downAtEnd || figures.downtime > 0s};
}

} // namespace rollscope::explanation
