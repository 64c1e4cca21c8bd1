#include "app/common/widgets/alert.h"

#include <QAccessible>

namespace rollscope::app {

void raiseAlert(QWidget& widget)
{
    QAccessibleEvent alert(&widget, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

} // namespace rollscope::app
