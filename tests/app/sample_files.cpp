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

QByteArray clusterDump()
{
    return R"(apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: small, uid: 5d1c}
  status: {allocatable: {cpu: "8", memory: 32Gi, nvidia.com/gpu: "1", pods: "110"}}
- apiVersion: v1
  kind: Node
  metadata: {name: large, uid: 77ab}
  status: {allocatable: {cpu: "8", memory: 32Gi, nvidia.com/gpu: "2", pods: "110"}}
- apiVersion: v1
  kind: Pod
  metadata: {name: notebook, namespace: lab}
  spec:
    nodeName: small
    containers: [{name: main, image: notebook, resources: {limits: {nvidia.com/gpu: "1"}}}]
  status: {phase: Running}
- apiVersion: v1
  kind: Pod
  metadata: {name: backup, namespace: lab}
  spec: {nodeName: small, containers: [{name: main, image: backup}]}
  status: {phase: Succeeded}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-6d4f8b7c9-x2x7q
    namespace: default
    ownerReferences: [{kind: ReplicaSet, name: web-6d4f8b7c9, controller: true}]
  spec: {nodeName: large, containers: [{name: main, image: "web:v1"}]}
  status: {phase: Running}
)";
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
