#pragma once

#include "model/base/layers.h"

#include <span>
#include <string_view>

namespace rollscope::input {

/// Something of a run that a text can name: `{downtime}`.
struct Figure {
    enum class Unit { Count, Seconds, Clock, Resource, Words };
    /// One of the whole run tells the future, at any step but the last.
    enum class Scope { Run, Budget, Setting, Step };
    /// What a word after its name may pick: `{ready v2}`, `{peakDemand cpu}`.
    enum class Detail { None, Version, Resource };

    std::string_view name;
    std::string_view spoken; ///< within a sentence; braces take the detail, and a space after it
    std::string_view meaning;
    Unit unit = Unit::Count;
    Detail detail = Detail::None;
    std::span<const std::string_view> words; ///< all that it can read, where they are few
    Scope scope = Scope::Run;
};

/// All that a text can name. What each comes to in a run is for model/teaching/lesson to say.
std::span<const Figure> figureTable();

} // namespace rollscope::input
