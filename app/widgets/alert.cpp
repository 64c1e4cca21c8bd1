#include "app/widgets/alert.h"

#include <QAccessible>

namespace rollscope {

void raiseAlert(QWidget& widget)
{
    QAccessibleEvent alert(&widget, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

} // namespace rollscope
