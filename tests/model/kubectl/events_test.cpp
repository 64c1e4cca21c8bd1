#include "tests/model/kubectl/sample_cluster.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <QTest>

using namespace rollscope;
using namespace rollscope::testing;

// The messages are those of Kubernetes 1.34. The counts and ages are model-labelled.
class TestEvents : public QObject {
    Q_OBJECT

    /// The rows under "Events:", with single spaces, and NAME for each generated name.
    static QStringList rowsIn(const QString& description)
    {
        QStringList rows = description.section("Events:", -1).split('\n').mid(3);
        for (QString& row : rows) {
            row = row.simplified().replace(QRegularExpression("web-[-\\w]+"), "NAME");
        }
        return rows;
    }

    static QString describeNewest(const Trace& trace)
    {
        const Pod& pod = *std::prev(trace.lastFrame().pods.end());
        return printed(trace, "describe pod " + QString::fromStdString(pod.name));
    }

    static Trace scripted(const QString& keys)
    {
        return traceOf(fileText("tests/model/kubectl/cluster.scenario.yaml") + keys.toStdString());
    }

    static QString lastOutput(const Trace& trace)
    {
        QString output;
        for (const Event& event : trace.events()) {
            if (const auto* ran = event.as<CommandRan>()) {
                output = QString::fromStdString(ran->command->output);
            }
        }
        return output;
    }

private slots:
    void aDeploymentListsItsScaling()
    {
        const Trace trace =
            traceAfter({"set image deploy/web web=v2"}, 61, "images: {v2: {startSeconds: 10}}");
        const QString scaled =
            "Normal ScalingReplicaSet %1 deployment-controller Scaled %2 replica set NAME from %3";
        QCOMPARE(
            rowsIn(printed(trace, "describe deploy web")),
            (QStringList{scaled.arg("60s", "up", "0 to 1"), scaled.arg("50s", "down", "2 to 1"),
                         scaled.arg("50s", "up", "1 to 2"), scaled.arg("40s", "down", "1 to 0")}));
        const QString all = printed(trace, "get events");
        QCOMPARE(all.count("Deleted pod: web-"), 2);
        QCOMPARE(all.count("Stopping container web"), 2);
    }

    void failedProbesStayWithTheirCauses()
    {
        const Trace trace =
            traceAfter({"scale deploy/web --replicas=3"}, 61,
                       "images: {\"web:v1\": {listenSeconds: 12, startSeconds: 22}}");
        const QString failed = " kubelet Readiness probe failed: ";
        QCOMPARE(rowsIn(describeNewest(trace)),
                 (QStringList{"Normal Scheduled 60s default-scheduler Successfully assigned "
                              "default/NAME to node-1",
                              "Normal Started 60s kubelet Started container web",
                              "Warning Unhealthy 50s (x3 over 60s)" + failed +
                                  "Get \"http://10.244.0.4:8080/ready\": dial tcp 10.244.0.4:8080: "
                                  "connect: connection refused",
                              "Warning Unhealthy 40s (x2 over 45s)" + failed +
                                  "HTTP probe failed with statuscode: 503"}));
    }

    void restartsAreCounted()
    {
        const Trace trace =
            traceAfter({"set image deploy/web web=bad"}, 40, "images: {bad: {fault: crash}}");
        const QStringList rows = rowsIn(describeNewest(trace));
        QVERIFY2(rows.contains("Normal Started 6s (x4 over 39s) kubelet Started container web"),
                 qPrintable(rows.join('\n')));
        QCOMPARE(rows.last(), "Warning BackOff 5s (x3 over 37s) kubelet Back-off restarting failed "
                              "container web in pod NAME");
    }

    void aScriptAndTheConsoleSeeTheSame()
    {
        const Trace trace = scripted("until: 120\nimages: {bad: {fault: neverReady}}\nscript:\n"
                                     "- {at: 1, run: kubectl set image deploy/web web=bad}\n"
                                     "- {at: 9, run: kubectl get events}\n"
                                     "- {at: 31, run: kubectl get events -o wide}\n"
                                     "- {at: 50, event: {nodeLost: node-1}}\n");
        EventLog events(trace, trace.eventCountAt(31s));
        const Frame frame = trace.frameAfter(trace.eventCountAt(31s));
        QCOMPARE(runKubectl("k get ev -o wide", frame, &events).command.output,
                 lastOutput(trace).toStdString());
        QVERIFY(lastOutput(trace).contains(QRegularExpression("\n0s +Warning +Unhealthy")));
        QVERIFY(printed(trace, "describe node node-1")
                    .endsWith("Node node-1 status is now: NodeNotReady"));
        QCOMPARE(printed(trace, "get events").count("Node is not ready"), 3);
    }

    void aWaitFromBeforeTheStartLastsUntilAnHourAfterItEnds()
    {
        const auto eventsAt = [](int seconds) {
            std::string text = fileText("tests/model/kubectl/cluster.scenario.yaml");
            text.replace(text.find("cpu: 500m"), 9, "cpu: 3");
            text += "script: [{at: 7200, run: kubectl scale deploy/web --replicas=1}]\nuntil: ";
            return printed(traceOf(text + std::to_string(seconds)), "get events");
        };
        QVERIFY(eventsAt(7200 + 3600).contains("FailedScheduling"));
        QCOMPARE(eventsAt(7200 + 3601), "No resources found in default namespace.");
    }

    void similarEventsAreCombined()
    {
        QString keys = "script:\n";
        for (int round = 0; round < 30; ++round) {
            keys += QString("- {at: %1, run: kubectl scale deploy/web --replicas=%2}\n"
                            "- {at: %1, run: kubectl describe rs}\n")
                        .arg(round * 60)
                        .arg(3 - round % 2);
        }
        const Trace trace = scripted(keys + "until: 1740");
        const QStringList created = rowsIn(lastOutput(trace)).filter("SuccessfulCreate");
        QCOMPARE(created.size(), 10);
        QCOMPARE(created.last(), "Normal SuccessfulCreate 60s (x6 over 11m) replicaset-controller "
                                 "(combined from similar events): Created pod: NAME");
        QCOMPARE(rowsIn(printed(trace, "describe deploy")).filter("(x15 over ").size(), 2);
    }
};

ROLLSCOPE_SUITE(TestEvents)
#include "events_test.moc"
