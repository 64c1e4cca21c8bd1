#pragma once

#include "model/kubernetes/kubectl/kubectl.h"
#include "tests/support/scenarios.h"

#include <QString>
#include <QStringList>

namespace rollscope::testing {

using namespace teaching;

/// The cluster of cluster.scenario.yaml, some time after these commands have run at t = 1.
inline Frame clusterAfter(const QStringList& commands = {}, int seconds = 1,
                          const QString& moreKeys = {})
{
    QString keys = QString("until: %1\n%2\nscript:\n").arg(seconds).arg(moreKeys);
    for (const QString& command : commands) {
        keys += "- at: 1\n  run: |-\n    kubectl " + command + '\n';
    }
    return traceOf(fileText("tests/model/kubectl/cluster.scenario.yaml") + keys.toStdString())
        .lastFrame();
}

inline QString printed(const Frame& frame, const QString& command)
{
    return QString::fromStdString(
        runKubectl("kubectl " + command.toStdString(), frame).command.output);
}

} // namespace rollscope::testing
