#include "model/scenario/near_miss.h"

#include "model/base/text.h"
#include "model/scenario/trees.h"
#include "model/source/syntax_error.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope {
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

std::string whatItIs(const Value& document)
{
    if (isKustomization(document)) {
        return fmt::format("This is a Kustomization, not a manifest. {}", kustomizeAdvice);
    }
    if (document["op"].isSet() && document["path"].isSet()) {
        return fmt::format("This is a JSON patch, as Kustomize uses, not a manifest. {}",
                           kustomizeAdvice);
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
        return "An Argo Rollout follows its own controller's rules. To play its Pods, make it an "
               "apps/v1 Deployment with a RollingUpdate or Recreate strategy.";
    }
    if (has("DaemonSet") || has("StatefulSet") || has("DeploymentConfig")) {
        return "Other controllers update their Pods by other rules. Open a file with a Deployment.";
    }
    if (has("HelmRelease")) {
        return helmAdvice;
    }
    if (has("Node")) {
        return "To use it as the cluster, open it together with a Deployment's manifest.";
    }
    return "Open it together with the Deployment that it belongs to.";
}

} // namespace

bool isMeantAsObject(const Value& document)
{
    return hasAnyKey(document, {"kind", "metadata", "spec"}) && !isKustomization(document);
}

Problem explainNoObject(const Value& document)
{
    return {document.place(), whatItIs(document)};
}

Problem explainNoDeployment(const std::vector<Value>& documents, const Place& fallback)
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
        return isMeantAsObject(first)
                   ? Problem{first.place(), "kind: Required value. A Deployment starts with "
                                            "apiVersion: apps/v1 and kind: Deployment."}
                   : explainNoObject(first);
    }
    const std::vector<std::string_view> wanted{"Deployment"};
    for (const Value& document : documents) {
        if (document["kind"].text() == wanted.front()) {
            return {document["apiVersion"].place(),
                    "apiVersion: the Deployment that Rollscope plays is in apps/v1"};
        }
        if (closestName(document["kind"].text(), wanted)) {
            return {document["kind"].place(),
                    fmt::format("kind: there is no kind \"{}\"; did you mean \"Deployment\"?",
                                document["kind"].text())};
        }
    }
    return {documents.front().place(),
            fmt::format("There is no Deployment here, only {}, and Rollscope plays the rollout of "
                        "a Deployment. {}",
                        someNames(kinds), adviceForKinds(kinds))};
}

void checkIsRendered(const Value& tree)
{
    if (tree["kind"].text() != "Deployment") {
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

} // namespace rollscope
