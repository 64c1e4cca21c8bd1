#include "views/cluster/cluster_view.h"

#include "views/cluster/picture_paint.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"

#include <QApplication>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace rollscope::views {
namespace {

constexpr int controlsFocusGroup = -1;

/// 1 for a key that raises a focused handle, -1 for one that lowers it, and otherwise 0.
int adjustmentOf(const QKeyEvent& event)
{
    if (event.modifiers() & ~Qt::KeypadModifier) {
        return 0;
    }
    return event.key() == Qt::Key_Right ? 1 : (event.key() == Qt::Key_Left ? -1 : 0);
}

/// The change made by dragging a handle from one x to another. A number is close to the left edge
/// of the screen, so its steps are made short enough to reach 0 there.
int draggedBy(const SettingHandle& handle, double from, double to)
{
    double unit = handle.unit;
    if (to < from && handle.setting == WorkloadSetting::Replicas) {
        unit = std::min(unit, from / std::max(handle.bounds.replicas, 1));
    }
    return static_cast<int>(std::lround((to - from) / unit));
}

} // namespace

ClusterView::ClusterView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Cluster");
}

const ClusterPicture& ClusterView::picture()
{
    controls();
    return m_motion.nearest();
}

QSizeF ClusterView::minimumArea() const
{
    if (height() > width()) {
        return {400, minPresentingViewHeight};
    }
    return {scene().drawnTracks().size() == 1 ? 820.0 : 1000.0, minPresentingViewHeight};
}

void ClusterView::sceneChanged()
{
    if (!m_grab) {
        m_proposal.reset();
    }
    m_hovered = {};
    PaintedView::sceneChanged();
}

HitAreas ClusterView::layOut(const QRectF& area)
{
    m_area = area;
    m_motion = m_pictures.at(scene(), area);
    const ClusterPicture& shown = m_motion.nearest();
    const auto inTrack = [this](int track) {
        return scene().drawnTracks().size() > 1
                   ? " in “" + qt(scene().story->track(track).trace.track().name) + "”"
                   : QString();
    };
    // The controls come first, so that the focus stays on one while the Pods change.
    m_controlAreas.clear();
    for (const SettingHandle& handle : shown.handles) {
        m_controlAreas.push_back(
            {.rect = handle.label.value_or(handle.rect),
             .action =
                 [this, handle] {
                     emit settingMenuRequested(handle, screenPointBelow(handle.rect));
                 },
             .tip = SettingChange::of(handle, 0).text() + inTrack(handle.track) +
                    "\nDrag it, or press Left or Right while it has the focus.",
             .group = controlsFocusGroup,
             .takesFocus = !handle.label});
    }
    for (const ImageButton& button : shown.imageButtons) {
        m_controlAreas.push_back(
            {.rect = button.rect,
             .action =
                 [this, button] {
                     emit imageMenuRequested(button.track, button.workload,
                                             screenPointBelow(button.rect));
                 },
             .tip = "Image " + button.image + inTrack(button.track) + "\nClick to release another.",
             .group = controlsFocusGroup});
    }
    HitAreas offered{.targets = m_controlAreas};
    offered.targets.insert(offered.targets.end(), shown.targets.begin(), shown.targets.end());
    return offered;
}

QString ClusterView::tipAt(const QPointF& point) const
{
    const auto control = std::ranges::find_if(
        m_controlAreas, [&](const HitArea& area) { return area.rect.contains(point); });
    return control == m_controlAreas.end() ? PaintedView::tipAt(point) : control->tip;
}

void ClusterView::paint(const Canvas& canvas) const
{
    paintCluster(canvas, *m_motion.earlier, *m_motion.later, m_motion.share);
    for (const HitArea& target : m_motion.nearest().targets) {
        if (target.selection && target.selection == scene().selection) {
            drawRing(canvas, target.rect, podRadius(target.rect), Ring::Selection);
        }
    }
    if (!m_hovered.isEmpty()) {
        const ScopedOpacity faint(canvas, 0.45);
        strokeRounded(canvas, inset(m_hovered, -3), podRadius(m_hovered) + 3,
                      QPen(canvas.theme.accent, 3));
    }
    if (m_proposal) {
        paintProposal(canvas);
    }
}

/// Says under the handle what letting go would do, or why it is refused.
void ClusterView::paintProposal(const Canvas& canvas) const
{
    const Theme& theme = canvas.theme;
    const SettingHandle& handle = m_proposal->handle;
    const SettingChange change = SettingChange::of(handle, m_proposal->by);
    const QString refusal = change.refusal();
    const QColor colour = refusal.isEmpty() ? theme.accent : theme.harm;
    QRectF moved = handle.rect;
    if (handle.isOnGauge) {
        moved.translate(m_proposal->by * handle.unit, 0);
        moved.moveLeft(std::clamp(moved.left(), m_area.left(), m_area.right() - moved.width()));
        fillRounded(canvas, centred(moved, 9, moved.height()), 4.5, colour);
    }
    const bool offersCopy = refusal.isEmpty() && scene().story->trackCount() < limits::tracks;
    const Phrase words{{refusal.isEmpty() ? change.text() : refusal},
                       textFont(18, QFont::DemiBold),
                       theme.onAccent,
                       refusal.isEmpty() ? std::nullopt : std::optional(Icon::Cross),
                       true};
    const Phrase hint{{offersCopy ? "Hold Shift to keep the old result beside it" : ""},
                      textFont(clusterTextSize),
                      theme.onAccent};
    const double width = std::min(
        std::max(widthOf(words, words.wordings.first()), widthOf(hint, hint.wordings.first())) + 30,
        m_area.width());
    // Below the gauge's labels, so as not to cut them.
    const double top = moved.bottom() + (handle.isOnGauge ? 26 : 8);
    PictureBox box{
        .rect = {std::max(std::min(moved.center().x() - width / 2, m_area.right() - width),
                          m_area.left()),
                 top, width, offersCopy ? 60.0 : 38.0},
        .radius = 10,
        .fill = colour};
    QRectF lower = inset(box.rect, 14, 6);
    QRectF upper = cutTop(lower, 26);
    addPhrase(box, upper, words, Qt::AlignHCenter);
    addPhrase(box, lower, hint, Qt::AlignHCenter);
    paintPictureBox(canvas, box);
}

const HitArea* ClusterView::clickableAt(const QPointF& point)
{
    const HitAreas& areas = controls();
    const HitArea* nearest = nullptr;
    const auto distance = [&](const HitArea& area) {
        return std::abs(area.rect.center().x() - point.x());
    };
    for (const HitArea& area : std::span(areas.targets).first(m_controlAreas.size())) {
        if (area.rect.contains(point) && (!nearest || distance(area) < distance(*nearest))) {
            nearest = &area;
        }
    }
    const HitArea* target = nearest ? nearest : areas.targetAt(point);
    return target && (target->action || target->selection) ? target : nullptr;
}

const SettingHandle* ClusterView::handleOf(std::optional<int> index) const
{
    if (!index || !m_motion.later || *index >= std::ssize(m_motion.nearest().handles)) {
        return nullptr;
    }
    return &m_motion.nearest().handles[static_cast<std::size_t>(*index)];
}

QPoint ClusterView::screenPointBelow(const QRectF& rect) const
{
    return mapToGlobal((rect.bottomLeft() * drawnScale()).toPoint());
}

/// Requests a change, or else leaves the reason in the picture until the scene changes.
void ClusterView::propose(const Proposal& proposal, bool isBeside)
{
    const SettingChange change = SettingChange::of(proposal.handle, proposal.by);
    m_proposal.reset();
    update();
    if (proposal.by == 0) {
        return;
    }
    if (change.refusal().isEmpty()) {
        emit settingRequested(change, isBeside && scene().story->trackCount() < limits::tracks);
        return;
    }
    m_proposal = proposal;
    setAccessibleDescription(change.refusal());
}

void ClusterView::mousePressEvent(QMouseEvent* event)
{
    const QPointF point = event->position() / drawnScale();
    m_proposal.reset();
    const HitArea* target =
        event->button() == Qt::LeftButton && scene().story ? clickableAt(point) : nullptr;
    if (!target ||
        (target->selection && std::holds_alternative<RevisionId>(target->selection->object))) {
        PaintedView::mousePressEvent(event);
        return;
    }
    update();
    if (const SettingHandle* handle =
            handleOf(static_cast<int>(target - controls().targets.data()))) {
        m_proposal = Proposal{*handle};
        m_grab = Grab{point.x()};
    } else if (target->selection) {
        emit menuRequested(Selection(*target->selection),
                           event->globalPosition().toPoint() + QPoint(2, 2));
    } else {
        activate(*target);
    }
}

void ClusterView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = event->position() / drawnScale();
    if (m_grab && m_proposal) {
        const double distance = point.x() - m_grab->x;
        m_grab->hasMoved = m_grab->hasMoved ||
                           std::abs(distance) * drawnScale() >= QApplication::startDragDistance();
        m_proposal->by = draggedBy(m_proposal->handle, std::max(m_grab->x, 1.0), point.x());
        update();
        return;
    }
    PaintedView::mouseMoveEvent(event);
    const HitArea* target = scene().story ? clickableAt(point) : nullptr;
    if (target) {
        const bool isHandle = handleOf(static_cast<int>(target - controls().targets.data()));
        setCursor(isHandle ? Qt::SizeHorCursor : Qt::PointingHandCursor);
    }
    if (const QRectF hovered = target ? target->rect : QRectF(); hovered != m_hovered) {
        m_hovered = hovered;
        update();
    }
}

void ClusterView::mouseReleaseEvent(QMouseEvent* event)
{
    PaintedView::mouseReleaseEvent(event);
    const std::optional<Grab> grab = std::exchange(m_grab, std::nullopt);
    if (!grab || !m_proposal) {
        return;
    }
    const Proposal proposal{m_proposal->handle, grab->hasMoved ? m_proposal->by : 0};
    propose(proposal, event->modifiers().testFlag(Qt::ShiftModifier));
    if (!grab->hasMoved) {
        emit settingMenuRequested(proposal.handle, screenPointBelow(proposal.handle.rect));
    }
}

void ClusterView::leaveEvent(QEvent* /*event*/)
{
    m_hovered = {};
    update();
}

/// Left and Right adjust a handle that has the focus, instead of moving the playhead.
bool ClusterView::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if ((handleOf(focusedTarget()) && adjustmentOf(key) != 0) ||
            (m_proposal && key.key() == Qt::Key_Escape)) {
            event->accept();
            return true;
        }
    }
    return PaintedView::event(event);
}

void ClusterView::keyPressEvent(QKeyEvent* event)
{
    const std::vector<HitArea>& targets = controls().targets;
    const HitArea* focused = focusedTarget() ? &targets[*focusedTarget()] : nullptr;
    const bool isOnPool =
        focused && focused->selection &&
        std::ranges::count(picture().pools, *focused->selection, &NodePool::first) > 0;
    if (isOnPool && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit menuRequested(Selection(*focused->selection), screenPointBelow(focused->rect));
    } else if (const SettingHandle* handle = handleOf(focusedTarget());
               handle && adjustmentOf(*event) != 0) {
        propose({*handle, adjustmentOf(*event)}, false);
    } else if (m_proposal && event->key() == Qt::Key_Escape) {
        m_proposal.reset();
        update();
    } else {
        PaintedView::keyPressEvent(event);
    }
}

} // namespace rollscope::views
