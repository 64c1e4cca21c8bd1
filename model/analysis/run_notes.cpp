#include "model/analysis/run_notes.h"

#include <algorithm>
#include <array>

namespace rollscope {

std::vector<Note> notesOf(const Scenario& scenario, std::span<const Trace* const> /*traces*/)
{
    std::vector<Note> notes = scenario.notes;
    for (const Problem& warning : scenario.warnings) {
        notes.push_back(
            {Note::Kind::Warning, Note::Topic::Other, warning.message, {.place = warning.place}});
    }
    std::ranges::stable_partition(notes, &Note::decisive);
    return notes;
}

std::vector<Note> notesOf(const Scenario& scenario, const Trace& trace)
{
    return notesOf(scenario, std::array{&trace});
}

bool hasDecisive(std::span<const Note> notes)
{
    return std::ranges::any_of(notes, &Note::decisive);
}

} // namespace rollscope
