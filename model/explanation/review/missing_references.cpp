#include "model/explanation/review/missing_references.h"

#include "model/base/text.h"
#include "model/input/starting_objects.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::explanation {
namespace {

struct PodReference {
    enum class Need { Required, ToPullImage, Optional };

    ObjectKey key;
    Place place;
    Need need = Need::Required;

    const std::string& kind() const { return std::get<0>(key); }
    const std::string& name() const { return std::get<2>(key); }
};

/// Each object once, with the strongest need for it.
std::vector<PodReference> referencesOf(const PodTemplate& pod)
{
    using Need = PodReference::Need;
    std::vector<PodReference> references;
    const auto refer = [&](const char* kind, const Value& source, const char* field = "name",
                           Need need = Need::Required) {
        if (const Value& name = source[field]; name.isString()) {
            references.push_back({{kind, pod.namespaceName, name.text()},
                                  name.place(),
                                  source["optional"].asBool() ? Need::Optional : need});
        }
    };
    for (const Container& container : pod.containers) {
        for (const Value& variable : container.tree["env"].items()) {
            refer("ConfigMap", variable.at({"valueFrom", "configMapKeyRef"}));
            refer("Secret", variable.at({"valueFrom", "secretKeyRef"}));
        }
        for (const Value& source : container.tree["envFrom"].items()) {
            refer("ConfigMap", source["configMapRef"]);
            refer("Secret", source["secretRef"]);
        }
    }
    for (const Value& volume : pod.tree.at({"spec", "volumes"}).items()) {
        refer("ConfigMap", volume["configMap"]);
        refer("Secret", volume["secret"], "secretName");
        refer("PersistentVolumeClaim", volume["persistentVolumeClaim"], "claimName");
        for (const Value& source : volume.at({"projected", "sources"}).items()) {
            refer("ConfigMap", source["configMap"]);
            refer("Secret", source["secret"]);
        }
    }
    for (const Value& secret : pod.tree.at({"spec", "imagePullSecrets"}).items()) {
        refer("Secret", secret, "name", Need::ToPullImage);
    }
    std::ranges::stable_sort(references, {}, &PodReference::need);
    std::set<ObjectKey> seen;
    std::erase_if(references,
                  [&](const PodReference& each) { return !seen.insert(each.key).second; });
    return references;
}

/// The objects that a side has, and the Secrets that controllers make from a SealedSecret, an
/// ExternalSecret or a Certificate in it.
std::set<ObjectKey> providedBy(const ComparedInput& side)
{
    std::set<ObjectKey> keys;
    for (const auto& [object, tree] : side.objects) {
        keys.insert(objectKeyOf(object));
        const Metadata& meta = metadataOf(object);
        if (const std::string& kind = kindOf(object);
            kind.ends_with("Secret") || kind == "Certificate") {
            std::string name = meta.name;
            for (const Value& target :
                 {tree.at({"spec", "secretName"}), tree.at({"spec", "target", "name"}),
                  tree.at({"spec", "destination", "name"})}) {
                name = target.isString() ? target.text() : name;
            }
            keys.insert({"Secret", meta.namespaceName, name});
        }
    }
    return keys;
}

/// The name among `keys`, of the reference's kind and namespace, that it is most likely a typo of.
std::optional<std::string> similarName(const PodReference& reference,
                                       const std::set<ObjectKey>& keys)
{
    const auto& [kind, space, name] = reference.key;
    std::vector<std::string_view> names;
    for (auto each = keys.lower_bound({kind, space, ""});
         each != keys.end() && std::get<0>(*each) == kind && std::get<1>(*each) == space; ++each) {
        names.emplace_back(std::get<2>(*each));
    }
    const auto closest = closestName(name, names);
    return closest ? std::optional(std::string(*closest)) : std::nullopt;
}

class ReferenceSearch {
public:
    explicit ReferenceSearch(const ChangeSet& change)
        : m_change(change), m_before(providedBy(change.before)), m_after(providedBy(change.after))
    {
    }

    void search(const WorkloadObject& workload, std::vector<MissingReference>& found) const
    {
        const WrittenObject* old = m_change.before.find(objectKeyOf(workload));
        const auto previous = old != nullptr ? workloadIn(old->object) : nullptr;
        const auto earlier =
            previous ? referencesOf(*previous->podTemplate) : std::vector<PodReference>();
        const std::vector<PodReference> present = referencesOf(*workload.podTemplate);
        for (const PodReference& reference : present) {
            if (const auto doubt = doubtAbout(reference, earlier, present)) {
                found.push_back(describe(workload, reference, *doubt));
            }
        }
    }

private:
    struct Doubt {
        std::string reason; ///< to follow the object's name
        bool isCertain = false;
    };

    std::optional<Doubt> doubtAbout(const PodReference& reference,
                                    const std::vector<PodReference>& earlier,
                                    const std::vector<PodReference>& present) const
    {
        const auto names = [](const std::vector<PodReference>& list, const ObjectKey& key) {
            return std::ranges::count(list, key, &PodReference::key) > 0;
        };
        const bool wasProvided = m_before.contains(reference.key);
        if (m_after.contains(reference.key) || (!wasProvided && names(earlier, reference.key))) {
            return std::nullopt;
        }
        const std::optional<std::string> similar = similarName(reference, m_after);
        const std::string hint =
            similar ? fmt::format(" Did you mean {}?", excerpt(*similar)) : std::string();
        if (wasProvided) {
            return Doubt{"which the old manifests have and the new ones do not." + hint, true};
        }
        if (const auto meant = similar ? similar : similarName(reference, m_before)) {
            // Beside a reference to db-1, one to db-2 is less likely to be a typo.
            const ObjectKey key{reference.kind(), std::get<1>(reference.key), *meant};
            return Doubt{"which no manifest has." + hint, !names(present, key)};
        }
        for (const PodReference& dropped : earlier) {
            if (dropped.kind() == reference.kind() && m_before.contains(dropped.key) &&
                !names(present, dropped.key)) {
                return Doubt{fmt::format("which no manifest has, in place of {}, which the old "
                                         "ones have.",
                                         excerpt(dropped.name()))};
            }
        }
        return std::nullopt;
    }

    static MissingReference describe(const WorkloadObject& workload, const PodReference& reference,
                                     const Doubt& doubt)
    {
        using Need = PodReference::Need;
        const bool stopsPods =
            doubt.isCertain && reference.need == Need::Required && workload.replicas > 0;
        const bool isOptional = reference.need == Need::Optional;
        const std::string_view effect =
            isOptional ? "It is optional, so new Pods start without it."
            : reference.need == Need::ToPullImage
                ? "Without it, a cluster may not be able to pull the image."
                : "Without it, no new Pod starts on a cluster, and a rollout stalls.";
        Note note{.kind = Note::Kind::Warning,
                  .topic = Note::Topic::Reference,
                  .text = fmt::format("{} {} refers to the {} {}, {} {}", workload.kind(),
                                      excerpt(workload.meta.name), reference.kind(),
                                      excerpt(reference.name()), doubt.reason, effect),
                  .field = {"spec.template.spec", reference.place},
                  .decisive = !isOptional,
                  .remedy = isOptional ? "" : "Correct the name, or add its manifest."};
        return {objectKeyOf(workload), reference.kind(), reference.name(), std::move(note),
                stopsPods};
    }

    const ChangeSet& m_change;
    std::set<ObjectKey> m_before;
    std::set<ObjectKey> m_after;
};

} // namespace

std::vector<MissingReference> missingReferences(const ChangeSet& change)
{
    const ReferenceSearch references(change);
    std::vector<MissingReference> found;
    for (const WrittenObject& written : change.after.objects) {
        if (const auto workload = workloadIn(written.object);
            workload && !isHelmHook(written.tree)) {
            references.search(*workload, found);
        }
    }
    return found;
}

} // namespace rollscope::explanation
