#pragma once

#include "views/common/scene.h"

#include <QWidget>

#include <vector>

namespace rollscope::app {

/// The notes to include in an export. A challenge gets only the decisive ones, which do not reveal
/// the cause.
std::vector<Note> notesToExport(const Scene& scene);

/// The notes in small print under a picture: a paragraph for each heading, of a few lines at most.
/// It has no height if there are none.
class NotesFooter : public QWidget {
public:
    NotesFooter(const Scene& scene, int width, double scale);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Line {
        QString heading; ///< on the first line of a paragraph
        QString text;
        bool isAlert = false;
    };

    const Theme& m_theme;
    double m_scale;
    double m_headingWidth = 0;
    std::vector<Line> m_lines;
};

} // namespace rollscope::app
