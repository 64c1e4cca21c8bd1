#include "views/capacity/use_card.h"

#include "model/explanation/wording/capacity_words.h"
#include "views/common/boxes.h"
#include "views/common/emphasis.h"
#include "views/common/pod_glyph.h"
#include "views/common/shapes.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <ranges>
#include <set>

namespace rollscope::views {

namespace {

constexpr double swatchRoom = 26;
constexpr double legendGap = 8;

QFont legendFont()
{
    return textFont(16);
}

double legendWordWidth(const UseLegendEntry& entry)
{
    return std::min(textWidth(entry.word, legendFont()) + 1, 110.0);
}

/// A legend of the versions and states that occur by the horizon.
UsageLegend legendOf(std::span<const TrackUsage> uses, Time horizon)
{
    std::map<int, QString> versions;
    std::set<PodActivity> states;
    for (const TrackUsage& each : uses) {
        for (std::size_t index = 0; index < each.use.groups.size(); ++index) {
            const auto isSeen = [&](const UsageLevel& level) {
                return level.at <= horizon && level.amounts[index] > 0;
            };
            if (const UsageGroup& group = each.use.groups[index];
                std::ranges::any_of(each.use.levels, isSeen)) {
                versions.emplace(group.hue, versionWord(group));
                states.insert(group.use);
            }
        }
    }
    UsageLegend legend;
    legend.reserve(versions.size() + states.size());
    for (const auto& [hue, version] : versions) {
        legend.push_back({{hue}, version});
    }
    states.erase(PodActivity::Serving);
    for (const PodActivity state : states) {
        legend.push_back({styleOf(UsageGroup{state}), activityLabel(state)});
    }
    return legend;
}

/// Draws from the right. If space runs out, the oldest versions are dropped.
void paintUseLegend(const Canvas& canvas, const UsageLegend& legend, QRectF box)
{
    for (const UseLegendEntry& entry : std::views::reverse(legend)) {
        const double width = legendWordWidth(entry);
        if (box.width() < swatchRoom + width) {
            return;
        }
        drawText(canvas, cutRight(box, width), entry.word, {legendFont(), canvas.theme.dim});
        drawPodBar(canvas, centred(cutRight(box, swatchRoom), 16, 13), entry.style);
        cutRight(box, legendGap);
    }
}

constexpr double figurePitch = 21;
constexpr double plotHeadroom = 21; ///< for the labels of the peak and of the capacity
constexpr double gridLabelWidth = 56;
constexpr double minChartHeight = 86;

CommonUnit sharedUnit(std::span<const TrackUsage> uses, const std::string& resource)
{
    std::vector<Amount> amounts;
    for (const TrackUsage& each : uses) {
        if (each.resource == resource) {
            amounts.insert(amounts.end(), {each.commonDivisor, each.use.levels.front().capacity});
        }
    }
    return {resource, amounts};
}

/// The figures beside a chart: the most important ones that fit in `rows`.
std::vector<UsageReadout> figuresOf(const UsageChart& strip, const Frame& frame, int rows)
{
    const TrackUsage& use = *strip.use;
    const UsageLevel level = use.levelIn(frame);
    const auto figure = [&](const QString& label, Amount amount, bool isHarm = false) {
        return UsageReadout{label, qt(strip.unit.quantity(amount)), isHarm};
    };
    const bool isStalled = isStalledWithPendingPods(frame);
    std::vector<UsageReadout> figures{
        figure("Demanded", level.demanded, isStalled && level.demanded > level.capacity),
        figure("Occupied", level.occupied), figure("Serving", level.serving)};
    const std::optional<FreeCapacity> room =
        frame.track().nodesAreGenerated ? std::nullopt : use.freeCapacityIn(frame);
    const bool isUnusable = room && room->usable == 0 && room->nominal > 0;
    if (room && rows >= 5) {
        figures.push_back(figure("Free", room->nominal));
        figures.push_back(figure("Usable", room->usable, isStalled && isUnusable));
    } else if (room && (rows == 4 || isUnusable)) {
        figures.resize(static_cast<std::size_t>(std::clamp(rows - 1, 0, 3)));
        figures.push_back({qt(freeCapacityLabel(*room)), {}, isStalled && isUnusable});
    }
    if (rows < std::ssize(figures)) {
        if (rows > 0) {
            figures.erase(figures.begin() + 1);
        }
        figures.resize(static_cast<std::size_t>(std::max(rows, 0)));
    }
    return figures;
}

/// Tracks that show one resource share a scale.
Amount highestShown(const Scene& scene, std::span<const TrackUsage> uses,
                    const std::string& resource)
{
    Amount highest = 1;
    for (const int track : scene.drawnTracks()) {
        const TrackUsage& each = uses[track];
        const bool isGenerated = scene.story->track(track).trace.track().nodesAreGenerated;
        if (each.resource == resource) {
            highest = std::max(highest, each.use.peakUntil(scene.horizon()).demanded);
            if (each.use.nearsCapacityBy(scene.horizon()) && !isGenerated) {
                const std::span known(each.use.levels.data(),
                                      &each.use.levelAt(scene.horizon()) + 1);
                highest = std::max(
                    highest, std::ranges::max_element(known, {}, &UsageLevel::capacity)->capacity);
            }
        }
    }
    return highest;
}

UsageChart stripOf(const Scene& scene, std::span<const TrackUsage> uses, int track, QRectF row)
{
    const TrackUsage& use = uses[track];
    const Frame& frame = motionOf(scene).nearest().frames[track];
    const double headroom = std::min(plotHeadroom + 2, row.height() / 2);
    UsageChart strip{.track = track,
                     .use = &use,
                     .unit = sharedUnit(uses, use.resource),
                     .gutter = cutLeft(row, capacityGutter).adjusted(0, 3, -gridLabelWidth, 0),
                     .axis =
                         TimeAxis(scene, plotBesideLabels(scene, row.adjusted(0, headroom, 0, 0))),
                     .top = static_cast<double>(highestShown(scene, uses, use.resource)),
                     .name = uses.size() > 1 ? qt(frame.track().name) : QString(),
                     .isChosen = track == scene.track && !scene.nearestDisplay(),
                     .isGenerated = frame.track().nodesAreGenerated};
    const int rows =
        static_cast<int>(strip.gutter.height() / figurePitch) - (uses.size() > 1 ? 1 : 0);
    strip.figures = figuresOf(strip, frame, rows);
    return strip;
}

void paintUseGutter(const Canvas& canvas, const UsageChart& strip)
{
    const Theme& theme = canvas.theme;
    QRectF rest = strip.gutter;
    if (!strip.name.isEmpty()) {
        if (strip.isChosen) {
            drawLine(canvas, {rest.left() - 10, rest.top() + 2, rest.left() - 10, rest.bottom()},
                     theme.accent, 3);
        }
        drawText(canvas, cutTop(rest, figurePitch + 1), strip.name,
                 {textFont(16, QFont::Bold), theme.ink});
    }
    for (const UsageReadout& figure : strip.figures) {
        QRectF row = cutTop(rest, figurePitch).adjusted(0, 0, -4, 0);
        row.setRight(row.right() -
                     drawText(canvas, row, figure.value,
                              {monoFont(16, QFont::Bold), figure.isHarm ? theme.harm : theme.ink,
                               Qt::AlignRight}));
        drawText(canvas, row, figure.label, {textFont(16), figure.isHarm ? theme.harm : theme.dim});
    }
}

void paintUseGrid(const Canvas& canvas, const UsageChart& strip)
{
    const QRectF& plot = strip.axis.plot;
    const std::string& resource = strip.use->resource;
    // Bytes are round in powers of 1024.
    const bool isBytes = resource != cpuResource && strip.top > 0x1p20;
    const double unit = !isBytes ? 1 : (strip.top > 0x1p32 ? 0x1p30 : 0x1p20);
    const double spacing = std::clamp(plot.height() / 7, 24.0, 48.0);
    const auto step = static_cast<Amount>(gridStep(plot, strip.top / unit, spacing, 1) * unit);
    const CommonUnit labels(resource, {step});
    // "6000m" is too wide for the margin.
    const bool isInCores = resource == cpuResource;
    for (Amount amount = 0; static_cast<double>(amount) <= strip.top; amount += step) {
        const double y = chartY(plot, strip.top, static_cast<double>(amount));
        drawLine(canvas, {plot.left(), y, strip.axis.scale.x(strip.axis.horizon), y},
                 canvas.theme.line);
        drawText(canvas, {plot.left() - gridLabelWidth, y - 8, gridLabelWidth - 7, 16},
                 isInCores ? QString::number(inWholeUnits(resource, amount))
                           : qt(labels.quantity(amount)),
                 {textFont(16), canvas.theme.dim, Qt::AlignRight});
    }
}

/// Returns the axis with its playhead at the next change if Pods are starting, terminating or
/// waiting, so that this period is not faded.
TimeAxis withCurrentStateUnfaded(const UsageChart& strip)
{
    TimeAxis axis = strip.axis;
    const UsageLevel& level = strip.use->use.levelAt(axis.playhead);
    if (level.demanded > level.serving) {
        axis.playhead = &level == &strip.use->use.levels.back() ? never : (&level + 1)->at;
    }
    return axis;
}

/// The index of the area that a Pod is counted in now, if it has one.
std::optional<std::size_t> areaOfPod(const UsageChart& strip, const Frame& frame, const Pod& pod)
{
    PodStyle style = styleOf(frame, pod);
    if (style.isHarm) {
        style = {style.hue, style.fill == PodFill::Unbound ? style.fill : PodFill::Starting,
                 style.fill != PodFill::Unbound};
    } else if (style.fill == PodFill::NotYetAvailable) {
        style.fill = PodFill::Ready;
    }
    const std::vector<UsageGroup>& groups = strip.use->use.groups;
    const auto found =
        std::ranges::find(groups, style, [](const UsageGroup& group) { return styleOf(group); });
    return found == groups.end() || pod.gone
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(found - groups.begin()));
}

/// Dims the areas that count no lit Pod.
void dimUsage(const Canvas& canvas, const UsageChart& strip, const Scene& scene)
{
    if (scene.highlightShare() == 0) {
        return;
    }
    const Frame& frame = motionOf(scene).nearest().frames[strip.track];
    const PodEmphasis marks(scene, strip.track);
    std::map<std::size_t, double> dimmings;
    double most = 0;
    for (const Pod& pod : frame.pods) {
        if (const auto area = areaOfPod(strip, frame, pod)) {
            const double dimming = marks.dimming(pod.id);
            double& least = dimmings.try_emplace(*area, dimming).first->second;
            least = std::min(least, dimming);
            most = std::max(most, dimming);
        }
    }
    for (std::size_t area = 0; area < strip.use->use.groups.size(); ++area) {
        strip.use->chart.dim(canvas, strip.axis, area,
                             dimmings.try_emplace(area, most).first->second);
    }
}

QRectF placeInUsage(const UsageChart& strip, const Scene& scene, const PictureObject& object)
{
    const Frame& frame = motionOf(scene).nearest().frames[strip.track];
    const PodId* pod = std::get_if<PodId>(&object.object);
    const auto area =
        pod && frame.pods.contains(*pod) ? areaOfPod(strip, frame, frame.pods[*pod]) : std::nullopt;
    return area ? strip.use->chart.placeOf(strip.axis, *area) : QRectF();
}

bool hasCapacityLine(const UsageChart& strip)
{
    return !strip.isGenerated && strip.use->use.nearsCapacityBy(strip.axis.horizon);
}

/// Labels the capacity line at its right end, and the peak where it is first reached.
void paintUseMarks(const Canvas& canvas, const UsageChart& strip)
{
    const TimeAxis& axis = strip.axis;
    const TrackUsage& use = *strip.use;
    const QFont font = textFont(16, QFont::DemiBold);
    const auto boxAbove = [&](Amount amount, const QString& text, double left) {
        const double width = textWidth(text, font) + 8;
        const double y = chartY(axis.plot, strip.top, static_cast<double>(amount));
        return QRectF(std::min(left, axis.scale.x(axis.horizon) - 4 - width), y - plotHeadroom,
                      width, 19);
    };
    const auto label = [&](const QRectF& box, const QString& text, const QColor& colour) {
        fillRounded(canvas, box, 4, canvas.theme.card);
        drawText(canvas, box, text, {font, colour, Qt::AlignHCenter});
    };
    const Amount capacity = use.use.levelAt(std::min(axis.scale.window.to, axis.horizon)).capacity;
    const bool isOffTheScale = static_cast<double>(capacity) > strip.top;
    const bool isStillToChange =
        use.use.levelAt(std::min(axis.playhead, axis.horizon)).capacity != capacity;
    const QString capacityText = strip.isGenerated
                                     ? "generated cluster"
                                     : qt(amountText(use.resource, capacity)) +
                                           (isStillToChange ? " by then" : " in the cluster") +
                                           (isOffTheScale ? " ↑" : "");
    const bool hasLine = hasCapacityLine(strip);
    QRectF capacityBox = boxAbove(hasLine ? capacity : static_cast<Amount>(strip.top), capacityText,
                                  axis.plot.right());
    // Pods that wait are drawn above the line at the playhead, so the label keeps away from it.
    const bool isAtLeft = axis.horizon != never && use.use.levels.front().capacity == capacity;
    if (isAtLeft) {
        capacityBox.moveLeft(axis.plot.left());
    }
    const QColor capacityColour = hasLine ? canvas.theme.ink : canvas.theme.dim;

    const UsageLevel& peak = use.use.peakUntil(axis.horizon);
    if (peak.demanded == 0 || !axis.scale.shows(peak.at)) {
        label(capacityBox, capacityText, capacityColour);
        return;
    }
    const QString text = "peak " + qt(strip.unit.quantity(peak.demanded));
    const double x = axis.scale.x(peak.at == 0s ? axis.scale.window.from : peak.at);
    QRectF box = boxAbove(peak.demanded, text, x + 9);
    if (hasLine && peak.capacity > peak.demanded &&
        box.intersects(boxAbove(peak.capacity, text, x + 9).translated(0, 3))) {
        box = boxAbove(peak.capacity, text, x + 9);
    }
    if (box.intersects(capacityBox) && isAtLeft) {
        capacityBox.moveLeft(box.right() + 12);
    } else if (box.intersects(capacityBox)) {
        box.moveRight(x);
        if (x + 9 > capacityBox.left()) {
            capacityBox.moveRight(box.left() - 12);
        }
    }
    if (capacityBox.left() >= axis.plot.left() &&
        capacityBox.right() <= axis.scale.x(axis.horizon)) {
        label(capacityBox, capacityText, capacityColour);
    }
    if (box.left() < axis.plot.left()) {
        return;
    }
    label(box, text, canvas.theme.ink);
    drawArrowHead(canvas, {x + 5, box.top(), x + 5, box.bottom() + 1}, 7, canvas.theme.ink);
}

} // namespace

double legendWidth(const UsageLegend& legend)
{
    double width = 0;
    for (const UseLegendEntry& entry : legend) {
        width += swatchRoom + legendWordWidth(entry) + legendGap;
    }
    return width;
}

QString UsageCard::valuesTextAt(const QPointF& point) const
{
    for (const UsageChart& strip : strips) {
        const Time time = strip.axis.scale.timeAt(point.x());
        if (!strip.axis.plot.adjusted(0, -plotHeadroom, 0, 0).contains(point) ||
            time > strip.axis.horizon) {
            continue;
        }
        const TrackUsage& use = *strip.use;
        const UsageLevel& level = use.use.levelAt(time);
        QStringList lines{QString("At %1: %2 demanded and %3 occupied, of %4")
                              .arg(qt(clockText(std::chrono::floor<std::chrono::seconds>(time))),
                                   qt(amountText(use.resource, level.demanded)),
                                   qt(strip.unit.quantity(level.occupied)),
                                   qt(strip.unit.quantity(level.capacity)))};
        for (std::size_t index = 0; const UsageGroup& group : use.use.groups) {
            if (const Amount amount = level.amounts[index++]; amount > 0) {
                lines << QString("%1 %2: %3")
                             .arg(group.version.empty() ? "other Pods" : qt(group.version),
                                  activityLabel(group.use), qt(strip.unit.quantity(amount)));
            }
        }
        return lines.join('\n');
    }
    return {};
}

double useCardHeight(int tracks)
{
    return 102 + std::max(minChartHeight * tracks, 140.0);
}

UsageCard layOutUseCard(const Scene& scene, std::span<const TrackUsage> uses,
                        const std::vector<std::string>& resources, const QRectF& rect)
{
    assert(std::ssize(uses) == scene.story->trackCount());
    const std::string& shown = uses[scene.track].resource;
    UsageCard card{.rect = rect, .title = qt(resourceTitle(shown)) + ": use and demand"};
    QRectF rest = inset(rect, cardPadding, 6);
    QRectF head = cutTop(rest, 40);
    const double titleWidth = textWidth(card.title, textFont(22, QFont::Bold)) + 16;
    card.titleBox = cutLeft(head, std::min(std::max(titleWidth, 290.0), head.width() * 0.5));
    QStringList names;
    for (const std::string& resource : resources) {
        names << qt(resourceTitle(resource));
    }
    card.picker = {names, static_cast<int>(std::ranges::find(resources, shown) - resources.begin()),
                   head};
    if (scene.nearestDisplay()) {
        card.picker = {};
    }
    card.legendBox = head.adjusted(card.picker.rect.width() + 12, 0, 0, 0);
    card.legend = legendOf(uses, scene.horizon());
    if (legendWidth(card.legend) > card.legendBox.width()) {
        card.legendBox = cutTop(rest, 24);
    }

    cutBottom(rest, tickLabelHeight);
    std::vector<int> tracks = scene.drawnTracks();
    if (rest.height() < minChartHeight * static_cast<double>(tracks.size())) {
        tracks = {scene.track};
    }
    const double height = rest.height() / static_cast<double>(tracks.size());
    for (const int track : tracks) {
        card.strips.push_back(stripOf(scene, uses, track, cutTop(rest, height)));
    }
    return card;
}

void paintUseCard(const Canvas& canvas, const UsageCard& card, const Scene& scene)
{
    drawCard(canvas, card.rect);
    drawTitle(canvas, card.titleBox, card.title);
    card.picker.draw(canvas);
    paintUseLegend(canvas, card.legend, card.legendBox);

    TimeAxis all = card.strips.back().axis;
    all.plot.setTop(card.strips.front().axis.plot.top());
    drawTicks(canvas, all);
    for (const UsageChart& strip : card.strips) {
        paintUseGutter(canvas, strip);
        paintUseGrid(canvas, strip);
        strip.use->chart.draw(canvas, strip.axis, strip.top, hasCapacityLine(strip));
        dimUsage(canvas, strip, scene);
        const TimeAxis future = withCurrentStateUnfaded(strip);
        fadeFuture(canvas, future);
        strip.use->chart.drawLabels(canvas, strip.axis, future.playhead);
    }
    drawPlayhead(canvas, all);
    for (const UsageChart& strip : card.strips) {
        paintUseMarks(canvas, strip);
        drawLabelColumn(
            canvas, labelsOfTrack(scene, strip.track),
            labelColumnOf(strip.axis, card.rect.right() - cardPadding),
            [&](const PictureObject& object) { return placeInUsage(strip, scene, object); });
    }
}

} // namespace rollscope::views
