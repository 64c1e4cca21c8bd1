#include "model/explanation/wording/common_unit.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {

CommonUnit::CommonUnit(std::string_view resource, const std::vector<Amount>& amounts)
{
    const auto divides = [&](Amount size) {
        return std::ranges::all_of(amounts, [size](Amount amount) { return amount % size == 0; });
    };
    constexpr Amount core = 1000;
    constexpr Amount mebibyte = Amount{1} << 20;
    constexpr Amount gibibyte = Amount{1} << 30;
    const bool isBytes = resource != podsResource && !isExtendedResource(resource);
    if (resource == cpuResource) {
        m_size = divides(core) ? core : 1;
        m_suffix = divides(core) ? "" : "m";
    } else if (isBytes &&
               std::ranges::any_of(amounts, [](Amount amount) { return amount >= mebibyte; })) {
        m_size = divides(gibibyte) ? gibibyte : mebibyte;
        m_suffix = divides(gibibyte) ? "Gi" : "Mi";
    }
}

std::string CommonUnit::number(Amount amount) const
{
    return amount % m_size == 0
               ? std::to_string(amount / m_size)
               : fmt::format("{:.1f}", static_cast<double>(amount) / static_cast<double>(m_size));
}

std::string CommonUnit::quantity(Amount amount) const
{
    return number(amount).append(m_suffix);
}

} // namespace rollscope::explanation
