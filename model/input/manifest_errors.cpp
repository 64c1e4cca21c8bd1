#include "model/input/manifest_errors.h"

#include "model/base/text.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/syntax_error.h"
#include "model/input/object_list.h"
#include "model/input/observed/watch_log.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::input {
namespace {

constexpr std::string_view kustomizeAdvice =
    "Build it first: kubectl kustomize FOLDER > manifest.yaml";
constexpr std::string_view helmAdvice =
    "Render the chart first: helm template CHART > manifest.yaml";

bool hasAnyKey(const Value& map, std::initializer_list<std::string_view> keys)
{
    return std::ranges::any_of(keys, [&](std::string_view key) { return map[key].isSet(); });
}

bool isKustomization(const Value& document)
{
    return document["apiVersion"].text().starts_with("kustomize.config.k8s.io/") ||
           document["kind"].text() == "Kustomization" ||
           (!document["kind"].isSet() &&
            (document["resources"].isList() ||
             hasAnyKey(document, {"bases", "patches", "patchesStrategicMerge"})));
}

std::string nonManifestMessage(const Value& document)
{
    if (isKustomization(document)) {
        return fmt::format("This is a Kustomization, not a manifest. {}", kustomizeAdvice);
    }
    if (document["op"].isSet() && document["path"].isSet()) {
        return fmt::format("This is a JSON patch, as Kustomize uses, not a manifest. {}",
                           kustomizeAdvice);
    }
    if (document["manifest"].isString() && document["info"].isMap()) {
        return "This is Helm's record of a release, as -o json or -o yaml prints it. Run the same "
               "command without -o, or save the manifests with: helm get manifest RELEASE";
    }
    if (document["version"].isSet() && document["name"].isSet() && document["apiVersion"].isSet()) {
        return fmt::format("This is a Helm Chart.yaml, not a manifest. {}", helmAdvice);
    }
    if (document["services"].isMap() && !document["image"].isSet()) {
        return "This looks like a Docker Compose file, not a Kubernetes manifest. Convert it "
               "first: kompose convert";
    }
    if (document["Name"].isSet() && document["Namespace"].isSet()) {
        return "This is what kubectl describe prints. Save a manifest with: "
               "kubectl get deployment NAME -o yaml";
    }
    if (document.isMap()) {
        return "This has no apiVersion and kind, so it is not a Kubernetes manifest, and no "
               "objects, so it is not a scenario. If it is a Helm values file, render its chart "
               "first: helm template CHART -f VALUES > manifest.yaml";
    }
    return "This is plain text, not a Kubernetes manifest or a scenario. Save a manifest with: "
           "kubectl get deployment NAME -o yaml";
}

std::string_view adviceForKinds(const std::vector<std::string>& kinds)
{
    const auto has = [&](std::string_view kind) { return std::ranges::count(kinds, kind) > 0; };
    if (has("Rollout")) {
        return "An Argo Rollout follows its own controller's rules. To model its canary, write two "
               "apps/v1 Deployments, stable and canary, whose Pods one Service selects, and make "
               "each setWeight a `kubectl scale` of both in a scenario's script. The built-in "
               "scenario four-strategies shows how, in its track Canary.";
    }
    if (has("DeploymentConfig")) {
        return "A DeploymentConfig updates its Pods by other rules. Convert it to a Deployment.";
    }
    if (has("HelmRelease")) {
        return helmAdvice;
    }
    if (has("Node")) {
        return "To use it as the cluster, open it together with a workload's manifest.";
    }
    return "Open it together with the workload that it belongs to.";
}

bool isScenarioKey(const Member& member)
{
    return std::ranges::count(scenarioKeyNames, member.key) > 0;
}

std::string howToMove(std::string_view keys, bool hasScenario)
{
    return hasScenario
               ? fmt::format("Move {} to the top level of the scenario, beside objects.", keys)
               : fmt::format("{}, and move {} to its top level.", makeScenarioAdvice, keys);
}

/// Searches the raw text, since the file may not parse.
bool seemsRelevant(const SourceText& source)
{
    const std::string_view text = source.text;
    constexpr std::string_view key = "kind";
    for (std::size_t at = text.find(key); at != text.npos; at = text.find(key, at + 1)) {
        std::string_view value = text.substr(at + key.size(), 64);
        value.remove_prefix(std::min(value.find_first_not_of("\"':= \t\xC2\xA0"), value.size()));
        value = value.substr(0, value.find_first_of("\"', \t\r\n}"));
        if (value == "List" || kindNamed(value).role == KindRole::Rollout) {
            return true;
        }
    }
    const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
    return has("containers:") || has("\"containers\"") || has("apps/v1") ||
           baseName(source.name).find(".scenario.") != std::string::npos;
}

} // namespace

bool isMeantAsObject(const Value& document)
{
    return hasAnyKey(document, {"kind", "metadata", "spec"}) && !isKustomization(document);
}

Problem explainNoObject(const Value& document)
{
    return {document.place(), nonManifestMessage(document)};
}

Problem explainNoWorkload(const std::vector<Value>& documents, const Place& fallback)
{
    if (documents.empty()) {
        return {fallback, "This is empty: it holds no Deployment, nor any other object."};
    }
    std::vector<std::string> kinds;
    for (const Value& document : documents) {
        if (isKustomization(document)) {
            return explainNoObject(document);
        }
        if (document["kind"].isString()) {
            addOnce(kinds, excerpt(document["kind"].text()));
        }
    }
    if (kinds.empty()) {
        const Value& first = documents.front();
        if (const auto loose = explainLooseScenarioKeys(first, true)) {
            return {loose->place, "This has a scenario's keys but no objects. Add objects, with a "
                                  "Deployment in it. If it is a Helm values file, render its "
                                  "chart first: helm template CHART -f VALUES > manifest.yaml"};
        }
        return isMeantAsObject(first)
                   ? Problem{first.place(), "kind: Required value. A Deployment starts with "
                                            "apiVersion: apps/v1 and kind: Deployment."}
                   : explainNoObject(first);
    }
    const std::vector<std::string_view> wanted{"Deployment", "StatefulSet", "DaemonSet"};
    for (const Value& document : documents) {
        const std::string& kind = document["kind"].text();
        if (kindNamed(kind).isWorkload()) {
            return {document["apiVersion"].place(),
                    fmt::format("apiVersion: the {} that Rollscope plays is in apps/v1", kind)};
        }
        if (const auto meant = closestName(kind, wanted)) {
            return {
                document["kind"].place(),
                fmt::format("kind: there is no kind \"{}\"; did you mean \"{}\"?", kind, *meant)};
        }
    }
    return {documents.front().place(),
            fmt::format("There is no Deployment, StatefulSet or DaemonSet here, only {}. {}",
                        joinNames(kinds), adviceForKinds(kinds))};
}

void checkIsRendered(const Value& tree)
{
    if (!isWorkloadTree(tree)) {
        return;
    }
    std::vector<Value> fields{tree.at({"metadata", "name"})};
    for (const Value& container : tree.at({"spec", "template", "spec", "containers"}).items()) {
        fields.push_back(container["image"]);
    }
    for (const Value& field : fields) {
        if (field.text().find("{{") != std::string::npos) {
            throw InputError(field.place(), std::string(unrenderedTemplateAdvice));
        }
    }
}

void warnOfScenarioKeys(const Value& object, bool hasScenario, Problems& problems)
{
    const auto warn = [&](const Value& map, bool (*isMisplaced)(const Member&)) {
        for (const Member& member : map.members()) {
            if (isMisplaced(member)) {
                problems.warn(member.keyPlace,
                              fmt::format("{} is a key of a Rollscope scenario, and does nothing "
                                          "inside a {}. {}",
                                          member.key, excerpt(object["kind"].text()),
                                          howToMove(member.key, hasScenario)));
            }
        }
    };
    // Kinds have fields of their own with some of these names, such as a PriorityClass's
    // description, so only a workload is searched for all of them.
    if (!isWorkloadTree(object)) {
        warn(object, [](const Member& member) {
            return member.key == "traffic" || member.key == "script" || member.key == "guards" ||
                   member.key == "tracks" || member.key == "until" || member.key == "lesson" ||
                   (member.key == "images" && member.value.isMap());
        });
        return;
    }
    const Value& podTemplate = object.at({"spec", "template"});
    std::vector<Value> maps{object, object["metadata"], object["spec"], podTemplate,
                            podTemplate["spec"]};
    for (const Value& container : podTemplate.at({"spec", "containers"}).items()) {
        maps.push_back(container);
    }
    for (const Value& map : maps) {
        warn(map, isScenarioKey);
        for (const Member& member : map.members()) {
            if (member.key == "startSeconds" || member.key == "drainSeconds") {
                problems.warn(
                    member.keyPlace,
                    fmt::format("{0} does nothing inside a {2}. Use --{1} "
                                "SECONDS, or in a scenario images: {{IMAGE: {{{0}: N}}}}.",
                                member.key, member.key.substr(0, member.key.find('S')),
                                object["kind"].text()));
            }
        }
    }
}

std::optional<Problem> explainLooseScenarioKeys(const Value& document, bool hasScenario)
{
    std::vector<std::string> keys;
    for (const Member& member : document.members()) {
        if (isScenarioKey(member)) {
            keys.push_back(member.key);
        }
    }
    // A Helm values file may have `images` among many other keys.
    const bool isMostlyScenarioKeys = !keys.empty() && 2 * keys.size() >= document.members().size();
    if ((!isMostlyScenarioKeys && !hasAnyKey(document, {"traffic", "script"})) ||
        isMeantAsObject(document) || isKustomization(document)) {
        return std::nullopt;
    }
    return Problem{document.place(),
                   fmt::format("{} {} in a Rollscope scenario, and {} nothing in a document of its "
                               "own. {}",
                               joinNames(keys), keys.size() == 1 ? "belongs" : "belong",
                               keys.size() == 1 ? "does" : "do",
                               howToMove(joinNames(keys), hasScenario))};
}

std::optional<Problem> errorInSkippableFile(const std::shared_ptr<const SourceText>& source)
{
    if (mayBeWatchLog(source->text) || seemsRelevant(*source)) {
        return std::nullopt;
    }
    try {
        Problems problems;
        for (const Value& document : parseDocuments(source, problems)) {
            if (isMeantAsObject(document)) {
                readObject(document, problems);
            }
        }
        problems.throwIfAnyError();
    } catch (const InputError& error) {
        return error.problems().front();
    }
    return std::nullopt;
}

} // namespace rollscope::input
