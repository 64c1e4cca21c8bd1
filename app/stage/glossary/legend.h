#pragma once

#include "app/stage/glossary/overlay_card.h"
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

/// The columns common to all views, followed by one for `view`.
std::vector<LegendColumn> legendFor(ViewKind view);

/// What the fills, hues and marks of a view mean.
class Legend : public OverlayCard {
    Q_OBJECT

public:
    static constexpr Qt::Key key = Qt::Key_L;

    Legend(QWidget& window, const Look& look, ViewKind view);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<LegendColumn> m_columns;
};

} // namespace rollscope::app
