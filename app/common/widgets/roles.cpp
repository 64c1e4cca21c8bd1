#include "app/common/widgets/roles.h"

#include <QCoreApplication>
#include <QEvent>
#include <QStyle>
#include <QVariant>

namespace rollscope::app {

void restyle(QWidget& widget)
{
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    // A frame takes up a new padding only when it hears of a change of style.
    QEvent change(QEvent::StyleChange);
    QCoreApplication::sendEvent(&widget, &change);
}

void setRole(QWidget& widget, const char* role)
{
    if (widget.property("role") != role) {
        widget.setProperty("role", role);
        restyle(widget);
    }
}

} // namespace rollscope::app
