#pragma once

#include "model/base/layers.h"
#include "tests/model/scenario/sample_manifests.h"

namespace rollscope::testing {

using namespace teaching;

inline const QString everySecond =
    "readinessProbe: {httpGet: {path: /ready, port: 80}, periodSeconds: 1},";
inline const QString noneUnavailable =
    "strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},";

/// A small scenario about the Deployment `api`, whose container `main` changes to `api:v2` at
/// t = 5. Each part is flow-style YAML: any number of "key: value," or of "item,".
struct Sketch {
    QString spec;
    QString pod;
    QString container = everySecond;
    QString v1;
    QString v2;
    QString images;
    QString objects;
    QString nodes = "{name: node, count: 2, allocatable: {cpu: 4, memory: 8Gi}},";
    QString script = "{at: 5, run: kubectl set image deployment/api main=api:v2},";
    QString more;

    std::string text() const
    {
        return QString("format: 1\nnodes: [%1]\nobjects: [%2 %3]\n"
                       "images: {'api:v1': {%4}, 'api:v2': {%5}, %6}\nscript: [%7]\n%8\n")
            .arg(nodes, objects, sampleDeployment("api", spec, pod, container), v1, v2, images,
                 script, more)
            .toStdString();
    }

    Trace trace() const { return traceOf(text()); }
};

/// The cluster at the end of an instant.
inline Frame frameAt(const Trace& trace, Time time)
{
    Frame frame = trace.frameAfter(trace.eventCountAt(time));
    frame.now = time;
    return frame;
}

/// The findings that `run --json` would name, as "oom quota".
QString causesAt(const Frame& frame);

} // namespace rollscope::testing
