#include "tests/views/pictures.h"

#include "tests/support/scenarios.h"

#include <algorithm>

namespace rollscope::testing {

std::shared_ptr<const Story> rolloutStory(int replicas, int tracks, const QString& script)
{
    const QStringList variants{
        "- {name: One at a time}",
        "- {name: Recreate, patch: {spec: {strategy: {type: Recreate, rollingUpdate: null}}}}",
        "- {name: Defaults, patch: {spec: {strategy: {rollingUpdate: {maxSurge: 25%, "
        "maxUnavailable: 25%}}}}}",
        "- {name: All at once, patch: {spec: {strategy: {rollingUpdate: {maxSurge: 100%}}}}}"};
    const QString text = R"(
nodes: [{name: node, allocatable: {cpu: 64, memory: 256Gi, pods: 30000}}]
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: REPLICAS
    strategy: {rollingUpdate: {maxSurge: SURGE, maxUnavailable: 0}}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - name: web
          image: web:v1
          readinessProbe: {httpGet: {path: /ready, port: 80}, periodSeconds: 1}
images:
  web:v1: {drainSeconds: 4}
  web:v2: {drainSeconds: 4}
  web:v3: {drainSeconds: 4, fault: neverReady}
script:
)" + scriptEntry(5, "set image deployment/web web=web:v2") +
                         script + "tracks:\n" + variants.first(tracks).join('\n');
    return storyOf(QString(text)
                       .replace("REPLICAS", QString::number(replicas))
                       .replace("SURGE", replicas > 12 ? "10%" : "1")
                       .toStdString());
}

QString scriptEntry(int seconds, const QString& kubectlArguments)
{
    return QString("- {at: %1, run: \"kubectl %2\"}\n").arg(seconds).arg(kubectlArguments);
}

void showIn(View& view, Scene scene, QSize window)
{
    constexpr double barsAndExplanation = 294;
    scene.scale = std::max(std::min(window.width() / 1440.0, window.height() / 900.0), 0.85);
    view.resize(window.width(), qRound(window.height() - barsAndExplanation * scene.scale));
    view.setScene(std::move(scene));
}

QImage pictureOf(View& view)
{
    return view.grab().toImage();
}

} // namespace rollscope::testing
