#include "model/base/yaml/print.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/manifests.h"
#include "model/kubernetes/kubectl/served_tree.h"
#include "model/kubernetes/kubectl/shell_syntax.h"

#include <fmt/format.h>

#include <vector>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string pointerStep(std::string_view key)
{
    std::string step = "/";
    for (const char character : key) {
        step += character == '~' ? "~0" : character == '/' ? "~1" : std::string(1, character);
    }
    return step;
}

/// Adds the JSON patch operations that make the user's change. `stored` is the object that they
/// apply to, which lacks some of what was shown.
void addChanges(std::vector<Value>& operations, const std::string& path, const Value& shown,
                const Value& saved, const Value& stored)
{
    const auto add = [&](const char* name, const Value& value) {
        operations.push_back(mapOfLabels({{"op", name}, {"path", path}}).with("value", value));
    };
    if (shown == saved) {
        return;
    }
    if (!saved.isSet()) {
        if (stored.isSet()) {
            add("remove", {});
        }
    } else if (shown.isMap() && saved.isMap() && stored.isMap()) {
        for (const Member& member : shown.members()) {
            addChanges(operations, path + pointerStep(member.key), member.value, saved[member.key],
                       stored[member.key]);
        }
        for (const Member& member : saved.members()) {
            if (shown[member.key].kind() == Value::Kind::Absent) {
                addChanges(operations, path + pointerStep(member.key), {}, member.value,
                           stored[member.key]);
            }
        }
    } else if (saved.isList() && shown.items().size() == saved.items().size() && stored.isList() &&
               stored.items().size() == saved.items().size()) {
        for (std::size_t index = 0; index < saved.items().size(); ++index) {
            addChanges(operations, fmt::format("{}/{}", path, index), shown.items()[index],
                       saved.items()[index], stored.items()[index]);
        }
    } else {
        add(stored.isSet() ? "replace" : "add", saved);
    }
}

} // namespace

void runEdit(const CommandCall& call)
{
    const std::vector<Resource> resources =
        findResources(call, call.arguments.operands(), TypeWithoutName::MeansAll);
    if (resources.empty()) {
        return;
    }
    if (!call.shell.mayBlock) {
        throw notSimulated("\"kubectl edit\" without a person", "; use patch, set or apply");
    }
    if (resources.size() > 1) {
        throw notSimulated("editing several objects at once");
    }
    const Resource& resource = resources.front();
    const Value stored = storedTree(editableTree(resource));
    const Value shown = servedTree(call.frame, resource);
    std::vector<std::string> words{"kubectl", "patch",
                                   fmt::format("{}/{}", resource.kind().singular(), resource.name),
                                   "--type=json"};
    if (!resource.namespaceName.empty() &&
        (resource.namespaceName != "default" || call.namespaceName() != "default")) {
        words.insert(words.end(), {"-n", std::string(resource.namespaceName)});
    }
    const auto lineFor = [words, stored, shown](const std::string& text) {
        const std::vector<Value> saved = parseManifests(text, "the text");
        if (saved.size() > 1 || (saved.size() == 1 && !saved.front().isMap())) {
            throw Failure("error: the text must hold one object");
        }
        std::vector<Value> operations;
        for (const Value& object : saved) {
            addChanges(operations, "", shown.with("status", {}), object.with("status", {}), stored);
        }
        std::vector<std::string> patch = words;
        patch.insert(patch.end(), {"-p", canonicalJson(Value::list(operations))});
        return operations.empty() ? "" : shellLine(patch);
    };
    call.output.edit = {.title = resource.reference(),
                        .text = yamlText(shown),
                        .lineFor = lineFor,
                        .savedMessage = resource.reference() + " edited",
                        .cancelledMessage = "Edit cancelled, no changes made."};
}

} // namespace rollscope::kubernetes::kubectl
