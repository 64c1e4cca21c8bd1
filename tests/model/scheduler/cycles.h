#pragma once

#include "model/kubernetes/scheduler/attempt.h"
#include "tests/support/scenarios.h"

#include <QString>

namespace rollscope::testing {

using namespace teaching;

/// A Deployment `api` that is scaled up from nothing. Each part is YAML in flow style.
struct ScaleUp {
    QString nodes;
    QString podSpec = {};   ///< fields of the Pod's spec, each followed by a comma
    QString container = {}; ///< fields of its container, likewise
    QString objects = {};   ///< other objects, likewise
    int replicas = 1;
    QString laterScript = {};

    std::string text() const
    {
        return QString("nodes: [%1]\n"
                       "objects: [%2 {apiVersion: apps/v1, kind: Deployment, metadata: {name: api},"
                       " spec: {replicas: 0, selector: {matchLabels: {app: api}}, template:"
                       " {metadata: {labels: {app: api}},"
                       " spec: {%3 containers: [{%4 name: api, image: 'api:v1'}]}}}}]\n"
                       "images: {'api:v1': {drainSeconds: 20}}\n"
                       "script: [{at: 1, run: kubectl scale deployment/api --replicas=%5}, %6]\n")
            .arg(nodes, objects, podSpec, container, QString::number(replicas), laterScript)
            .toStdString();
    }
};

/// A Pod labelled `app: NAME` that is on a node from the start.
inline QString tenant(const QString& name, const QString& node, const QString& podSpec = {},
                      const QString& container = {})
{
    return QString("{apiVersion: v1, kind: Pod, metadata: {name: %1, labels: {app: %1}},"
                   " spec: {nodeName: %2, %3 containers: [{%4 name: main, image: other}]}},")
        .arg(name, node, podSpec, container);
}

struct Cycle {
    Frame before;
    Attempt attempt;
};

inline std::vector<Cycle> cyclesOf(const Trace& trace)
{
    std::vector<Cycle> cycles;
    Frame frame = trace.firstFrame();
    for (const Event& event : trace.events()) {
        frame.now = event.at;
        if (const auto* bound = event.as<PodBound>(); bound && bound->feasibleNodes > 0) {
            cycles.push_back(
                {frame, explainAttempt(frame, frame.pods[bound->pod], bound->firstNode)});
        } else if (const auto* failed = event.as<PodUnschedulable>()) {
            cycles.push_back({frame, explainAttempt(frame, frame.pods[failed->pod], {})});
        }
        apply(frame, event);
    }
    return cycles;
}

inline std::vector<Cycle> cyclesOf(const ScaleUp& scaleUp)
{
    return cyclesOf(traceOf(scaleUp.text()));
}

} // namespace rollscope::testing
