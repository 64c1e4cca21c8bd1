#pragma once

#include "model/base/layers.h"

#include <QColor>
#include <QFont>
#include <QPalette>

namespace rollscope::views {

/// Colours by role. Hue means template, fill means state, and red is only for harm.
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

    /// The colour of the nth template (Version::hue); grey for a negative index.
    QColor hue(int index) const;
    /// A colour thinned towards the card: 0 is the card, 1 the colour.
    QColor tint(const QColor& colour, double strength) const;
    /// For Fusion, the Disabled group included.
    QPalette palette() const;
};

// Inter and JetBrains Mono where they are installed, else the system's. Sizes are in pixels.
QFont textFont(double size, QFont::Weight weight = QFont::Normal);
QFont monoFont(double size, QFont::Weight weight = QFont::Normal);

} // namespace rollscope::views
