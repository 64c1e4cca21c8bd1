#include "app/stage/playback/scrubber.h"

#include "app/common/widgets/look.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace rollscope::app {

QString chapterTitle(const Playback& playback, std::size_t chapter, bool hidesFuture)
{
    const std::optional<std::size_t> ahead = playback.chapterAhead();
    return hidesFuture && ahead && chapter >= *ahead
               ? QString("Chapter %1").arg(chapter + 1)
               : qt(playback.lesson().chapters[chapter].title()).simplified();
}

Scrubber::Scrubber(Playback& playback, QWidget* parent)
    : QSlider(Qt::Horizontal, parent), m_playback(playback)
{
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    // The wheel, Up and Down, and assistive technology all set the value.
    connect(this, &QSlider::valueChanged, this, [this](int number) {
        const auto index = static_cast<std::size_t>(number - 1);
        m_playback.lesson().chapters.empty() ? m_playback.goToStep(index)
                                             : m_playback.goToChapter(index);
    });
}

void Scrubber::setScene(const Scene& scene)
{
    m_scene = scene;
    const QSignalBlocker quiet(this);
    if (const std::size_t chapters = m_playback.lesson().chapters.size(); chapters > 0) {
        setAccessibleName("Chapter");
        setRange(1, static_cast<int>(chapters));
        setValue(static_cast<int>(m_playback.chapterAhead().value_or(chapters)));
        return;
    }
    // Assistive technology reads out the range, so a hidden future is left out of it.
    const std::size_t steps = scene.story->steps().size();
    const std::size_t step = m_playback.step();
    setAccessibleName("Step");
    setRange(1, static_cast<int>(scene.hideFuture ? std::min(step + 2, steps) : steps));
    setValue(static_cast<int>(step) + 1);
}

ProgressScale Scrubber::scale() const
{
    return {*m_scene.story, m_playback.lesson(), m_scene.hideFuture};
}

QPoint Scrubber::pointOfChapter(std::size_t chapter) const
{
    const double middle = scale().ofChapter(chapter) - 0.5 / scale().segments();
    return {qRound(middle * width()), height() / 2};
}

QPoint Scrubber::pointOf(std::size_t step) const
{
    return {std::min(qRound(scale().ofStep(step) * width()), width() - 1), height() / 2};
}

QString Scrubber::tipAt(int x) const
{
    const double share = static_cast<double>(x) / width();
    if (const std::optional<std::size_t> chapter = scale().chapterAt(share)) {
        return chapterTitle(m_playback, *chapter, m_scene.hideFuture);
    }
    const std::size_t step = scale().nearestStep(share);
    if (m_scene.hideCause || (m_scene.hideFuture && step > m_playback.step())) {
        return {};
    }
    const Story& story = *m_scene.story;
    const auto marker = std::ranges::find(story.markers(), step, &TimelineMarker::step);
    return qt(clockText(story.steps()[step].position.time) + "  " +
              (marker == story.markers().end() ? "" : marker->label + ": ") +
              story.explain(step).headline);
}

bool Scrubber::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QSlider::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = tipAt(help->x());
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
    return true;
}

void Scrubber::seek(double x)
{
    const double snap = 10 * m_scene.scale / width();
    const double share = x / width();
    const ProgressScale places = scale();
    if (const std::optional<std::size_t> chapter = places.chapterAt(share - snap);
        chapter && (share >= 1 || std::abs(places.ofChapter(*chapter) - share) <= snap)) {
        m_playback.goToChapter(*chapter);
        return;
    }
    const std::size_t step = places.nearestStep(share);
    const Time time = places.timeAt(share);
    const bool isAtAStepsTime = std::ranges::binary_search(
        m_scene.story->steps(), time, {}, [](const Step& other) { return other.position.time; });
    if (isAtAStepsTime || std::abs(places.ofStep(step) - share) <= snap) {
        m_playback.goToStep(step);
    } else {
        m_playback.goToTime(time);
    }
}

void Scrubber::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    setSliderDown(true);
    const double x = event->position().x();
    m_pressedAt = qRound(x);
    const std::optional<std::size_t> chapter = scale().chapterAt(x / width());
    chapter ? m_playback.goToChapter(*chapter) : seek(x);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (m_pressedAt && std::abs(x - *m_pressedAt) >= QApplication::startDragDistance()) {
        m_pressedAt.reset();
    }
    if (isSliderDown() && !m_pressedAt) {
        seek(x);
    }
}

void Scrubber::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    setSliderDown(false);
}

void Scrubber::paintEvent(QPaintEvent* /*event*/)
{
    if (hasFocus()) {
        const LookPainter painter(*this);
        drawRing(painter.canvas(), inset(painter.area(), 5, 7), 5, Ring::Focus);
    }
}

} // namespace rollscope::app
