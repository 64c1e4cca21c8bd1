#pragma once

#include "app/common/widgets/look.h"
#include "app/common/widgets/term_marks.h"

// Widgets and styles shared by the walkthrough and challenge panels.
namespace rollscope::app {

/// A paragraph that acts when it is clicked, or on Return. Up and Down lead to its neighbours.
class PressableParagraph : public TermLabel {
    Q_OBJECT

public:
    PressableParagraph(const QString& text, const char* role);

    /// Marks it as the one that the picture shows.
    void setCurrent(bool isCurrent);
    bool isCurrent() const { return property("current").toBool(); }

signals:
    void pressed();
    void neighbourWanted(int direction);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
};

/// The style sheet for the roles that only these panels use.
QString panelStyleSheet(const Look& look);

} // namespace rollscope::app
