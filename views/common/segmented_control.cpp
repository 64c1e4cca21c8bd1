#include "views/common/segmented_control.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

namespace rollscope::views {

namespace {

constexpr double switchRim = 3;

QStringList trackNamesOf(const Story& story)
{
    QStringList names;
    for (const auto& track : story.scenario().tracks) {
        names.append(qt(track->name));
    }
    return names;
}

} // namespace

SegmentedControl::SegmentedControl(QStringList choices, int chosenIndex, const QRectF& room)
    : rect(room.topLeft(), QSizeF(0, room.height())), chosen(chosenIndex)
{
    if (choices.size() < 2) {
        return;
    }
    names = std::move(choices);
    std::vector<double> widths;
    double wanted = 0;
    for (const QString& name : names) {
        wanted += widths.emplace_back(textWidth(name, textFont(16, QFont::DemiBold)) + 28);
    }
    const double width = std::min(wanted + 2 * switchRim, room.width());
    rect = centred(QRectF(room.topLeft(), QSizeF(width, room.height())), width, 32);
    QRectF rest = inset(rect, switchRim);
    // The padding gives way before any name does.
    const auto count = static_cast<double>(widths.size());
    const double trimmed = std::min((wanted - rest.width()) / count, 14.0);
    const double squeeze = rest.width() / (wanted - trimmed * count);
    for (const double each : widths) {
        segments.push_back(cutLeft(rest, (each - trimmed) * squeeze));
    }
}

void SegmentedControl::addChoices(std::vector<HitArea>& targets, int group,
                                  const std::function<void(int)>& choose) const
{
    for (int index = 0; const QRectF& segment : segments) {
        targets.push_back({.rect = segment,
                           .action = [choose, index] { choose(index); },
                           .tip = "Show " + names[index],
                           .group = group});
        ++index;
    }
}

void SegmentedControl::draw(const Canvas& canvas) const
{
    if (segments.empty()) {
        return;
    }
    const Theme& theme = canvas.theme;
    fillRounded(canvas, rect, 9, theme.soft);
    for (int index = 0; const QRectF& segment : segments) {
        const bool isChosen = index == chosen;
        if (isChosen) {
            fillRounded(canvas, segment, 7, theme.card);
            strokeRounded(canvas, segment, 7, QPen(theme.line, 1));
        }
        drawText(canvas, inset(segment, 6, 0), names[index],
                 {textFont(16, isChosen ? QFont::DemiBold : QFont::Medium),
                  isChosen ? theme.ink : theme.dim, Qt::AlignHCenter});
        ++index;
    }
}

TrackSwitch::TrackSwitch(const Scene& scene, const QRectF& room)
    : SegmentedControl(scene.nearestDisplay() ? QStringList() : trackNamesOf(*scene.story),
                       scene.track, room)
{
}

void TrackSwitch::addTargets(View& view, std::vector<HitArea>& targets) const
{
    addChoices(targets, -1, [&view](int track) { emit view.trackRequested(track); });
}

} // namespace rollscope::views
