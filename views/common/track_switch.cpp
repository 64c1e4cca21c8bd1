#include "views/common/track_switch.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

namespace rollscope {

namespace {

constexpr double switchRim = 3;

} // namespace

TrackSwitch::TrackSwitch(const Scene& scene, const QRectF& room)
    : rect(room.topLeft(), QSizeF(0, room.height())), chosen(scene.track)
{
    if (scene.story->trackCount() < 2) {
        return;
    }
    std::vector<double> widths;
    double wanted = 0;
    for (const auto& track : scene.story->scenario().tracks) {
        names.append(qt(track->name));
        wanted += widths.emplace_back(textWidth(names.last(), textFont(14, QFont::DemiBold)) + 28);
    }
    const double width = std::min(wanted + 2 * switchRim, room.width());
    rect = centred(QRectF(room.topLeft(), QSizeF(width, room.height())), width, 32);
    QRectF rest = inset(rect, switchRim);
    const double squeeze = rest.width() / wanted;
    for (const double each : widths) {
        segments.push_back(cutLeft(rest, each * squeeze));
    }
}

void TrackSwitch::addTargets(View& view, std::vector<Target>& targets) const
{
    for (int track = 0; const QRectF& segment : segments) {
        targets.push_back({.rect = segment,
                           .action = [&view, track] { emit view.trackRequested(track); },
                           .tip = "Show " + names[track],
                           .group = -1});
        ++track;
    }
}

void TrackSwitch::draw(const Canvas& canvas) const
{
    if (segments.empty()) {
        return;
    }
    const Theme& theme = canvas.theme;
    fillRounded(canvas, rect, 9, theme.soft);
    for (int track = 0; const QRectF& segment : segments) {
        const bool isChosen = track == chosen;
        if (isChosen) {
            fillRounded(canvas, segment, 7, theme.card);
            strokeRounded(canvas, segment, 7, QPen(theme.line, 1));
        }
        drawFitted(canvas, inset(segment, 6, 0), names[track],
                   {textFont(14, isChosen ? QFont::DemiBold : QFont::Medium),
                    isChosen ? theme.ink : theme.dim, Qt::AlignHCenter},
                   12);
        ++track;
    }
}

} // namespace rollscope
