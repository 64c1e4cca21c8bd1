#include "model/simulation/lesson/read_lesson.h"

#include "model/input/read_settings.h"
#include "model/kubernetes/trace/event_kinds.h"

#include <algorithm>

namespace rollscope::simulation {
namespace {

std::string readTrackName(const FieldReader& field, TrackNames tracks)
{
    const std::string name = readText(field).value_or("");
    if (!name.empty()) {
        checkTrackName(name, field, tracks);
    }
    return name;
}

void readEventKey(LessonPosition& lessonPosition, const FieldReader& key, TrackNames tracks)
{
    key.checkKeys({"event", "of", "occurrence", "track"});
    if (const auto kind = key["event"].required().oneOf(eventKindNames)) {
        lessonPosition.event.kind = eventKindNames[*kind];
    }
    lessonPosition.event.object = readText(key["of"]).value_or("");
    lessonPosition.eventTrack = readTrackName(key["track"], tracks);
    lessonPosition.anchor = LessonPosition::Anchor::Event;
    const FieldReader occurrence = key["occurrence"];
    if (occurrence.value().text() == "last") {
        lessonPosition.anchor = LessonPosition::Anchor::LastEvent;
    } else if (occurrence.value().isString()) {
        occurrence.refuse("a whole number, or last");
    } else {
        lessonPosition.event.occurrence = occurrence.whole(1).value_or(1);
    }
}

void readNamedPosition(LessonPosition& lessonPosition, const FieldReader& name)
{
    std::vector<std::string_view> names{"start", "end"};
    names.insert(names.end(), eventKindNames.begin(), eventKindNames.end());
    const std::string_view place = names[name.oneOf(names).value_or(0)];
    if (place == "end") {
        lessonPosition.anchor = LessonPosition::Anchor::End;
    } else if (place != "start") {
        lessonPosition.anchor = LessonPosition::Anchor::Event;
        lessonPosition.event.kind = place;
    }
}

Chapter readChapter(const FieldReader& field, TrackNames tracks)
{
    field.checkKeys({"title", "from", "track", "view", "tab", "text", "when"});
    Chapter chapter{readLessonText(field["title"].required(), tracks),
                    readLessonPosition(field, "from", tracks),
                    readLessonText(field["text"], tracks)};
    chapter.text.when = readCondition(field["when"], tracks);
    if (const auto tab = field["tab"].oneOf(viewTabNames)) {
        chapter.tab = static_cast<ViewTab>(*tab);
    }
    return chapter;
}

LessonQuestion readLessonQuestion(const FieldReader& field, TrackNames tracks)
{
    field.checkKeys({"ask", "before", "track", "view", "answer", "wrong", "why", "when"});
    const FieldReader answer = field["answer"];
    LessonQuestion question{
        .lessonPosition = readLessonPosition(field, "before", tracks),
        .ask = readLessonText(answer.isSet() ? field["ask"].required() : field["ask"], tracks),
        .why = readConditionalText(field["why"], tracks)};
    question.ask.when = readCondition(field["when"], tracks);
    if (answer.value().text().find_first_of("=<>") != std::string::npos) {
        question.answer = readCondition(answer, tracks);
    } else if (const auto placeholder = readPlaceholder(answer, tracks)) {
        question.answer = *placeholder;
    }
    for (const FieldReader& wrong : field["wrong"].items()) {
        const auto* right = std::get_if<Placeholder>(&question.answer);
        if (!right) {
            field["wrong"].warn("is ignored, unless the answer is a figure");
            break;
        }
        if (const auto formula = readAlternative(right->formula, wrong, tracks)) {
            question.wrong.push_back(*formula);
        }
    }
    return question;
}

} // namespace

LessonPosition readLessonPosition(const FieldReader& map, std::string_view key, TrackNames tracks)
{
    LessonPosition lessonPosition{.track = readTrackName(map["track"], tracks)};
    if (const FieldReader place = map[key]; place.value().isString()) {
        readNamedPosition(lessonPosition, place);
    } else if (place.expectMap()) {
        readEventKey(lessonPosition, place, tracks);
    }
    if (const auto view = map["view"].oneOf(viewNames)) {
        lessonPosition.view = static_cast<ViewKind>(*view);
    }
    return lessonPosition;
}

Lesson readLesson(const FieldReader& lesson, TrackNames tracks)
{
    lesson.checkKeys({"question", "chapters", "predict", "remember"});
    Lesson read{.question = readText(lesson["question"]).value_or("")};
    for (const FieldReader& chapter : lesson["chapters"].items()) {
        read.chapters.push_back(readChapter(chapter, tracks));
    }
    for (const FieldReader& question : lesson["predict"].items()) {
        read.predict.push_back(readLessonQuestion(question, tracks));
    }
    for (const FieldReader& point : oneOrMore(lesson["remember"])) {
        read.remember.push_back(readConditionalText(point, tracks));
    }
    return read;
}

} // namespace rollscope::simulation
