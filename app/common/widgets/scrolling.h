#pragma once

#include <QWidget>

namespace rollscope::app {

/// Scrolls the areas around a widget, once the layout has made room for it.
void scrollIntoSight(QWidget& widget);

} // namespace rollscope::app
