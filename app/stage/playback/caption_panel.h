#pragma once

#include "app/common/widgets/term_marks.h"
#include "app/stage/playback/scrubber.h"
#include "views/caption/caption_bar.h"

#include <QAction>

namespace rollscope::app {

class Button;

/// The window's one caption: the chapter's, or between chapters the step's.
class CaptionPanel : public QWidget {
    Q_OBJECT

public:
    /// `why` is checkable, and opens the evidence.
    CaptionPanel(Playback& playback, QAction* why);

    void setScene(const Scene& scene);
    /// Replaces the remark beside the headline, unless it is empty.
    void setRemark(const QString& remark);
    /// Puts widgets before and after the progress bar. They take room only while they are visible.
    void setFootWidgets(QWidget* leading, QWidget* trailing);
    const CaptionBar& bar() const { return m_bar; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    double progressAt(const Playback::PlayheadState& state) const;
    void updateTargetBar();
    void layOut();

    Playback& m_playback;
    QAction* m_why;
    Scene m_scene;
    int m_readMove = 0;     ///< the Playback::moveCount() when m_targetBar was computed
    CaptionBar m_targetBar; ///< of the playback's target state
    CaptionBar m_bar;
    QString m_remark;
    CaptionBarLayout m_layout;
    TermMarks m_terms;

    Button* m_whyButton;
    Scrubber* m_scrubber;
    QWidget* m_leading = nullptr;
    QWidget* m_trailing = nullptr;
};

} // namespace rollscope::app
