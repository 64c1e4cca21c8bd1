#pragma once

#include "app/files/slides/deck.h"
#include "model/input/scenario.h"
#include "views/common/canvas.h"

#include <span>
#include <vector>

namespace rollscope::app {

/// The settings of the runs that a deck starts with. Empty if its scene hides them.
QString settingsOf(const Deck& deck);

/// The settings and the notes in small print under a picture: a paragraph for each heading, of a
/// few lines at most. Lengths are in design units.
class NotesFooter {
public:
    NotesFooter(const QString& settings, std::span<const Note> notes, double width);

    /// 0 if it has no text.
    double height() const;
    void draw(const Canvas& canvas, const QRectF& area) const;

private:
    struct Line {
        QString heading; ///< on the first line of a paragraph
        QString text;
        bool isAlert = false;
    };

    double m_headingWidth = 0;
    std::vector<Line> m_lines;
};

} // namespace rollscope::app
