#include "app/cli/arguments.h"
#include "app/cli/command_line.h"
#include "model/editing/knobs.h"
#include "tests/support/golden.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

std::string manualRow(const QString& term, const QString& meaning)
{
    return QString("| `%1` | %2 |\n")
        .arg(term.simplified().replace('|', "\\|"), meaning)
        .toStdString();
}

std::string optionsMarkdown(const QList<QCommandLineOption>& options)
{
    std::string table = "| Option | Meaning |\n|---|---|\n";
    for (const QCommandLineOption& option : options) {
        table += manualRow(usageOf(option), option.description());
    }
    return table;
}

/// A scenario to which every knob of a Deployment applies.
constexpr const char* scenarioWithEveryKnob =
    "format: 1\n"
    "nodes: [{name: gpu, count: 2, maxCount: 3, allocatable: {cpu: 8, memory: 8Gi, nvidia.com/gpu: "
    "2}}]\n"
    "traffic: {requestsPerSecond: 1}\n"
    "gates: {lb: 1}\n"
    "load: [{at: 0, cpu: 1}]\n"
    "images: {'web:v2': {startCpu: 1}}\n"
    "script: [{at: 5, run: 'kubectl set image deploy/web web=web:v2'}]\n"
    "objects:\n"
    "- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1}\n"
    "- apiVersion: autoscaling/v2\n"
    "  kind: HorizontalPodAutoscaler\n"
    "  metadata: {name: web}\n"
    "  spec:\n"
    "    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}\n"
    "    maxReplicas: 2\n"
    "    metrics:\n"
    "    - type: Resource\n"
    "      resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}\n"
    "- apiVersion: apps/v1\n"
    "  kind: Deployment\n"
    "  metadata: {name: web}\n"
    "  spec:\n"
    "    selector: {matchLabels: {app: web}}\n"
    "    template:\n"
    "      metadata: {labels: {app: web}}\n"
    "      spec:\n"
    "        priorityClassName: high\n"
    "        initContainers: [{name: migrate, image: migrate}]\n"
    "        containers:\n"
    "        - name: web\n"
    "          image: web:v1\n"
    "          resources: {limits: {nvidia.com/gpu: 1}}\n"
    "          readinessProbe: &probe {tcpSocket: {port: 80}}\n"
    "          livenessProbe: *probe\n"
    "          startupProbe: *probe\n";

constexpr const char* statefulSetWithKnobs =
    "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {\n"
    "  selector: {matchLabels: {app: db}},\n"
    "  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}}}\n";

/// The paths that a knob writes, found by asking it for its settings.
QString pathsSetBy(const KnobSpec& rule, const KnobInputs& subject)
{
    QStringList paths;
    for (const KnobSetting& setting : rule.settings(subject, rule.read(subject).value().value)) {
        QString path = QString::fromStdString(rule.key);
        for (const PathStep& step : setting.path) {
            path += step.index ? QString("[%1]").arg(*step.index)
                               : (path.isEmpty() ? "" : ".") + QString::fromStdString(step.key);
        }
        paths << '`' +
                     path.remove("spec.template.spec.")
                         .remove(QRegularExpression(R"(^objects\[\d\]\.)")) +
                     '`';
    }
    paths.removeDuplicates();
    return paths.join(", ");
}

} // namespace

class TestReference : public QObject {
    Q_OBJECT

private slots:
    void listsEveryCommandAndOption()
    {
        const QString page = "docs/command-line.md";
        std::string commands = "| Command | Action |\n|---|---|\n";
        for (const Subcommand& command : allCommands()) {
            commands += manualRow(usageOf(command), command.summary);
            if (!command.name.isEmpty() && !command.options.isEmpty()) {
                compareWithGoldenPart(page, command.name.toStdString() + " options",
                                      optionsMarkdown(command.options));
            }
        }
        compareWithGoldenPart(page, "commands", commands);
        compareWithGoldenPart(page, "input options",
                              optionsMarkdown(overlayOptions() + folderOptions()));
    }

    void listsEveryKnob()
    {
        const Knobs deployment(documentOf(scenarioWithEveryKnob));
        const Knobs statefulSet(documentOf(statefulSetWithKnobs));
        std::string table = "| Knob | Sets |\n|---|---|\n";
        for (const KnobSpec& rule : knobTable()) {
            const Knobs& knobs = deployment.read(rule.knob, {}) ? deployment : statefulSet;
            const KnobInputs subject{knobs.track({}), scenarioKeys(knobs.document()),
                                     knobs.document().overlay};
            table += "| " + rule.label + " | " + pathsSetBy(rule, subject).toStdString() + " |\n";
        }
        compareWithGoldenPart("docs/editing.md", "knobs", table);
    }
};

ROLLSCOPE_SUITE(TestReference)

#include "reference_test.moc"
