#include "views/capacity/plan_controls.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

namespace rollscope::views {

namespace {

QRectF stepperEnd(QRectF rect, int direction)
{
    return direction < 0 ? cutLeft(rect, 22) : cutRight(rect, 22);
}

} // namespace

void SpinControl::addTargets(std::vector<HitArea>& targets, int group, const QString& what,
                             const std::function<void(int)>& set) const
{
    // Large values change in steps of 5%.
    const int stride = std::max(value / 20, 1);
    for (const int direction : {-1, 1}) {
        const int next = std::clamp(value + direction * stride, 0, most);
        targets.push_back({.rect = stepperEnd(rect, direction),
                           .action = [set, next] { set(next); },
                           .tip = (direction < 0 ? "Lower " : "Raise ") + what,
                           .group = group});
    }
}

void SpinControl::draw(const Canvas& canvas) const
{
    const Theme& theme = canvas.theme;
    fillRounded(canvas, rect, 6, theme.soft);
    for (const int direction : {-1, 1}) {
        const bool isAtEnd = direction < 0 ? value == 0 : value >= most;
        drawText(
            canvas, stepperEnd(rect, direction), direction < 0 ? "−" : "+",
            {textFont(16, QFont::DemiBold), isAtEnd ? theme.dim : theme.accent, Qt::AlignHCenter});
    }
    drawText(canvas, inset(rect, 19, 0), QString::number(value),
             {monoFont(16, QFont::Bold), theme.ink, Qt::AlignHCenter});
}

void drawPlanButton(const Canvas& canvas, const QRectF& rect, const QString& text)
{
    fillRounded(canvas, rect, 7, canvas.theme.accent);
    drawText(canvas, inset(rect, 8, 0), text,
             {textFont(16, QFont::DemiBold), canvas.theme.onAccent, Qt::AlignHCenter});
}

} // namespace rollscope::views
