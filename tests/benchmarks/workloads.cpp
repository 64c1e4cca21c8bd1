#include "tests/benchmarks/workloads.h"

#include "app/common/document/sources.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"

#include <QDir>

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::benchmarks {
namespace {

constexpr int trafficSeconds = 100;
constexpr int podsOnADumpedNode = 25;

constexpr std::string_view rolloutText = R"(
nodes:
  - {{name: node, count: {nodes}, allocatable: {{cpu: 256, memory: 1024Gi, pods: 2000}}}}
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {{name: web}}
    spec:
      replicas: {replicas}
      strategy:
        rollingUpdate: {{maxSurge: {surge}, maxUnavailable: {unavailable}}}
      selector:
        matchLabels: {{app: web}}
      template:
        metadata:
          labels: {{app: web}}
        spec:
          containers:
            - name: web
              image: web:v1
              resources:
                requests: {{cpu: 100m, memory: 128Mi}}
              readinessProbe:
                httpGet: {{path: /ready, port: 8080}}
                periodSeconds: 1
images:
  web:v1: {{startSeconds: 10, drainSeconds: 4}}
  web:v2: {{startSeconds: 10, drainSeconds: 4}}
script:
  - {{at: 5, run: "kubectl set image deployment/web web=web:v2"}}
tracks:
  - name: RollingUpdate
)";

constexpr std::string_view daemonSetText = R"(
nodes:
  - {{name: node, count: {nodes}, allocatable: {{cpu: 8, memory: 32Gi}}}}
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {{name: agent}}
    spec:
      selector:
        matchLabels: {{app: agent}}
      template:
        metadata:
          labels: {{app: agent}}
        spec:
          containers:
            - name: agent
              image: agent:v1
              resources:
                requests: {{cpu: 100m, memory: 128Mi}}
              readinessProbe:
                httpGet: {{path: /ready, port: 8080}}
                periodSeconds: 1
images:
  agent:v1: {{startSeconds: 10, drainSeconds: 4}}
  agent:v2: {{startSeconds: 10, drainSeconds: 4}}
script:
  - {{at: 5, run: "kubectl set image daemonset/agent agent=agent:v2"}}
)";

constexpr std::string_view dumpedDeployment = R"(apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: shop
  spec:
    replicas: 4
    selector:
      matchLabels:
        app: api
    template:
      metadata:
        labels:
          app: api
      spec:
        containers:
        - image: api:v1
          name: api
)";

constexpr std::string_view dumpedNode = R"(- apiVersion: v1
  kind: Node
  metadata:
    labels:
      kubernetes.io/hostname: node-{0}
    name: node-{0}
  status:
    allocatable:
      cpu: "32"
      memory: 128Gi
      pods: "110"
)";

constexpr std::string_view dumpedPod = R"(- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-01-01T00:00:00Z"
    generateName: tenant-{app}-7f9c8d6b5-
    labels:
      app.kubernetes.io/name: tenant-{app}
      pod-template-hash: 7f9c8d6b5
    name: tenant-{app}-7f9c8d6b5-{index:05}
    namespace: team-{app}
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: tenant-{app}-7f9c8d6b5
      uid: 6c1f0e52-3b7a-4d19-9a44-{app:012}
    resourceVersion: "{index}"
    uid: 0b9d2c7e-51aa-4f03-8e6b-{index:012}
  spec:
    containers:
{containers}    dnsPolicy: ClusterFirst
    nodeName: node-{node}
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
{conditions}    phase: Running
    qosClass: Burstable
)";

constexpr std::string_view dumpedContainer = R"(    - env:
{environment}      image: tenant-{name}:1.2.3
      imagePullPolicy: IfNotPresent
      name: {name}
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: 8080
          scheme: HTTP
        periodSeconds: 10
      resources:
        limits:
          memory: 512Mi
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
)";

constexpr std::string_view dumpedCondition = R"(    - lastProbeTime: null
      lastTransitionTime: "2026-01-01T00:00:10Z"
      status: "True"
      type: {}
)";

constexpr std::string_view applicationText = R"(---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: {0}}}
spec:
  replicas: 2
  selector:
    matchLabels: {{app: {0}}}
  template:
    metadata:
      labels: {{app: {0}}}
    spec:
      containers:
        - name: main
          image: {0}:v1
          resources:
            requests: {{cpu: 100m, memory: 128Mi}}
          readinessProbe:
            httpGet: {{path: /ready, port: 8080}}
---
apiVersion: v1
kind: Service
metadata: {{name: {0}}}
spec:
  selector: {{app: {0}}}
  ports: [{{port: 80, targetPort: 8080}}]
)";

constexpr std::string_view definitionText = R"(---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets-{}.example.com
spec:
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
)";

constexpr std::string_view propertyText = R"(          field{}:
            description: What the operator does with this field of the resource.
            type: string
)";

std::string dumpedContainers()
{
    std::string environment;
    for (int index = 0; index < 37; ++index) {
        environment += fmt::format(
            "      - name: SERVICE_SETTING_{0}\n        value: the-value-of-setting-{0}\n", index);
    }
    std::string containers;
    for (const std::string_view name : {"main", "proxy", "metrics"}) {
        containers += fmt::format(dumpedContainer, fmt::arg("environment", environment),
                                  fmt::arg("name", name));
    }
    return containers;
}

Document holding(std::string text)
{
    return {{std::make_shared<const SourceText>(SourceText{"benchmark.yaml", std::move(text)})}};
}

} // namespace

Document documentFor(const Rollout& rollout)
{
    std::string text = fmt::format(
        rolloutText, fmt::arg("nodes", rollout.nodes), fmt::arg("replicas", rollout.replicas),
        fmt::arg("surge", rollout.maxSurge), fmt::arg("unavailable", rollout.maxUnavailable));
    for (int track = 1; track < rollout.tracks; ++track) {
        text += fmt::format("  - name: Unavailable {0}\n    patch: {{spec: {{strategy: "
                            "{{rollingUpdate: {{maxUnavailable: {0}}}}}}}}}\n",
                            track);
    }
    if (rollout.requests > 0) {
        text += fmt::format("until: {}\ntraffic: {{requestsPerSecond: {}, requestSeconds: 0.2}}\n",
                            trafficSeconds, rollout.requests / trafficSeconds);
    } else if (rollout.requestsPerSecond > 0) {
        text += fmt::format(
            "traffic: {{requestsPerSecond: {}, requestSeconds: 0.2, endpointLagSeconds: 2}}\n",
            rollout.requestsPerSecond);
    }
    return holding(std::move(text));
}

Document daemonSetRollout(int nodes)
{
    return holding(fmt::format(daemonSetText, fmt::arg("nodes", nodes)));
}

Document clusterDump(int pods)
{
    const std::string containers = dumpedContainers();
    std::string conditions;
    for (const std::string_view type :
         {"PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"}) {
        conditions += fmt::format(dumpedCondition, type);
    }
    std::string text(dumpedDeployment);
    for (int node = 0; node * podsOnADumpedNode < pods; ++node) {
        text += fmt::format(dumpedNode, node);
    }
    for (int index = 0; index < pods; ++index) {
        text += fmt::format(dumpedPod, fmt::arg("index", index), fmt::arg("app", index % 100),
                            fmt::arg("node", index / podsOnADumpedNode),
                            fmt::arg("containers", containers), fmt::arg("conditions", conditions));
    }
    text += "kind: List\n";
    return holding(std::move(text));
}

Document asJson(const Document& document)
{
    Problems problems;
    return holding(indentedJson(parseDocuments(document.sources.front(), problems).front(), 0));
}

Document manyReleases(int releases)
{
    std::string script = "script:\n";
    for (int release = 0; release < releases; ++release) {
        script +=
            fmt::format("  - {{at: {}, run: \"kubectl set image deployment/web web=web:v{}\"}}\n",
                        5 + 100 * release, release + 2);
    }
    std::string text = documentFor({}).sources.front()->text;
    return holding(text.replace(text.find("script:"), std::string::npos, script));
}

Document manyDeployments(int workloads)
{
    std::string text;
    for (int index = 0; index < workloads; ++index) {
        text += fmt::format(applicationText, fmt::format("app-{}", index));
    }
    return holding(std::move(text));
}

Document installFile()
{
    std::string text = fmt::format(applicationText, "operator");
    for (int definition = 0; definition < 60; ++definition) {
        text += fmt::format(definitionText, definition);
        for (int property = 0; property < 400; ++property) {
            text += fmt::format(propertyText, property);
        }
    }
    return holding(std::move(text));
}

QStringList builtInsWithoutTraffic()
{
    QStringList names;
    for (const QFileInfo& file : QDir(":/scenarios").entryInfoList({"*.scenario.yaml"})) {
        const Scenario scenario = readScenario({readSources({file.baseName()})});
        if (std::ranges::none_of(scenario.tracks,
                                 [](const auto& track) { return track->traffic.has_value(); })) {
            names << file.baseName();
        }
    }
    return names;
}

} // namespace rollscope::benchmarks
