#pragma once

#include "model/base/layers.h"
#include "tests/support/scenarios.h"

#include <QStringList>

namespace rollscope::testing {

using namespace teaching;

/// One line of flow-style YAML. Each extra is any number of "key: value," for that level.
inline QString sampleDeployment(const QString& name, const QString& specExtra = {},
                                const QString& podExtra = {}, const QString& containerExtra = {})
{
    return QString("{apiVersion: apps/v1, kind: Deployment, metadata: {name: %1}, spec: {%2 "
                   "selector: {matchLabels: {app: %1}}, template: {metadata: {labels: {app: %1}}, "
                   "spec: {%3 containers: [{%4 name: main, image: '%1:v1'}]}}}}")
        .arg(name, specExtra, podExtra, containerExtra);
}

inline Document manifestsOf(const QStringList& objects)
{
    return documentOf(("---\n" + objects.join("\n---\n")).toStdString());
}

} // namespace rollscope::testing
