#pragma once

#include "model/base/time.h"
#include "model/input/figure.h"

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace rollscope::simulation {

class FigureSource;

/// A figure's raw value: a number (in seconds, or in the units of Amount) or text.
struct FigureReading {
    FigureReading(std::integral auto count) : number(static_cast<double>(count)) {}
    FigureReading(double rate) : number(rate) {}
    FigureReading(Duration duration) : number(toSeconds(duration)) {}
    FigureReading(std::string text) : words(std::move(text)) {}
    FigureReading(std::string_view text) : words(text) {}

    double number = 0;
    std::string words;
};

/// Every figure that a lesson can use.
std::span<const FigurePlaceholder> figureTable();

/// Throws NoFigure.
FigureReading readFigure(const FigurePlaceholder& figure, const FigureSource& source);

} // namespace rollscope::simulation
