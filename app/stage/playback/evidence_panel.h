#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/term_marks.h"
#include "app/stage/playback/playback.h"

#include <QFrame>
#include <QScrollArea>

namespace rollscope::app {

class StepList;

/// The lines of a calculation, padded so that their columns align.
QStringList alignedLines(const std::vector<CalculationLine>& arithmetic);

/// What "Why?" opens: the steps behind the caption and, for one of them, who acted, the
/// arithmetic and the field that decided it.
class EvidencePanel : public QFrame {
    Q_OBJECT

public:
    explicit EvidencePanel(Playback& playback);

    void setScene(const Scene& scene);
    const Explanation& explanation() const { return m_explanation; }

signals:
    void fieldRequested(const rollscope::Field& field, int track);
    /// Esc was pressed.
    void closeRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void showCurrentSteps();
    void showStep(std::size_t step);
    void restyle(const Look& look);

    Playback& m_playback;
    Scene m_scene;
    int m_shownMove = 0; ///< the Playback::moveCount() that the list is of
    Explanation m_explanation;
    std::size_t m_step = 0;

    StepList* m_steps;
    QScrollArea* m_scroll = new QScrollArea;
    QWidget* m_details = new QWidget;
    ElidedLabel* m_actor = new ElidedLabel("chapter");
    Button* m_field = new Button({}, "inline");
    TermLabel* m_why = new TermLabel;
    QLabel* m_arithmetic = plainLabel({}, "code");
};

} // namespace rollscope::app
