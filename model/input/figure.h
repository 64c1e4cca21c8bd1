#pragma once

#include "model/base/layers.h"

#include <cstddef>
#include <span>
#include <string_view>

namespace rollscope::input {

/// A value that a lesson's text can use in a placeholder, such as `{downtime}`.
struct FigurePlaceholder {
    enum class Unit { Count, Seconds, Clock, Resource, Words };
    /// What it is computed from. A figure of the whole run reveals the result before the last step.
    enum class Scope { Run, Budget, Setting, Step };
    /// The argument that may follow its name: `{ready v2}`, `{peakDemand cpu}`.
    enum class Detail { None, Version, Resource };
    /// What a question that asks for it is about, if that changes the choices or the picture.
    enum class Question { AboutValue, AboutLimits, AboutHistory, AboutPodStatus };

    std::string_view name;
    /// Its name in a sentence; `{}` is replaced by the argument and a space.
    std::string_view spoken;
    std::string_view meaning;
    Unit unit = Unit::Count;
    Detail detail = Detail::None;
    std::span<const std::string_view> words; ///< its possible values, if they are a fixed set
    Question question = Question::AboutValue;
    Scope scope = Scope::Run;
    std::size_t row = 0; ///< in the table of figures, which also says how it is computed
};

} // namespace rollscope::input
