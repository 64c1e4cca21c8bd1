#pragma once

#include "app/common/document/planner.h"
#include "app/files/slides/deck.h"
#include "views/common/chapter_scene.h"
#include "views/common/view.h"

#include <map>
#include <memory>

namespace rollscope::app {

/// What is on screen at a slide, or on the way to one. The slide must outlive it.
struct SlideMoment {
    Scene scene;
    ViewKind view = ViewKind::Cluster;
    CaptionBar bar;
    const ClosingPicture* closing = nullptr;
    double closingOpacity = 1; ///< how far the closing picture covers the view
};

/// The moments between two slides, as the window plays them.
class SlideMovement {
public:
    SlideMovement(SlideMoment from, SlideMoment to);

    /// 0 between slides of different runs.
    WallTime duration() const { return m_movement ? m_movement->duration() : WallTime(); }
    /// Times between the start and the end that are about `interval` apart, and include each at
    /// which the movement passes a step.
    std::vector<WallTime> times(WallTime interval) const;
    SlideMoment at(WallTime elapsed) const;

private:
    SlideMoment m_from;
    SlideMoment m_to;
    std::optional<SceneMovement> m_movement;
};

/// Paints the window's own views on another device.
class SlidePainter {
public:
    /// `whileWaiting` is called regularly while a capacity plan is computed, and may throw.
    explicit SlidePainter(std::function<void()> whileWaiting);

    /// The phases of a step that its view shows one by one; mostly none.
    std::vector<SchedulingPhase> phasesOf(const Slide& slide);
    /// At the last of those phases, unless one is given.
    SlideMoment momentOf(const Slide& slide, const Theme& theme,
                         std::optional<SchedulingPhase> phase = {});
    /// Paints the moment's view, without a closing picture.
    void paintView(QPainter& painter, const SlideMoment& moment, const QRect& area, double scale);

private:
    /// Created on first use, and then kept so that its cached results are reused.
    View& view(ViewKind kind);

    std::function<void()> m_whileWaiting;
    Planner m_planner;
    std::map<ViewKind, std::unique_ptr<View>> m_views;
};

} // namespace rollscope::app
