#pragma once

#include <QMenu>

namespace rollscope::app {

class ViewStack;

/// Adds Legend and Glossary. They open over the window, in the look of the views.
void addHelpActions(QMenu& menu, QWidget& window, ViewStack& views);

} // namespace rollscope::app
