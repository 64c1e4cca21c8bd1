#include "views/common/painted_view.h"

#include "model/base/overloaded.h"
#include "views/common/pod_look.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QAccessible>
#include <QAccessibleWidget>
#include <QMouseEvent>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <map>

namespace rollscope::views {

namespace {

/// Exposes the target at one index of a view's layout to assistive technology.
class AccessibleTarget : public QAccessibleInterface, public QAccessibleActionInterface {
public:
    AccessibleTarget(PaintedView& view, int index) : m_view(view), m_index(index) {}

    int index() const { return m_index; }

    bool isValid() const override { return m_index < std::ssize(m_view.controls().targets); }
    QObject* object() const override { return nullptr; }
    QAccessibleInterface* parent() const override
    {
        return QAccessible::queryAccessibleInterface(&m_view);
    }
    QAccessibleInterface* child(int /*index*/) const override { return nullptr; }
    QAccessibleInterface* childAt(int /*x*/, int /*y*/) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface* /*child*/) const override { return -1; }

    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Name ? m_view.tipOf(target()) : QString();
    }
    void setText(QAccessible::Text /*kind*/, const QString& /*text*/) override {}

    QRect rect() const override
    {
        const double scale = m_view.drawnScale();
        return QTransform::fromScale(scale, scale)
            .mapRect(target().rect)
            .toRect()
            .translated(m_view.mapToGlobal(QPoint()));
    }

    QAccessible::Role role() const override
    {
        const HitArea shown = target();
        return shown.selection ? QAccessible::ListItem
               : shown.action  ? QAccessible::Button
                               : QAccessible::StaticText;
    }

    QAccessible::State state() const override
    {
        const HitArea shown = target();
        QAccessible::State state;
        state.focusable = shown.takesFocus;
        state.focused = m_view.hasFocus() && m_view.focusedTarget() == m_index;
        state.selectable = shown.selection.has_value();
        state.selected = shown.selection && shown.selection == m_view.scene().selection;
        return state;
    }

    void* interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this)
                                                    : nullptr;
    }
    QStringList actionNames() const override
    {
        return role() == QAccessible::StaticText ? QStringList() : QStringList(pressAction());
    }
    void doAction(const QString& /*name*/) override { m_view.activate(target()); }
    QStringList keyBindingsForAction(const QString& /*name*/) const override { return {}; }

private:
    HitArea target() const { return isValid() ? m_view.controls().targets[m_index] : HitArea(); }

    PaintedView& m_view;
    int m_index;
};

/// Exposes each target of a PaintedView as a child of the widget.
class AccessibleView : public QAccessibleWidget {
public:
    explicit AccessibleView(PaintedView* view) : QAccessibleWidget(view, QAccessible::Pane) {}

    ~AccessibleView() override
    {
        for (const auto& [index, id] : m_children) {
            QAccessible::deleteAccessibleInterface(id);
        }
    }

    /// A hidden view has no layout for the current scene, so it reports no children.
    int childCount() const override
    {
        const bool isInactiveTab = view().isHidden() && !view().isWindow();
        return isInactiveTab ? 0 : static_cast<int>(view().controls().targets.size());
    }

    QAccessibleInterface* child(int index) const override
    {
        if (index < 0 || index >= childCount()) {
            return nullptr;
        }
        if (!m_children.contains(index)) {
            m_children[index] =
                QAccessible::registerAccessibleInterface(new AccessibleTarget(view(), index));
        }
        return QAccessible::accessibleInterface(m_children[index]);
    }

    int indexOfChild(const QAccessibleInterface* child) const override
    {
        const auto* target = dynamic_cast<const AccessibleTarget*>(child);
        return target ? target->index() : -1;
    }

    QAccessibleInterface* focusChild() const override
    {
        return view().hasFocus() ? child(view().focusedTarget().value_or(-1)) : nullptr;
    }

private:
    PaintedView& view() const { return *static_cast<PaintedView*>(widget()); }

    mutable std::map<int, QAccessible::Id> m_children;
};

QAccessibleInterface* accessibleViewOf(const QString& /*className*/, QObject* object)
{
    auto* view = qobject_cast<PaintedView*>(object);
    return view ? new AccessibleView(view) : nullptr;
}

/// A tooltip for an object; empty if the object does not exist in this frame yet.
QString describeSelection(const Scene& scene, const Selection& selection)
{
    const Frame& frame = scene.now->frames[selection.track];
    return std::visit(
        Overloaded{[&](PodId id) {
                       return frame.pods.contains(id)
                                  ? describePod(frame, frame.pods[id], !scene.hideCause)
                                  : QString();
                   },
                   [&](RevisionId id) {
                       return frame.revisions.contains(id) ? qt(frame.revisions[id].kind()) + ' ' +
                                                                 qt(frame.revisions[id].name)
                                                           : QString();
                   },
                   [&](NodeId id) {
                       return frame.nodes.contains(id) ? "Node " + qt(frame.nodes[id].name())
                                                       : QString();
                   }},
        selection.object);
}

constexpr double wheelNotch = 120;

} // namespace

const HitArea* HitAreas::targetAt(const QPointF& point) const
{
    const auto found = std::find_if(targets.rbegin(), targets.rend(), [&](const HitArea& target) {
        return target.rect.contains(point);
    });
    return found == targets.rend() ? nullptr : &*found;
}

const TimeAxis* HitAreas::axisAt(const QPointF& point) const
{
    const auto found = std::ranges::find_if(axes, [&](const TimeAxis& axis) {
        return axis.plot.adjusted(-4, -8, 4, tickLabelHeight).contains(point);
    });
    return found == axes.end() ? nullptr : &*found;
}

std::optional<int> HitAreas::nextFocus(std::optional<int> focus, int direction,
                                       bool leavesGroup) const
{
    const int count = static_cast<int>(targets.size());
    const auto at = [&](int index) -> const HitArea& { return targets[index]; };
    const int outside = direction > 0 ? -1 : count;
    for (int next = focus.value_or(outside) + direction; next >= 0 && next < count;
         next += direction) {
        const bool staysInGroup = focus && at(next).group == at(*focus).group;
        if (at(next).takesFocus && !(leavesGroup && staysInGroup)) {
            return next;
        }
    }
    return std::nullopt;
}

bool HitAreas::scrollByKey(std::optional<int> focus, int direction)
{
    const auto isIn = [&](const ScrollRegion& region, int index) {
        return index >= 0 && index < std::ssize(targets) && targets[index].takesFocus &&
               region.bounds().contains(targets[index].rect.center());
    };
    for (ScrollRegion* region : regions) {
        const bool hasNoTargets = std::ranges::none_of(targets, [&](const HitArea& target) {
            return target.takesFocus && region->bounds().contains(target.rect.center());
        });
        const bool isAtEdge = focus && isIn(*region, *focus) && !isIn(*region, *focus + direction);
        const int first = region->first();
        if (hasNoTargets || isAtEdge) {
            region->scrollBy(direction);
        }
        if (region->first() != first) {
            return true;
        }
    }
    return false;
}

PaintedView::PaintedView(QWidget* parent) : View(parent)
{
    QAccessible::installFactory(accessibleViewOf);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

const HitAreas& PaintedView::controls()
{
    if (m_laidOutFor != size()) {
        m_laidOutFor = size();
        const QRectF whole(QPointF(), QSizeF(size()) / drawnScale());
        m_controls =
            scene().story ? layOut(whole.adjusted(20, cardGap, -20, -cardGap)) : HitAreas();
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

QSizeF PaintedView::minimumArea() const
{
    return {1, 1};
}

double PaintedView::drawnScale() const
{
    const QSizeF least = scene().story ? minimumArea() : QSizeF(1, 1);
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
    const std::vector<HitArea>& targets = controls().targets;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(drawnScale(), drawnScale());
    const Canvas canvas{painter, *scene().theme};
    paint(canvas);
    if (m_focus && hasFocus()) {
        drawRing(canvas, targets[*m_focus].rect.adjusted(-2, -2, 2, 2), 8, Ring::Focus);
    }
}

QString PaintedView::tipOf(const HitArea& target) const
{
    if (!target.tip.isEmpty() || !target.selection) {
        return target.tip;
    }
    return describeSelection(scene(), *target.selection);
}

QString PaintedView::tipAt(const QPointF& point) const
{
    const HitArea* target = m_controls.targetAt(point);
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

void PaintedView::activate(const HitArea& target)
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
    if (const HitArea* target = m_controls.targetAt(designPoint(event->pos()));
        target && target->selection) {
        emit menuRequested(Selection(*target->selection), event->globalPos());
    }
}

void PaintedView::requestMenuByKey()
{
    const std::vector<HitArea>& targets = controls().targets;
    const auto target = m_focus ? targets.begin() + *m_focus
                                : std::ranges::find_if(targets, [this](const HitArea& each) {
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
    const HitArea* hit = m_controls.targetAt(point);
    const std::optional<HitArea> target = hit ? std::optional(*hit) : std::nullopt;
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
    const HitArea* target = m_controls.targetAt(point);
    const bool isLive =
        (target && (target->selection || target->action)) || m_controls.axisAt(point);
    setCursor(isLive ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void PaintedView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_drag = {};
}

bool PaintedView::handleAxisWheel(const QWheelEvent& event)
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
    if (handleAxisWheel(*event)) {
        return;
    }
    for (ScrollRegion* region : m_controls.regions) {
        if (region->overflows() && region->bounds().contains(designPoint(event->position()))) {
            // One wheel notch scrolls three lines of text, or one larger item.
            const QRectF item = region->itemRect(0);
            const int perItem = std::min(item.width(), item.height()) < 40 ? 40 : 120;
            m_wheelRemainder -= event->angleDelta().x() + event->angleDelta().y();
            region->scrollBy(m_wheelRemainder / perItem);
            m_wheelRemainder %= perItem;
            invalidate();
            return;
        }
    }
    event->ignore();
}

bool PaintedView::moveFocus(int direction, bool leavesGroup)
{
    const HitAreas& offered = controls();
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
    const std::vector<HitArea>& targets = controls().targets;
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        const int direction = key == Qt::Key_Down ? 1 : -1;
        if (m_controls.scrollByKey(m_focus, direction)) {
            invalidate();
        } else {
            moveFocus(direction, false);
        }
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_focus) {
        const HitArea& target = targets[*m_focus];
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
