#include "views/capacity/track_use.h"

#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/simulation/analysis/summary.h"
#include "views/common/text.h"

#include <array>
#include <numeric>

namespace rollscope::views {

namespace {

ChartArea areaLookOf(const UsageGroup& group, const Theme& theme)
{
    const QColor hue = theme.hue(group.hue);
    switch (group.use) {
    case PodActivity::Serving: return {.fill = hue};
    case PodActivity::Loading: return {.fill = theme.tint(hue, 0.2), .outline = QPen(hue, 1.2)};
    case PodActivity::Failing:
        return {.fill = theme.tint(theme.harm, 0.1), .outline = QPen(theme.harm, 1.2)};
    case PodActivity::Terminating:
        return {.fill = theme.tint(hue, 0.08), .outline = QPen(hue, 1.2), .hatching = hue};
    case PodActivity::Waiting: break;
    }
    return {.fill = Qt::transparent, .outline = QPen(hue, 1.6, Qt::DashLine, Qt::FlatCap)};
}

QStringList wordingsOf(const UsageGroup& group)
{
    const QString version = versionWord(group);
    if (group.use == PodActivity::Serving) {
        return {version};
    }
    if (group.use == PodActivity::Waiting) {
        return {}; // above the capacity line, where its label and the peak's go
    }
    return {version + ' ' + activityLabel(group.use), version};
}

/// The first level also covers the part of an axis before t = 0.
Time startOfLevel(const UsageOverTime& use, const UsageLevel& level)
{
    return &level == use.levels.data() ? Time(-1h) : level.at;
}

std::vector<ChartArea> stackedAreas(const UsageOverTime& use, const Theme& theme)
{
    ChartSteps edge;
    for (const UsageLevel& level : use.levels) {
        edge.push_back({startOfLevel(use, level)});
    }
    std::vector<ChartArea> areas;
    for (std::size_t group = 0; group < use.groups.size(); ++group) {
        ChartArea& area = areas.emplace_back(areaLookOf(use.groups[group], theme));
        area.wordings = wordingsOf(use.groups[group]);
        area.lower = edge;
        for (std::size_t level = 0; level < edge.size(); ++level) {
            edge[level].value += static_cast<double>(use.levels[level].amounts[group]);
        }
        area.upper = edge;
    }
    return areas;
}

ChartLine capacityLine(const UsageOverTime& use, const Theme& theme)
{
    ChartLine line{.pen = QPen(theme.ink, 1.5)};
    for (const UsageLevel& level : use.levels) {
        line.steps.push_back({startOfLevel(use, level), static_cast<double>(level.capacity)});
    }
    return line;
}

} // namespace

TrackUsage::TrackUsage(const PlayedTrack& played, std::string name, const Theme& theme)
    : resource(std::move(name)), use(usageOverTime(played.trace, played.lives, resource)),
      lanes(capacityLanes(played.trace, played.lives, resource))
{
    // Start from the template's request, so that the unit does not reveal whether any Pod is
    // created.
    commonDivisor = requestOf(*played.trace.track().focus->podTemplate, resource);
    for (const UsageLevel& level : use.levels) {
        commonDivisor = std::gcd(commonDivisor, level.capacity);
        for (const Amount amount : level.amounts) {
            commonDivisor = std::gcd(commonDivisor, amount);
        }
    }
    chart.setData(stackedAreas(use, theme), {capacityLine(use, theme)});
}

UsageLevel TrackUsage::levelIn(const Frame& frame) const
{
    UsageLevel level{.at = frame.now, .capacity = use.levelAt(frame.now).capacity};
    for (const Pod& pod : frame.pods) {
        if (!pod.gone) {
            const Amount amount = requestOf(*pod.podTemplate, resource);
            level.demanded += amount;
            level.occupied += pod.node ? amount : 0;
            level.serving += isServing(frame, pod) ? amount : 0;
        }
    }
    return level;
}

std::optional<FreeCapacity> TrackUsage::freeCapacityIn(const Frame& frame) const
{
    if (requestOf(*nextPodTemplate(frame, frame.focused()), resource) == 0) {
        return std::nullopt;
    }
    return freeCapacity(frame, resource);
}

bool isStalledWithPendingPods(const Frame& frame)
{
    return frame.focused().counts.pending > 0 && outcomeOf(frame.focused()) == Outcome::Stalled;
}

PodStyle styleOf(const UsageGroup& group)
{
    constexpr std::array fills{PodFill::Ready, PodFill::Starting, PodFill::Starting,
                               PodFill::Terminating, PodFill::Unbound};
    return {group.hue, fills[static_cast<std::size_t>(group.use)],
            group.use == PodActivity::Failing};
}

QString versionWord(const UsageGroup& group)
{
    return group.version.empty() ? "others" : qt(group.version);
}

QString activityLabel(PodActivity use)
{
    constexpr std::array words{"serving", "loading", "failing", "terminating", "waiting"};
    return words[static_cast<std::size_t>(use)];
}

} // namespace rollscope::views
