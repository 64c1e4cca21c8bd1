#pragma once

#include "model/base/layers.h"

#include <QByteArray>
#include <QString>
#include <QTemporaryDir>

namespace rollscope::testing {

using namespace app;

/// A Deployment of two replicas, each of one GPU, that are Ready once they can serve.
QByteArray gpuManifest(const QByteArray& name);

/// The same, with a word on line 5 where the number of replicas belongs.
QByteArray badManifest();

/// Two nodes of one GPU and two, as `kubectl get nodes,pods -A -o yaml` prints them, with a
/// tenant that holds a GPU, a finished Pod, and a replica of the Deployment `web`.
QByteArray clusterDump();

/// Gives the file's path.
QString writeFile(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes);

} // namespace rollscope::testing
