#include "model/simulation/lesson/read_lesson.h"

#include "model/input/read_settings.h"
#include "model/kubernetes/trace/event_kinds.h"
#include "model/simulation/lesson/read_chapter.h"

#include <fmt/format.h>

#include <array>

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

void readEventKey(LessonPosition& lessonPosition, const FieldReader& key, TrackNames tracks)
{
    key.checkKeys({"event", "of", "occurrence", "track", "after"});
    readNamedPosition(lessonPosition, key["event"].required());
    lessonPosition.after = key["after"].seconds().value_or(0s);
    lessonPosition.event.object = readText(key["of"]).value_or("");
    lessonPosition.eventTrack = readTrackName(key["track"], tracks);
    if (lessonPosition.anchor != LessonPosition::Anchor::Event) {
        return;
    }
    const FieldReader occurrence = key["occurrence"];
    if (occurrence.value().text() == "last") {
        lessonPosition.anchor = LessonPosition::Anchor::LastEvent;
    } else if (occurrence.value().isString()) {
        occurrence.refuse("a whole number, or last");
    } else {
        lessonPosition.event.occurrence = occurrence.integer(1).value_or(1);
    }
}

Chapter readChapter(const FieldReader& field, TrackNames tracks)
{
    field.checkKeys({"title", "from", "track", "view", "tab", "text", "when", "tracks", "show",
                     "phase", "highlight", "labels", "notes"});
    Chapter chapter{readLessonText(field["title"].required(), tracks),
                    readLessonPosition(field, "from", tracks),
                    readLessonText(field["text"], tracks)};
    chapter.text.when = readCondition(field["when"], tracks);
    readChapterDisplay(chapter, field, tracks);
    return chapter;
}

/// YAML reads Yes and No as booleans.
LessonText readChoice(const FieldReader& field, TrackNames tracks)
{
    if (field.value().kind() == Value::Kind::Bool) {
        const std::string word = *field.boolean() ? "Yes" : "No";
        return {.written = word, .pieces = {word}, .place = field.place()};
    }
    return readLessonText(field, tracks);
}

LessonQuestion::OwnAnswer readOwnAnswer(const FieldReader& question, TrackNames tracks)
{
    static constexpr auto opposites = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"Yes", "No"}, {"yes", "no"}, {"True", "False"}});
    const FieldReader answer = question["answer"];
    const bool hasTextKey = answer.value()["text"].isSet();
    if (hasTextKey) {
        answer.checkKeys({"text"});
    }
    LessonQuestion::OwnAnswer own{readChoice(hasTextKey ? answer["text"] : answer, tracks)};
    for (const FieldReader& wrong : itemsOrSelf(question["wrong"])) {
        own.wrong.push_back(readChoice(wrong.required(), tracks));
        if (own.wrong.back().written == own.right.written) {
            wrong.error("is the same as the right answer");
        }
    }
    for (const auto& [yes, no] : opposites) {
        if (own.wrong.empty() && (own.right.written == yes || own.right.written == no)) {
            const std::string other(own.right.written == yes ? no : yes);
            own.wrong.push_back({.written = other, .pieces = {other}});
        }
    }
    if (own.right.written.empty()) {
        answer.error("must not be empty");
    } else if (own.wrong.empty()) {
        answer.error("needs other choices in wrong, or must name a figure such as peakPods");
    } else if (own.wrong.size() >= mostChoices) {
        question["wrong"].warn(fmt::format("only the first {} are offered", mostChoices - 1));
    }
    return own;
}

LessonQuestion readLessonQuestion(const FieldReader& field, TrackNames tracks)
{
    field.checkKeys({"ask", "before", "track", "view", "phase", "answer", "wrong", "why", "when"});
    const FieldReader answer = field["answer"];
    LessonQuestion question{
        .lessonPosition = readLessonPosition(field, "before", tracks),
        .ask = readLessonText(answer.isSet() ? field["ask"].required() : field["ask"], tracks),
        .why = readConditionalText(field["why"], tracks)};
    question.ask.when = readCondition(field["when"], tracks);
    if (answer.isSet() && !isFormula(answer, tracks)) {
        question.answer = readOwnAnswer(field, tracks);
        return question;
    }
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

LessonKnob readLessonKnob(const FieldReader& field, TrackNames tracks)
{
    constexpr std::size_t mostValues = 4;
    field.checkKeys({"name", "values", "track"});
    LessonKnob knob{.name = field["name"].required().string().value_or(""),
                    .track = readTrackName(field["track"], tracks),
                    .place = field.place()};
    for (const FieldReader& value : field["values"].required().items()) {
        knob.values.push_back(value.value().text());
    }
    if (field["values"].isSet() && (knob.values.empty() || knob.values.size() > mostValues)) {
        field["values"].error("needs one to four values");
    }
    return knob;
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
    if (const auto phase = map["phase"].oneOf(schedulingPartNames)) {
        lessonPosition.phase = static_cast<SchedulingPhase>(*phase);
    }
    return lessonPosition;
}

Lesson readLesson(const FieldReader& lesson, TrackNames tracks)
{
    lesson.checkKeys({"question", "chapters", "predict", "remember", "knobs"});
    Lesson read{.question = readText(lesson["question"]).value_or("")};
    for (const FieldReader& chapter : lesson["chapters"].items()) {
        read.chapters.push_back(readChapter(chapter, tracks));
    }
    for (const FieldReader& question : lesson["predict"].items()) {
        read.predict.push_back(readLessonQuestion(question, tracks));
    }
    for (const FieldReader& point : itemsOrSelf(lesson["remember"])) {
        read.remember.push_back(readConditionalText(point, tracks));
    }
    for (const FieldReader& knob : lesson["knobs"].items()) {
        read.knobs.push_back(readLessonKnob(knob, tracks));
    }
    if (read.knobs.size() > 2) {
        lesson["knobs"].error("may name one or two knobs");
    }
    return read;
}

} // namespace rollscope::simulation
