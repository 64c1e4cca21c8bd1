#pragma once

#include "model/explanation/story/story.h"

#include <string>

namespace rollscope::explanation {

/// A lesson's chapter, as a class sees it.
struct ReportedChapter {
    Time time = 0s;
    std::string title;
    std::string text;
    ViewKind view = ViewKind::Cluster;
};

/// What `rollscope run --json` prints. Throws InputError if the output exceeds its limit.
std::string runJson(const Story& story, bool withScheduling,
                    std::span<const ReportedChapter> chapters = {});

/// What `rollscope run` prints: the result, the diagnosis and the notes, then the steps.
std::string runTable(const Story& story, bool withScheduling);

/// The `states` of `run --json` up to a position, as RFC 4180 CSV: a row for each track, time and
/// revision. Throws InputError if the output exceeds its limit.
std::string statesCsv(const Story& story, const Position& until);

} // namespace rollscope::explanation
