#pragma once

#include "views/common/pod_look.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"

#include <QFont>
#include <QRectF>

#include <variant>
#include <vector>

namespace rollscope::views {

enum class Ink { Normal, Dim, Accent, Harm };

/// One line of text.
struct TextPiece {
    QString text;
    QFont font;
    Ink ink = Ink::Normal;
    Qt::Alignment align = Qt::AlignLeft;
};

struct PanelPiece {
    Tone tone = Tone::Plain;
};

struct PillPiece {
    QString text;
    Tone tone = Tone::Plain;
};

/// The number of a link in a chain, in a circle.
struct BadgePiece {
    int number = 1;
    bool isHarm = false;
};

/// A line along the longer side of its rectangle.
struct RulePiece {};
struct WarningPiece {};
struct TimelinePiece {};
struct RulerPiece {};

struct Piece {
    QRectF rect;
    std::variant<TextPiece, PanelPiece, PillPiece, BadgePiece, RulePiece, WarningPiece, PodStyle,
                 TimelinePiece, RulerPiece>
        content;
};

struct StepNumber {
    std::size_t step = 0;
};

using Destination = std::variant<Selection, StepNumber, Field>;

struct PageLink {
    QRectF rect;
    Destination destination;
    QString tip;
    int section = 0;
};

/// The inspector's content as one tall column, with its top left corner at the origin.
struct Page {
    std::vector<Piece> pieces;
    std::vector<PageLink> links;
    double height = 0;
};

} // namespace rollscope::views
