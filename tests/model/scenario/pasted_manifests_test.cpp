#include "model/editing/edits.h"
#include "model/input/document.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

/// Manifests as they are taken from a terminal, joined, or typed into.
class TestPastedManifests : public QObject {
    Q_OBJECT

    /// Ten lines.
    static QString deployment()
    {
        return "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: shop}\nspec:\n"
               "  replicas: 3\n  selector: {matchLabels: {app: shop}}\n  template:\n"
               "    metadata: {labels: {app: shop}}\n    spec:\n"
               "      containers: [{name: shop, image: 'shop:v1'}]\n";
    }

    static QString service()
    {
        return "apiVersion: v1\nkind: Service\nmetadata: {name: shop}\n"
               "spec: {selector: {app: shop}, ports: [{port: 80}]}\n";
    }

    static QString scenario()
    {
        return "format: 1\nobjects:\n- " + deployment().trimmed().replace("\n", "\n  ") + '\n';
    }

    static QString warningsOf(const QString& text)
    {
        QStringList lines;
        for (const Problem& warning : readScenario(documentOf(text.toStdString())).warnings) {
            lines << QString::fromStdString(problemText(warning));
        }
        return lines.join('\n');
    }

    static QString errorOf(const QString& text)
    {
        try {
            return "It was accepted. " + warningsOf(text);
        } catch (const InputError& error) {
            return error.what();
        }
    }

private slots:
    void helmReportOpensAndKeepsItsText_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const QString status = "NAME: shop\nLAST DEPLOYED: Mon Jan  5 09:00:00 2026\n"
                               "NAMESPACE: default\nSTATUS: pending-install\nREVISION: 1\n";
        const QString values = "USER-SUPPLIED VALUES:\n{}\n\nCOMPUTED VALUES:\nkind: Deployment\n"
                               "spec:\n  clé: é\n\n";
        const QString log = "install.go:224: 2026-01-05 09:00:00 [debug] Original chart version: "
                            "\"\"\ninstall.go:241: [debug] CHART PATH: /home/me/shop\n\n";
        const QString manifest = "MANIFEST:\n---\n# Source: shop/templates/deployment.yaml\n";
        const QString notes = "\nNOTES:\n1. Run: \x1b[1mthis\x1b[0m 🚀\n\t$ kubectl get svc -o "
                              "go-template=\"{{ .items }}\n---\n* it's done\n";
        QTest::newRow("install") << status + "HOOKS:\n" + manifest << notes;
        QTest::newRow("no notes") << status + "TEST SUITE: None\nHOOKS:\n" + manifest << "";
        QTest::newRow("upgrade") << "Release \"shop\" has been upgraded. Happy Helming!\n" +
                                        status + "HOOKS:\n" + manifest
                                 << notes;
        QTest::newRow("debug") << log + status + values + "HOOKS:\n" + manifest << notes;
        QTest::newRow("get all, with a hook")
            << status + "CHART: shop\n" + values + "HOOKS:\n---\n" + service() + manifest << notes;
        QTest::newRow("with its prompt")
            << "me@pc:~$ helm install shop . --dry-run\n" + status + manifest << notes + "me@pc:~$";
        QTest::newRow("Helm 2") << "[debug] Created tunnel\n\nNAME:   shop\n" + values + manifest
                                << "LAST DEPLOYED: Mon Jan  5\nRESOURCES:\n==> v1/Service\n";
        QTest::newRow("template --debug") << log + "---\n" << "";
    }

    void helmReportOpensAndKeepsItsText()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        for (const char* lineEnd : {"\n", "\r\n"}) {
            QString text = QString(before + deployment() + after).replace("\n", lineEnd);
            QCOMPARE(warningsOf(text), "");
            const Document document = documentOf(text.toStdString());
            const Value tree = readScenario(document).tracks.front()->focus->tree;
            QCOMPARE(tree.at({"spec", "replicas"}).place().line, before.count('\n') + 5);

            const Document edited =
                withWorkloadValue(document, {}, {"spec", "replicas"}, Value::number(12));
            QCOMPARE(QString::fromStdString(edited.sources.front()->text),
                     text.replace("replicas: 3", "replicas: 12"));

            const Document longer =
                withWorkloadValue(edited, {}, {"spec", "paused"}, Value::boolean(true));
            QCOMPARE(QString::fromStdString(longer.sources.front()->text)
                         .remove(QString("  paused: true") + lineEnd),
                     text);
        }
    }

    void objectsAroundHelmReportAreReadOrMentioned()
    {
        const QString report = "NAME: shop\nMANIFEST:\n---\n" + service() + "NOTES:\nHello\n";
        QCOMPARE(warningsOf(deployment() + report + QString(report).replace("shop", "cart")), "");
        QVERIFY(warningsOf(deployment() + report + "---\n" + service())
                    .startsWith("test.yaml:22:1: \"kind: Service\" is in Helm's NOTES"));
    }

    void promptIsNamed_data()
    {
        QTest::addColumn<QString>("prompt");
        for (const char* prompt :
             {"$ kubectl get deploy shop -o yaml", "% cat shop.yaml", "> k get deploy -o yaml",
              "me@pc:~/shop$ cat a.yaml", "me@pc: ~/shop$ cat a.yaml", "me@mac shop % cat a.yaml",
              "[root@node ~]# cat a.yaml", "root@node:~# cat a.yaml", "bash-5.1$ ", "$",
              "(venv) me@pc:~$ cat a.yaml", R"(PS C:\Users\me> type a.yaml)", R"(C:\k8s>type a)",
              "❯ cat a.yaml", "➜  shop git:(main) ✗ cat a.yaml", "kubectl apply -f - <<EOF"}) {
            QTest::newRow(prompt) << QString(prompt) + '\n';
        }
    }

    void promptIsNamed()
    {
        QFETCH(const QString, prompt);
        const std::vector<std::pair<QString, int>> texts{
            {prompt + deployment(), 1},
            {prompt + "---\n" + deployment(), 1},
            {prompt + "{\n  \"kind\": \"Deployment\"\n}\n", 1},
            {"{\n  \"kind\": \"Deployment\"\n}\n" + prompt, 4},
            {deployment() + prompt, 11},
            {deployment() + prompt + service(), 11}};
        for (const auto& [text, line] : texts) {
            const QString error = errorOf(text);
            QVERIFY2(error.startsWith(QString("test.yaml:%1:1: ").arg(line)) &&
                         error.contains("is a shell prompt"),
                     qPrintable(text + error));
        }
    }

    void missingSeparatorIsNamed()
    {
        QVERIFY(errorOf(deployment() + service())
                    .startsWith("test.yaml:11:1: A second object starts here"));
        QVERIFY(errorOf(service() + "\n# The shop\n" + deployment()).startsWith("test.yaml:7:1: "));
        QVERIFY(warningsOf(deployment() + "kind: Deployment\napiVersion: apps/v1\n")
                    .startsWith("test.yaml:11:1: Duplicate key"));
    }

    void scenarioPlaysInSpiteOfEither()
    {
        QVERIFY(warningsOf(scenario() + "me@pc:~$ \n").contains("is a shell prompt"));
        QVERIFY(warningsOf(scenario() + "---\n" + service() + service()).contains("with ---"));
    }

    void scenarioKeyInManifestsSaysWhatToDo_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("advice");
        const QString traffic = "traffic: {requestsPerSecond: 5}\n";
        const QString move = "-o my.scenario.yaml`, and move traffic to its top level.";
        QTest::newRow("at the top") << deployment() + traffic << move;
        QTest::newRow("in spec") << deployment() + "  " + traffic << move;
        QTest::newRow("in the last object") << deployment() + "---\n" + service() + traffic << move;
        QTest::newRow("in a document") << deployment() + "---\n" + traffic << move;
        QTest::newRow("several") << "images: {}\nscript: []\n---\n" + deployment()
                                 << "move images and script to its top level";
        QTest::newRow("with a format") << "format: 1\n" + traffic + "---\n" + deployment()
                                       << "move these keys to its top level";
        QTest::newRow("indented too far")
            << scenario() + "  " + traffic << "Move traffic to the top level of the scenario";
        QTest::newRow("an image's key") << deployment() + "  startSeconds: 9\n" << "--start";
    }

    void scenarioKeyInManifestsSaysWhatToDo()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, advice);
        QVERIFY2(errorOf(text).contains(advice), qPrintable(errorOf(text)));
    }
};

ROLLSCOPE_SUITE(TestPastedManifests)

#include "pasted_manifests_test.moc"
