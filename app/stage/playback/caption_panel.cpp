#include "app/stage/playback/caption_panel.h"

#include "app/common/widgets/controls.h"
#include "views/caption/closing_picture.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"

#include <QHelpEvent>
#include <QToolTip>

#include <utility>

namespace rollscope::app {
namespace {

/// Takes the input for a link that its parent paints.
class PaintedLink : public Button {
public:
    explicit PaintedLink(QWidget* parent) : Button({}) { setParent(parent); }

    QSize sizeHint() const override { return {0, 0}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (hasFocus()) {
            const LookPainter painter(*this);
            drawRing(painter.canvas(), inset(painter.area(), 5), 6, Ring::Focus);
        }
    }
};

QStringList spokenLines(const Explanation& explanation)
{
    QStringList lines{qt(explanation.tracks), qt(explanation.actor), qt(explanation.headline),
                      qt(explanation.why), qt(explanation.meanwhile)};
    for (const CalculationLine& line : explanation.arithmetic) {
        lines << qt(calculationText(line));
    }
    return lines;
}

void markTerms(QPainter& painter, const StyledLines& lines, const QColor& colour, TermMarks& terms)
{
    painter.setPen(colour);
    for (const StyledLines::Piece& piece : lines.pieces) {
        painter.setFont(piece.font);
        const double drop = QFontMetricsF(piece.font).capHeight() / 2;
        terms.mark(painter, {piece.box.left(), piece.box.center().y() + drop}, piece.box.right(),
                   piece.text);
    }
}

} // namespace

CaptionPanel::CaptionPanel(Playback& playback, QAction* why)
    : m_playback(playback), m_why(why), m_whyButton(new PaintedLink(this)),
      m_scrubber(new Scrubber(playback, this))
{
    setAccessibleName("Caption");
    setFocusPolicy(Qt::TabFocus);
    m_whyButton->follow(why);
    connect(why, &QAction::toggled, this, &CaptionPanel::layOut);
}

void CaptionPanel::setFootWidgets(QWidget* leading, QWidget* trailing)
{
    m_leading = leading;
    m_trailing = trailing;
    leading->setParent(this);
    trailing->setParent(this);
}

void CaptionPanel::setScene(const Scene& scene)
{
    m_scene = scene;
    // Explaining a step is too slow for every frame of a movement.
    if (std::exchange(m_readMove, m_playback.moveCount()) != m_playback.moveCount() ||
        !m_playback.origin()) {
        updateTargetBar();
    }
    m_scrubber->setScene(scene);
    setFixedHeight(qRound((scene.hideCause ? captionFootHeight : captionBarHeight) * scene.scale));
    layOut();
}

void CaptionPanel::setRemark(const QString& remark)
{
    if (std::exchange(m_remark, remark) != remark) {
        layOut();
    }
}

double CaptionPanel::progressAt(const Playback::PlayheadState& state) const
{
    const ProgressScale scale(*m_scene.story, m_playback.lesson(), m_scene.hideFuture);
    return state.chapter ? scale.ofChapter(*state.chapter)
                         : scale.ofTime(state.scene.now->step, state.scene.now->position.time);
}

void CaptionPanel::updateTargetBar()
{
    const Playback::PlayheadState& state = m_playback.targetState();
    const PlayedLesson& lesson = m_playback.lesson();
    QStringList spoken;
    if (state.chapter) {
        m_targetBar = barOfChapter(*m_scene.story, lesson, *state.chapter);
        spoken = {qt(lesson.chapters[*state.chapter].title()),
                  qt(lesson.chapters[*state.chapter].text())};
    } else {
        Scene target = m_scene;
        target.now = state.scene.now;
        const Explanation explanation = m_playback.explanation();
        m_targetBar = barOfStep(target, lesson, explanation);
        spoken = spokenLines(explanation);
    }
    if (state.isClosing) {
        spoken << describeClosingPicture(closingPictureOf(*m_scene.story, lesson));
    }
    spoken.removeAll(QString());
    if (const QString description = spoken.join('\n'); description != accessibleDescription()) {
        setAccessibleDescription(description);
    }
}

void CaptionPanel::layOut()
{
    if (!m_scene.story || !m_leading) {
        return;
    }
    m_bar = m_targetBar;
    if (const Playback::PlayheadState* origin = m_playback.origin()) {
        m_bar = barInMovement(m_targetBar, progressAt(*origin), m_playback.movementProgress(),
                              m_scene.playhead());
        m_bar.showsText = !m_playback.chapter();
    }
    m_bar.remark = m_remark.isEmpty() ? m_bar.remark : m_remark;
    if (m_why->isChecked()) {
        m_bar.link = "Close ×";
    }

    const double scale = m_scene.scale;
    const auto roomOf = [scale](const QWidget* widget) {
        const int wanted = widget->isHidden() ? 0 : widget->sizeHint().width();
        return wanted > 0 ? wanted / scale + 12 : 0;
    };
    m_layout = layOutCaptionBar(m_bar, QRectF(QPointF(), QSizeF(size()) / scale),
                                {roomOf(m_leading), 0, roomOf(m_trailing), 0});
    const auto place = [scale](QWidget* widget, const QRectF& box) {
        widget->setGeometry(QRectF(box.topLeft() * scale, box.size() * scale).toRect());
    };
    const QRectF foot = centred(m_layout.track, m_layout.track.width(), captionFootHeight - 2);
    const double before = m_leading->sizeHint().width() / scale;
    place(m_scrubber, foot);
    place(m_leading, {foot.left() - before - 12, foot.top(), before, foot.height()});
    place(m_trailing,
          {foot.right() + 12, foot.top(), m_trailing->sizeHint().width() / scale, foot.height()});
    place(m_whyButton, inset(m_layout.link, -12, 0));
    m_whyButton->setVisible(!m_layout.link.isEmpty());
    update();
}

bool CaptionPanel::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        layOut();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString tip = m_terms.tipAt(QPointF(help->pos()) / m_scene.scale);
        const bool isCut = m_layout.headline.isCut || m_layout.text.isCut;
        QToolTip::showText(help->globalPos(),
                           tip.isEmpty() && isCut ? plainTip(accessibleDescription()) : tip, this);
        return true;
    }
    return QWidget::event(event);
}

void CaptionPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_scene.scale, m_scene.scale);
    const Canvas canvas{painter, *m_scene.theme};
    drawCaptionBar(canvas, m_bar, m_layout);
    m_terms = TermMarks();
    if (m_bar.showsText) {
        markTerms(painter, m_layout.text, canvas.theme.dim, m_terms);
        // Last, so that a headline is marked only where the text does not have the term.
        markTerms(painter, m_layout.headline, canvas.theme.dim, m_terms);
    }
    if (hasFocus()) {
        drawRing(canvas, inset(m_layout.area, 14, 6), 6, Ring::Focus);
    }
}

} // namespace rollscope::app
