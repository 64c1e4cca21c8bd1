#pragma once

#include "model/input/view_kind.h"
#include "views/common/canvas.h"

#include <QString>

#include <functional>
#include <vector>

namespace rollscope::app {

struct LegendEntry {
    QString name;
    QString meaning;
    std::function<void(const Canvas&, const QRectF&)> drawSample;
};

struct LegendColumn {
    QString title;
    std::vector<LegendEntry> entries;
};

/// What every view shares, and then the marks of one.
std::vector<LegendColumn> legendFor(ViewKind view);

} // namespace rollscope::app
