#pragma once

#include "app/common/document/course_file.h"
#include "app/files/slides/deck.h"
#include "model/input/document.h"

#include <QSize>

namespace rollscope::app {

/// The screen that chapters are laid out for, at a scale of 1.
inline constexpr QSize chapterLayoutSize(1280, 720);

struct ExportRequest {
    /// A picture shows its last slide, and a CSV file ends there.
    Deck deck;
    const Theme* theme = &Theme::light();
    QSize size;
    /// What the deck was made from, if it holds the whole lesson. A web page turns its knobs.
    std::optional<Document> document;
    /// If set, a web page holds this in place of the deck.
    std::optional<Course> course;
};

} // namespace rollscope::app
