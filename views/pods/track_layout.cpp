#include "views/pods/track_layout.h"

#include "views/common/boxes.h"
#include "views/common/motion.h"
#include "views/common/track_grid.h"

#include <algorithm>

namespace rollscope::views {

namespace {

constexpr double laneMargin = 16; ///< less than cardPadding: lanes are wider than text

/// The layout for a card too low for the figures. The lanes get most of the space.
TrackAreas slimAreas(const QRectF& card)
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
        return slimAreas(card);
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

/// Whether the whole run shows only one ReplicaSet, so that a second lane needs no space.
bool hasLoneLane(const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    const std::vector<DeploymentId> shown = shownDeployments(last, trace.firstFrame());
    return std::ranges::count_if(last.replicaSets, [&](const ReplicaSet& replicaSet) {
               return std::ranges::count(shown, replicaSet.owner) > 0;
           }) == 1;
}

bool isWideCard(const QRectF& card)
{
    return card.width() > card.height() * 1.7;
}

} // namespace

std::vector<TrackLayout> layOutTracks(const Story& story, const Snapshot& snapshot,
                                      const QRectF& area, bool hideFuture)
{
    const std::vector<QRectF> cards = trackGrid(area, story.trackCount());
    const auto lanesIn = [&](const TrackMoment& moment, double height) {
        const Frame& start = story.track(moment.track).trace.firstFrame();
        return lanesOf(moment, shownDeployments(moment.frame, start), mostLanes(height));
    };
    // With the future hidden, a single lane would reveal that there is no rollout.
    const auto leastLanes = [&](int track) {
        return !hideFuture && hasLoneLane(story.track(track).trace) ? 1 : 2;
    };
    std::vector<TrackMoment> moments;
    double lanesHeight = 0;
    for (int track = 0; const QRectF& card : cards) {
        const TrackMoment& moment = moments.emplace_back(story, snapshot, track++);
        lanesHeight = std::max(lanesHeight, wantedHeight(lanesIn(moment, card.height()),
                                                         leastLanes(moment.track),
                                                         card.width() - 2 * laneMargin));
    }
    std::vector<TrackLayout> layouts;
    for (const TrackMoment& moment : moments) {
        const QRectF& card = cards[layouts.size()];
        const PlayedTrack& played = story.track(moment.track);
        const int replicas = std::max(played.trace.firstFrame().focused().object->replicas,
                                      moment.frame.focused().object->replicas);
        const TrackAreas areas =
            isWideCard(card) ? wideAreas(card, replicas) : tallAreas(card, lanesHeight);
        layouts.push_back(
            {areas, headerOf(played, moment.frame),
             layOutLanes(moment, lanesIn(moment, areas.lanes.height()), leastLanes(moment.track),
                         areas.lanes),
             gaugeOf(moment.frame),
             hideFuture ? figuresSoFar(played, moment) : figuresAhead(played, moment.frame)});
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
