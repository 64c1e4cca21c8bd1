#include "model/kubernetes/api/placement.h"

#include "model/kubernetes/api/spellings.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes {

std::string Taint::text() const
{
    return fmt::format("{}{}{}:{}", key, value.empty() ? "" : "=", value, effectName(effect));
}

bool Toleration::tolerates(const Taint& taint) const
{
    return (!effect || *effect == taint.effect) && (key.empty() || key == taint.key) &&
           (!value || *value == taint.value);
}

bool Placement::tolerates(const Taint& taint) const
{
    return std::ranges::any_of(
        tolerations, [&](const Toleration& toleration) { return toleration.tolerates(taint); });
}

} // namespace rollscope::kubernetes
