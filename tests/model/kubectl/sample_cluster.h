#pragma once

#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/kubectl.h"
#include "tests/support/scenarios.h"

#include <QString>
#include <QStringList>

namespace rollscope::testing {

using namespace teaching;

/// The run of cluster.scenario.yaml, until some time after these commands have run at t = 1.
inline Trace traceAfter(const QStringList& commands = {}, int seconds = 1,
                        const QString& moreKeys = {})
{
    QString keys = QString("until: %1\n%2\nscript:\n").arg(seconds).arg(moreKeys);
    for (const QString& command : commands) {
        keys += "- at: 1\n  run: |-\n    kubectl " + command + '\n';
    }
    return traceOf(fileText("tests/model/kubectl/cluster.scenario.yaml") + keys.toStdString());
}

inline Frame clusterAfter(const QStringList& commands = {}, int seconds = 1,
                          const QString& moreKeys = {})
{
    return traceAfter(commands, seconds, moreKeys).lastFrame();
}

/// Runs a command at the end of a trace, with its Events.
inline QString printed(const Trace& trace, const QString& command)
{
    EventLog events(trace, trace.events().size());
    return QString::fromStdString(
        runKubectl("kubectl " + command.toStdString(), trace.lastFrame(), &events).command.output);
}

inline QString printed(const Frame& frame, const QString& command)
{
    return QString::fromStdString(
        runKubectl("kubectl " + command.toStdString(), frame).command.output);
}

} // namespace rollscope::testing
