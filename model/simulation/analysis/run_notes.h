#pragma once

#include "model/input/scenario.h"
#include "model/kubernetes/trace/trace.h"

#include <span>
#include <vector>

namespace rollscope::simulation {

/// All the notes for some runs of a scenario: the scenario's own notes and warnings, and notes on
/// each object that the runs start with or write. Decisive notes come first.
std::vector<Note> notesOf(const Scenario& scenario, std::span<const Trace* const> traces);
std::vector<Note> notesOf(const Scenario& scenario, const Trace& trace);

/// Removes the scenario's own warnings, which commands print before they simulate.
std::vector<Note> withoutReadingWarnings(std::vector<Note> notes, const Scenario& scenario);

/// With a decisive note there is no verdict.
bool hasDecisiveNote(std::span<const Note> notes);

} // namespace rollscope::simulation
