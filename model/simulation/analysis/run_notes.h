#pragma once

#include "model/input/scenario.h"
#include "model/kubernetes/trace/trace.h"

#include <span>
#include <vector>

namespace rollscope::simulation {

/// Every note on some runs of a scenario's tracks: the scenario's own notes and warnings, and notes
/// on each object that the runs start with or write. Decisive notes come first.
std::vector<Note> notesOf(const Scenario& scenario, std::span<const Trace* const> traces);
std::vector<Note> notesOf(const Scenario& scenario, const Trace& trace);

/// Less the scenario's own warnings, which a command has printed by the time that it has a run.
std::vector<Note> withoutReadingWarnings(std::vector<Note> notes, const Scenario& scenario);

/// With a decisive note there is no verdict.
bool hasDecisive(std::span<const Note> notes);

} // namespace rollscope::simulation
