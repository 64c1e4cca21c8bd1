#pragma once

#include <QWidget>

namespace rollscope::app {

/// Has a screen reader speak a widget's accessible name, wherever the focus is.
void raiseAlert(QWidget& widget);

} // namespace rollscope::app
