#include "model/editing/edits.h"
#include "model/explanation/story/markers.h"
#include "model/kubernetes/kubectl/completion.h"
#include "model/kubernetes/kubectl/interventions.h"
#include "tests/model/kubectl/sample_cluster.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestPlayhead : public QObject {
    Q_OBJECT

    static Document sampleCluster(const std::string& moreKeys)
    {
        return documentOf(fileText("tests/model/kubectl/cluster.scenario.yaml") + moreKeys);
    }

    static QString labelsOf(const std::vector<Intervention>& offered)
    {
        QStringList labels;
        for (const Intervention& each : offered) {
            labels << QString::fromStdString(each.label);
        }
        return labels.join("; ");
    }

private slots:
    void completes_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("completed");
        const auto row = [](const char* name, const char* typed, const char* added) {
            QTest::newRow(name) << typed << QString(typed) + added;
        };
        row("the program", "ku", "bectl ");
        row("a verb", "k ro", "llout ");
        row("a verb without the program", "desc", "ribe ");
        row("as far as two verbs agree", "kubectl rollout r", "es");
        row("a type", "kubectl get dep", "loyments ");
        row("a name after its type", "kubectl describe no ", "node-1 ");
        row("a name after a slash", "kubectl get svc/", "web ");
        row("the only Deployment", "kubectl rollout undo ", "deployment/web ");
        row("a node to drain", "kubectl drain ", "node-1 ");
        row("the type that is deleted", "kubectl delete dep", "loyment ");
        row("a second command", "k get po; k ro", "llout ");
        row("a flag that awaits its value", "kubectl scale deploy/web --rep", "licas=");
        row("a value after a letter", "kubectl get pods -o w", "ide ");
        row("a value after a sign", "kubectl rollout undo deploy/web --to-revision=", "1 ");
        row("a name after a flag and its value", "kubectl -n default get -o wide cm ", "settings ");
        row("a container", "kubectl set image deploy web ", "web=");
        row("an image", "kubectl set image deploy/web web=", "web:v1 ");
        row("a file of the scenario", "kubectl apply -f ", "next.yaml ");
        row("nothing of another namespace", "kubectl get -n other cm ", "");
        row("nothing of an unknown type", "kubectl get widgets/", "");
        row("nothing after an unknown verb", "kubectl fly g", "");
    }

    void completes()
    {
        QFETCH(QString, typed);
        const Frame frame = clusterAfter({}, 1, "files: {next.yaml: []}");
        QTEST(QString::fromStdString(completeKubectl(typed.toStdString(), frame).line),
              "completed");
    }

    void completesOnlyThePodsOfTheFrame()
    {
        QCOMPARE(completeKubectl("k logs ", clusterAfter()).candidates.size(), 2U);
        const Frame later = clusterAfter({"scale deploy/web --replicas=1"}, 60);
        QCOMPARE(completeKubectl("k logs ", later).candidates.size(), 1U);
    }

    void offersWhatWouldChangeSomething()
    {
        const Frame frame = clusterAfter({}, 1, "images: {\"web:v1\": {dependency: db}}");
        QCOMPARE(labelsOf(possibleInterventions(frame, PodId{})),
                 "Delete the Pod; Make it hang; Delete its image, web:v1; "
                 "Stop its dependency, db");
        QCOMPARE(labelsOf(possibleInterventions(frame, NodeId{})), "Fail the node; Cordon; Drain");
        QCOMPARE(labelsOf(possibleInterventions(clusterAfter({"drain node-1"}), NodeId{})),
                 "Fail the node; Uncordon");
        const Frame emptied = clusterAfter({"scale deploy/web --replicas=0"}, 60);
        QVERIFY(possibleInterventions(emptied, PodId{}).empty());
    }

    void aForkPartsAtItsFirstChange()
    {
        const Document one = sampleCluster("script: [{at: 5, run: k set image deploy/web web=v2}]");
        const Document two = withFork(one, readScenario(one), 0, std::nullopt);
        QVERIFY(divergenceSteps(Story(readScenario(two))).empty());

        const ScriptEntry pause{8s, KubectlLine{"kubectl rollout pause deploy/web"}};
        const Story commanded(readScenario(withIntervention(two, readScenario(two), 1, pause)));
        const auto mark =
            std::ranges::find(commanded.markers(), "tracks differ", &TimelineMarker::label);
        QVERIFY(mark != commanded.markers().end());
        QCOMPARE(mark->time, 8s);
        QCOMPARE(commanded.steps()[mark->step].tracks, std::vector{1});

        const Story larger(
            readScenario(withWorkloadValue(two, 1, {"spec", "replicas"}, Value::number(3))));
        QCOMPARE(divergenceSteps(larger), std::vector<std::size_t>{0});
    }

    void aForkIsKnownByItsKeyAndNotByItsName()
    {
        const Document one = sampleCluster("script: [{at: 5, run: k set image deploy/web web=v2}]");
        const auto divergences = [](const Document& two) {
            return divergenceSteps(Story(
                readScenario(withWorkloadValue(two, 1, {"spec", "replicas"}, Value::number(3)))));
        };
        const Document forked = withFork(one, readScenario(one), 0, std::nullopt);
        QCOMPARE(divergences(withTrackRenamed(forked, 1, "Larger")), std::vector<std::size_t>{0});
        QVERIFY(divergences(withTrackAdded(one, "What if", 0)).empty());
    }

    void aForkIsComparedWithTheTrackItFollowsLongest()
    {
        const Story story(readScenario(sampleCluster(R"(tracks:
- {name: a}
- {name: b, script: [{at: 5, run: k cordon node-1}]}
- {name: c, script: [{at: 5, run: k cordon node-1}, {at: 9, run: k uncordon node-1}]}
)")));
        const std::vector<std::size_t> steps = divergenceSteps(story);
        QCOMPARE(steps.size(), 2U);
        QCOMPARE(story.steps()[steps[1]].position.time, 9s);
    }

    void tracksThatNobodyForkedPartOnlyWhereItIsNews()
    {
        const auto marks = [](const QString& name) {
            return std::ranges::count(builtInStory(name)->markers(), "tracks differ",
                                      &TimelineMarker::label);
        };
        QCOMPARE(marks("rolling-vs-recreate"), 0);
        QCOMPARE(marks("gpu-8-on-10"), 0);
        QCOMPARE(marks("min-ready"), 1);
    }

    void laterLinesAreDroppedFromOneTrackOrAll()
    {
        const Document document = sampleCluster(R"(tracks: [{name: a}, {name: b}]
script: [{at: 5, run: k cordon node-1}, {at: 6, run: k get no}, {at: 9, run: k cordon node-1}]
)");
        const auto sizes = [&](TrackChoice track) {
            const Scenario scenario =
                readScenario(withoutLaterLines(document, track, 5s, {"k cordon node-1"}));
            return QList{scenario.tracks[0]->script.size(), scenario.tracks[1]->script.size()};
        };
        QCOMPARE(sizes(1), (QList<std::size_t>{3, 2}));
        QCOMPARE(sizes({}), (QList<std::size_t>{2, 2}));
    }

    void aCommandAtTheEndOfARunIsPlayedOut()
    {
        const Document ended = sampleCluster("until: 10");
        const auto untilAfter = [&](Time at) {
            const ScriptEntry entry{at, KubectlLine{"kubectl rollout restart deploy/web"}};
            return readScenario(withIntervention(ended, readScenario(ended), 0, entry))
                .tracks.front()
                ->until;
        };
        QVERIFY(!untilAfter(9s));
        QVERIFY(!untilAfter(10s));
    }
};

ROLLSCOPE_SUITE(TestPlayhead)

#include "playhead_test.moc"
