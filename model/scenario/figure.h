#pragma once

#include "model/base/time.h"

#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace rollscope {

class FigureSource;

/// What a figure reads: a number, in seconds or the units of Amount, or else words.
struct FigureReading {
    FigureReading(std::integral auto count) : number(static_cast<double>(count)) {}
    FigureReading(Duration duration) : number(toSeconds(duration)) {}
    FigureReading(std::string text) : words(std::move(text)) {}
    FigureReading(std::string_view text) : words(text) {}

    double number = 0;
    std::string words;
};

/// Something of a run that a text can name: `{downtime}`.
struct Figure {
    enum class Unit { Count, Seconds, Clock, Resource, Words };
    /// One of the whole run tells the future, at any step but the last.
    enum class Scope { Run, Budget, Setting, Step };
    /// What a word after its name may pick: `{ready v2}`, `{peakDemand cpu}`.
    enum class Detail { None, Version, Resource };

    std::string_view name;
    std::string_view meaning;
    Unit unit = Unit::Count;
    std::function<FigureReading(const FigureSource&)> read;
    Detail detail = Detail::None;
    std::span<const std::string_view> words; ///< all that it can read, where they are few
    Scope scope = Scope::Run;
};

/// The reader needs only their names. The table is in model/lesson, where runs are known.
std::span<const Figure> figureTable();

} // namespace rollscope
