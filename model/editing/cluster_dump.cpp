#include "model/editing/cluster_dump.h"

#include "model/base/yaml/parse.h"
#include "model/editing/edits.h"
#include "model/input/object_list.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/trees.h"

#include <algorithm>
#include <functional>
#include <set>

namespace rollscope::editing {
namespace {

bool holdsKind(const std::vector<Value>& trees, std::string_view kind)
{
    return std::ranges::any_of(trees,
                               [&](const Value& tree) { return tree["kind"].text() == kind; });
}

std::string dumpIdentity(const Value& tree)
{
    return tree["kind"].text() + '/' + namespaceOf(tree) + '/' +
           tree.at({"metadata", "name"}).text();
}

/// Keeps only the fields that the simulation needs, so that the scenario's text stays readable.
Value withNeededFields(const Value& tree)
{
    const Value& metadata = tree["metadata"];
    const Value& status = tree["status"];
    const char* room = status["allocatable"].isSet() ? "allocatable" : "capacity";
    const Value roomOnly = mapOf({{room, status[room]}});
    // A Pod's phase shows that its kubelet has accepted it.
    const Value phaseOnly = mapOf({{"phase", status["phase"]}});
    const Value kept = mapOf({{"name", metadata["name"]},
                              {"namespace", metadata["namespace"]},
                              {"labels", metadata["labels"]},
                              {"ownerReferences", metadata["ownerReferences"]}});
    return mapOf({{"apiVersion", tree["apiVersion"]},
                  {"kind", tree["kind"]},
                  {"metadata", kept},
                  {"spec", tree["spec"]},
                  {"status", status[room].isSet()      ? roomOnly
                             : status["phase"].isSet() ? phaseOnly
                                                       : Value()}});
}

Document withDumpInScenario(const Document& document, const std::vector<Value>& dumped)
{
    const Value keys = scenarioKeys(document);
    std::vector<Value> objects(keys["objects"].items().begin(), keys["objects"].items().end());
    // Include the scenario's workloads for now, so that their own Pods are dropped.
    std::vector<Value> added = unpackLists(objects);
    std::erase_if(added, std::not_fn(isWorkloadTree));
    std::ranges::copy_if(dumped, std::back_inserter(added), [](const Value& tree) {
        return tree["kind"].text() == "Node" || tree["kind"].text() == "Pod";
    });
    added = withoutDerivedObjects(std::move(added));
    std::erase_if(added, isWorkloadTree);

    std::set<std::string> identities;
    std::ranges::transform(added, std::inserter(identities, identities.end()), dumpIdentity);
    std::erase_if(objects,
                  [&](const Value& tree) { return identities.contains(dumpIdentity(tree)); });
    std::ranges::transform(added, std::back_inserter(objects), withNeededFields);
    return withScenarioKeys(
        document, keys.with("objects", Value::list(std::move(objects)))
                      .with("nodes", holdsKind(dumped, "Node") ? Value() : keys["nodes"]));
}

/// A dump with workloads goes first, so that a manifest overrides the live object of the same
/// name.
Document withDumpBesideManifests(Document document, const std::shared_ptr<const SourceText>& dump,
                                 const std::vector<Value>& dumped)
{
    if (std::ranges::any_of(dumped, isWorkloadTree) && !document.overlay.workload) {
        document.overlay.workload = scenarioKeys(document)["focus"].text();
    }
    std::erase_if(document.sources, [&](const auto& source) { return source->name == dump->name; });
    document.sources.insert(std::ranges::any_of(dumped, isWorkloadTree) ? document.sources.begin()
                                                                        : document.sources.end(),
                            dump);
    return document;
}

} // namespace

Document withClusterDump(const Document& document, const std::shared_ptr<const SourceText>& dump)
{
    Problems warnings;
    const std::vector<Value> dumped = unpackLists(parseDocuments(dump, warnings));
    if (!holdsKind(dumped, "Node") && !holdsKind(dumped, "Pod")) {
        throw InputError({dump}, "There are no Nodes or Pods in this file. Make one with: "
                                 "kubectl get nodes,pods -A -o yaml > cluster.yaml");
    }
    Document merged = document;
    if (holdsKind(dumped, "Node")) {
        merged.overlay.scenario = merged.overlay.scenario.with("nodes", {});
        merged.overlay.gpus.reset();
    }
    merged = holdsScenario(merged) ? withDumpInScenario(merged, dumped)
                                   : withDumpBesideManifests(merged, dump, dumped);
    readScenario(merged);
    return merged;
}

} // namespace rollscope::editing
