#pragma once

#include "app/common/widgets/look.h"
#include "app/common/widgets/term_marks.h"

// What the panels of walkthroughs and challenges are made of.
namespace rollscope::app {

/// A paragraph that acts when it is clicked, or on Return. Up and Down lead to its neighbours.
class PressableParagraph : public TermLabel {
    Q_OBJECT

public:
    PressableParagraph(const QString& text, const char* role);

    /// Marks it as the one that the picture shows.
    void setCurrent(bool isCurrent);

signals:
    void pressed();
    void neighbourWanted(int direction);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
};

/// The roles that only these panels have.
QString panelStyleSheet(const Look& look);

} // namespace rollscope::app
