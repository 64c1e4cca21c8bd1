#include "app/files/slides/slide_painter.h"

#include "app/common/widgets/view_list.h"
#include "app/stage/playback/playback.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::app {
namespace {

/// A plan takes many simulations, which a chapter without its cards does not need.
bool mayShowPlan(const ChapterDisplay* display)
{
    return !display || display->parts.empty() ||
           std::ranges::any_of(display->parts, [](ViewPart part) {
               return part == ViewPart::Budget || part == ViewPart::WhatIf;
           });
}

} // namespace

SlideMovement::SlideMovement(SlideMoment from, SlideMoment to)
    : m_from(std::move(from)), m_to(std::move(to))
{
    if (m_from.scene.story == m_to.scene.story) {
        m_movement.emplace(m_from.scene, m_to.scene);
    }
}

std::vector<WallTime> SlideMovement::times(WallTime interval) const
{
    if (!m_movement) {
        return {};
    }
    const Movement stretches(*m_to.scene.story, m_from.scene.now->position,
                             m_to.scene.now->position, duration());
    std::vector<WallTime> found;
    WallTime start{};
    for (const WallTime end : stretches.arrivals().subspan(1)) {
        const long count = std::max(1L, std::lround((end - start) / interval));
        for (long index = 1; index <= count; ++index) {
            found.push_back(start + (end - start) * index / count);
        }
        start = end;
    }
    found.pop_back();
    return found;
}

SlideMoment SlideMovement::at(WallTime elapsed) const
{
    if (elapsed >= duration()) {
        return m_to;
    }
    constexpr WallTime closingFade{350};
    SlideMoment moment = m_to;
    moment.scene = m_movement->at(elapsed);
    if (const ChapterDisplay* display = moment.scene.nearestDisplay()) {
        moment.view = display->view;
    }
    moment.bar =
        barInMovement(m_to.bar, m_from.bar.progress, elapsed / duration(), moment.scene.playhead());
    moment.bar.showsText = !m_to.scene.display;
    moment.closingOpacity =
        std::max(0.0, 1 - (duration() - elapsed) / std::min(closingFade, duration()));
    return moment;
}

SlidePainter::SlidePainter(std::function<void()> whileWaiting)
    : m_whileWaiting(std::move(whileWaiting))
{
}

std::vector<SchedulingPhase> SlidePainter::phasesOf(const Slide& slide)
{
    if (slide.scene.now || slide.bar || slide.steps.hasRepeatedSteps()) {
        return {};
    }
    return view(slide.view).phasesOf(*slide.scene.story, slide.steps.step);
}

SlideMoment SlidePainter::momentOf(const Slide& slide, const Theme& theme,
                                   std::optional<SchedulingPhase> phase)
{
    const Story& story = *slide.scene.story;
    View& shown = view(slide.view);
    SlideMoment moment{.scene = slide.scene,
                       .view = slide.view,
                       .closing = slide.closing ? &*slide.closing : nullptr};
    Scene& scene = moment.scene;
    scene.theme = &theme;
    if (!scene.now) {
        scene.now = std::make_shared<const Snapshot>(story, slide.position);
        scene.track = shown.trackFor(story, slide.steps.step).value_or(scene.track);
        scene.phase = phase.value_or(lastPhaseOf(shown, story, slide.steps.step));
    }
    if (slide.bar) {
        moment.bar = *slide.bar;
    } else {
        shown.setScene(scene);
        moment.bar = barOfStep(scene, {},
                               slide.steps.hasRepeatedSteps() ? explainStop(story, slide.steps)
                                                              : explanationShownBy(shown));
    }
    return moment;
}

void SlidePainter::paintView(QPainter& painter, const SlideMoment& moment, const QRect& area,
                             double scale)
{
    Scene scene = moment.scene;
    scene.scale = scale;
    scene.showsControls = false;
    if (moment.view == ViewKind::Capacity && mayShowPlan(scene.nearestDisplay())) {
        m_planner.request(scene);
        m_planner.wait(m_whileWaiting);
        scene.plan = m_planner.request(scene);
    }
    View& shown = view(moment.view);
    shown.resize(area.size());
    shown.setScene(std::move(scene));
    shown.render(&painter, area.topLeft(), {}, QWidget::DrawChildren);
}

View& SlidePainter::view(ViewKind kind)
{
    std::unique_ptr<View>& made = m_views[kind];
    if (!made) {
        made.reset(viewEntry(kind).make());
        made->setAttribute(Qt::WA_DontShowOnScreen);
    }
    return *made;
}

} // namespace rollscope::app
