#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes {

Value mapOf(std::vector<Member> members)
{
    std::erase_if(members,
                  [](const Member& each) { return each.value.kind() == Value::Kind::Absent; });
    return Value::map(std::move(members));
}

Value mapOfLabels(const Labels& labels)
{
    std::vector<Member> members;
    for (const auto& [key, text] : labels) {
        members.push_back({key, Value::string(text)});
    }
    return Value::map(std::move(members));
}

std::string baseName(std::string_view path)
{
    return std::string(path.substr(path.find_last_of('/') + 1));
}

std::string joinNames(const std::vector<std::string>& names, std::size_t most)
{
    if (names.size() < 2) {
        return names.empty() ? "" : names.front();
    }
    const std::size_t leading = std::min(names.size(), most) - 1;
    return fmt::format("{} and {}", fmt::join(std::span(names).first(leading), ", "),
                       names.size() > most ? fmt::format("{} more", names.size() - leading)
                                           : names.back());
}

void addOnce(std::vector<std::string>& names, const std::string& name)
{
    if (std::ranges::find(names, name) == names.end()) {
        names.push_back(name);
    }
}

} // namespace rollscope::kubernetes
