#include "model/kubernetes/kubectl/manifests.h"

#include "model/base/text.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/shell_builtins.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

/// Unpacks Lists, and leaves out what `kubectl get` adds to an object.
void addManifests(std::vector<Value>& objects, const Value& document)
{
    if (document["kind"].text() == "List") {
        for (const Value& item : document["items"].items()) {
            addManifests(objects, item);
        }
        return;
    }
    if (!document["kind"].isString() || !document["metadata"].isMap()) {
        throw Failure("error: error validating data: kind or metadata not set");
    }
    const Value& annotations = document.at({"metadata", "annotations"});
    objects.push_back(
        document.with("status", {})
            .withAt({"metadata", "creationTimestamp"}, {})
            .withAt({"metadata", "annotations"},
                    annotations.isMap() ? annotations.with(revisionAnnotation, {}) : annotations));
}

} // namespace

std::vector<Value> parseManifests(const std::string& text, const std::string& name)
{
    try {
        Problems problems;
        std::vector<Value> documents = parseDocuments(makeSource(name, text), problems);
        if (!problems.errors.empty()) {
            throw InputError(problems.errors);
        }
        std::ranges::transform(documents, documents.begin(), fromCommand);
        return documents;
    } catch (const InputError& error) {
        throw Failure(fmt::format("error: error parsing {}", error.what()));
    }
}

std::vector<Value> manifestsOf(const CommandCall& call)
{
    const auto& files = call.frame.track().files;
    std::vector<Value> objects;
    bool areInScenario = true;
    for (const std::string& name : call.arguments.every("filename")) {
        const auto own = call.shell.files.find(plainFileName(name));
        const auto given =
            files.contains(name) ? files.find(name) : files.find(plainFileName(name));
        if (own != call.shell.files.end() || (name == "-" && given == files.end())) {
            areInScenario = false;
            for (const Value& document : name == "-" ? parseManifests(call.output.input, "STDIN")
                                                     : parseManifests(own->second, name)) {
                addManifests(objects, document);
            }
        } else if (given != files.end()) {
            objects.insert(objects.end(), given->second.begin(), given->second.end());
        } else {
            call.fail(fmt::format("error: the path \"{}\" does not exist", name));
            call.output.lacksFile = true;
        }
    }
    if (!areInScenario && objects.empty()) {
        throw Failure(fmt::format("error: no objects passed to {}",
                                  commandWords(call.output.result.command.kind)));
    }
    if (!areInScenario) {
        std::vector<std::string> documents;
        std::ranges::transform(objects, std::back_inserter(documents), yamlText);
        call.output.manifestsRead = fmt::format("{}", fmt::join(documents, "---\n"));
    }
    return objects;
}

std::vector<std::string> operandsOrFiles(const CommandCall& call)
{
    std::vector<std::string> operands = call.arguments.operands();
    std::ranges::transform(manifestsOf(call), std::back_inserter(operands), referenceTo);
    return operands;
}

std::optional<Value> inGivenNamespace(const CommandCall& call, const Value& wanted)
{
    const std::string given = call.arguments.text("namespace");
    const std::string written = wanted.at({"metadata", "namespace"}).text();
    if (!given.empty() && !written.empty() && written != given) {
        call.fail(fmt::format("error: the namespace from the provided object \"{0}\" does not "
                              "match the namespace \"{1}\". You must pass '--namespace={0}' to "
                              "perform this operation.",
                              written, given));
        return std::nullopt;
    }
    // What is typed goes where the other commands look.
    const std::string space =
        call.output.manifestsRead.empty() || !written.empty() ? given : call.namespaceName();
    const bool moves =
        !space.empty() && space != "default" && isNamespaced(kindNamed(wanted["kind"].text()));
    return moves ? wanted.withAt({"metadata", "namespace"}, stringFromCommand(space)) : wanted;
}

std::optional<Resource> findLive(const Frame& frame, const Value& wanted)
{
    for (const Type type :
         {Type::Deployment, Type::StatefulSet, Type::DaemonSet, Type::Node, Type::Service,
          Type::DisruptionBudget, Type::Quota, Type::ConfigMap, Type::Claim, Type::Pod}) {
        if (kindOf(type).name == wanted["kind"].text()) {
            return findResource(frame, type, wanted.at({"metadata", "name"}).text(),
                                namespaceOf(wanted));
        }
    }
    return std::nullopt;
}

std::string referenceTo(const Value& tree)
{
    const std::string kind = lowerCase(tree["kind"].text());
    const std::string& version = tree["apiVersion"].text();
    const std::size_t slash = version.find('/');
    return fmt::format("{}{}/{}", kind, slash == version.npos ? "" : "." + version.substr(0, slash),
                       tree.at({"metadata", "name"}).text());
}

} // namespace rollscope::kubernetes::kubectl
