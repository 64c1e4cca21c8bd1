#include "model/base/yaml/print.h"
#include "model/editing/edits.h"
#include "model/editing/rewrite.h"
#include "model/editing/scenario_text.h"
#include "model/explanation/report/run_report.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/documents.h"
#include "tests/support/suites.h"

#include <QTest>

#include <random>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

QString rewrittenText(const Value& written, const Value& wanted)
{
    return QString::fromStdString(rewritten(written, wanted)->text);
}

/// To a value that is there, or to a new key or item.
ValuePath randomPathIn(const Value& tree, std::mt19937& random)
{
    const std::size_t size = tree.items().size() + tree.members().size();
    const std::size_t choice = random() % (size + 1);
    const ValuePath step = tree.isList()    ? ValuePath{choice}
                           : choice == size ? ValuePath{"added"}
                                            : ValuePath{tree.members()[choice].key};
    const Value child = valueAt(tree, step);
    const bool goesOn = (child.isMap() || child.isList()) && random() % 5 > 0;
    return goesOn ? joined(step, randomPathIn(child, random)) : step;
}

/// Whether each line that the old value does not touch is still there, in order, commas apart.
bool keepsOtherLines(QString before, QString after, const Value& tree, const ValuePath& path)
{
    const Value parent = valueAt(tree, std::span(path).first(path.size() - 1));
    const Value old = valueAt(tree, path);
    const bool isThere = old.kind() != Value::Kind::Absent;
    const bool mayEmpty = parent.items().size() + parent.members().size() == 1;
    const Place place = isThere && !mayEmpty ? old.place() : parent.place();
    const qsizetype last = before.first(place.offset + place.length).count('\n') + 1;
    const QStringList lines = before.remove(',').split('\n');
    const QStringList now = after.remove(',').split('\n');
    qsizetype found = -1;
    for (qsizetype number = 1; number < lines.size(); ++number) {
        // A block begins below its key, and the next key may move up to a dash.
        const bool isTouched = number >= place.line - 1 && number <= last + 1;
        if (isTouched) {
            continue;
        }
        found = now.indexOf(lines[number - 1], found + 1);
        if (found < 0) {
            return false;
        }
    }
    return true;
}

/// Without the notes: a scenario states the release that is only assumed for manifests.
std::string playedJson(const Document& document)
{
    const std::string json = runJson(Story(readScenario(document)), true);
    return canonicalJson(parsedTree(QString::fromStdString(json)).with("notes", {}));
}

} // namespace

class TestRewrite : public QObject {
    Q_OBJECT

private slots:
    void onlyTheValueChanges_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const char* before, const char* wanted,
                            const char* after) {
            QTest::newRow(name) << before << wanted << after;
        };
        row("a comment stays", "a: 1 # one\nb: 2\n", "{a: 3, b: 2}", "a: 3 # one\nb: 2\n");
        row("quotes stay", "a: 'x'\nb: \"y\"\n", "{a: p, b: q}", "a: 'p'\nb: \"q\"\n");
        row("maps are made on the way, in CRLF", "a: 1\r\n", "{a: 1, b: {c: 2}}",
            "a: 1\r\nb:\r\n  c: 2\r\n");
        row("a last line without an end", "a: 1", "{a: 1, b: 2}", "a: 1\nb: 2");
        row("an empty value", "a: # none\n", "{a: {b: 1}}", "a: # none\n  b: 1\n");
        row("a key beside a dash goes", "- a: 1\n  b: 2\n", "[{b: 2}]", "- b: 2\n");
        row("the last item goes", "a:\n- 1\nb: 2\n", "{a: [], b: 2}", "a: []\nb: 2\n");
        row("an item is spelt as its neighbour", "- {a: 1}\n- {a: 3}\n", "[{a: 1}, {a: 2}, {a: 3}]",
            "- {a: 1}\n- {a: 2}\n- {a: 3}\n");
        row("flow loses its comma too", "x: {a: 1, b: 2}\n", "x: {a: 1}", "x: {a: 1}\n");
        row("JSON gains a comma before a comment", "{\n  \"a\": 1 // one\n}\n", "{a: 1, b: x}",
            "{\n  \"a\": 1, // one\n  \"b\": \"x\"\n}\n");
        row("JSON loses a comma before a comment", "{\n  \"a\": 1, // one\n  \"b\": 2\n}\n", "a: 1",
            "{\n  \"a\": 1 // one\n}\n");
        row("an alias is overridden", "a: &n 1\nb: *n\n", "{a: 1, b: 2}", "a: &n 1\nb: 2\n");
        row("an alias keeps its value", "a: &n 1\nb: *n\n", "{a: 2, b: 1}", "a: &n 2\nb: 1\n");
        row("an alias outlives its anchor", "a: &n 1\nb: *n # kept\n", "b: 1", "b: 1 # kept\n");
        row("an item outlives its anchor", "a: &n {x: 1, z: 2}\nb:\n- *n\n", "b: [{x: 1, z: 2}]",
            "b:\n- x: 1\n  z: 2\n");
        row("merged keys outlive their anchor", "a: &m {x: 1, w: 3}\nb:\n  <<: *m\n  z: 2\n",
            "b: {x: 1, w: 3, z: 2}", "b:\n  x: 1\n  w: 3\n  z: 2\n");
        row("a merged key is overridden", "a: &m {x: 1}\nb:\n  <<: *m\n", "{a: {x: 1}, b: {x: 2}}",
            "a: &m {x: 1}\nb:\n  <<: *m\n  x: 2\n");
        row("a merged key is hidden", "a: &m {x: 1}\nb:\n  <<: *m\n  y: 2\n",
            "{a: {x: 1}, b: {y: 2}}", "a: &m {x: 1}\nb:\n  <<: *m\n  y: 2\n  x: null\n");
    }

    void onlyTheValueChanges()
    {
        QFETCH(QString, before);
        QFETCH(QString, wanted);
        QTEST(rewrittenText(parsedTree(before), parsedTree(wanted)), "after");
    }

    void anyTrackCanBeRemovedFromBetweenAnchors()
    {
        const Document document = builtInDocument("four-strategies");
        for (std::size_t track = 0; track < 4; ++track) {
            QVERIFY(scenarioKeys(withTrackRemoved(document, track)) ==
                    withValueAt(scenarioKeys(document), ValuePath{"tracks", track}, {}));
        }
    }

    void anyEditGivesItsValueAndKeepsTheRest()
    {
        const Document document = builtInDocument("stalled-v3");
        const QString yaml = QString::fromStdString(document.sources.front()->text);
        const QString json = QString::fromStdString(scenarioText(document, Syntax::Json))
                                 .replace(",\n", ", // and\n");
        const Value values =
            parsedTree("[3, 0.5, true, null, 25%, 'yes', '7', 'a: b, [c]', '', {}, "
                       "[], \"x\\ny\", {p: {q: [1, {r: s}]}}, [[1], 2]]");
        std::mt19937 random(5);
        for (const QString& text : {yaml, json, QString(yaml).replace("\n", "\r\n")}) {
            const Value tree = parsedTree(text);
            for (int round = 0; round < 60; ++round) {
                const ValuePath path = randomPathIn(tree, random);
                const Value value = valueAt(values, ValuePath{random() % 18}); // some remove
                const Value wanted = withValueAt(tree, path, value);
                const QString after = rewrittenText(tree, wanted);
                QVERIFY2(parsedTree(after) == wanted, qPrintable(after));
                QVERIFY2(keepsOtherLines(text, after, tree, path), qPrintable(after));
                QCOMPARE(after.count('\r'), text.contains('\r') ? after.count('\n') : 0);
            }
        }
    }

    void oneTrackIsEditedInItsPatchAndTheManifestStays()
    {
        const Document manifest = manifestsOf({sampleDeployment("api")});
        const Document edited =
            withWorkloadValue(manifest, 1, {"spec", "template", "spec", "containers", 0, "image"},
                              Value::string("b"));
        const Scenario scenario = readScenario(edited);
        QVERIFY(edited.sources == manifest.sources);
        QCOMPARE(scenario.tracks[0]->focus->podTemplate->mainContainer().image, "api:v1");
        QCOMPARE(scenario.tracks[1]->focus->podTemplate->mainContainer().image, "b");
        QCOMPARE(asDeployment(*scenario.tracks[1]->focus).strategy, Strategy::Recreate);
    }

    void anEntryComesAfterItsInstantInEveryScript()
    {
        Document document = withTrackAdded(builtInDocument("stalled-v3"), "Other", 0);
        document = withScriptEntry(document, 1, {5s, KubectlLine{"kubectl get pods"}});
        document = withScriptEntry(document, {}, {5s, KubectlLine{"kubectl get rs"}});
        const Scenario scenario = readScenario(document);
        QCOMPARE(std::get<KubectlLine>(scenario.tracks[0]->script[1].action).text,
                 "kubectl get rs");
        QCOMPARE(std::get<KubectlLine>(scenario.tracks[1]->script[2].action).text,
                 "kubectl get rs");
        QCOMPARE(readScenario(withTrackRemoved(document, 0)).tracks.front()->name, "Other");
    }

    void aScenarioTextPlaysAsItsOverlayDid()
    {
        Document document = manifestsOf({sampleDeployment(
            "llm", "replicas: 2,", "",
            "resources: {limits: {nvidia.com/gpu: 1}}, readinessProbe: {tcpSocket: {port: 80}},")});
        document.overlay = {.start = 40s, .drain = 7s, .gpus = 3};
        for (const Syntax syntax : {Syntax::Yaml, Syntax::Json}) {
            QCOMPARE(playedJson(documentOf(scenarioText(document, syntax))), playedJson(document));
        }
    }
};

ROLLSCOPE_SUITE(TestRewrite)
#include "rewrite_test.moc"
