#pragma once

#include "views/common/scene.h"
#include "views/common/scroll_region.h"

namespace rollscope::views {

/// One line of the transcript. `text` points into the story.
struct TranscriptLine {
    enum class Kind { Command, Output, Error, Prompt };

    Kind kind = Kind::Output;
    std::string_view text;
    std::optional<Time> at; ///< on the first line of a command
    bool isOfThisStep = false;
};

/// The kubectl commands so far with their output, wrapped to a width and followed by a prompt.
std::vector<TranscriptLine> transcriptOf(const TrackSnapshot& state, double width,
                                         const QFont& font);

void drawTranscript(const Canvas& canvas, std::span<const TranscriptLine> lines,
                    const ScrollRegion& region, const QFont& font);

} // namespace rollscope::views
