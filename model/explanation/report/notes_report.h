#pragma once

#include "model/input/scenario.h"

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>
#include <vector>

namespace rollscope::explanation {

/// The list `notes`: each has `kind`, `message` and `decisive`, and a warning also has `place`.
nlohmann::ordered_json notesJson(std::span<const Note> notes);

/// "Could change the result" for a decisive note, or else its kind: "Assumed", "Not simulated".
std::string_view noteHeading(const Note& note);

struct NoteGroup {
    std::string_view heading;
    std::vector<Note> notes;
};

/// Groups the notes in this order: decisive, warnings, advice, assumptions, not simulated.
std::vector<NoteGroup> groupedNotes(std::span<const Note> notes);

/// Bulleted lists under those headings, each after a blank line. Empty without notes.
std::string notesText(std::span<const Note> notes);

/// For standard error: "file:line:column: not simulated: message".
std::string noteLine(const Note& note);

} // namespace rollscope::explanation
