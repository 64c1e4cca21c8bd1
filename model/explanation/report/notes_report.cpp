#include "model/explanation/report/notes_report.h"

#include "model/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace rollscope::explanation {
namespace {

constexpr std::size_t noteWidth = 98;
constexpr std::string_view decisiveHeading = "Could change the result";

struct NoteKindWords {
    Note::Kind kind;
    std::string_view key;
    std::string_view heading;
    std::string_view prefix;
};

/// In the order in which they are printed.
constexpr std::array noteKinds{
    NoteKindWords{Note::Kind::Warning, "warning", "Warning", "warning"},
    NoteKindWords{Note::Kind::Advice, "advice", "Advice", "advice"},
    NoteKindWords{Note::Kind::Analysis, "advice", "Analysis", "analysis"},
    NoteKindWords{Note::Kind::Inferred, "assumed", "Inferred", "inferred"},
    NoteKindWords{Note::Kind::Measured, "assumed", "Measured", "measured"},

    NoteKindWords{Note::Kind::Assumed, "assumed", "Assumed", "assumed"},
    NoteKindWords{Note::Kind::NotSimulated, "notSimulated", "Not simulated", "not simulated"},
};

const NoteKindWords& kindWordsOf(const Note& note)
{
    return *std::ranges::find(noteKinds, note.kind, &NoteKindWords::kind);
}

} // namespace

nlohmann::ordered_json notesJson(std::span<const Note> notes)
{
    auto list = nlohmann::ordered_json::array();
    for (const Note& note : notes) {
        list.push_back({{"kind", kindWordsOf(note).key},
                        {"message", note.message()},
                        {"decisive", note.decisive}});
        if (const Place& place = note.field.place;
            note.kind == Note::Kind::Warning && place.source) {
            list.back()["place"] = {
                {"file", place.source->name}, {"line", place.line}, {"column", place.column}};
        }
    }
    return list;
}

std::string_view noteHeading(const Note& note)
{
    return note.decisive ? decisiveHeading : kindWordsOf(note).heading;
}

std::vector<NoteGroup> groupedNotes(std::span<const Note> notes)
{
    std::vector<NoteGroup> groups{{decisiveHeading}};
    for (const NoteKindWords& kind : noteKinds) {
        groups.push_back({kind.heading});
    }
    for (const Note& note : notes) {
        const auto group = note.decisive ? 0 : &kindWordsOf(note) - noteKinds.data() + 1;
        groups[group].notes.push_back(note);
    }
    std::erase_if(groups, [](const NoteGroup& group) { return group.notes.empty(); });
    return groups;
}

std::string notesText(std::span<const Note> notes)
{
    std::string text;
    for (const NoteGroup& group : groupedNotes(notes)) {
        text += fmt::format("\n{}\n", group.heading);
        for (const Note& note : group.notes) {
            const bool showsPlace = note.decisive || note.kind == Note::Kind::Warning;
            const std::string message =
                showsPlace ? problemText({note.field.place, note.message()}) : note.message();
            std::string_view bullet = "- ";
            for (const std::string& line : wrappedLines(message, noteWidth)) {
                text += fmt::format("{}{}\n", std::exchange(bullet, "  "), line);
            }
        }
    }
    return text;
}

std::string noteLine(const Note& note)
{
    return problemText(
        {note.field.place,
         fmt::format("{}{}: {}", kindWordsOf(note).prefix,
                     note.decisive ? ", and could change the result" : "", note.message())});
}

} // namespace rollscope::explanation
