#include "model/editing/knobs.h"
#include "model/teaching/lesson/played_lesson.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

#include <algorithm>
#include <array>
#include <random>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

constexpr int allTracks = -1;

PlayedLesson lessonPlayedFrom(const Document& document)
{
    return playLesson(Story(readScenario(document)));
}

/// Every sentence that the lesson offers as true.
QString claimsOf(const PlayedLesson& lesson)
{
    std::string said;
    for (const PlayedChapter& chapter : lesson.chapters) {
        said += chapter.index && chapter.whyReplaced.empty()
                    ? chapter.title() + '\n' + chapter.text() + '\n'
                    : "";
    }
    for (const PlayedQuestion& question : lesson.questions) {
        said += question.ask.text + '\n' + question.why + '\n';
    }
    for (const FilledText& point : lesson.remember) {
        said += point.text + '\n';
    }
    return QString::fromStdString(said);
}

/// The first part that a class could not be shown; empty if there is none.
QString flawAfterATurn(const PlayedLesson& lesson)
{
    if (lesson.chapters.size() < 2 || !lesson.chapters.back().isClosing) {
        return "no way to the end";
    }
    for (const PlayedChapter& chapter : lesson.chapters) {
        const bool isTheModels = !chapter.index || !chapter.whyReplaced.empty();
        if (chapter.title().empty() ||
            (isTheModels && characterCount(chapter.caption) > mostCaptionCharacters)) {
            return "the caption of " + QString::fromStdString(chapter.title());
        }
    }
    for (const PlayedQuestion& question : lesson.questions) {
        if (question.right >= question.choices.size() || question.chapter == 0 ||
            question.chapter >= lesson.chapters.size()) {
            return "the answer to " + QString::fromStdString(question.ask.text);
        }
    }
    const QString claims = claimsOf(lesson);
    return claims.contains('{') || claims.contains("…") ? "a placeholder in " + claims : "";
}

} // namespace

class TestLessonsUnderKnobs : public QObject {
    Q_OBJECT

private slots:
    void aLessonStillPlaysToItsEnd_data();
    void aLessonStillPlaysToItsEnd();
    void aTurnWithdrawsWhatItMakesFalse_data();
    void aTurnWithdrawsWhatItMakesFalse();
    void aLessonKeepsNoTrackFromAKnob();
};

void TestLessonsUnderKnobs::aLessonStillPlaysToItsEnd_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<unsigned>("seed");
    unsigned seed = 0;
    for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
        QTest::newRow(qPrintable(file.baseName())) << file.baseName() << ++seed;
    }
}

/// Each turn comes on top of the last, for one track or for all.
void TestLessonsUnderKnobs::aLessonStillPlaysToItsEnd()
{
    QFETCH(QString, name);
    QFETCH(unsigned, seed);
    constexpr int turns = 5;
    std::mt19937 random(seed);
    Document document = builtInDocument(name);
    for (int turned = 0; turned < turns;) {
        const Knobs knobs(document);
        const KnobSpec& rule = knobTable()[random() % knobTable().size()];
        const std::size_t place = random() % (knobs.scenario().tracks.size() * 2);
        const TrackChoice track = place % 2 == 0 ? TrackChoice() : TrackChoice(place / 2);
        const std::optional<KnobState> reading = knobs.read(rule.knob, track);
        if (!reading) {
            continue;
        }
        const std::array values{reading->least, reading->value.number * 2 + 1};
        const KnobValue value{std::min(values[random() % values.size()], reading->most),
                              reading->value.isPercent};
        try {
            document = knobs.documentWith(rule.knob, track, value);
        } catch (const InputError&) {
            continue; // the window refuses it too
        }
        const QString flaw = flawAfterATurn(lessonPlayedFrom(document));
        QVERIFY2(flaw.isEmpty(), qPrintable(QString::fromStdString(rule.label) + ": " + flaw));
        ++turned;
    }
}

void TestLessonsUnderKnobs::aTurnWithdrawsWhatItMakesFalse_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("knob");
    QTest::addColumn<double>("value");
    QTest::addColumn<QString>("claim");
    QTest::addColumn<int>("track");
    const auto row = [](const char* turn, const char* name, Knob knob, double value,
                        const char* claim, int track = allTracks) {
        QTest::newRow(turn) << name << static_cast<int>(knob) << value << claim << track;
    };
    using enum Knob;
    // clang-format off
    row("no readiness probe to compare", "one-success", ReadinessProbe, 0, "A readiness probe asks whether");
    row("a program that is up for the first probe", "one-success", StartTime, 0, "the first probe fails");
    row("both sides lack the probe", "no-readiness-probe", ReadinessProbe, 0, "The left side has one, and the right has none");
    row("both sides have the probe", "no-readiness-probe", ReadinessProbe, 1, "With no probe, a Pod is Ready", 1);
    row("no liveness probe to be killed by", "slow-start", LivenessProbe, 0, "A liveness probe restarts a container");
    row("both sides have a startup probe", "slow-start", StartupProbe, 1, "Will its Pod ever become Ready?");
    row("both sides have a liveness probe", "wedged-process", LivenessProbe, 1, "there is no liveness probe");
    row("nothing checks the database", "liveness-on-a-dependency", LivenessProbe, 0, "the liveness probe checks the database", 0);
    row("a light load", "wedged-process", RequestRate, 5, "The traffic needs all");
    row("a load that the floor can carry", "gpu-under-load", RequestRate, 1, "New Pods bring no relief");
    row("Ready without having started", "scaling", ReadinessProbe, 0, "After 10 s, all");
    row("Ready without the lock", "leader-lock", ReadinessProbe, 0, "Ready only while it holds the lock");
    row("more replicas than are asked for", "scaling", Replicas, 8, "The same ReplicaSet creates");
    row("a budget with Pods to spare", "disruption-budget", Replicas, 6, "Pods must stay Ready");
    row("Recreate on both sides", "rolling-vs-recreate", Strategy, 1, "A new Pod is Ready, so one old Pod can go");
    row("RollingUpdate on both sides", "one-replica", Strategy, 0, "The two waits come one after the other", 1);
    row("a grace period that cuts the drain", "one-replica", GracePeriod, 1, "v1 takes 4 s to stop");
    row("Pods that stop at once", "terminating-pile-up", ShutdownTime, 0, "start quickly and stop slowly");
    row("a GPU to spare", "gpu-deadlock", Gpus, 16, "shutdown and loading cannot overlap");
    row("a slower probe", "rollout-time", ReadinessPeriod, 20, "Each step in the bars");
    row("a last release that works", "stalled-v3", Fault, 0, "The next release has a bug");
    row("a release with no errors", "four-strategies", Fault, 0, "A canary limits how many users");
    row("a gateway that hears at once", "ready-but-failing", EndpointLag, 0, "sent to a Pod that is already shutting down");
    // clang-format on
}

void TestLessonsUnderKnobs::aTurnWithdrawsWhatItMakesFalse()
{
    QFETCH(QString, name);
    QFETCH(int, knob);
    QFETCH(double, value);
    QFETCH(QString, claim);
    QFETCH(int, track);
    const Knobs knobs(builtInDocument(name));
    QVERIFY(claimsOf(lessonPlayedFrom(knobs.document())).contains(claim));
    const TrackChoice choice =
        track == allTracks ? TrackChoice() : TrackChoice(static_cast<std::size_t>(track));
    const QString claims =
        claimsOf(lessonPlayedFrom(knobs.documentWith(static_cast<Knob>(knob), choice, {value})));
    QVERIFY2(!claims.contains(claim), qPrintable(claims));
}

/// Its conditions name the track "Loaded and warm", which reads as two claims where there is none.
void TestLessonsUnderKnobs::aLessonKeepsNoTrackFromAKnob()
{
    const Knobs knobs(Knobs(builtInDocument("gpu-warm-up")).documentWith(Knob::Replicas, {}, {4}));
    QVERIFY(knobs.overridingTracks(Knob::Replicas).empty());
}

ROLLSCOPE_SUITE(TestLessonsUnderKnobs)
#include "lessons_under_knobs_test.moc"
