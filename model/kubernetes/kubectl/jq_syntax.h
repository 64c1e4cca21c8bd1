#pragma once

#include "model/base/layers.h"
#include "model/base/yaml/value.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// A jq program, or a part of one.
struct JqExpression {
    enum class Kind {
        Identity,
        Literal,
        Index,     ///< the first operand, indexed by the second
        Iterate,   ///< `[]` after its operand
        Try,       ///< `?` after its operand
        Array,     ///< of its operand's results, if it has one
        Object,    ///< the operands are keys and values in turn
        String,    ///< the operands are its parts
        Condition, ///< if, then and else
        Variable,
        Binding, ///< the second operand, with the variable set to each result of the first
        Operator,
        Function,
    };

    Kind kind = Kind::Identity;
    std::string name{}; ///< of an operator, a function or a variable
    std::vector<JqExpression> operands{};
    Value literal{};
};

/// Throws Failure for a program that is malformed, very long, or uses what is not simulated.
JqExpression parseJq(std::string_view program);

} // namespace rollscope::kubernetes::kubectl
