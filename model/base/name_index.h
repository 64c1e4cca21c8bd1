#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace rollscope {

/// Ids by name, namespace and kind. Copies share their contents until one is added to.
template <typename Id>
class NameIndex {
public:
    /// `kind` must outlive the index.
    void add(Id id, const std::string& name, const std::string& namespaceName = {},
             std::string_view kind = {})
    {
        if (m_ids.use_count() > 1) {
            m_ids = std::make_shared<Ids>(*m_ids);
        }
        m_ids->emplace(Key(name, namespaceName, kind), id);
    }

    /// An empty namespace or kind matches any. Of several matches, it gives the lowest id.
    std::optional<Id> find(std::string_view name, std::string_view namespaceName = {},
                           std::string_view kind = {}) const
    {
        std::optional<Id> first;
        for (auto entry = m_ids->lower_bound(std::tuple(name, namespaceName, std::string_view()));
             entry != m_ids->end(); ++entry) {
            const auto& [itsName, itsNamespace, itsKind] = entry->first;
            if (itsName != name || (!namespaceName.empty() && itsNamespace != namespaceName)) {
                break;
            }
            if ((kind.empty() || itsKind == kind) && (!first || entry->second < *first)) {
                first = entry->second;
            }
        }
        return first;
    }

private:
    using Key = std::tuple<std::string, std::string, std::string_view>;
    using Ids = std::map<Key, Id, std::less<>>;

    std::shared_ptr<Ids> m_ids = std::make_shared<Ids>();
};

} // namespace rollscope
