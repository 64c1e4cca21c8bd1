#include "views/capacity/use_legend.h"

#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"

#include <algorithm>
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

} // namespace

UseLegend legendOf(std::span<const TrackUse> uses, Time horizon)
{
    std::map<int, QString> versions;
    std::set<Use> states;
    for (const TrackUse& each : uses) {
        for (std::size_t index = 0; index < each.use.groups.size(); ++index) {
            const auto isSeen = [&](const UseLevel& level) {
                return level.at <= horizon && level.amounts[index] > 0;
            };
            if (const UseGroup& group = each.use.groups[index];
                std::ranges::any_of(each.use.levels, isSeen)) {
                versions.emplace(group.hue, versionWord(group));
                states.insert(group.use);
            }
        }
    }
    UseLegend legend;
    legend.reserve(versions.size() + states.size());
    for (const auto& [hue, version] : versions) {
        legend.push_back({{hue}, version});
    }
    states.erase(Use::Serving);
    for (const Use state : states) {
        legend.push_back({styleOf(UseGroup{state}), useWord(state)});
    }
    return legend;
}

double legendWidth(const UseLegend& legend)
{
    double width = 0;
    for (const UseLegendEntry& entry : legend) {
        width += swatchRoom + legendWordWidth(entry) + legendGap;
    }
    return width;
}

void paintUseLegend(const Canvas& canvas, const UseLegend& legend, QRectF box)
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

} // namespace rollscope::views
