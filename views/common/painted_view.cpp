#include "views/common/painted_view.h"

#include "views/common/accessible_view.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QAccessible>
#include <QMouseEvent>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

constexpr double wheelNotch = 120;

} // namespace

PaintedView::PaintedView(QWidget* parent) : View(parent)
{
    makePaintedViewsAccessible();
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

const Controls& PaintedView::controls()
{
    if (m_laidOutFor != size()) {
        m_laidOutFor = size();
        const QRectF whole(QPointF(), QSizeF(size()) / drawnScale());
        m_controls =
            scene().story ? layOut(whole.adjusted(20, cardGap, -20, -cardGap)) : Controls();
        if (m_focus >= std::ssize(m_controls.targets)) {
            m_focus.reset();
        }
    }
    return m_controls;
}

void PaintedView::invalidate()
{
    m_laidOutFor.reset();
    update();
}

QSizeF PaintedView::leastArea() const
{
    return {1, 1};
}

double PaintedView::drawnScale() const
{
    const QSizeF least = scene().story ? leastArea() : QSizeF(1, 1);
    const double fitting = std::min(width() / least.width(), height() / least.height());
    return std::clamp(fitting, scene().scale / 2, scene().scale);
}

void PaintedView::sceneChanged()
{
    invalidate();
}

void PaintedView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), scene().theme->background);
    if (!scene().story) {
        return;
    }
    const std::vector<Target>& targets = controls().targets;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(drawnScale(), drawnScale());
    const Canvas canvas{painter, *scene().theme};
    paint(canvas);
    if (m_focus && hasFocus()) {
        drawRing(canvas, targets[static_cast<std::size_t>(*m_focus)].rect.adjusted(-2, -2, 2, 2), 8,
                 Ring::Focus);
    }
}

QString PaintedView::tipOf(const Target& target) const
{
    if (!target.tip.isEmpty() || !target.selection) {
        return target.tip;
    }
    const auto track = static_cast<std::size_t>(target.selection->track);
    return describeSelection(scene().now->frames[track], *target.selection);
}

QString PaintedView::tipAt(const QPointF& point) const
{
    const Target* target = m_controls.targetAt(point);
    return target ? tipOf(*target) : QString();
}

Interval PaintedView::wholeRun() const
{
    Scene unzoomed = scene();
    unzoomed.zoom.reset();
    return unzoomed.timeWindow();
}

bool PaintedView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !scene().story) {
        return View::event(event);
    }
    controls();
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = tipAt(designPoint(help->pos()));
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
    return true;
}

void PaintedView::activate(const Target& target)
{
    // Copied, because a connected slot may lay the view out again and destroy `target`.
    const auto [selection, action] = std::pair(target.selection, target.action);
    if (selection) {
        emit selectionRequested(selection);
    }
    if (action) {
        action();
    }
}

void PaintedView::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Keyboard) {
        requestMenuByKey();
        return;
    }
    controls();
    if (const Target* target = m_controls.targetAt(designPoint(event->pos()));
        target && target->selection) {
        emit menuRequested(Selection(*target->selection), event->globalPos());
    }
}

void PaintedView::requestMenuByKey()
{
    const std::vector<Target>& targets = controls().targets;
    const auto target = m_focus ? targets.begin() + *m_focus
                                : std::ranges::find_if(targets, [this](const Target& each) {
                                      return each.selection && each.selection == scene().selection;
                                  });
    if (target != targets.end() && target->selection) {
        emit menuRequested(Selection(*target->selection),
                           mapToGlobal((target->rect.center() * drawnScale()).toPoint()));
    }
}

void PaintedView::mousePressEvent(QMouseEvent* event)
{
    const QPointF point = designPoint(event->position());
    m_focus.reset();
    update();
    for (ScrollRegion* region : controls().regions) {
        if (region->overflows() && region->barRect().contains(point)) {
            m_drag = region;
            dragTo(point);
            return;
        }
    }
    const TimeAxis* axis = m_controls.axisAt(point);
    if (axis && event->button() == Qt::MiddleButton) {
        m_drag = Panning{axis->scale, point.x()};
    }
    if (event->button() != Qt::LeftButton) {
        return;
    }
    const Target* hit = m_controls.targetAt(point);
    const std::optional<Target> target = hit ? std::optional(*hit) : std::nullopt;
    if (axis) {
        m_drag = Seeking{axis->scale};
        dragTo(point);
    } else if (!target && scene().selection) {
        emit selectionRequested(std::nullopt);
    }
    if (target) {
        activate(*target);
    }
}

void PaintedView::dragTo(const QPointF& point)
{
    if (const auto* seeking = std::get_if<Seeking>(&m_drag)) {
        emit timeRequested(std::min(seeking->scale.timeAt(point.x()), scene().story->end()));
    } else if (const auto* panning = std::get_if<Panning>(&m_drag)) {
        const TimeScale& scale = panning->scale;
        const Duration by = scale.timeAt(panning->grabbed) - scale.timeAt(point.x());
        emit zoomRequested(panned(scale.window, wholeRun(), by));
    } else if (ScrollRegion* const* region = std::get_if<ScrollRegion*>(&m_drag)) {
        (*region)->dragTo(point);
        invalidate();
    }
}

void PaintedView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = designPoint(event->position());
    if (event->buttons() != Qt::NoButton) {
        dragTo(point);
        return;
    }
    controls();
    const Target* target = m_controls.targetAt(point);
    const bool isLive =
        (target && (target->selection || target->action)) || m_controls.axisAt(point);
    setCursor(isLive ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void PaintedView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_drag = {};
}

bool PaintedView::turnTimeWheel(const QWheelEvent& event)
{
    const QPointF point = designPoint(event.position());
    const TimeAxis* axis = m_controls.axisAt(point);
    if (!axis) {
        return false;
    }
    const Interval window = axis->scale.window;
    const QPoint turn = event.angleDelta();
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        emit zoomRequested(zoomed(window, wholeRun(), axis->scale.timeAt(point.x()),
                                  std::pow(0.8, turn.y() / wheelNotch)));
        return true;
    }
    const int across =
        event.modifiers().testFlag(Qt::ShiftModifier) ? turn.x() + turn.y() : turn.x();
    if (across == 0) {
        return false;
    }
    const auto by = (window.to - window.from) * (-0.1 * across / wheelNotch);
    emit zoomRequested(panned(window, wholeRun(), std::chrono::round<Duration>(by)));
    return true;
}

void PaintedView::wheelEvent(QWheelEvent* event)
{
    controls();
    if (turnTimeWheel(*event)) {
        return;
    }
    for (ScrollRegion* region : m_controls.regions) {
        if (region->overflows() && region->bounds().contains(designPoint(event->position()))) {
            // One wheel notch scrolls three lines of text, or one larger item.
            const QRectF item = region->itemRect(0);
            const int perItem = std::min(item.width(), item.height()) < 40 ? 40 : 120;
            m_wheelTurn -= event->angleDelta().x() + event->angleDelta().y();
            region->scrollBy(m_wheelTurn / perItem);
            m_wheelTurn %= perItem;
            invalidate();
            return;
        }
    }
    event->ignore();
}

bool PaintedView::moveFocus(int direction, bool leavesGroup)
{
    const Controls& offered = controls();
    const std::optional<int> next = offered.nextFocus(m_focus, direction, leavesGroup);
    if (!next) {
        return false;
    }
    m_focus = next;
    QAccessibleEvent moved(this, QAccessible::Focus);
    moved.setChild(*next);
    QAccessible::updateAccessibility(&moved);
    update();
    return true;
}

bool PaintedView::focusNextPrevChild(bool next)
{
    return (hasFocus() && moveFocus(next ? 1 : -1, true)) || View::focusNextPrevChild(next);
}

void PaintedView::focusInEvent(QFocusEvent* event)
{
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason) {
        m_focus.reset();
        moveFocus(event->reason() == Qt::TabFocusReason ? 1 : -1, false);
    }
    View::focusInEvent(event);
}

void PaintedView::keyPressEvent(QKeyEvent* event)
{
    const std::vector<Target>& targets = controls().targets;
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        const int direction = key == Qt::Key_Down ? 1 : -1;
        if (m_controls.scrollByKey(m_focus, direction)) {
            invalidate();
        } else {
            moveFocus(direction, false);
        }
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_focus) {
        const Target& target = targets[static_cast<std::size_t>(*m_focus)];
        if (target.selection && target.selection == scene().selection) {
            emit selectionRequested(std::nullopt);
        } else {
            activate(target);
        }
    } else if (key == Qt::Key_F10 && event->modifiers() == Qt::ShiftModifier) {
        requestMenuByKey();
    } else {
        View::keyPressEvent(event);
    }
}

} // namespace rollscope::views
