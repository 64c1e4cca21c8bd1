#pragma once

#include <QByteArray>
#include <QString>
#include <QTemporaryDir>

namespace rollscope::testing {

/// A Deployment of two replicas, each of one GPU, that are Ready once they can serve.
QByteArray gpuManifest(const QByteArray& name);

/// The same, with a word on line 5 where the number of replicas belongs.
QByteArray badManifest();

/// Gives the file's path.
QString writeFile(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes);

} // namespace rollscope::testing
