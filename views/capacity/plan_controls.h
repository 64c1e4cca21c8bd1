#pragma once

#include "views/common/painted_view.h"

namespace rollscope::views {

inline constexpr double stepperWidth = 84;

/// A painted spin box: a number between a minus and a plus button.
struct SpinControl {
    QRectF rect;
    int value = 0;
    int most = 0;

    void addTargets(std::vector<HitArea>& targets, int group, const QString& what,
                    const std::function<void(int)>& set) const;
    void draw(const Canvas& canvas) const;
};

void drawPlanButton(const Canvas& canvas, const QRectF& rect, const QString& text);

} // namespace rollscope::views
