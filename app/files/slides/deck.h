#pragma once

#include "model/explanation/story/stops.h"
#include "model/teaching/interview/walkthrough.h"
#include "views/caption/caption_bar.h"
#include "views/caption/closing_picture.h"

#include <functional>
#include <optional>
#include <vector>

namespace rollscope::app {

/// A place where an export rests: a chapter, a step, or several steps that repeat earlier ones.
struct Slide {
    /// Without a snapshot, SlidePainter makes one at `position` and lets the view choose the track.
    Scene scene;
    Position position;
    ViewKind view = ViewKind::Cluster;
    PlaybackStop steps;                      ///< the steps that lead to this slide
    std::optional<std::size_t> writtenIndex; ///< of its chapter, among those of the lesson's file
    std::optional<CaptionBar> bar;           ///< if not set, it explains `steps`
    std::optional<ClosingPicture> closing;   ///< shown in place of the view
    /// Asked on the slide before. One without choices is to be answered aloud.
    std::vector<PlayedQuestion> questions;
};

/// The slides of one export, in order. It holds no speaker's notes.
struct Deck {
    std::string title;
    std::string question;
    std::string description; ///< empty if it could give away an answer
    std::vector<Note> notes;
    bool isByChapter = false;
    std::size_t firstChapter = 0; ///< the place of the first slide in its lesson
    std::vector<Slide> slides;    ///< never empty

    /// The slides from `first` to `last`.
    Deck part(std::size_t first, std::size_t last) const;
    /// Shows every slide in one view.
    void setView(ViewKind view);
};

/// A slide for each chapter or, without chapters, for each stop and then the result.
Deck deckOf(const std::shared_ptr<const Story>& story, const PlayedLesson& lesson);

/// A slide for each step from `first` to `last`.
Deck deckOfSteps(const std::shared_ptr<const Story>& story, std::size_t first, std::size_t last,
                 bool hideFuture = false);

/// One slide of a scene at rest, with its track, selection and zoom.
Deck deckOfScene(const Scene& scene, ViewKind view);

/// The answer's lines, the follow-ups, and the traps. Simulates the scenarios that they show.
Deck deckOf(const Walkthrough& walkthrough);

/// Called regularly during an export. It may throw Cancelled to stop it.
using ExportProgress = std::function<void(std::size_t done, std::size_t total)>;

/// The options of `export` that select the first slides of a deck: "--chapter 1-40".
std::string optionsForPart(const Deck& deck, std::size_t slides);

} // namespace rollscope::app
