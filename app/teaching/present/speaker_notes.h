#pragma once

#include "app/common/widgets/controls.h"

#include <QFrame>

#include <optional>

namespace rollscope::app {

class Stage;

/// Which of the screens shows the stage, and which the speaker's notes.
struct PresentingScreens {
    qsizetype stage = 0;
    std::optional<qsizetype> notes;
    bool operator==(const PresentingScreens&) const = default;
};

/// `screens` are their geometries, with the primary one first; the window is on `current`. The
/// notes get the primary screen, and never one that mirrors the stage.
PresentingScreens chooseScreens(const QList<QRect>& screens, qsizetype current);

/// A window for the presenter's screen: the chapter's notes, and what the next press brings. It
/// never takes the keyboard from the stage.
class SpeakerNotes : public QFrame {
    Q_OBJECT

public:
    explicit SpeakerNotes(Stage& stage);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QString nextText() const;

    Stage& m_stage;
    QLabel* m_position = plainLabel({}, "chapter");
    QLabel* m_headline = plainLabel({}, "masthead");
    QLabel* m_text = plainLabel({}, "lead");
    QLabel* m_notes = plainLabel({});
    QLabel* m_next = plainLabel({}, "heading");
};

} // namespace rollscope::app
