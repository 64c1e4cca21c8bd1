#pragma once

#include <concepts>
#include <type_traits>

namespace rollscope {

/// Joins lambdas into one visitor for std::visit.
template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Lets one case of a visitor name its types, so that it does not catch a new one.
template <typename Kind, typename... Kinds>
concept AnyOf = (std::is_same_v<Kind, Kinds> || ...);

} // namespace rollscope
