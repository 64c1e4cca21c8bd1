#pragma once

#include "model/scenario/scenario.h"
#include "model/trace/trace.h"

#include <span>
#include <vector>

namespace rollscope {

/// Every note on some runs of a scenario's tracks: the scenario's own notes and warnings, and notes
/// on each object that the runs start with or write. Decisive notes come first.
std::vector<Note> notesOf(const Scenario& scenario, std::span<const Trace* const> traces);
std::vector<Note> notesOf(const Scenario& scenario, const Trace& trace);

/// With a decisive note there is no verdict.
bool hasDecisive(std::span<const Note> notes);

} // namespace rollscope
