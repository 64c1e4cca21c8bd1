#pragma once

#include "app/files/slides/deck.h"
#include "model/input/document.h"

#include <string>

namespace rollscope::app {

/// The limit on a page's slides, which is lower for a run with many Pods.
std::size_t maxWebSlides(const Deck& deck);

/// All that the player needs for one lesson, as JSON: a `Lesson` of resources/web/lesson.d.ts.
/// With the `document` that the deck was made from, it also has a run for each setting of the
/// lesson's knobs. Throws InputError if a knob cannot be set.
std::string lessonData(const Deck& deck, const std::optional<Document>& document,
                       const ExportProgress& progress);

} // namespace rollscope::app
