#pragma once

#include "app/files/export/export_notes.h"
#include "app/files/export/request.h"
#include "app/files/slides/slide_painter.h"

namespace rollscope::app {

/// A question that takes the caption's place.
struct ShownQuestion {
    const PlayedQuestion* question = nullptr;
    bool isAnswered = false;
};

/// Lays out and paints a slide as it is exported. A chapter is what a class sees: the view and the
/// caption. A step also has the title above it and the settings and notes below.
class Picture {
public:
    enum class Margins { TitleAndNotes, None };

    /// `whileWaiting` is as for SlidePainter. The request must outlive the picture.
    Picture(const ExportRequest& request, std::function<void()> whileWaiting,
            Margins margins = Margins::TitleAndNotes);

    SlidePainter& slides() { return m_slides; }
    void paint(QPainter& painter, const SlideMoment& moment, const ShownQuestion& shown = {});

private:
    const ExportRequest& m_request;
    double m_scale;
    bool m_hasTitle;
    NotesFooter m_notes;
    SlidePainter m_slides;
};

} // namespace rollscope::app
