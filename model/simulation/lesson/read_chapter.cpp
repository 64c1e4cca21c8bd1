#include "model/simulation/lesson/read_chapter.h"

#include "model/base/text.h"
#include "model/input/read_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace rollscope::simulation {
namespace {

/// In the order of PictureObjectQuery::Kind and PictureObjectQuery::State.
constexpr auto subjectKindNames = std::to_array<std::string_view>(
    {"deployment", "image", "bounds", "scheduler", "service", "autoscaler", "nodeAutoscaler",
     "replicaSet", "node", "pods", "pod"});
constexpr auto subjectStateNames =
    std::to_array<std::string_view>({"pending", "starting", "ready", "terminating", "failing"});

/// Reads the words after a subject's kind. Returns false after reporting an error.
bool readSubjectDetails(PictureObjectQuery& subject, std::istream& words, const FieldReader& field)
{
    using enum PictureObjectQuery::Kind;
    const bool takesName = subject.kind == ReplicaSet || subject.kind == Node ||
                           subject.kind == Pods || subject.kind == Pod;
    for (std::string word; words >> word;) {
        const auto* const state = std::ranges::find(subjectStateNames, word);
        const auto meant =
            subject.kind == Pods ? closestName(word, subjectStateNames) : std::nullopt;
        if (subject.kind == Pods && state != subjectStateNames.end() && !subject.state) {
            subject.state =
                static_cast<PictureObjectQuery::State>(state - subjectStateNames.begin());
        } else if (takesName && subject.name.empty() && !meant) {
            subject.name = word;
        } else {
            field.error(fmt::format(
                R"(in "{}", "{}" is not expected{})", excerpt(subject.written), excerpt(word),
                meant && !subject.state ? fmt::format("; did you mean \"{}\"?", *meant)
                : subject.kind == Pods  ? fmt::format("; pods takes a version and one of {}",
                                                      fmt::join(subjectStateNames, ", "))
                                        : ""));
            return false;
        }
    }
    return true;
}

std::optional<PictureObjectQuery> readSubject(const FieldReader& field, TrackNames tracks)
{
    const std::optional<std::string> text = readText(field.required());
    if (!text) {
        return std::nullopt;
    }
    PictureObjectQuery subject{.written = *text, .place = field.place()};
    constexpr std::string_view of = " of ";
    const std::size_t trackStart = text->find(of);
    if (trackStart != std::string::npos) {
        subject.track = text->substr(trackStart + of.size());
        checkTrackName(subject.track, field, tracks);
    }
    std::istringstream words(text->substr(0, trackStart));
    std::string first;
    words >> first;
    const auto* const kind = std::ranges::find(subjectKindNames, first);
    if (kind == subjectKindNames.end()) {
        const auto meant = closestName(first, subjectKindNames);
        field.error(fmt::format("the picture has no \"{}\"; {}", excerpt(first),
                                meant
                                    ? fmt::format("did you mean \"{}\"?", *meant)
                                    : fmt::format("it has {}", fmt::join(subjectKindNames, ", "))));
        return std::nullopt;
    }
    subject.kind = static_cast<PictureObjectQuery::Kind>(kind - subjectKindNames.begin());
    return readSubjectDetails(subject, words, field) ? std::optional(subject) : std::nullopt;
}

std::optional<ViewPart> readViewPart(const FieldReader& field)
{
    std::array<std::string_view, viewParts.size()> names;
    std::ranges::transform(viewParts, names.begin(), &ViewPartEntry::name);
    const auto index = field.oneOf(names);
    return index ? std::optional(static_cast<ViewPart>(*index)) : std::nullopt;
}

/// The parts also choose the view, if the chapter does not.
void readShownParts(Chapter& chapter, const FieldReader& show)
{
    std::optional<ViewKind>& view = chapter.lessonPosition.view;
    chapter.show.emplace();
    for (const FieldReader& item : itemsOrSelf(show)) {
        const std::optional<ViewPart> part = readViewPart(item);
        if (!part) {
            continue;
        }
        const ViewPartEntry& entry = entryOf(*part);
        view = view.value_or(entry.view);
        if (entry.view != view) {
            item.error(
                fmt::format("{} is a part of the {} view, but this chapter shows the {} view",
                            entry.name, viewNames[static_cast<std::size_t>(entry.view)],
                            viewNames[static_cast<std::size_t>(*view)]));
        }
        chapter.show->push_back(*part);
    }
}

std::vector<std::string> readDrawnTracks(const FieldReader& field, TrackNames tracks)
{
    std::vector<std::string> names;
    for (const FieldReader& item : itemsOrSelf(field)) {
        if (const std::optional<std::string> name = readText(item)) {
            checkTrackName(*name, item, tracks);
            names.push_back(*name);
        }
    }
    return names;
}

void readChapterLabel(Chapter& chapter, const FieldReader& label, TrackNames tracks)
{
    if (!label.required().expectMap()) {
        return;
    }
    label.checkKeys({"on", "text", "note", "when"});
    if (const std::optional<PictureObjectQuery> on = readSubject(label["on"], tracks)) {
        chapter.labels.push_back({*on, readLessonText(label["text"].required(), tracks),
                                  readLessonText(label["note"], tracks)});
        chapter.labels.back().text.when = readCondition(label["when"], tracks);
    }
}

} // namespace

void readChapterDisplay(Chapter& chapter, const FieldReader& map, TrackNames tracks)
{
    if (map["tracks"].isSet()) {
        chapter.tracks = readDrawnTracks(map["tracks"], tracks);
    }
    if (map["show"].isSet()) {
        readShownParts(chapter, map["show"]);
        if (map["tab"].isSet()) {
            map["tab"].warn("is ignored, since the chapter has show");
        }
    } else if (const std::optional<ViewPart> tab = readViewPart(map["tab"])) {
        chapter.show = {*tab};
    }
    if (map["highlight"].isSet()) {
        chapter.highlight.emplace();
        for (const FieldReader& item : itemsOrSelf(map["highlight"])) {
            if (const std::optional<PictureObjectQuery> subject = readSubject(item, tracks)) {
                chapter.highlight->push_back(*subject);
            }
        }
    }
    for (const FieldReader& label : itemsOrSelf(map["labels"])) {
        readChapterLabel(chapter, label, tracks);
    }
    chapter.notes = readLessonText(map["notes"], tracks);
}

} // namespace rollscope::simulation
