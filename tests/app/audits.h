#pragma once

#include "model/base/layers.h"

#include <QStringList>
#include <QWidget>

namespace rollscope::testing {

using namespace app;

// Each looks at whatever is in sight in a window or a dialog, and gives a line for each fault.

/// Controls, and the targets of painted views, whose accessible name has no word in it.
QStringList namelessControls(QWidget& window);
/// Controls that Tab does not reach, or that look the same once it has.
QStringList keyboardFaults(QWidget& window);
/// Text that is drawn at under 4.5:1 against the pixels around it. Disabled controls are exempt.
QStringList faintTexts(QWidget& window);
/// Buttons that are narrower than their text, or lie on another.
QStringList squeezedButtons(QWidget& window);

/// The actions of a menu bar or a menu, with those of its submenus in their place.
QList<QAction*> commandsOf(const QWidget& menu);

} // namespace rollscope::testing
