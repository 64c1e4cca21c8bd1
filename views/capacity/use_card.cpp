#include "views/capacity/use_card.h"

#include "model/explanation/wording/capacity_words.h"
#include "views/common/boxes.h"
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
    return textFont(13);
}

double legendWordWidth(const UseLegendEntry& entry)
{
    return std::min(textWidth(entry.word, legendFont()) + 1, 90.0);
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

constexpr double figurePitch = 19;
constexpr double plotHeadroom = 17; ///< for the labels of the peak and of the capacity
constexpr double gridLabelWidth = 44;
constexpr double minChartHeight = 76;
constexpr double summaryPitch = 21;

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
std::vector<UsageFigure> figuresOf(const UsageChart& strip, const Frame& frame, int rows)
{
    const TrackUsage& use = *strip.use;
    const UsageLevel level = use.levelIn(frame);
    const auto figure = [&](const QString& label, Amount amount, bool isHarm = false) {
        return UsageFigure{label, qt(strip.unit.quantity(amount)), isHarm};
    };
    const bool isStalled = isStalledWithPendingPods(frame);
    std::vector<UsageFigure> figures{
        figure("Demanded", level.demanded, isStalled && level.demanded > level.capacity),
        figure("Occupied", level.occupied), figure("Serving", level.serving)};
    const std::optional<FreeCapacity> room =
        frame.track().nodesAreGenerated ? std::nullopt : use.roomIn(frame);
    const bool isUnusable = room && room->usable == 0 && room->nominal > 0;
    if (room && rows >= 5) {
        figures.push_back(figure("Free", room->nominal));
        figures.push_back(figure("Usable", room->usable, isStalled && isUnusable));
    } else if (room && (rows == 4 || isUnusable)) {
        figures.resize(static_cast<std::size_t>(std::clamp(rows - 1, 0, 3)));
        figures.push_back({qt(freeCapacityLabel(*room)), {}, isStalled && isUnusable});
    }
    if (rows < std::ssize(figures)) {
        figures.erase(figures.begin() + 1);
        figures.resize(static_cast<std::size_t>(std::max(rows, 0)));
    }
    return figures;
}

/// Tracks that show one resource share a scale.
Amount highestShown(const Scene& scene, std::span<const TrackUsage> uses,
                    const std::string& resource)
{
    Amount highest = 1;
    for (int track = 0; const TrackUsage& each : uses) {
        const bool isGenerated = scene.story->track(track++).trace.track().nodesAreGenerated;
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
    const Frame& frame = scene.now->frames[track];
    const double headroom = std::min(plotHeadroom + 2, row.height() / 2);
    UsageChart strip{.track = track,
                     .use = &use,
                     .unit = sharedUnit(uses, use.resource),
                     .gutter = cutLeft(row, capacityGutter).adjusted(0, 3, -gridLabelWidth, 0),
                     .axis = TimeAxis(scene, row.adjusted(0, headroom, 0, 0)),
                     .top = static_cast<double>(highestShown(scene, uses, use.resource)),
                     .name = uses.size() > 1 ? qt(frame.track().name) : QString(),
                     .isChosen = track == scene.track,
                     .isGenerated = frame.track().nodesAreGenerated};
    const int rows =
        static_cast<int>(strip.gutter.height() / figurePitch) - (uses.size() > 1 ? 1 : 0);
    strip.figures = figuresOf(strip, frame, rows);
    return strip;
}

UsageSummary summaryOf(const Scene& scene, std::span<const TrackUsage> uses, int track,
                       const QRectF& row)
{
    const TrackUsage& use = uses[track];
    const Frame& frame = scene.now->frames[track];
    const CommonUnit unit = sharedUnit(uses, use.resource);
    const UsageLevel level = use.levelIn(frame);
    const UsageLevel& peak = use.use.peakUntil(scene.horizon());
    return {row,
            qt(frame.track().name),
            track == scene.track,
            {{"Demanded", qt(unit.quantity(level.demanded)),
              isStalledWithPendingPods(frame) && level.demanded > level.capacity},
             {"Serving", qt(unit.quantity(level.serving))},
             {"Peak", qt(unit.quantity(peak.demanded))}}};
}

void paintUseSummary(const Canvas& canvas, const UsageSummary& summary)
{
    const Theme& theme = canvas.theme;
    QRectF rest = summary.rect;
    if (summary.isChosen) {
        fillRounded(canvas, inset(rest, -8, 0), 6, theme.soft);
        fillRounded(canvas, {rest.left() - 11, rest.top(), 3, rest.height()}, 1.5, theme.accent);
    }
    drawFitted(canvas, cutLeft(rest, capacityGutter).adjusted(0, 0, -8, 0), summary.name,
               {textFont(15, summary.isChosen ? QFont::Bold : QFont::Medium), theme.ink}, 12);
    const double pitch = std::min(rest.width() * 0.3, 190.0);
    for (const UsageFigure& figure : summary.figures) {
        QRectF cell = &figure == &summary.figures.back() ? rest : cutLeft(rest, pitch);
        cutLeft(cell, 8 + drawText(canvas, cell, figure.label,
                                   {textFont(14), figure.isHarm ? theme.harm : theme.dim}));
        drawFitted(canvas, cell, figure.value,
                   {monoFont(15, QFont::Bold), figure.isHarm ? theme.harm : theme.ink}, 11);
    }
}

void paintUseGutter(const Canvas& canvas, const UsageChart& strip)
{
    const Theme& theme = canvas.theme;
    QRectF rest = strip.gutter;
    if (!strip.name.isEmpty()) {
        if (strip.isChosen) {
            fillRounded(canvas, {rest.left() - 11, rest.top() + 2, 3, rest.height() - 2}, 1.5,
                        theme.accent);
        }
        drawFitted(canvas, cutTop(rest, figurePitch + 1), strip.name,
                   {textFont(15, QFont::Bold), theme.ink}, 12);
    }
    for (const UsageFigure& figure : strip.figures) {
        QRectF row = cutTop(rest, figurePitch).adjusted(0, 0, -4, 0);
        row.setRight(row.right() -
                     drawText(canvas, row, figure.value,
                              {monoFont(15, QFont::Bold), figure.isHarm ? theme.harm : theme.ink,
                               Qt::AlignRight}));
        drawFitted(canvas, row, figure.label,
                   {textFont(14), figure.isHarm ? theme.harm : theme.dim}, 11);
    }
}

void paintUseGrid(const Canvas& canvas, const UsageChart& strip)
{
    const QRectF& plot = strip.axis.plot;
    const std::string& resource = strip.use->resource;
    // Bytes are round in powers of 1024.
    const bool isBytes = resource != cpuResource && strip.top > 0x1p20;
    const double unit = !isBytes ? 1 : (strip.top > 0x1p32 ? 0x1p30 : 0x1p20);
    const double spacing = std::clamp(plot.height() / 7, 20.0, 48.0);
    const auto step = static_cast<Amount>(gridStep(plot, strip.top / unit, spacing, 1) * unit);
    const CommonUnit labels(resource, {step});
    // "6000m" is too wide for the margin.
    const bool isInCores = resource == cpuResource;
    for (Amount amount = 0; static_cast<double>(amount) <= strip.top; amount += step) {
        const double y = chartY(plot, strip.top, static_cast<double>(amount));
        drawLine(canvas, {plot.left(), y, plot.right(), y}, canvas.theme.line);
        drawFitted(canvas, {plot.left() - gridLabelWidth, y - 8, gridLabelWidth - 7, 16},
                   isInCores ? QString::number(inWholeUnits(resource, amount))
                             : qt(labels.quantity(amount)),
                   {textFont(12), canvas.theme.dim, Qt::AlignRight}, 9);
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

bool hasCapacityLine(const UsageChart& strip)
{
    return !strip.isGenerated && strip.use->use.nearsCapacityBy(strip.axis.horizon);
}

/// Labels the capacity line at its right end, and the peak where it is first reached.
void paintUseMarks(const Canvas& canvas, const UsageChart& strip)
{
    const TimeAxis& axis = strip.axis;
    const TrackUsage& use = *strip.use;
    const QFont font = textFont(13, QFont::DemiBold);
    const auto boxAbove = [&](Amount amount, const QString& text, double left) {
        const double width = textWidth(text, font) + 8;
        const double y = chartY(axis.plot, strip.top, static_cast<double>(amount));
        return QRectF(std::min(left, axis.plot.right() - width), y - plotHeadroom, width, 15);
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
    const QColor capacityColour = hasLine ? canvas.theme.ink : canvas.theme.dim;

    const UsageLevel& peak = use.use.peakUntil(axis.horizon);
    if (peak.demanded == 0 || !axis.scale.shows(peak.at)) {
        label(capacityBox, capacityText, capacityColour);
        return;
    }
    const QString text = "peak " + qt(strip.unit.quantity(peak.demanded));
    const double x = axis.scale.x(peak.at);
    QRectF box = boxAbove(peak.demanded, text, x + 9);
    if (hasLine && peak.capacity > peak.demanded &&
        box.intersects(boxAbove(peak.capacity, text, x + 9).translated(0, 3))) {
        box = boxAbove(peak.capacity, text, x + 9);
    }
    if (box.intersects(capacityBox)) {
        box.moveRight(x);
        if (x + 9 > capacityBox.left()) {
            capacityBox.moveRight(box.left() - 12);
        }
    }
    label(capacityBox, capacityText, capacityColour);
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

QString UsageCard::readingAt(const QPointF& point) const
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
    return 76 + std::max(minChartHeight * tracks, 100.0 + 42 * tracks);
}

UsageCard layOutUseCard(const Scene& scene, std::span<const TrackUsage> uses,
                        const std::vector<std::string>& resources, const QRectF& rect)
{
    assert(std::ssize(uses) == scene.story->trackCount());
    const std::string& shown = uses[scene.track].resource;
    UsageCard card{.rect = rect, .title = qt(resourceTitle(shown)) + ": use and demand"};
    QRectF rest = inset(rect, cardPadding, 6);
    QRectF head = cutTop(rest, 40);
    const double titleWidth = textWidth(card.title, textFont(20, QFont::Bold)) + 16;
    card.titleBox = cutLeft(head, std::min(std::max(titleWidth, 250.0), head.width() * 0.33));
    QStringList names;
    for (const std::string& resource : resources) {
        names << qt(resourceTitle(resource));
    }
    card.picker = {names, static_cast<int>(std::ranges::find(resources, shown) - resources.begin()),
                   head.adjusted(0, 0, -head.width() * 0.45, 0)};
    card.legendBox = head.adjusted(card.picker.rect.width() + 12, 0, 0, 0);
    card.legend = legendOf(uses, scene.horizon());
    if (legendWidth(card.legend) > card.legendBox.width()) {
        card.legendBox = cutTop(rest, 20);
    }

    cutBottom(rest, tickLabelHeight);
    const int tracks = static_cast<int>(uses.size());
    if (tracks > 2 && rest.height() < minChartHeight * tracks) {
        for (int track = 0; track < tracks; ++track) {
            card.summaries.push_back(summaryOf(scene, uses, track, cutTop(rest, summaryPitch)));
        }
        cutTop(rest, 6);
        card.strips.push_back(stripOf(scene, uses, scene.track, rest));
        return card;
    }
    const double height = rest.height() / tracks;
    for (int track = 0; track < tracks; ++track) {
        card.strips.push_back(stripOf(scene, uses, track, cutTop(rest, height)));
    }
    return card;
}

void paintUseCard(const Canvas& canvas, const UsageCard& card)
{
    drawCard(canvas, card.rect);
    drawTitle(canvas, card.titleBox, card.title);
    card.picker.draw(canvas);
    paintUseLegend(canvas, card.legend, card.legendBox);
    for (const UsageSummary& summary : card.summaries) {
        paintUseSummary(canvas, summary);
    }

    TimeAxis all = card.strips.back().axis;
    all.plot.setTop(card.strips.front().axis.plot.top());
    drawTicks(canvas, all);
    for (const UsageChart& strip : card.strips) {
        paintUseGutter(canvas, strip);
        paintUseGrid(canvas, strip);
        strip.use->chart.draw(canvas, strip.axis, strip.top, hasCapacityLine(strip));
        const TimeAxis future = withCurrentStateUnfaded(strip);
        fadeFuture(canvas, future);
        strip.use->chart.drawLabels(canvas, strip.axis, future.playhead);
    }
    drawPlayhead(canvas, all);
    for (const UsageChart& strip : card.strips) {
        paintUseMarks(canvas, strip);
    }
}

} // namespace rollscope::views
