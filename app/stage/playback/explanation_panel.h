#pragma once

#include "app/common/widgets/look.h"
#include "app/common/widgets/term_marks.h"
#include "model/explanation/wording/comparison_words.h"
#include "model/explanation/wording/explanation.h"
#include "views/common/view.h"

#include <QFont>
#include <QRectF>
#include <QString>
#include <QWidget>

#include <vector>

namespace rollscope::app {

/// Where the parts of an explanation stand on its card, in design units.
struct ExplanationLayout {
    QRectF topLine;
    QRectF headline;
    QFont bodyFont;
    QRectF why;
    QRectF meanwhile;

    QRectF arithmeticBox; ///< empty if there is none
    QRectF arithmetic;    ///< its lines, within the box
    int arithmeticSize = 0;
    std::vector<QString> arithmeticLines; ///< padded, so that their columns align
};

/// The same at every step of a story, so that the view above never jumps.
double explanationHeight(int trackCount);

/// Reduces the font size until everything fits.
ExplanationLayout layOutExplanation(const Explanation& explanation, const QRectF& card);

// The layout for presenting, with large text. The headline gets the full width, and the text about
// other tracks is omitted if it does not fit.
double largeExplanationHeight(double cardWidth);
ExplanationLayout layOutLargeExplanation(const Explanation& explanation, const QRectF& card);

/// Says who acted at the present step, what happened, why, and by which arithmetic.
/// At the end of several tracks it shows the table that compares them.
class ExplanationPanel : public QWidget {
    Q_OBJECT

public:
    explicit ExplanationPanel(QWidget* parent = nullptr);

    /// Shows the explanation of the view's scene, in that scene's theme and scale.
    void explain(const View& view);
    /// Enlarges the text, for presenting.
    void setLarge(bool isLarge);
    const Explanation& explanation() const { return m_explanation; }

signals:
    /// A click on the field that decided the step, or Return.
    void fieldRequested(const rollscope::Field& field);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QRectF card() const;
    void fit();

    Explanation m_explanation;
    std::optional<ComparisonTable> m_comparison; ///< at the end of several tracks
    std::weak_ptr<const Story> m_compared;
    QString m_wait;
    QRectF m_link; ///< as last painted, in design units
    TermMarks m_terms;
    Look m_look;
    double m_sceneScale = 1;
    int m_trackCount = 1;
    bool m_isLarge = false;
};

} // namespace rollscope::app
