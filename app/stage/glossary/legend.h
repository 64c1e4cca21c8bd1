#pragma once

#include "app/stage/glossary/legend_entries.h"
#include "app/stage/glossary/veiled_card.h"

namespace rollscope::app {

/// What the fills, hues and marks of a view mean.
class Legend : public VeiledCard {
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
