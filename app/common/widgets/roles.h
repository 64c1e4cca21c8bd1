#pragma once

#include <QWidget>

namespace rollscope::app {

/// Applies the style sheet anew, after a change to a property that it selects by.
void restyle(QWidget& widget);

/// For a widget that may already be in sight.
void setRole(QWidget& widget, const char* role);

} // namespace rollscope::app
