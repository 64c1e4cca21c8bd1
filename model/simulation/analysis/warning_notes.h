#pragma once

#include "model/input/scenario.h"
#include "model/simulation/analysis/run_scope.h"

#include <map>
#include <string>
#include <vector>

namespace rollscope::simulation {

/// Collects the warnings of some runs. A warning is decisive if the simulation continues where a
/// real cluster would stop the release.
class WarningNotes {
public:
    /// Starts with the warnings from reading the input.
    explicit WarningNotes(const std::vector<Problem>& warnings);

    void search(const RunScope& scope, const Trace& trace);
    /// Returns the notes, decisive ones first. Those beyond `most` are replaced by a count.
    std::vector<Note> take(std::size_t most) &&;

private:
    void add(const Problem& warning, bool isDecisive);
    void searchWrites(const RunScope& scope, const Trace& trace);

    std::vector<Note> m_notes;
    std::map<std::string, std::size_t> m_byText; ///< positions in m_notes
};

} // namespace rollscope::simulation
