#include "model/editing/applied_track.h"
#include "model/editing/knobs.h"
#include "model/editing/unified_diff.h"
#include "tests/support/documents.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::testing;

namespace {

const QString manifestToEdit = R"(# The shop
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2  # for now
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "web:v1"}]
)";

/// Adds a last track with five replicas.
Document withFiveInAFork(const Document& document)
{
    const Scenario scenario = readScenario(document);
    return Knobs(withFork(document, scenario, 0, {}))
        .documentWith(Knob::Replicas, scenario.tracks.size(), {5});
}

} // namespace

class TestAppliedTrack : public QObject {
    Q_OBJECT

private slots:
    void movesTheChangeIntoTheText()
    {
        const Document document =
            withFiveInAFork(documentOf(manifestToEdit.toStdString(), "/home/me/web.yaml"));
        const Document applied = withTrackApplied(document, 2);
        QCOMPARE(QString::fromStdString(applied.sources[0]->text),
                 QString(manifestToEdit).replace("replicas: 2", "replicas: 5"));
        QCOMPARE(readScenario(applied).tracks.size(), std::size_t{2});
        QCOMPARE(QString::fromStdString(trackDiff(document, 2)), R"(--- a/web.yaml
+++ b/web.yaml
@@ -3,7 +3,7 @@
 kind: Deployment
 metadata: {name: web}
 spec:
-  replicas: 2  # for now
+  replicas: 5  # for now
   selector: {matchLabels: {app: web}}
   template:
     metadata: {labels: {app: web}}
)");
        QVERIFY_THROWS_EXCEPTION(InputError, withTrackApplied(document, 0));
        QVERIFY_THROWS_EXCEPTION(InputError, trackDiff(document, 0));
    }

    void theOtherStrategyCanBeApplied()
    {
        const Scenario scenario =
            readScenario(withTrackApplied(documentOf(manifestToEdit.toStdString()), 1));
        QCOMPARE(scenario.tracks[0]->name, "Recreate (as written)");
        QVERIFY(scenario.tracks[0]->focus->recreates());
        QVERIFY(!scenario.tracks[1]->focus->recreates());
    }

    void aTrackKeepsWhatNoManifestHolds()
    {
        const Document document =
            withTrackValue(withFiveInAFork(documentOf(manifestToEdit.toStdString())), 2,
                           {"images", "web:v2", "startSeconds"}, Value::number(40));
        const Scenario scenario = readScenario(withTrackApplied(document, 2));
        QCOMPARE(scenario.tracks.at(2)->image("web:v2").start, 40s);
        QCOMPARE(scenario.tracks[0]->focus->replicas, 5);
    }

    void withNewManifestsTheDiffIsOfThose()
    {
        Document document = documentOf(manifestToEdit.toStdString(), "old.yaml");
        document.overlay.rollTo = {makeSource(
            "k8s/new.yaml", QString(manifestToEdit).replace(":v1", ":v2").toStdString())};
        document = withFiveInAFork(document);
        const QString diff = QString::fromStdString(trackDiff(document, 2));
        QVERIFY2(diff.startsWith("--- a/k8s/new.yaml\n") && !diff.contains("old.yaml") &&
                     diff.contains("+  replicas: 5  # for now\n"),
                 qPrintable(diff));
        QVERIFY_THROWS_EXCEPTION(InputError, withTrackApplied(document, 2));
    }

    void anAppliedTrackRunsAsItDid_data() { addBuiltInRows(); }

    void anAppliedTrackRunsAsItDid()
    {
        QFETCH(QString, name);
        const Document document = builtInDocument(name);
        const Scenario before = readScenario(document);
        const std::size_t last = before.tracks.size() - 1;
        try {
            const Scenario after = readScenario(withTrackApplied(document, last));
            const Track& same = after.tracks.size() > last ? *after.tracks[last] : *after.tracks[0];
            QVERIFY(same.focus->tree == before.tracks[last]->focus->tree);
        } catch (const InputError& error) {
            const QString message = error.what();
            QVERIFY2(message.contains("changes nothing") || message.contains("Another track"),
                     error.what());
        }
    }

    void aDiffHasAHunkForEachPlaceAndMarksAMissingLineEnd()
    {
        QCOMPARE(unifiedDiff("f", "a\n", "a\n"), "");
        QCOMPARE(QString::fromStdString(
                     unifiedDiff("f", "1\n2\n3\n4\n5\n6\n7\n8\n9", "0\n1\n2\n3\n4\n5\n6\n7\n8\nx")),
                 "--- a/f\n+++ b/f\n@@ -1,3 +1,4 @@\n+0\n 1\n 2\n 3\n"
                 "@@ -6,4 +7,4 @@\n 6\n 7\n 8\n-9\n\\ No newline at end of file\n"
                 "+x\n\\ No newline at end of file\n");
    }
};

ROLLSCOPE_SUITE(TestAppliedTrack)

#include "applied_track_test.moc"
