#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace rollscope {

/// Ids by name and namespace. Copies share their contents until one is added to.
template <typename Id>
class NameIndex {
public:
    void add(Id id, const std::string& name, const std::string& namespaceName = {})
    {
        if (m_ids.use_count() > 1) {
            m_ids = std::make_shared<Ids>(*m_ids);
        }
        auto& byNamespace = (*m_ids)[name];
        byNamespace.emplace(namespaceName, id);
        byNamespace.emplace("", id);
    }

    /// An empty namespace finds the first of that name.
    std::optional<Id> find(std::string_view name, std::string_view namespaceName = {}) const
    {
        const auto named = m_ids->find(name);
        if (named == m_ids->end()) {
            return std::nullopt;
        }
        const auto found = named->second.find(namespaceName);
        return found == named->second.end() ? std::nullopt : std::optional(found->second);
    }

private:
    using Ids = std::map<std::string, std::map<std::string, Id, std::less<>>, std::less<>>;

    std::shared_ptr<Ids> m_ids = std::make_shared<Ids>();
};

} // namespace rollscope
