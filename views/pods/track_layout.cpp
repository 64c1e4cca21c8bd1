#include "views/pods/track_layout.h"

#include "model/kubernetes/cluster/services.h"
#include "views/common/boxes.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

namespace {

QStringList settingsOf(const WorkloadObject& workload)
{
    if (workload.recreates()) {
        return {"strategy Recreate: old Pods stop first", "Recreate: old Pods stop first",
                "old Pods stop first"};
    }
    const auto settingText = [](const CountOrPercent& written, int pods) {
        return qt(written.text()) + (written.isPercent ? QString(" = %1").arg(pods) : QString());
    };
    const Bounds bounds = workload.bounds();
    const QString surge = settingText(workload.rollingUpdate()->maxSurge, bounds.surge);
    const QString unavailable =
        settingText(workload.rollingUpdate()->maxUnavailable, bounds.unavailable);
    QStringList wordings{
        QString("maxSurge %1 · maxUnavailable %2").arg(surge, unavailable),
        QString("surge %1 · unavailable %2").arg(surge, unavailable),
        QString("surge %1 · unavailable %2").arg(bounds.surge).arg(bounds.unavailable)};
    if (workload.minReady > 0s) {
        const QString seconds = QString::number(toSeconds(workload.minReady));
        wordings = {wordings[0] + " · minReadySeconds " + seconds,
                    wordings[2] + " · minReadySeconds " + seconds, "minReadySeconds " + seconds};
    }
    return wordings;
}

void drawHeaderPill(const Canvas& canvas, QRectF& rest, const QString& text, Tone tone)
{
    const QRectF slot = cutRight(rest, pillWidth(text));
    drawPill(canvas, centred(slot, slot.width(), pillHeight), text, tone);
    cutRight(rest, 8);
}

TrackHeader headerOf(const PlayedTrack& track, const Frame& frame)
{
    const Workload& workload = frame.focused();
    const ServicePodCounts level = servicePodCounts(frame, frame.focus);
    const int serving = level.serving;
    const int wanted = level.desired;
    const QString share = QString("%1 of %2").arg(serving).arg(wanted);
    const QString word = frame.isSimulated() ? " serving" : " ready";
    TrackHeader header{.name = qt(track.trace.track().name),
                       .settings = settingsOf(*workload.object),
                       .serving = {share + word, share}};
    if (wanted == 0 && serving == 0) {
        header.serving = {"Scaled to zero"};
    } else if (serving == 0 && track.summary.sampleAt(frame.now - 1ms).isFirstStart) {
        header.serving = {"Starting: " + share + " serving", "Starting: " + share};
    } else if (serving == 0 && level.ready > 0) {
        header.serving = {QString("%1 ready, 0 serving").arg(level.ready), "0 serving"};
        header.servingTone = Tone::Harm;
    } else if (serving == 0) {
        header.serving = {"Down: " + share + " serving", "Down: " + share};
        header.servingTone = Tone::Harm;
    } else if (serving > wanted) {
        const QString count = QString::number(serving) + word;
        header.serving = {QString("%1, %2 desired").arg(count).arg(wanted), count};
        header.servingTone = Tone::Good;
    } else if (serving == wanted) {
        header.servingTone = Tone::Good;
    }
    if (workload.refusedRelease) {
        header.alert = "Refused";
        header.alertTone = Tone::Harm;
    } else if (workload.isPastDeadline()) {
        header.alert = "Stalled";
        header.alertTone = Tone::Harm;
    } else if (workload.object->paused) {
        header.alert = "Paused";
        header.alertTone = Tone::Accent;
    }
    return header;
}

constexpr double laneMargin = 16; ///< less than cardPadding: lanes are wider than text

/// The layout for a card too low for the figures. The lanes get most of the space.
TrackAreas lowAreas(const QRectF& card)
{
    TrackAreas areas{.card = card};
    QRectF rest = inset(card, cardPadding, 4);
    areas.header = cutTop(rest, 30);
    cutTop(rest, 2);
    QRectF left = cutLeft(rest, rest.width() * 0.62);
    cutLeft(rest, 14);
    areas.gauge = cutBottom(left, 42);
    cutBottom(left, 3);
    areas.lanes = inset(left, laneMargin - cardPadding, 0);
    areas.timeline = rest;
    return areas;
}

TrackAreas wideAreas(const QRectF& card, int replicas)
{
    if (card.height() < 195) {
        return lowAreas(card);
    }
    const bool isLow = card.height() < 340;
    TrackAreas areas{.card = card};
    QRectF rest = inset(card, cardPadding, isLow ? 7 : 13);
    areas.header = cutTop(rest, 30);
    cutTop(rest, isLow ? 5 : 11);
    const double lanesShare = replicas <= 2 ? 0.33 : 0.49;
    QRectF left = cutLeft(rest, rest.width() * (isLow ? 0.53 : lanesShare));
    const QRectF gap = cutLeft(rest, isLow ? 20 : 44);
    if (!isLow) {
        areas.divider = {gap.center().x(), gap.top(), gap.center().x(), gap.bottom() - 4};
    }
    areas.gauge = cutBottom(left, isLow ? 42 : std::min(card.height() * 0.135, 80.0));
    cutBottom(left, isLow ? 5 : 18);
    areas.lanes = inset(left, laneMargin - cardPadding, 0);
    areas.figures = cutBottom(rest, isLow ? 38 : std::min(card.height() * 0.115, 68.0));
    cutBottom(rest, isLow ? 3 : 14);
    areas.timeline = rest;
    return areas;
}

TrackAreas tallAreas(const QRectF& card, double lanesHeight)
{
    const bool isLow = card.height() < 560;
    TrackAreas areas{.card = card};
    QRectF rest = inset(card, cardPadding, isLow ? 9 : 12);
    areas.header = cutTop(rest, card.width() < 600 ? 49 : 30);
    cutTop(rest, isLow ? 7 : 11);
    if (card.height() >= 400) {
        areas.figures = cutBottom(rest, isLow ? 40 : 46);
        cutBottom(rest, isLow ? 2 : 6);
    }
    areas.lanes = inset(cutTop(rest, std::min(lanesHeight, rest.height() * 0.52)),
                        laneMargin - cardPadding, 0);
    cutTop(rest, isLow ? 8 : 14);
    areas.gauge = cutTop(rest, isLow ? 43 : 49);
    const QRectF gap = cutTop(rest, isLow ? 8 : 14);
    areas.divider = {areas.lanes.left(), gap.center().y(), areas.lanes.right(), gap.center().y()};
    areas.timeline = rest;
    return areas;
}

/// Whether the whole run shows only one revision, so that a second lane needs no space.
bool hasSingleLane(const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    const std::vector<WorkloadId> shown = shownWorkloads(last, trace.firstFrame());
    return std::ranges::count_if(last.revisions, [&](const Revision& revision) {
               return std::ranges::count(shown, revision.owner) > 0;
           }) == 1;
}

bool isWideCard(const QRectF& card)
{
    return card.width() > card.height() * 1.7;
}

} // namespace

void hideBounds(TrackHeader& header, const WorkloadObject& workload)
{
    if (workload.rollingUpdate()) {
        const QString surge = qt(workload.rollingUpdate()->maxSurge.text());
        const QString unavailable = qt(workload.rollingUpdate()->maxUnavailable.text());
        header.settings = {QString("maxSurge %1 · maxUnavailable %2").arg(surge, unavailable),
                           QString("surge %1 · unavailable %2").arg(surge, unavailable)};
    }
}

void drawHeader(const Canvas& canvas, const QRectF& area, const TrackHeader& header)
{
    QRectF line = area;
    QRectF below = area.height() >= 48 ? cutBottom(line, 20) : QRectF();
    const double nameWidth = textWidth(header.name, textFont(17, QFont::Bold));
    const double alertWidth = header.alert.isEmpty() ? 0 : pillWidth(header.alert) + 8;
    const bool isTight = nameWidth + alertWidth + pillWidth(header.serving.first()) > line.width();
    drawHeaderPill(canvas, line, isTight ? header.serving.last() : header.serving.first(),
                   header.servingTone);
    if (!header.alert.isEmpty()) {
        drawHeaderPill(canvas, line, header.alert, header.alertTone);
    }
    cutLeft(line, drawTitle(canvas, line, header.name) + 14);

    const QRectF box = below.isEmpty() ? line.translated(0, 2) : below;
    const QFont font = textFont(13);
    const QString settings = firstThatFits(header.settings, font, box.width());
    if (textWidth(settings, font) <= box.width()) {
        drawText(canvas, box, settings, {font, canvas.theme.dim});
    }
}

void hideCause(TrackLayout& track)
{
    hidePause(track.figures);
    if (track.header.alertTone != Tone::Harm) {
        track.header.alert.clear();
    }
    for (LaneLayout& layout : track.lanes.lanes) {
        layout.lane.tip = layout.lane.name;
    }
}

std::vector<TrackLayout> layOutTracks(const Story& story, const Snapshot& snapshot,
                                      const QRectF& area, bool hideFuture)
{
    const std::vector<QRectF> cards = trackGrid(area, story.trackCount());
    const auto lanesIn = [&](const TrackSnapshot& state, double height) {
        const Frame& start = story.track(state.track).trace.firstFrame();
        return lanesOf(state, shownWorkloads(state.frame, start), maxLanes(height));
    };
    // With the future hidden, a single lane would reveal that there is no rollout.
    const auto minLanes = [&](int track) {
        return !hideFuture && hasSingleLane(story.track(track).trace) ? 1 : 2;
    };
    std::vector<TrackSnapshot> states;
    double lanesHeight = 0;
    for (int track = 0; const QRectF& card : cards) {
        const TrackSnapshot& state = states.emplace_back(story, snapshot, track++);
        lanesHeight = std::max(lanesHeight,
                               preferredHeight(lanesIn(state, card.height()), minLanes(state.track),
                                               card.width() - 2 * laneMargin));
    }
    std::vector<TrackLayout> layouts;
    for (const TrackSnapshot& state : states) {
        const QRectF& card = cards[layouts.size()];
        const PlayedTrack& played = story.track(state.track);
        const int replicas = std::max(played.trace.firstFrame().focused().desired(),
                                      state.frame.focused().desired());
        const TrackAreas areas =
            isWideCard(card) ? wideAreas(card, replicas) : tallAreas(card, lanesHeight);
        layouts.push_back(
            {areas, headerOf(played, state.frame),
             layOutLanes(state, lanesIn(state, areas.lanes.height()), minLanes(state.track),
                         areas.lanes),
             gaugeOf(state.frame),
             hideFuture ? figuresSoFar(played, state) : upcomingFigures(played, state.frame)});
    }
    return layouts;
}

TrackAreas between(const TrackAreas& from, const TrackAreas& to, double share)
{
    TrackAreas areas = to;
    for (const auto part :
         {&TrackAreas::lanes, &TrackAreas::gauge, &TrackAreas::timeline, &TrackAreas::figures}) {
        areas.*part = between(from.*part, to.*part, share);
    }
    areas.divider.translate((from.divider.p1() - to.divider.p1()) * (1 - share));
    return areas;
}

} // namespace rollscope::views
