#include "app/common/widgets/scrolling.h"

#include <QScrollArea>
#include <QTimer>

namespace rollscope::app {

void scrollIntoSight(QWidget& widget)
{
    // A layout request climbs one parent at each turn of the event loop.
    constexpr int untilLaidOut = 30;
    QTimer::singleShot(untilLaidOut, &widget, [&widget] {
        for (QWidget* parent = widget.parentWidget(); parent; parent = parent->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(parent)) {
                area->ensureWidgetVisible(&widget, 0, widget.fontMetrics().height());
            }
        }
    });
}

} // namespace rollscope::app
