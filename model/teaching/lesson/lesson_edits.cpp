#include "model/teaching/lesson/lesson_edits.h"

#include "model/editing/edits.h"
#include "model/explanation/story/resolved_position.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/lesson/read_lesson.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace rollscope::teaching {
namespace {

const char* listKeyOf(LessonPart part)
{
    return part == LessonPart::Chapter ? "chapters" : "predict";
}

Value textUnlessEmpty(std::string_view text)
{
    return text.empty() ? Value() : Value::string(std::string(text));
}

Value lessonPositionTree(const LessonPosition& lessonPosition)
{
    if (lessonPosition.anchor == LessonPosition::Anchor::Start ||
        lessonPosition.anchor == LessonPosition::Anchor::End) {
        return Value::string(lessonPosition.anchor == LessonPosition::Anchor::Start ? "start"
                                                                                    : "end");
    }
    const Value occurrence =
        lessonPosition.anchor == LessonPosition::Anchor::LastEvent ? Value::string("last")
        : lessonPosition.event.occurrence > 1 ? Value::number(lessonPosition.event.occurrence)
                                              : Value();
    const Value key =
        mapOf({{"event", Value::string(lessonPosition.event.kind)},
               {"of", textUnlessEmpty(lessonPosition.event.object)},
               {"occurrence", occurrence},
               {"track", textUnlessEmpty(lessonPosition.eventTrack == lessonPosition.track
                                             ? ""
                                             : lessonPosition.eventTrack)}});
    return key.members().size() == 1 ? key["event"] : key;
}

Value draftTree(const LessonDraft& draft)
{
    const bool isChapter = draft.part == LessonPart::Chapter;
    const auto& view = draft.lessonPosition.view;
    return mapOf({{isChapter ? "title" : "ask", textUnlessEmpty(draft.heading)},
                  {isChapter ? "from" : "before", lessonPositionTree(draft.lessonPosition)},
                  {"track", textUnlessEmpty(draft.lessonPosition.track)},
                  {"view", textUnlessEmpty(view ? viewNames[static_cast<std::size_t>(*view)] : "")},
                  {"answer", textUnlessEmpty(draft.answer)},
                  {isChapter ? "text" : "why", textUnlessEmpty(draft.text)},
                  {"when", textUnlessEmpty(draft.when)}});
}

/// The key of an event, counting only events of the same kind and version.
EventKey keyByVersion(const Trace& trace, const Event& event)
{
    const auto set = event.as<CommandRan>() ? std::nullopt : revisionOf(event, trace.lastFrame());
    EventKey key{std::string(eventKindName(event)),
                 set ? trace.lastFrame().revisions[*set].version.label : ""};
    const auto occurrences = std::views::iota(1, static_cast<int>(indexOf(event.id)) + 2);
    key.occurrence = *std::ranges::partition_point(occurrences, [&](int occurrence) {
        return findEvent(trace, {key.kind, key.object, occurrence}).value_or(event.id) < event.id;
    });
    return key;
}

} // namespace

std::vector<LessonPosition> lessonPositionsOfStep(const Story& story, std::size_t step)
{
    const Step& current = story.steps()[step];
    if (!current.subject) {
        return {LessonPosition{step == 0 ? LessonPosition::Anchor::Start
                                         : LessonPosition::Anchor::End}};
    }
    const Trace& trace = story.track(current.position.track).trace;
    const std::string track = story.trackCount() > 1 ? trace.track().name : "";
    std::vector<LessonPosition> positions;
    std::set<std::string_view> kinds;
    const auto offer = [&](const Event& event) {
        if (!kinds.insert(eventKindName(event)).second) {
            return;
        }
        const LessonPosition counted{LessonPosition::Anchor::Event, keyByVersion(trace, event),
                                     track, track};
        positions.push_back(counted);
        const LessonPosition last{LessonPosition::Anchor::LastEvent, counted.event, track, track};
        if (counted.event.occurrence > 1 && resolvePosition(story, last)->step == step) {
            positions.push_back(last);
        }
    };
    offer(trace[*current.subject]);
    for (const Event& event : story.eventsOf(step, current.position.track)) {
        offer(event);
    }
    return positions;
}

Lesson lessonOfDraft(const LessonDraft& draft, const Story& story, Problems& problems)
{
    std::vector<std::string> tracks;
    tracks.reserve(story.scenario().tracks.size());
    for (const auto& track : story.scenario().tracks) {
        tracks.push_back(track->name);
    }
    const Value tree = mapOf({{listKeyOf(draft.part), Value::list({draftTree(draft)})}});
    return readLesson(FieldReader(tree, "", problems), tracks);
}

Document withLessonPart(const Document& document, const Story& story, const LessonDraft& draft)
{
    const auto stepOfPosition = [&](const LessonPosition& lessonPosition) {
        return resolvePosition(story, lessonPosition).value_or(ResolvedPosition()).step;
    };
    const auto countBefore = [&](const auto& parts) {
        const auto later = std::ranges::find_if(parts, [&](const auto& part) {
            return stepOfPosition(part.lessonPosition) > stepOfPosition(draft.lessonPosition);
        });
        return static_cast<std::size_t>(later - parts.begin());
    };
    const Lesson& lesson = *story.scenario().lesson;
    const std::size_t position = draft.part == LessonPart::Chapter ? countBefore(lesson.chapters)
                                                                   : countBefore(lesson.predict);
    const ValuePath path{"lesson", listKeyOf(draft.part)};
    return withScenarioValue(
        document, path,
        withItemInserted(valueAt(scenarioKeys(document), path), position, draftTree(draft)));
}

} // namespace rollscope::teaching
