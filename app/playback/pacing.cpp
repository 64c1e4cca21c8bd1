#include "app/playback/pacing.h"

#include <algorithm>
#include <cmath>

namespace rollscope {

WallTime readingTime(const Explanation& explanation)
{
    // About 330 words a minute. Where the other tracks stand is only glanced at.
    constexpr WallTime perCharacter{28};
    constexpr WallTime toLookAtThePicture{700};
    const std::size_t characters =
        explanation.headline.size() + explanation.why.size() + explanation.meanwhile.size() / 2;
    return toLookAtThePicture + perCharacter * static_cast<double>(characters);
}

WallTime hurriedTime(Duration idle)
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
        return next - reached >= longWait ? "Waiting: " + secondsText(soFar) + " so far" : "";
    }
    const Duration waited = step == 0 ? 0s : reached - steps[step - 1].position.time;
    return waited >= longWait ? "After a wait of " + secondsText(waited) : "";
}

const ChapterStart* chapterAt(const Story& story, std::size_t step)
{
    const ChapterStart* found = nullptr;
    for (const ChapterStart& chapter : story.chapters()) {
        if (chapter.step <= step) {
            found = &chapter;
        }
    }
    return found;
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

} // namespace rollscope
