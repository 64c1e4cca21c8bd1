#include "model/editing/knobs.h"
#include "model/editing/scenario_text.h"
#include "model/editing/text_merge.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <random>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

const QString commentedManifest = R"(apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 0x4   # agreed with ops
  strategy:
    type: "RollingUpdate"
    rollingUpdate:
      # One spare GPU.
      maxSurge: '30%'
      maxUnavailable: 0  # never fewer
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
      - name: api
        image: api:v1
        readinessProbe:
          # The admin port.
          httpGet: {path: /up, port: 8443, scheme: HTTPS}
          initialDelaySeconds: 7
          periodSeconds: 3
        resources:
          limits: {nvidia.com/gpu: 1}
        livenessProbe: &alive
          tcpSocket: {port: 9000}
          timeoutSeconds: 4
        startupProbe: *alive
)";

/// Everything that Save would write or ask about, in a form that QCOMPARE can show.
QString contentsOf(const Document& document)
{
    const Overlay& overlay = document.overlay;
    return QString::fromStdString(document.sources.front()->text) +
           (overlay.scenario.isSet() ? flowText(overlay.scenario, Syntax::Yaml).c_str() : "") +
           (overlay.start ? QString(" start %1").arg(overlay.start->count()) : "") +
           (overlay.drain ? QString(" drain %1").arg(overlay.drain->count()) : "") +
           (overlay.gpus ? QString(" gpus %1").arg(*overlay.gpus) : "");
}

Document styledDocument(const QString& style)
{
    const Document block = documentOf(commentedManifest.toStdString());
    if (style == "CRLF") {
        return documentOf(QString(commentedManifest).replace("\n", "\r\n").trimmed().toStdString());
    }
    if (style == "flow with defaults") {
        return manifestsOf({sampleDeployment("api")});
    }
    if (style == "JSON") {
        return documentOf(scenarioText(block, Syntax::Json), "test.json");
    }
    if (style == "options") {
        return {block.sources, {.start = 20s, .drain = 5s, .gpus = 6}};
    }
    return style == "block" ? block : builtInDocument(style);
}

struct KnobTurn {
    Knob knob = Knob::Replicas;
    TrackChoice track;
    KnobValue from;
    KnobValue to;

    Document forward(const Document& document) const
    {
        return Knobs(document).documentWith(knob, track, to);
    }
    Document back(const Document& document) const
    {
        return Knobs(document).documentWith(knob, track, from);
    }
};

/// One notch. Nothing if the knob is hidden.
std::optional<KnobTurn> nextNotch(const Knobs& knobs, Knob knob, TrackChoice track)
{
    const auto reading = knobs.read(knob, track);
    if (!reading) {
        return std::nullopt;
    }
    KnobValue to = reading->value;
    to.number += to.number < reading->most ? 1 : -1;
    return KnobTurn{knob, track, reading->value, to};
}

/// The value to turn back to. A generated cluster follows the replicas, so its size depends on
/// which of the earlier turns are left.
KnobValue valueWithout(const KnobTurn& turn, Document document, std::span<const KnobTurn> earlier)
{
    if (turn.knob != Knob::Gpus && turn.knob != Knob::Nodes) {
        return turn.from;
    }
    for (const KnobTurn& each : earlier) {
        document = each.forward(document);
    }
    return Knobs(document).value(turn.knob, turn.track).value_or(turn.from);
}

Document withTyped(Document document, const QString& old, const QString& typed)
{
    const QString text = QString::fromStdString(document.sources.front()->text);
    document.sources = documentOf(QString(text).replace(old, typed).toStdString()).sources;
    return document;
}

} // namespace

class TestKnobHistory : public QObject {
    Q_OBJECT

    static void addStyleRows()
    {
        QTest::addColumn<QString>("style");
        for (const char* style : {"block", "CRLF", "flow with defaults", "JSON", "options",
                                  "gpu-8-on-10", "gpu-guarded"}) {
            QTest::newRow(style) << style;
        }
    }

private slots:
    void everyKnobTurnsBackToTheSameBytes_data() { addStyleRows(); }

    void everyKnobTurnsBackToTheSameBytes()
    {
        QFETCH(QString, style);
        const Knobs original(styledDocument(style));
        for (const KnobSpec& rule : knobTable()) {
            for (const TrackChoice track :
                 {TrackChoice(), TrackChoice(original.scenario().tracks.size() - 1)}) {
                if (const auto turn = nextNotch(original, rule.knob, track)) {
                    const Document there = turn->forward(original.document());
                    QVERIFY2(contentsOf(there) != contentsOf(original.document()),
                             rule.label.c_str());
                    QCOMPARE(contentsOf(turn->back(there)), contentsOf(original.document()));
                }
            }
        }
    }

    void knobsTurnBackInAnyOrder_data() { addStyleRows(); }

    void knobsTurnBackInAnyOrder()
    {
        QFETCH(QString, style);
        const Document original = styledDocument(style);
        for (unsigned seed = 0; seed < 6; ++seed) {
            std::mt19937 random(seed * 100 + static_cast<unsigned>(style.size()));
            Document document = original;
            std::vector<KnobTurn> turns;
            std::string order;
            while (turns.size() < 5) {
                const Knob knob = knobTable()[random() % knobTable().size()].knob;
                const auto turn = nextNotch(Knobs(document), knob, {});
                if (turn && std::ranges::count(turns, knob, &KnobTurn::knob) == 0) {
                    document = turn->forward(document);
                    turns.push_back(*turn);
                    order += knobSpec(knob).label + ", ";
                }
            }
            while (!turns.empty()) {
                // Only a knob that still shows the value it was given can be turned back.
                const auto turn = turns.begin() + std::ptrdiff_t(random() % turns.size());
                const auto shown = Knobs(document).value(turn->knob, {});
                if (shown == turn->to || turn + 1 == turns.end()) {
                    turn->from = valueWithout(*turn, original, {turns.begin(), turn});
                    document = turn->back(document);
                    order += "back " + knobSpec(turn->knob).label + ", ";
                    turns.erase(turn);
                }
            }
            QVERIFY2(contentsOf(document) == contentsOf(original),
                     (order + '\n' + contentsOf(document).toStdString()).c_str());
        }
    }

    void turningOneBackLeavesOnlyTheOther()
    {
        const Knobs original(styledDocument("block"));
        for (const Knob first : {Knob::Strategy, Knob::ReadinessProbe, Knob::LivenessProbe}) {
            for (const Knob second :
                 {Knob::Replicas, Knob::MinReady, Knob::StartupProbe, Knob::StartTime}) {
                const KnobTurn one = *nextNotch(original, first, {});
                const KnobTurn other = *nextNotch(original, second, {});
                QCOMPARE(contentsOf(one.back(other.forward(one.forward(original.document())))),
                         contentsOf(other.forward(original.document())));
            }
        }
    }

    void aProbeThatAKnobAddedKeepsItsPeriod()
    {
        const KnobTurn on{Knob::ReadinessProbe, {}, {0}, {1}};
        const Document tuned = Knobs(on.forward(styledDocument("flow with defaults")))
                                   .documentWith(Knob::ReadinessPeriod, {}, {7});
        QCOMPARE(contentsOf(on.forward(on.back(tuned))), contentsOf(tuned));
    }

    void aBoundWaitsForTheOtherToLeaveZero()
    {
        const Document original = styledDocument("block");
        Document document = Knobs(original).documentWith(Knob::MaxSurge, {}, {3});
        document = Knobs(document).documentWith(Knob::MaxUnavailable, {}, {1});
        document = Knobs(document).documentWith(Knob::MaxSurge, {}, {0});
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 Knobs(document).documentWith(Knob::MaxUnavailable, {}, {0}));
        document = Knobs(document).documentWith(Knob::MaxSurge, {}, {30, true});
        QCOMPARE(contentsOf(Knobs(document).documentWith(Knob::MaxUnavailable, {}, {0})),
                 contentsOf(original));
    }

    void switchingTheUnitTwiceGivesTheSamePercentage()
    {
        Document document = styledDocument("block");
        for (const KnobValue expected : {KnobValue{2}, KnobValue{30, true}}) {
            const Knobs knobs(document);
            QCOMPARE(knobs.read(Knob::MaxSurge, {})->inOtherUnit, expected);
            document = knobs.documentWith(Knob::MaxSurge, {}, expected);
        }
        QCOMPARE(contentsOf(document), commentedManifest);
    }

    void editsInBetweenAreKept()
    {
        const auto edit = [](Document document) {
            document = withTyped(document, "kind:", "# Typed.\nkind:");
            document = withTyped(document, "image: api:v1\n", "image: api:v1\n        tty: true\n");
            document = withTyped(document, "Seconds: 4", "Seconds: 5");
            return withScenarioValue(document, {"title"}, Value::string("Mine"));
        };
        const Knobs original(styledDocument("block"));
        const KnobTurn strategy = *nextNotch(original, Knob::Strategy, {});
        const KnobTurn start = *nextNotch(original, Knob::StartTime, {});
        const Document there = edit(start.forward(strategy.forward(original.document())));
        QCOMPARE(contentsOf(start.back(strategy.back(there))),
                 contentsOf(edit(original.document())));

        const KnobTurn probe = *nextNotch(original, Knob::ReadinessProbe, {});
        const auto annotate = [](const Document& document) {
            return withTyped(withTyped(document, "api:v1\n", "api:v1 # ours\n"), "gpu: 1",
                             "gpu: 2");
        };
        QCOMPARE(contentsOf(probe.back(annotate(probe.forward(original.document())))),
                 contentsOf(annotate(original.document())));
    }

    void aValueThatWasTypedOverIsOnlyRewritten()
    {
        const Document five = Knobs(styledDocument("block")).documentWith(Knob::Replicas, {}, {5});
        const Knobs typed(withTyped(five, "5   # agreed with ops", "9 # mine"));
        QCOMPARE(contentsOf(typed.documentWith(Knob::Replicas, {}, {4})),
                 QString(commentedManifest).replace("0x4   # agreed with ops", "4 # mine"));
    }

    void aKnobKeepsWhatItChangedInAnotherDeployment()
    {
        const auto manifests = [](int api, int cart) {
            return manifestsOf({sampleDeployment("api", QString("replicas: %1,").arg(api)),
                                sampleDeployment("cart", QString("replicas: %1,").arg(cart))});
        };
        Document document = manifests(3, 3);
        const auto turn = [&](const char* focus, double replicas) {
            document.overlay.workload = focus;
            document = Knobs(document).documentWith(Knob::Replicas, {}, {replicas});
            return contentsOf(document);
        };
        QCOMPARE(turn("api", 13), contentsOf(manifests(13, 3)));
        QCOMPARE(turn("cart", 9), contentsOf(manifests(13, 9)));
        QCOMPARE(turn("api", 3), contentsOf(manifests(3, 9)));
        QCOMPARE(turn("cart", 3), contentsOf(manifests(3, 3)));
    }

    void aKnobKeepsWhatItChangedInATrackThatHasMoved()
    {
        const QString text = "objects: [%1]\ntracks:\n- name: A\n- name: B\n- name: C\n";
        Document document = documentOf(text.arg(sampleDeployment("api")).toStdString());
        document =
            withTyped(Knobs(document).documentWith(Knob::Replicas, 1, {5}), "- name: A\n", "");
        for (const double replicas : {7.0, 1.0}) {
            document = Knobs(document).documentWith(Knob::Replicas, 1, {replicas});
            QCOMPARE(Knobs(document).track(0).focus->replicas, 5);
            QCOMPARE(Knobs(document).track(1).focus->replicas, static_cast<int>(replicas));
        }
    }

    void textsMergeUnlessTheyChangeTheSamePart()
    {
        QCOMPARE(mergeTexts("a\nb\nc\n", "A\nb\nc\nd", "a\nc\n"), "A\nc\nd");
        QCOMPARE(mergeTexts("{a: 1, b: 2}", "{a: 3, b: 2}", "{a: 1, b: 4}"), "{a: 3, b: 4}");
        QCOMPARE(mergeTexts("a:\n", "a:\nb: 1\n", "a:\n  c: 2\n"), "a:\n  c: 2\nb: 1\n");
        QVERIFY(!mergeTexts("a\nb\n", "a\nx\n", "a\ny\n"));
    }
};

ROLLSCOPE_SUITE(TestKnobHistory)
#include "knob_history_test.moc"
