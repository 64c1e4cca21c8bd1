#include "model/teaching/lesson/position_words.h"

#include "model/kubernetes/trace/event_kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rollscope::teaching {
namespace {

std::string eventText(const EventKey& key)
{
    const auto* kind = std::ranges::find(eventKinds, key.kind, &EventKind::name);
    return kind == eventKinds.end() ? key.kind
                                    : fmt::format(fmt::runtime(kind->phrase),
                                                  key.object.empty() ? "" : key.object + ' ');
}

std::string ordinalText(int number)
{
    static constexpr std::array words{"first", "second",  "third",  "fourth", "fifth",
                                      "sixth", "seventh", "eighth", "ninth",  "tenth"};
    if (number <= std::ssize(words)) {
        return words[static_cast<std::size_t>(number - 1)];
    }
    static constexpr std::array endings{"th", "st", "nd", "rd"};
    const bool isPlain = number % 10 > 3 || number % 100 / 10 == 1;
    return std::to_string(number) + endings[static_cast<std::size_t>(isPlain ? 0 : number % 10)];
}

} // namespace

std::string lessonPositionText(const LessonPosition& lessonPosition)
{
    if (lessonPosition.anchor == LessonPosition::Anchor::Start ||
        lessonPosition.anchor == LessonPosition::Anchor::End) {
        return lessonPosition.anchor == LessonPosition::Anchor::Start ? "the start" : "the end";
    }
    return fmt::format("the {} time that {}",
                       lessonPosition.anchor == LessonPosition::Anchor::LastEvent
                           ? "last"
                           : ordinalText(lessonPosition.event.occurrence),
                       eventText(lessonPosition.event));
}

std::string missingPositionText(const Story& story, const LessonPosition& lessonPosition)
{
    for (const std::string& name : {lessonPosition.track, lessonPosition.eventTrack}) {
        if (!name.empty() && !trackNamed(story, name)) {
            return missingTrackText(name);
        }
    }
    const int track =
        trackNamed(story, lessonPosition.eventTrack.empty() ? lessonPosition.track
                                                            : lessonPosition.eventTrack)
            .value_or(0);
    const std::string where = inTrackText(story, track);
    if (lessonPosition.anchor == LessonPosition::Anchor::Event &&
        lessonPosition.event.occurrence > 1) {
        return fmt::format("there is no {} time that {}{}",
                           ordinalText(lessonPosition.event.occurrence),
                           eventText(lessonPosition.event), where);
    }
    return fmt::format("it never happens that {}{}", eventText(lessonPosition.event), where);
}

std::string missingTrackText(std::string_view name)
{
    return fmt::format("there is no track “{}”", name);
}

std::string inTrackText(const Story& story, int track)
{
    return story.trackCount() == 1 ? ""
                                   : fmt::format(" in “{}”", story.track(track).trace.track().name);
}

} // namespace rollscope::teaching
