#pragma once

#include "app/files/slides/slide_painter.h"

#include <nlohmann/json.hpp>

// The text of a web page. resources/web/lesson.d.ts describes the format.

namespace rollscope::app {

/// The caption, the evidence, the questions and the closing chapter: a `Slide` without pictures.
nlohmann::json slideTextJson(const Slide& slide, const SlideMoment& moment);

/// The title, the result and the notes: a `Run` without slides.
nlohmann::json deckTextJson(const Deck& deck);

} // namespace rollscope::app
