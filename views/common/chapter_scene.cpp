#include "views/common/chapter_scene.h"

#include <utility>

namespace rollscope::views {
namespace {

bool isEarlierScene(const Scene& one, const Scene& other)
{
    if (isBefore(one.now->position, other.now->position)) {
        return true;
    }
    if (isBefore(other.now->position, one.now->position)) {
        return false;
    }
    return one.display && other.display ? one.display->chapter < other.display->chapter
                                        : one.phase < other.phase;
}

/// A change of chapter takes at least a second, unless only the display changes.
WallTime shortestMovement(const Scene& from, const Scene& to)
{
    return from.display && to.display && from.now->position != to.now->position ? 1s : 0s;
}

/// The stretch of a movement in which the display changes; `stretches` if it never does. That is
/// the first, so that the rest is seen in the new parts. But the Scheduler view would show an older
/// decision until the last, and the closing chapter, whose future is not hidden, covers the view.
std::size_t stretchOfChange(const Scene& earlier, const Scene& later, std::size_t stretches)
{
    if (!earlier.display || !later.display) {
        return 0;
    }
    if (earlier.hideFuture && !later.hideFuture) {
        return stretches;
    }
    const bool turnsToScheduler =
        later.display->view == ViewKind::Scheduler && earlier.display->view != ViewKind::Scheduler;
    return turnsToScheduler ? stretches - 1 : 0;
}

} // namespace

Scene sceneOfChapter(Scene base, const PlayedChapter& chapter)
{
    base.now = std::make_shared<const Snapshot>(*base.story, chapter.position, base.hideCause);
    base.from = nullptr;
    base.display = chapter.display;
    base.displayFrom = nullptr;
    base.blend = base.displayBlend = base.emphasis = 1;
    base.emphasisFrom = 0;
    base.track = chapter.display->track;
    base.phase = chapter.display->phase.value_or(SchedulingPhase::Bind);
    base.hideFuture = !chapter.isClosing;
    return base;
}

SceneMovement::SceneMovement(Scene from, Scene to)
    : m_isBackwards(isEarlierScene(to, from)), m_earlier(std::move(m_isBackwards ? to : from)),
      m_later(std::move(m_isBackwards ? from : to)),
      m_movement(*m_later.story, m_earlier.now->position, m_later.now->position,
                 shortestMovement(m_earlier, m_later)),
      m_snapshots(m_movement.positions().size())
{
    m_snapshots.front() = m_earlier.now;
    m_snapshots.back() = m_later.now;
}

Scene SceneMovement::at(WallTime elapsed) const
{
    const WallTime forwards = m_isBackwards ? duration() - elapsed : elapsed;
    if (forwards <= 0s || forwards >= duration()) {
        return forwards <= 0s ? m_earlier : m_later;
    }
    const Movement::Moment moment = m_movement.at(forwards);
    Scene scene = m_later;
    scene.from = snapshot(moment.from);
    scene.now = snapshot(moment.to);
    scene.blend = moment.share;
    scene.hideFuture = m_earlier.hideFuture || m_later.hideFuture;
    scene.hideBounds = m_earlier.hideBounds && m_later.hideBounds;
    if (moment.to + 1 < m_snapshots.size()) {
        scene.phase = SchedulingPhase::Bind;
    }
    const std::size_t change = stretchOfChange(m_earlier, m_later, m_snapshots.size() - 1);
    scene.displayFrom = m_earlier.display;
    scene.displayBlend = moment.from == change && m_earlier.display ? moment.share : 1;
    scene.emphasisFrom = moment.from == 0 ? 1 - moment.share : 0;
    scene.emphasis = moment.to + 1 == m_snapshots.size() ? moment.share : 0;
    if (moment.from < change) {
        scene.display = m_earlier.display;
        scene.emphasis = 0;
    }
    if (moment.from < change || scene.displayBlend < 0.5) {
        scene.track = m_earlier.track;
    }
    return scene;
}

std::shared_ptr<const Snapshot> SceneMovement::snapshot(std::size_t index) const
{
    if (!m_snapshots[index]) {
        m_snapshots[index] = std::make_shared<const Snapshot>(
            *m_later.story, m_movement.positions()[index], m_later.hideCause);
    }
    return m_snapshots[index];
}

} // namespace rollscope::views
