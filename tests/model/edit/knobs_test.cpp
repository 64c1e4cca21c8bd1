#include "model/editing/knobs.h"
#include "model/input/lesson.h"
#include "model/simulation/engine/simulate.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/documents.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>
#include <random>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

QString knobbedText(const Document& document)
{
    return QString::fromStdString(document.sources.front()->text);
}

Value knobbedTree(const Document& document)
{
    return parsedTree(document.sources.front());
}

/// What differs between two trees: the paths, and the old lines on which those values stood.
struct TreeDifference {
    QStringList paths;
    std::set<int> lines;

    void compare(const Value& old, const Value& now, const QString& path)
    {
        if (old == now) {
            return;
        }
        const bool isSameShape = (old.isMap() && now.isMap()) ||
                                 (old.isList() && old.items().size() == now.items().size());
        if (!isSameShape) {
            paths << path + QString::fromStdString(
                                keysIn(now.kind() == Value::Kind::Absent ? old : now));
            release(old);
            return;
        }
        if (QStringView(u"{[").contains(QChar(old.place().source->text[old.place().offset]))) {
            release(old); // in brackets, a new key shares its line with others
        }
        for (const Member& member : old.members()) {
            const bool isChangedAlias =
                member.value.origin() == Origin::Alias && now[member.key] != member.value;
            if (isChangedAlias || now[member.key].kind() != member.value.kind()) {
                lines.insert(member.keyPlace.line);
            }
            compare(member.value, now[member.key], path + '.' + member.key.c_str());
        }
        for (const Member& member : now.members()) {
            if (old[member.key].kind() == Value::Kind::Absent) {
                compare({}, member.value, path + '.' + member.key.c_str());
            }
        }
        for (std::size_t index = 0; index < old.items().size(); ++index) {
            compare(old.items()[index], now.items()[index], path);
        }
    }

    static std::string keysIn(const Value& value)
    {
        std::string keys;
        for (const Member& member : value.members()) {
            keys += '.' + member.key + keysIn(member.value);
        }
        for (const Value& item : value.items()) {
            keys += keysIn(item);
        }
        return keys;
    }

    void release(const Value& value)
    {
        if (const Place& place = value.place(); place.source) {
            const auto breaks = std::ranges::count(
                std::string_view(place.source->text).substr(place.offset, place.length), '\n');
            for (int line = place.line; line <= place.line + breaks; ++line) {
                lines.insert(line);
            }
        }
    }
};

/// The first line of the old text that should have stayed, in its order, and did not.
std::optional<QString> firstLineLost(const QString& old, const QString& now,
                                     const std::set<int>& released)
{
    const QStringList oldLines = old.split('\n');
    const QStringList newLines = now.split('\n');
    qsizetype next = 0;
    for (int line = 0; line < oldLines.size(); ++line) {
        if (!released.contains(line + 1)) {
            next = newLines.indexOf(oldLines[line], next) + 1;
            if (next == 0) {
                return oldLines[line];
            }
        }
    }
    return std::nullopt;
}

/// In the order of Knob, a part of every path that it may change.
const QStringList knobsOwnKeys{"replicas",
                               "strategy",
                               "updateStrategy",
                               "partition",
                               "podManagementPolicy",
                               "strategy",
                               "strategy",
                               "minReadySeconds",
                               "startSeconds",
                               "initSeconds",
                               "drainSeconds",
                               "lifecycle",
                               "terminationGracePeriodSeconds",
                               "fault",
                               "readinessProbe",
                               "readinessProbe",
                               "readinessProbe",
                               "livenessProbe",
                               "livenessProbe",
                               "livenessProbe",
                               "startupProbe",
                               "startupProbe",
                               "startupProbe",
                               "nodes",
                               "nodes",
                               "preemptionPolicy",
                               "maxCount",
                               "provisionSeconds",
                               "cpu",
                               "averageUtilization",
                               "minReplicas",
                               "maxReplicas",
                               "stabilizationWindowSeconds",
                               "startCpuSeconds",
                               "requestsPerSecond",
                               "requestSeconds",
                               "endpointLagSeconds",
                               "registrationSeconds",
                               "readinessGates"};

std::optional<KnobValue> knobValue(const Knobs& knobs, Knob knob, TrackChoice track)
{
    const auto reading = knobs.read(knob, track);
    return reading ? std::optional(reading->value) : std::nullopt;
}

void checkOneTurn(const Knobs& before, const Knobs& after, const KnobSpec& rule, TrackChoice track)
{
    TreeDifference difference;
    difference.compare(knobbedTree(before.document()), knobbedTree(after.document()), "");
    const bool isBound = rule.knob == Knob::MaxSurge || rule.knob == Knob::MaxUnavailable;
    for (const QString& path : difference.paths) {
        // A knob also lifts the end of a lesson.
        QVERIFY2(path.contains(knobsOwnKeys[static_cast<int>(rule.knob)]) ||
                     (isBound && path.contains("updateStrategy")) ||
                     (path.endsWith(".until") && !before.scenario().lesson->chapters.empty()),
                 qPrintable(path));
    }
    const auto lost = firstLineLost(knobbedText(before.document()), knobbedText(after.document()),
                                    difference.lines);
    QVERIFY2(!lost, qPrintable(lost.value_or("")));
    const std::vector<std::size_t> overridingTracks = before.overridingTracks(rule.knob);
    for (std::size_t other = 0; other < before.scenario().tracks.size(); ++other) {
        const bool keepsItsOwn =
            track ? other != *track
                  : !rule.key.empty() && std::ranges::count(overridingTracks, other) > 0;
        if (keepsItsOwn) {
            QCOMPARE(knobValue(after, rule.knob, other), knobValue(before, rule.knob, other));
        }
    }
}

} // namespace

class TestKnobs : public QObject {
    Q_OBJECT

private slots:
    void nodesWrittenOutKeepTheirHostname();
    void theTableIsInTheOrderOfItsEnum()
    {
        QCOMPARE(std::ssize(knobTable()), knobsOwnKeys.size());
        for (const KnobSpec& rule : knobTable()) {
            QCOMPARE(&knobSpec(rule.knob), &rule);
        }
    }

    void anyTurnGivesItsValueAndLeavesTheRest_data() { addBuiltInRows(); }

    void anyTurnGivesItsValueAndLeavesTheRest()
    {
        QFETCH(QString, name);
        const QByteArray seed = name.toUtf8();
        std::seed_seq seeds(seed.begin(), seed.end());
        std::mt19937 random(seeds);
        const auto upTo = [&](std::size_t most) { return random() % (most + 1); };
        Knobs knobs(builtInDocument(name));
        for (int turn = 0; turn < 8; ++turn) {
            const KnobSpec& rule = knobTable()[upTo(knobTable().size() - 1)];
            const TrackChoice track =
                upTo(1) == 0 ? TrackChoice() : upTo(knobs.scenario().tracks.size() - 1);
            const auto reading = knobs.read(rule.knob, track);
            if (!reading) {
                continue;
            }
            // A script may name the nodes that are there, so their number only grows.
            const double least = rule.key == "nodes" ? reading->value.number : reading->least;
            const auto range = static_cast<std::size_t>(std::min(reading->most - least, 20.0));
            const KnobValue value{least + static_cast<double>(upTo(range)),
                                  rule.unit == KnobSpec::Unit::CountOrPercent && upTo(1) == 0};
            const Knobs turned(knobs.documentWith(rule.knob, track, value));
            QCOMPARE(knobValue(turned, rule.knob, track), std::optional(value));
            checkOneTurn(knobs, turned, rule, track);
            QVERIFY2(!QTest::currentTestFailed(), rule.label.c_str());
            knobs = turned;
        }
    }

    void aKnobForAllTracksReachesEachKindThatHasIt()
    {
        const Knobs turned(
            Knobs(builtInDocument("three-kinds")).documentWith(Knob::Replicas, {}, {5}));
        QCOMPARE(turned.track(0).focus->replicas, 5);
        QCOMPARE(turned.track(1).focus->replicas, 5);
        QVERIFY(!turned.track(2).focus->tree.at({"spec", "replicas"}).isSet());
    }

    void aKnobChangesOneWordOfAManifest()
    {
        const Document manifest =
            manifestsOf({sampleDeployment("api", "replicas: 2,") + " # ours"});
        QCOMPARE(knobbedText(Knobs(manifest).documentWith(Knob::Replicas, {}, {7})),
                 knobbedText(manifest).replace("replicas: 2", "replicas: 7"));
        const Knobs slow(Knobs(manifest).documentWith(Knob::StartTime, 1, {45}));
        QCOMPARE(knobbedText(slow.document()), knobbedText(manifest));
        QCOMPARE(slow.track(1).image("api:v2").start, 45s);
        QCOMPARE(slow.overridingTracks(Knob::StartTime), std::vector<std::size_t>{1});
    }

    void theAutoscalersKnobsAreThereOnlyWithOne()
    {
        const Knobs plain(builtInDocument("first-rollout"));
        for (const Knob knob :
             {Knob::Load, Knob::MinReplicas, Knob::ScaleDownWindow, Knob::InitTime}) {
            QVERIFY(!plain.read(knob, {}));
        }
        const Knobs scaled(builtInDocument("autoscaler-spike"));
        QCOMPARE(Knobs(scaled.documentWith(Knob::Load, {}, {2.5})).track(0).load.back().cpu, 2500);
        const auto autoscalerAfter = [&](Knob knob, double value) {
            const Knobs turned(scaled.documentWith(knob, {}, {value}));
            return *simulate(turned.scenario().tracks.front())
                        .lastFrame()
                        .all<Autoscaler>()
                        .front();
        };
        QCOMPARE(autoscalerAfter(Knob::MinReplicas, 5).minReplicas, 5);
        QCOMPARE(autoscalerAfter(Knob::ScaleDownWindow, 45).scaleDown.window, 45s);
        QCOMPARE(scaled.read(Knob::MinReplicas, {})->most,
                 scaled.read(Knob::MaxReplicas, {})->value.number);
    }

    void anInitContainersTimeIsWrittenAsItsImageHasIt()
    {
        const QString objects =
            "objects: [" +
            sampleDeployment("api", "", "initContainers: [{name: migrate, image: 'api:v1'}],") +
            "]\n";
        for (const QString images : {"", "images: {'api:v1': {initSeconds: {migrate: 90}}}"}) {
            const Knobs knobs(Knobs(documentOf((objects + images).toStdString()))
                                  .documentWith(Knob::InitTime, {}, {7}));
            const ImageBehaviour& image = knobs.track(0).image("api:v1");
            QCOMPARE(image.startOf(knobs.track(0).focus->podTemplate->containers.front()), 7s);
            QCOMPARE(image.start, 10s);
            QCOMPARE(image.initByContainer.empty(), images.isEmpty());
        }
    }

    void preStopStaysWithinTheGracePeriod()
    {
        const Knobs plain(builtInDocument("first-rollout"));
        const Knobs hooked(plain.documentWith(Knob::PreStop, std::nullopt, {8}));
        const Container& container =
            hooked.scenario().tracks.front()->focus->podTemplate->mainContainer();
        QCOMPARE(toSeconds(container.preStop), 8.0);
        QCOMPARE(hooked.read(Knob::PreStop, std::nullopt)->most, 30.0);
        QCOMPARE(hooked.read(Knob::GracePeriod, std::nullopt)->least, 8.0);
        QVERIFY(!knobbedText(hooked.documentWith(Knob::PreStop, std::nullopt, {0}))
                     .contains("lifecycle"));
    }

    void theBoundsAreNeverBothZero()
    {
        const Knobs knobs(builtInDocument("gpu-8-on-10"));
        QCOMPARE(knobs.read(Knob::MaxSurge, {})->least, 1.0);
        QCOMPARE(knobs.read(Knob::MaxSurge, {})->pods, std::optional(2));
        QVERIFY_THROWS_EXCEPTION(InputError, knobs.documentWith(Knob::MaxSurge, {}, {0}));
    }

    void aTrackWithItsOwnBoundOutlivesRecreate()
    {
        const Knobs knobs(
            Knobs(builtInDocument("gpu-8-on-10")).documentWith(Knob::Strategy, {}, {1}));
        QCOMPARE(asDeployment(*knobs.track(0).focus).strategy, Strategy::Recreate);
        QCOMPARE(knobs.track(2).focus->bounds(), (Bounds{8, 1, 0}));
    }

    void gpusGoUpAndComeBackWithoutATrace()
    {
        const Document written = builtInDocument("gpu-8-on-10");
        const Knobs odd(Knobs(written).documentWith(Knob::Gpus, {}, {11}));
        QCOMPARE(odd.track(0).nodes.size(), std::size_t{6});
        QCOMPARE(knobbedText(odd.documentWith(Knob::Gpus, {}, {10})), knobbedText(written));
    }

    void anAppliedManifestDoesNotUndoAKnob()
    {
        Document document = manifestsOf({sampleDeployment("api", "replicas: 2,")});
        const QString next = sampleDeployment("api", "replicas: 2,").replace("api:v1", "api:v2");
        document.overlay.rollTo = manifestsOf({next}).sources;
        const Story story(readScenario(Knobs(document).documentWith(Knob::Replicas, {}, {5})));
        QCOMPARE(story.track(0).summary.samples.back().replicas, 5);
        QCOMPARE(story.track(1).summary.samples.back().replicas, 5);
    }

    void aScriptEntryLeavesOneTrackOnly()
    {
        const Knobs knobs(builtInDocument("no-history"));
        const Knobs shorter(knobs.withScriptEntryReplaced(1, knobs.track(1).script.back(), {}));
        QCOMPARE(shorter.track(0).script.size(), std::size_t{3});
        QCOMPARE(shorter.track(1).script.back().at, 55s);
    }
};

void TestKnobs::nodesWrittenOutKeepTheirHostname()
{
    const std::string node = "{apiVersion: v1, kind: Node, metadata: {name: ip-1.internal, labels: "
                             "{kubernetes.io/hostname: ip-1}}, status: {allocatable: {cpu: 4}}}";
    const Knobs knobs(
        documentOf("[" + node + ", " + sampleDeployment("api", "", "").toStdString() + "]"));
    const auto nodes = readScenario(knobs.documentWith(Knob::Nodes, {}, {2})).tracks.front()->nodes;
    QCOMPARE(nodes.size(), 2U);
    QVERIFY(nodes[0]->meta.labels.at(hostnameLabel) == "ip-1");
    QVERIFY(nodes[1]->meta.labels.at(hostnameLabel) == nodes[1]->meta.name);
}

ROLLSCOPE_SUITE(TestKnobs)
#include "knobs_test.moc"
