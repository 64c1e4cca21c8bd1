#pragma once

#include <QMenu>

namespace rollscope::app {

class ViewStack;

/// Adds the Legend and Glossary actions, which open overlays on the window.
void addHelpActions(QMenu& menu, QWidget& window, ViewStack& views);

} // namespace rollscope::app
