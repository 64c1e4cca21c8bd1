#include "tests/app/sample_files.h"

#include <QFile>

namespace rollscope::testing {

QByteArray gpuManifest(const QByteArray& name)
{
    return QByteArray(R"(apiVersion: apps/v1
kind: Deployment
metadata: {name: NAME}
spec:
  replicas: 2
  selector: {matchLabels: {app: NAME}}
  template:
    metadata: {labels: {app: NAME}}
    spec:
      containers:
        - name: main
          image: NAME:v1
          resources: {limits: {nvidia.com/gpu: 1}}
          readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}
)")
        .replace("NAME", name);
}

QByteArray badManifest()
{
    return gpuManifest("web").replace("replicas: 2", "replicas: many");
}

QString writeFile(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes)
{
    QFile file(folder.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        qFatal("Cannot write %s.", qPrintable(file.fileName()));
    }
    return file.fileName();
}

} // namespace rollscope::testing
