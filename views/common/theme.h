#pragma once

#include "model/base/layers.h"

#include <QColor>
#include <QFont>
#include <QPalette>

namespace rollscope::views {

/// Colours by role. A Pod's hue shows its template and its fill shows its state. Red (`harm`) is
/// only for failures and downtime.
struct Theme {
    bool isDark = false;
    QColor background;
    QColor card;
    QColor soft;
    QColor line;
    QColor ink;
    QColor dim;
    QColor accent;
    QColor onAccent; ///< text on the accent or on a template's solid colour
    QColor harm;
    QColor good;

    static const Theme& light();
    static const Theme& dark();
    /// The dark theme for a dark palette, or else the light one.
    static const Theme& of(const QPalette& palette);

    /// The colour of the nth template (Version::hue); grey for a negative index.
    QColor hue(int index) const;
    /// Blends a colour with the card colour: 0 gives the card colour, 1 the colour itself.
    QColor tint(const QColor& colour, double strength) const;
    /// The palette for the Fusion style, including the Disabled group.
    QPalette palette() const;
};

// Inter and JetBrains Mono where they are installed, else the system's. Sizes are in pixels.
QFont textFont(double size, QFont::Weight weight = QFont::Normal);
QFont monoFont(double size, QFont::Weight weight = QFont::Normal);

} // namespace rollscope::views
