#pragma once

#include "model/base/layers.h"

#include <QProcess>

namespace rollscope::testing {

using namespace app;

struct Finished {
    int status = -1; ///< also if it did not start, or was killed
    QByteArray output;
    QString messages;
};

/// The rollscope that was built with the tests.
QString builtProgram();

/// In a folder, with no display, and with the built rollscope first on the PATH.
void startProgram(QProcess& process, const QString& program, const QStringList& arguments,
                  const QString& folder = {});

/// The same, to its end.
Finished finishProgram(const QString& program, const QStringList& arguments,
                       const QString& folder = {}, const QByteArray& input = {});

} // namespace rollscope::testing
