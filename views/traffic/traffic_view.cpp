#include "views/traffic/traffic_view.h"

#include "model/simulation/analysis/comparison.h"
#include "views/common/boxes.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

namespace rollscope::views {

namespace {

constexpr int binsInView = 100;
constexpr double narrowestTrafficCard = 290;
/// Below this height the cards stay in one row and show less.
constexpr double twoTrafficRows = 460;
constexpr double narrowestLowCard = 225;

/// In the order of PlotKind.
constexpr std::array plotParts{ViewPart::Requests,   ViewPart::Queue,    ViewPart::Latency,
                               ViewPart::FirstToken, ViewPart::TokenGap, ViewPart::LoadAndDrain};

} // namespace

TrafficView::TrafficView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Traffic");
}

void TrafficView::readStory()
{
    m_story = scene().story;
    m_kinds = plotKindsOf(*m_story);
    m_trackData.clear();
    m_hasGuards = false;
    for (int track = 0; track < m_story->trackCount(); ++track) {
        const Trace& trace = m_story->track(track).trace;
        m_trackData.push_back(
            {trafficWorkloads(trace, trace.events()), guardMarksOf(*m_story, track)});
        m_hasGuards |= trace.track().guards.has_value();
    }
}

/// A chapter that lists no parts gets only the first chart.
std::vector<PlotKind> TrafficView::shownKinds(bool hasTraffic) const
{
    std::vector<PlotKind> offered = hasTraffic ? m_kinds : std::vector{PlotKind::Ages};
    if (!scene().nearestDisplay()) {
        return offered;
    }
    std::vector<PlotKind> kinds;
    for (std::size_t index = 0; index < plotParts.size(); ++index) {
        const auto kind = static_cast<PlotKind>(index);
        if (showsPart(scene(), plotParts[index], kind == offered.front())) {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

TrafficView::Panel TrafficView::layOutPanel(int track, const QRectF& card) const
{
    const auto index = static_cast<std::size_t>(track);
    const PlayedTrack& played = m_story->track(track);
    const TrackData& trackData = m_trackData[index];
    const Motion motion = motionOf(scene());
    const Frame& nearest = motion.nearest().frames[index];
    const bool hasTraffic = played.trace.traffic() != nullptr;

    const std::vector<PlotKind> kinds = shownKinds(hasTraffic);
    TrafficParts wanted{.plots = !kinds.empty(), .guards = m_hasGuards, .hasTraffic = hasTraffic};
    if (const ChapterDisplay* display = scene().nearestDisplay();
        display && !display->parts.empty()) {
        wanted.flow = showsPart(scene(), ViewPart::Flow, true);
    }
    // A chapter that charts only startup and shutdown needs no advice on sending traffic.
    wanted.hasTraffic =
        hasTraffic || (scene().nearestDisplay() && kinds == std::vector{PlotKind::Ages});

    Panel panel{track, layOutTrafficCard(card, wanted), requestSummaryAt(played.trace, nearest.now),
                servicePodCounts(nearest, trafficService(nearest), nearest.focus)};
    if (!wanted.plots) {
        const std::vector<ShownLabel> labels = scene().labels();
        panel.labelColumn = cutRight(panel.parts.flow,
                                     labelColumnWidth(labels, std::min(card.width() * 0.3, 280.0)));
        cutRight(panel.parts.flow, 16 * labelRoomShare(labels));
    }
    if (!panel.parts.flow.isEmpty()) {
        const auto flowAt = [&](const Snapshot& snapshot) {
            // With the future hidden, omit workloads that the Service only selects later.
            const auto past = played.trace.events().first(snapshot.position.played[index]);
            return layOutFlow(
                played, scene().hideFuture ? trafficWorkloads(played.trace, past) : trackData.scope,
                snapshot.frames[index], panel.parts.flow);
        };
        panel.later = flowAt(*motion.later);
        panel.earlier = motion.isStatic() ? panel.later : flowAt(*motion.earlier);
    }
    if (!panel.parts.guards.isEmpty()) {
        panel.guards = GuardStrip(scene(), panel.parts.guards, trackData.guardMarks);
    }
    if (!panel.parts.plots.isEmpty()) {
        panel.plots = layOutPlots(scene(), panel.parts.plots, kinds, m_chosen);
        panel.labelColumn = labelColumnOf(panel.plots.front().axis, panel.parts.plots.right());
    }
    for (PlotSlot& slot : panel.plots) {
        slot.runEnd = played.trace.end();
    }
    return panel;
}

void TrafficView::addControls(const Panel& panel, HitAreas& controls)
{
    const int track = panel.track;
    const TrackData& trackData = m_trackData[track];
    const Trace& trace = m_story->track(track).trace;
    std::vector<HitArea>& targets = controls.targets;
    targets.push_back({.rect = panel.parts.title,
                       .tip = (qt(trace.track().name) + '\n' + panel.tally.tip).trimmed(),
                       .group = track});
    targets.push_back(
        {.rect = panel.parts.levels, .tip = describePodCounts(panel.level), .group = track});
    if (!panel.parts.flow.isEmpty()) {
        const bool goesForward = motionOf(scene()).later == scene().now.get();
        addFlowTargets(goesForward ? panel.later : panel.earlier, track, targets);
    }
    for (const GuardStrip::Marker& marker : panel.guards.markers) {
        targets.push_back({.rect = inset(marker.rect, -2),
                           .action = [this, step = marker.mark.step] { emit stepRequested(step); },
                           .tip = marker.mark.tip,
                           .group = track});
    }
    for (const PlotSlot& slot : panel.plots) {
        controls.axes.push_back(slot.axis);
        for (const PlotSlot::Tab& tab : slot.tabs) {
            HitArea target{.rect = tab.rect, .tip = plotTitles(tab.kind).first(), .group = track};
            if (tab.kind == slot.kind) {
                const Time justPast = std::max<Time>(scene().playhead() - 1ms, 0s);
                const QString reading = trackData.pictures.at(tab.kind).plot.valuesTextAt(justPast);
                target.tip = reading.isEmpty() ? target.tip : reading;
            } else {
                target.action = [this, kind = tab.kind] {
                    m_chosen = kind;
                    invalidate();
                };
            }
            targets.push_back(target);
        }
    }
}

void TrafficView::plotShownCharts()
{
    const Interval window = scene().timeWindow();
    const Duration bin =
        std::chrono::floor<std::chrono::seconds>((window.to - window.from) / binsInView);
    const Time horizon = scene().hideFuture ? motionOf(scene()).later->position.time : never;
    const bool isStale =
        m_plottedBin != bin || m_plottedTheme != scene().theme || m_plottedHorizon != horizon;
    m_plottedHorizon = horizon;
    m_plottedBin = bin;
    m_plottedTheme = scene().theme;
    m_axisMaxima.clear();
    if (isStale) {
        for (TrackData& trackData : m_trackData) {
            trackData.pictures.clear();
        }
    }
    for (const Panel& panel : m_panels) {
        std::map<PlotKind, PlotChart>& pictures = m_trackData[panel.track].pictures;
        for (const PlotSlot& slot : panel.plots) {
            if (!pictures.contains(slot.kind)) {
                pictures.try_emplace(slot.kind,
                                     plotOf(m_story->track(panel.track), slot.kind, bin, horizon),
                                     *scene().theme);
            }
            double& peak = m_axisMaxima[slot.kind];
            peak = std::max(peak, pictures.at(slot.kind).plot.peakUntil(scene().horizon()));
        }
    }
    for (auto& [kind, peak] : m_axisMaxima) {
        peak = plotAxisMaximum(kind, peak);
    }
}

QSizeF TrafficView::minimumArea() const
{
    const bool isLow = height() / scene().scale < twoTrafficRows + 2 * cardGap;
    const auto tracks = static_cast<int>(scene().drawnTracks().size());
    const bool isOneRow = tracks == 3 || (tracks == 4 && isLow);
    return {isOneRow ? tracks * (narrowestLowCard + cardGap) + 40 : 1, minPresentingViewHeight};
}

HitAreas TrafficView::layOut(const QRectF& area)
{
    if (m_story != scene().story) {
        readStory();
    }
    m_panels.clear();
    const double narrowest =
        area.height() < twoTrafficRows ? narrowestLowCard : narrowestTrafficCard;
    const std::vector<int> tracks = scene().drawnTracks();
    for (const QRectF& card : trackGrid(area, static_cast<int>(tracks.size()), narrowest)) {
        m_panels.push_back(layOutPanel(tracks[m_panels.size()], card));
    }
    plotShownCharts();
    HitAreas controls;
    for (const Panel& panel : m_panels) {
        addControls(panel, controls);
    }
    return controls;
}

void TrafficView::paintPanel(const Canvas& canvas, const Panel& panel) const
{
    const int track = panel.track;
    const TrackData& trackData = m_trackData[track];
    const Track& settings = m_story->track(track).trace.track();
    drawCard(canvas, panel.parts.card);
    drawTrafficTitle(canvas, panel.parts.title, qt(settings.name), panel.tally);
    drawPodCounts(canvas, panel.parts.levels, panel.level, !settings.isRecorded);
    if (!panel.parts.flow.isEmpty()) {
        drawFlow(canvas, panel.earlier, panel.later, scene(), track);
    }
    if (!panel.parts.guards.isEmpty()) {
        panel.guards.draw(canvas, settings.guards.has_value());
    }
    if (!panel.parts.notice.isEmpty() && settings.isRecorded) {
        drawNotice(canvas, panel.parts.notice, "Requests are unknown",
                   "A log says which Pods were Ready, but not what they were sent.");
    } else if (!panel.parts.notice.isEmpty()) {
        drawNotice(canvas, panel.parts.notice, "No requests to chart",
                   "No traffic is sent here. To send some, add "
                   "traffic: {requestsPerSecond:\u00a020}");
    }
    if (!panel.plots.empty()) {
        drawTicks(canvas, panel.plots.back().axis);
    }
    const PodEmphasis marks(scene(), track);
    for (const PlotSlot& slot : panel.plots) {
        drawPlot(canvas, slot, trackData.pictures.at(slot.kind), m_axisMaxima.at(slot.kind), marks);
    }
    drawLabelColumn(canvas, labelsOfTrack(scene(), track), panel.labelColumn,
                    [&](const PictureObject& object) {
                        return panel.plots.empty() ? placeInFlow(panel.later, object)
                                                   : panel.plots.front().axis.plot;
                    });
}

void TrafficView::paint(const Canvas& canvas) const
{
    for (const Panel& panel : m_panels) {
        paintPanel(canvas, panel);
    }
    fadeChangeOfParts(canvas, scene());
}

QString TrafficView::tipAt(const QPointF& point) const
{
    for (const Panel& panel : m_panels) {
        for (const PlotSlot& slot : panel.plots) {
            if (const Time time = slot.axis.scale.timeAt(point.x());
                slot.axis.plot.contains(point) && time < slot.axis.horizon) {
                return m_trackData[panel.track].pictures.at(slot.kind).plot.valuesTextAt(time);
            }
        }
    }
    return PaintedView::tipAt(point);
}

} // namespace rollscope::views
