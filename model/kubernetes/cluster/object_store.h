#pragma once

#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/api/pod_template.h"

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// A cluster's objects, by kind and then in order of creation. A lookup does not scan them, and
/// copies share their contents until one is changed.
class ObjectStore {
public:
    using Kinds = std::array<std::vector<Object>, std::variant_size_v<Object>>;

    const Kinds& byKind() const { return m_contents->kinds; }
    std::size_t size() const { return m_contents->positions.size(); }

    template <typename Kind>
    std::span<const Object> ofKind() const
    {
        return byKind()[kindIndex<Kind>()];
    }

    // Each returns null if there is none.
    const Object* findSame(const Object& object) const { return lookUp(keyOf(object)); }

    template <typename Kind>
    const Kind* find(std::string_view name, std::string_view namespaceName) const
    {
        const Object* found = lookUp(keyOf<Kind>(name, namespaceName));
        return found == nullptr ? nullptr : std::get<std::shared_ptr<const Kind>>(*found).get();
    }

    std::vector<std::shared_ptr<const Service>> servicesSelecting(const PodTemplate& pod) const;

    /// Adds the object, or replaces the one with its kind, namespace and name.
    void put(const Object& object, Time now = setupTime);
    Time creationTime(const Object& object) const;
    void erase(const Object& object) { eraseKey(keyOf(object)); }
    void eraseBarePod(std::string_view name, std::string_view namespaceName);

private:
    /// The index in Object, the name, the namespace, and the kind of an OtherObject.
    using Key = std::tuple<std::size_t, std::string, std::string, std::string>;
    /// A namespace, a key and a value.
    using Label = std::tuple<std::string, std::string, std::string>;

    struct Contents {
        Kinds kinds;
        std::map<Key, std::size_t> positions;
        std::map<Key, Time> created; ///< of those that were created from t = 0 on
        /// The position of each Service, under one label of every selector that it has had.
        std::map<Label, std::set<std::size_t>, std::less<>> services;
    };

    template <typename Kind>
    static std::size_t kindIndex()
    {
        return Object(std::shared_ptr<const Kind>()).index();
    }

    template <typename Kind>
    static Key keyOf(std::string_view name, std::string_view namespaceName)
    {
        return Key(kindIndex<Kind>(), name, namespaceName, "");
    }

    static Key keyOf(const Object& object);
    const Object* lookUp(const Key& key) const;
    void eraseKey(const Key& key);
    Contents& detach();

    std::shared_ptr<Contents> m_contents = std::make_shared<Contents>();
};

/// A Service without a selector selects no Pod.
bool serviceSelects(const Service& service, const PodTemplate& podTemplate);

} // namespace rollscope::kubernetes
