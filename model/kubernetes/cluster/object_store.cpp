#include "model/kubernetes/cluster/object_store.h"

#include <algorithm>

namespace rollscope::kubernetes {

std::vector<std::shared_ptr<const Service>>
ObjectStore::servicesSelecting(const PodTemplate& pod) const
{
    std::set<std::size_t> candidates;
    for (const auto& [key, value] : pod.labels) {
        const auto found = m_contents->services.find(std::tie(pod.namespaceName, key, value));
        if (found != m_contents->services.end()) {
            candidates.insert(found->second.begin(), found->second.end());
        }
    }
    std::vector<std::shared_ptr<const Service>> services;
    for (const std::size_t position : candidates) {
        const auto& service = std::get<std::shared_ptr<const Service>>(ofKind<Service>()[position]);
        if (serviceSelects(*service, pod)) {
            services.push_back(service);
        }
    }
    return services;
}

Time ObjectStore::creationTime(const Object& object) const
{
    const auto found = m_contents->created.find(keyOf(object));
    return found == m_contents->created.end() ? setupTime : found->second;
}

void ObjectStore::put(const Object& object, Time now)
{
    Contents& contents = detach();
    if (now >= 0s && findSame(object) == nullptr) {
        contents.created[keyOf(object)] = now;
    }
    std::vector<Object>& objects = contents.kinds[object.index()];
    const std::size_t position =
        contents.positions.try_emplace(keyOf(object), objects.size()).first->second;
    objects.resize(std::max(objects.size(), position + 1));
    objects[position] = object;

    if (const auto* service = std::get_if<std::shared_ptr<const Service>>(&object)) {
        std::set<std::size_t>* leastUsed = nullptr;
        for (const auto& [key, value] : (*service)->selector) {
            auto& users = contents.services[{(*service)->meta.namespaceName, key, value}];
            if (leastUsed == nullptr || users.size() < leastUsed->size()) {
                leastUsed = &users;
            }
        }
        if (leastUsed != nullptr) {
            leastUsed->insert(position);
        }
    }
}

void ObjectStore::eraseBarePod(std::string_view name, std::string_view namespaceName)
{
    eraseKey(keyOf<BarePod>(name, namespaceName));
}

void ObjectStore::eraseKey(const Key& key)
{
    if (lookUp(key) == nullptr) {
        return;
    }
    const std::size_t kind = std::get<0>(key);
    Contents& contents = detach();
    const std::size_t erased = contents.positions.extract(key).mapped();
    for (auto& [other, position] : contents.positions) {
        position -= std::get<0>(other) == kind && position > erased ? 1 : 0;
    }
    std::vector<Object>& objects = contents.kinds[kind];
    objects.erase(objects.begin() + static_cast<std::ptrdiff_t>(erased));
    if (kind == kindIndex<Service>()) {
        contents.services.clear();
        for (const Object& service : std::vector(objects)) {
            put(service);
        }
    }
}

ObjectStore::Key ObjectStore::keyOf(const Object& object)
{
    const Metadata& meta = metadataOf(object);
    return {object.index(), meta.name, meta.namespaceName,
            object.index() == kindIndex<OtherObject>() ? kindOf(object) : ""};
}

const Object* ObjectStore::lookUp(const Key& key) const
{
    const auto found = m_contents->positions.find(key);
    return found == m_contents->positions.end() ? nullptr
                                                : &byKind()[std::get<0>(key)][found->second];
}

ObjectStore::Contents& ObjectStore::detach()
{
    if (m_contents.use_count() > 1) {
        m_contents = std::make_shared<Contents>(*m_contents);
    }
    return *m_contents;
}

bool serviceSelects(const Service& service, const PodTemplate& podTemplate)
{
    return !service.selector.empty() && podTemplate.namespaceName == service.meta.namespaceName &&
           std::ranges::includes(podTemplate.labels, service.selector) && !service.isExternalName;
}

} // namespace rollscope::kubernetes
