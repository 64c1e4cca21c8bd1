#include "app/stage/playback/pacing.h"

#include "model/explanation/wording/words.h"

#include <algorithm>
#include <cmath>

namespace rollscope::app {

namespace {

/// The kind of a step's subject, then which command or which reason for a resize it is.
std::optional<std::pair<std::size_t, std::size_t>> kindOfStep(const Story& story, const Step& step)
{
    if (!step.subject) {
        return std::nullopt;
    }
    const Event& event = story.track(step.position.track).trace[*step.subject];
    std::size_t variety = 0;
    if (const auto* ran = event.as<CommandRan>()) {
        variety = static_cast<std::size_t>(ran->command->kind);
    } else if (const auto* resized = event.as<RevisionResized>()) {
        variety = resized->reason.index();
    }
    return std::pair(event.change.index(), variety);
}

bool hasEarlierStepOfKind(const Story& story, std::size_t step)
{
    const auto kind = kindOfStep(story, story.steps()[step]);
    return kind && std::ranges::any_of(story.steps().first(step), [&](const Step& earlier) {
               return kindOfStep(story, earlier) == kind;
           });
}

} // namespace

WallTime readingTime(const Story& story, std::size_t step, const Explanation& explanation)
{
    // About 400 words a minute. Where the other tracks stand is only glanced at.
    constexpr WallTime perCharacter{24};
    constexpr WallTime toLookAtThePicture{500};
    const ChapterStart* chapter = chapterAt(story, step);
    std::size_t characters = explanation.headline.size();
    if (explanation.isHarm || (chapter && chapter->step == step) ||
        !hasEarlierStepOfKind(story, step)) {
        characters += explanation.why.size() + explanation.meanwhile.size() / 2;
    }
    return toLookAtThePicture + perCharacter * static_cast<double>(characters);
}

WallTime fastForwardTime(Duration idle)
{
    constexpr WallTime perDoubling{260};
    constexpr WallTime longest{3000};
    return std::min(perDoubling * std::log2(1 + toSeconds(idle)), longest);
}

std::string waitLabel(const Story& story, std::size_t step, Time now)
{
    constexpr Duration longWait = 30s;
    const std::span<const Step> steps = story.steps();
    const Time reached = steps[step].position.time;
    if (now > reached) {
        const Time next = step + 1 < steps.size() ? steps[step + 1].position.time : story.end();
        const auto soFar = std::chrono::floor<std::chrono::seconds>(now - reached);
        return next - reached >= longWait ? "Waiting: " + durationText(soFar) + " so far" : "";
    }
    const Duration waited = step == 0 ? 0s : reached - steps[step - 1].position.time;
    return waited >= longWait ? "After a wait of " + durationText(waited) : "";
}

ViewKind lessonViewAt(const Story& story, std::size_t step)
{
    ViewKind view = ViewKind::Pods;
    for (const ChapterStart& chapter : story.chapters()) {
        if (chapter.step <= step) {
            view = chapter.view.value_or(view);
        }
    }
    return view;
}

} // namespace rollscope::app
