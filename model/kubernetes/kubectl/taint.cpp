#include "model/kubernetes/api/spellings.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

/// "key=value:Effect" adds a taint; "key:Effect-" and "key-" remove.
struct TaintEdit {
    std::string text;
    std::string key;
    std::string value;
    std::optional<TaintEffect> effect;
    bool removes = false;
};

TaintEdit parseTaintEdit(const std::string& word)
{
    const auto misuse = [](const std::string& message) {
        return Failure(
            fmt::format("error: {}\nSee 'kubectl taint -h' for help and examples", message));
    };
    TaintEdit edit{.removes = word.ends_with('-')};
    edit.text = word.substr(0, word.size() - (edit.removes ? 1 : 0));
    const std::size_t colon = edit.text.find(':');
    const std::string pair = edit.text.substr(0, colon);
    edit.key = pair.substr(0, pair.find('='));
    edit.value = pair.substr(std::min(edit.key.size() + 1, pair.size()));
    if (colon == std::string::npos) {
        if (!edit.removes) {
            throw misuse("invalid taint spec: " + word);
        }
        return edit;
    }
    const std::string name = edit.text.substr(colon + 1);
    for (const TaintEffect effect :
         {TaintEffect::NoSchedule, TaintEffect::PreferNoSchedule, TaintEffect::NoExecute}) {
        if (effectName(effect) == name) {
            edit.effect = effect;
            return edit;
        }
    }
    throw misuse(fmt::format("invalid taint effect: {}, unsupported taint effect", name));
}

void taintNode(const Invocation& call, const Resource& node, const std::vector<TaintEdit>& edits)
{
    const bool overwrites = call.arguments.isOn("overwrite");
    std::vector<Taint> taints = node.as<NodeState>().object->taints;
    std::vector<Taint> added;
    bool removes = false;
    for (const TaintEdit& edit : edits) {
        const std::size_t erased = std::erase_if(taints, [&](const Taint& taint) {
            return taint.key == edit.key && (!edit.effect || taint.effect == *edit.effect);
        });
        if (edit.removes && erased == 0) {
            throw Failure(fmt::format("error: taint \"{}\" not found", edit.text));
        }
        if (!edit.removes && erased > 0 && !overwrites) {
            throw Failure(fmt::format("error: node {} already has {} taint(s) with same effect(s) "
                                      "and --overwrite is false",
                                      node.name, edit.key));
        }
        if (!edit.removes) {
            added.push_back({edit.key, edit.value, *edit.effect});
        }
        removes = removes || edit.removes;
    }
    taints.insert(taints.begin(), added.begin(), added.end());
    if (update(call, node, editableTree(node).withAt({"spec", "taints"}, taintsTree(taints))) !=
        Update::Refused) {
        const bool modifies = overwrites || (removes && !added.empty());
        call.report(node.reference(), modifies ? "modified" : removes ? "untainted" : "tainted");
    }
}

} // namespace

void runTaint(const Invocation& call)
{
    std::vector<std::string> resources;
    std::vector<TaintEdit> edits;
    for (const std::string& word : call.arguments.operands()) {
        if (word.find_first_of("=:") != std::string::npos || word.ends_with('-')) {
            edits.push_back(parseTaintEdit(word));
        } else {
            resources.push_back(word);
        }
    }
    if (edits.empty()) {
        throw Failure("error: at least one taint update is required");
    }
    for (const Resource& node : findResources(call, resources)) {
        if (node.type != Type::Node) {
            throw Failure(
                fmt::format("error: invalid resource type {}, only node types are supported",
                            namesOf(node.type).singular));
        }
        taintNode(call, node, edits);
    }
}

} // namespace rollscope::kubernetes::kubectl
