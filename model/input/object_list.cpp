#include "model/input/object_list.h"

#include "model/base/text.h"
#include "model/input/manifest_errors.h"
#include "model/input/starting_objects.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::input {
namespace {

void unpackInto(std::vector<Value>& trees, const Value& document)
{
    constexpr std::string_view listSuffix = "List";
    const std::string& kind = document["kind"].text();
    if (document.isList()) {
        for (const Value& item : document.items()) {
            unpackInto(trees, item);
        }
    } else if (kind == listSuffix || (kind.ends_with(listSuffix) && document["items"].isList())) {
        // The API itself answers with a "PodList", whose items do not repeat their kind.
        const Value itemKind = Value::string(kind.substr(0, kind.size() - listSuffix.size()));
        for (const Value& item : document["items"].items()) {
            const bool inherits = item.isMap() && !item["kind"].isSet() && kind != listSuffix;
            unpackInto(trees,
                       inherits
                           ? item.with("kind", itemKind).with("apiVersion", document["apiVersion"])
                           : item);
        }
    } else if (document.isSet()) {
        trees.push_back(document);
    }
}

/// `text` is "kind/name" or "namespace/kind/name".
bool isNamedWithKind(const WorkloadObject& workload, std::string_view text)
{
    std::string_view rest = text;
    if (!rest.ends_with('/' + workload.meta.name)) {
        return false;
    }
    rest.remove_suffix(workload.meta.name.size() + 1);
    if (rest.starts_with(workload.meta.namespaceName + '/')) {
        rest.remove_prefix(workload.meta.namespaceName.size() + 1);
    }
    return rest.find('/') == std::string_view::npos && kindNamed(workload.kind()).isCalled(rest);
}

} // namespace

std::optional<WorkloadName> owningWorkload(const Value& tree)
{
    const Value& metadata = tree["metadata"];
    const Value& labels = metadata["labels"];
    for (const Value& owner : metadata["ownerReferences"].items()) {
        if (kindNamed(owner["kind"].text()).isWorkload()) {
            return WorkloadName{owner["kind"].text(), owner["name"].text()};
        }
        if (owner["kind"].text() == "ReplicaSet" && !labels["rollouts-pod-template-hash"].isSet()) {
            return WorkloadName{"Deployment", withoutGeneratedSuffix(owner["name"].text())};
        }
    }
    // Tools that clean a dump remove ownerReferences, but leave the labels.
    const std::string& name = metadata["name"].text();
    if (labels[revisionHashLabel].isSet()) {
        return WorkloadName{labels["statefulset.kubernetes.io/pod-name"].isSet() ? "StatefulSet"
                                                                                 : "DaemonSet",
                            withoutGeneratedSuffix(name)};
    }
    const std::string& hash = labels[templateHashLabel].text();
    const std::size_t at = hash.empty() ? std::string::npos : name.rfind('-' + hash);
    return at == std::string::npos ? std::nullopt
                                   : std::optional(WorkloadName{"Deployment", name.substr(0, at)});
}

std::vector<Value> unpackLists(const std::vector<Value>& documents)
{
    std::vector<Value> trees;
    for (const Value& document : documents) {
        unpackInto(trees, document);
    }
    return trees;
}

bool isWorkloadTree(const Value& tree)
{
    // A group with a domain belongs to an extension, even if the kind is familiar.
    const ApiKind& kind = kindNamed(tree["kind"].text());
    return kind.isWorkload() && (kind.type == ResourceType::Deployment ||
                                 tree["apiVersion"].text().find('.') == std::string::npos);
}

std::vector<Value> withoutDerivedObjects(std::vector<Value> trees)
{
    std::set<std::pair<std::string, std::string>> workloads;
    for (const Value& tree : trees) {
        const std::string& name = tree.at({"metadata", "name"}).text();
        // An invalid StatefulSet or DaemonSet is left out, so its Pods must keep their room.
        Problems reportedLater;
        if (isWorkloadTree(tree) && !name.empty() &&
            (tree["kind"].text() == "Deployment" || readObject(tree, reportedLater))) {
            workloads.emplace(namespaceOf(tree), tree["kind"].text() + '/' + name);
        }
    }
    std::erase_if(trees, [&](const Value& tree) {
        const std::string& kind = tree["kind"].text();
        const std::string& phase = tree.at({"status", "phase"}).text();
        if (kind != "Pod" && kind != "ReplicaSet" && kind != "ControllerRevision") {
            return kind == "Event";
        }
        const std::optional<WorkloadName> owner = owningWorkload(tree);
        return phase == "Succeeded" || phase == "Failed" ||
               (owner &&
                (workloads.empty() ||
                 workloads.contains({namespaceOf(tree), owner->kind + '/' + owner->name})));
    });
    return trees;
}

std::string withoutGeneratedSuffix(const std::string& generatedName)
{
    return generatedName.substr(0, generatedName.rfind('-'));
}

std::string fullNameOf(const WorkloadObject& workload)
{
    return workload.meta.namespaceName + '/' + workload.reference();
}

ObjectList::Key ObjectList::keyOf(const Object& object)
{
    return {kindOf(object), metadataOf(object).name, metadataOf(object).namespaceName};
}

void ObjectList::add(const Value& tree, Problems& problems)
{
    Problems found;
    auto object = readObject(tree, found);
    // Beside other workloads, an invalid one that is no Deployment is only left out.
    if (!object && isWorkloadTree(tree) && tree["kind"].text() != "Deployment") {
        object = std::make_shared<const OtherObject>(
            OtherObject{{tree.at({"metadata", "name"}).text(), namespaceOf(tree)}, tree});
        for (const Problem& error : std::exchange(found.errors, {})) {
            found.warn(error.place,
                       fmt::format("{}. The API server would refuse this {}, so it is left out.",
                                   error.message, tree["kind"].text()));
            m_leftOutErrors.push_back(error);
        }
    }
    problems.add(std::move(found));
    if (!object) {
        return;
    }
    const auto [entry, isNew] = m_positions.try_emplace(keyOf(*object), m_objects.size());
    // Objects with only a generateName are never duplicates.
    if (isNew || !tree.at({"metadata", "name"}).isSet()) {
        m_objects.push_back(std::move(*object));
        m_trees.push_back(tree);
        return;
    }
    problems.warn(tree.place(), fmt::format("Duplicate object: {} \"{}\" is given more than once. "
                                            "The last one wins.",
                                            kindOf(*object), metadataOf(*object).name));
    m_objects[entry->second] = std::move(*object);
    m_trees[entry->second] = tree;
}

void ObjectList::put(const Object& object)
{
    const auto [entry, isNew] = m_positions.try_emplace(keyOf(object), m_objects.size());
    if (isNew) {
        m_objects.emplace_back();
        m_trees.emplace_back();
    }
    m_objects[entry->second] = object;
    m_trees[entry->second] = treeOf(object);
}

std::optional<Object> ObjectList::find(const std::string& kind, const std::string& namespaceName,
                                       const std::string& name) const
{
    const auto found = m_positions.find({kind, name, namespaceName});
    return found == m_positions.end() ? std::nullopt : std::optional(m_objects[found->second]);
}

void ObjectList::merge(const Value& tree, Problems& problems)
{
    const std::string& kind = tree["kind"].text();
    const std::string& name = tree.at({"metadata", "name"}).text();
    auto found = m_positions.find({kind, name, namespaceOf(tree)});
    if (found == m_positions.end() && !tree.at({"metadata", "namespace"}).isSet()) {
        found = m_positions.lower_bound({kind, name, ""});
    }
    if (found != m_positions.end() && std::get<0>(found->first) == kind &&
        std::get<1>(found->first) == name) {
        patchAt(found->second, tree, problems);
    } else {
        add(tree, problems);
    }
}

void ObjectList::patch(const Object& object, const Value& patch, Problems& problems)
{
    patchAt(m_positions.at(keyOf(object)), patch, problems);
}

void ObjectList::patchAt(std::size_t position, const Value& patch, Problems& problems)
{
    const Value tree = strategicMerge(m_trees[position], patch, Origin::Patch);
    auto object = readObject(tree, problems);
    if (object && !isSameObject(*object, m_objects[position])) {
        problems.error(patch.place(), "A patch cannot change an object's kind, name or namespace.");
    } else if (object) {
        m_objects[position] = std::move(*object);
        m_trees[position] = tree;
    }
}

std::vector<std::shared_ptr<const WorkloadObject>> ObjectList::workloads() const
{
    std::vector<std::shared_ptr<const WorkloadObject>> found;
    for (const Object& object : m_objects) {
        if (const auto workload = workloadIn(object)) {
            found.push_back(workload);
        }
    }
    std::ranges::stable_partition(found, [](const auto& each) { return each->hasReplicaSets(); });
    std::ranges::stable_partition(found, [](const auto& each) { return !isHelmHook(each->tree); });
    return found;
}

std::vector<std::string> ObjectList::workloadNames() const
{
    const auto all = workloads();
    std::map<std::string, int> uses;
    for (const auto& workload : all) {
        ++uses[workload->meta.name];
        ++uses[qualifiedName(workload->meta)];
    }
    std::vector<std::string> names;
    for (const auto& workload : all) {
        const Metadata& meta = workload->meta;
        names.push_back(uses[qualifiedName(meta)] > 1 ? fullNameOf(*workload)
                        : uses[meta.name] > 1         ? qualifiedName(meta)
                                                      : meta.name);
    }
    return names;
}

std::shared_ptr<const WorkloadObject> ObjectList::focus(const FieldReader& name) const
{
    const auto wanted = name.string();
    const auto all = workloads();
    // A namespace may be called "deploy", so names without a kind come first.
    auto found = std::ranges::find_if(all, [&](const auto& each) {
        return !wanted || wanted == each->meta.name || wanted == qualifiedName(each->meta);
    });
    if (found == all.end()) {
        found = std::ranges::find_if(
            all, [&](const auto& each) { return isNamedWithKind(*each, *wanted); });
    }
    if (found != all.end()) {
        return *found;
    }
    const std::vector<std::string> names = workloadNames();
    if (names.empty() && !m_leftOutErrors.empty()) {
        name.problems().add({.errors = m_leftOutErrors});
        return nullptr;
    }
    if (names.empty()) {
        name.problems().errors.push_back(explainNoWorkload(m_trees, name.place()));
        return nullptr;
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    const auto meant = closestName(*wanted, views);
    name.error(fmt::format("there is no workload named \"{}\"{}", excerpt(*wanted),
                           meant ? fmt::format("; did you mean \"{}\"?", *meant)
                                 : ", only " + joinNames(names)));
    return nullptr;
}

} // namespace rollscope::input
