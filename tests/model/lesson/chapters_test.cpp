#include "model/editing/knobs.h"
#include "model/explanation/report/run_report.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "model/teaching/lesson/played_lesson.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

#include <nlohmann/json.hpp>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

const QString bothStrategies =
    "tracks: [{name: Rolling}, {name: Recreate, patch: {spec: {strategy: "
    "{type: Recreate, rollingUpdate: null}}}}]\n";

/// Two replicas roll to v2 at 0:05, one at a time. A Pod starts in 10 s, and stops in 4 s.
Sketch sketchWithLesson(const QString& lesson, const QString& more = {})
{
    return {.spec = "replicas: 2," + noneUnavailable,
            .v1 = "drainSeconds: 4",
            .more = more + "lesson: {" + lesson + "}"};
}

std::shared_ptr<const Story> storyWithLesson(const QString& lesson, const QString& more = {})
{
    return storyOf(sketchWithLesson(lesson, more).text());
}

PlayedLesson playedChapters(const QString& chapters, const QString& more = {})
{
    return playLesson(*storyWithLesson("chapters: [" + chapters + "]", more));
}

QString warningsAbout(const QString& chapters)
{
    QStringList messages;
    for (const Problem& warning :
         lessonWarnings(*storyWithLesson("chapters: [" + chapters + "]"))) {
        messages << QString::fromStdString(warning.message);
    }
    return messages.join('\n');
}

std::vector<std::optional<StepTopic>> topicsOfChapters(const Story& story)
{
    std::vector<std::optional<StepTopic>> topics;
    for (const PlayedChapter& chapter : playLesson(story).chapters) {
        topics.push_back(story.steps()[chapter.step].topic);
    }
    return topics;
}

} // namespace

class TestChapters : public QObject {
    Q_OBJECT

private slots:
    void aLessonEndsWithTheClosingChapter()
    {
        const auto story = storyWithLesson("chapters: [{title: a, from: podReady}]");
        const PlayedLesson lesson = playLesson(*story);
        QCOMPARE(lesson.chapters.size(), 2);
        QCOMPARE(lesson.chapters[0].position.time, 15s);
        QVERIFY(lesson.chapters[1].isClosing && !lesson.chapters[1].index);
        QVERIFY(lesson.chapters[1].position == story->steps().back().position);
        QCOMPARE(chapterAt(lesson, story->positionAt(14s)), std::nullopt);
        QCOMPARE(chapterAt(lesson, story->positionAt(16s)), 0);
        QVERIFY(playLesson(*storyWithLesson("")).chapters.empty());
    }

    void viewPartsAndTracksAreKept()
    {
        const PlayedLesson lesson =
            playedChapters("{title: a, show: nodes, tracks: Recreate}, {title: '{trackName}'},"
                           "{title: c, show: [nodes, service]}, {title: d, view: pods, tracks: []},"
                           "{title: e, show: queue}, {title: f, tab: held}",
                           bothStrategies);
        const auto display = [&](std::size_t index) { return *lesson.chapters[index].display; };
        QCOMPARE(display(0).view, ViewKind::Cluster);
        QCOMPARE(display(1).parts, std::vector{ViewPart::Nodes});
        QCOMPARE(display(1).tracks, std::vector{1});
        QCOMPARE(lesson.chapters[1].title(), "Recreate");
        QCOMPARE(display(0).reservedParts, (std::vector{ViewPart::Nodes, ViewPart::Service}));
        QVERIFY(!display(0).reservesDefaultParts);
        QVERIFY(display(3).parts.empty());
        QCOMPARE(display(3).tracks, (std::vector{0, 1}));
        QCOMPARE(display(4).view, ViewKind::Traffic);
        QVERIFY(display(5).view == ViewKind::Traffic && display(5).parts.empty());
    }

    void aSubjectFindsItsObjects_data()
    {
        QTest::addColumn<QString>("subject");
        QTest::addColumn<int>("count");
        // At 0:17 “Rolling” has v1 Ready, v1 terminating, v2 Ready and v2 starting. “Recreate” has
        // two v2 starting.
        const std::initializer_list<std::pair<const char*, int>> rows{{"pods", 6},
                                                                      {"pods of Rolling", 4},
                                                                      {"pods v2", 4},
                                                                      {"pods starting", 3},
                                                                      {"pods v1 terminating", 1},
                                                                      {"pod", 1},
                                                                      {"node", 1},
                                                                      {"node node-2", 2},
                                                                      {"replicaSet v1", 2},
                                                                      {"image of Recreate", 1}};
        for (const auto& [subject, count] : rows) {
            QTest::newRow(subject) << subject << count;
        }
    }

    void aSubjectFindsItsObjects()
    {
        QFETCH(QString, subject);
        const PlayedLesson lesson = playedChapters(
            "{title: a, from: {event: podReady, after: 2}, highlight: " + subject + "}",
            bothStrategies);
        QCOMPARE(lesson.chapters[0].position.time, 17s);
        QTEST(static_cast<int>(lesson.chapters[0].display->highlights.value().size()), "count");
    }

    void aLabelReadsItsOwnTrack()
    {
        const PlayedLesson lesson =
            playedChapters("{title: a, from: {event: podReady, after: 2}, labels: ["
                           "{on: pods starting of Recreate, text: '{starting|Pod}', note: b},"
                           "{on: pods pending, text: c}]}",
                           bothStrategies);
        const std::vector<PlayedLabel>& labels = lesson.chapters[0].display->labels;
        QCOMPARE(labels.size(), 1);
        QCOMPARE(labels[0].text, "2 Pods");
        QVERIFY(labels[0].objects.size() == 2 && labels[0].objects[0].track == 1);
    }

    void onlyTheAuthorsMarksAreMarkup()
    {
        using enum TextRun::Style;
        const PlayedLesson lesson = playedChapters(
            "{title: '**{replicas} Pods** of `a**b`', text: '{trackName}: 2 ** 3 ** 4 and a `'}",
            "tracks: [{name: '**x** `y`'}]\n");
        QVERIFY(lesson.chapters[0].caption.headline ==
                StyledText({{"2 Pods", Bold}, {" of ", Plain}, {"a**b", Code}}));
        QVERIFY(lesson.chapters[0].caption.text == StyledText{{"**x** `y`: 2 ** 3 ** 4 and a `"}});
    }

    void aPhaseShowsTheAttemptThatItNames()
    {
        Sketch sketch = sketchWithLesson("chapters: [{title: a, from: podBound, phase: score}]");
        sketch.script = "{at: 5, run: kubectl scale deployment/api --replicas=5},";
        const auto story = storyOf(sketch.text());
        const PlayedChapter chapter = playLesson(*story).chapters[0];
        QCOMPARE(chapter.display->phase, SchedulingPhase::Score);
        QCOMPARE(story->frame(0, chapter.position).focused().counts.pending, 2);
        QCOMPARE(story->stepAt(chapter.position), chapter.step);
    }

    void anUntrueChapterShowsWhatTheModelSays()
    {
        const auto story = storyWithLesson("chapters: [{title: a, from: podReady, view: scheduler, "
                                           "tracks: Rolling, when: ready = 9,"
                                           "labels: [{on: pods, text: b}], notes: c}]",
                                           bothStrategies);
        const PlayedChapter chapter = playLesson(*story).chapters[0];
        QCOMPARE(chapter.title(), "Rolling: " + story->explain(chapter.step).headline);
        QCOMPARE(chapter.display->view, ViewKind::Cluster);
        QVERIFY(chapter.display->labels.empty() && chapter.notes.empty());
    }

    void aBrokenReleaseGetsChaptersOfItsOwn()
    {
        Sketch sketch = sketchWithLesson("chapters: [{title: a}, {title: b, from: podReady}]");
        sketch.v2 = "fault: neverReady";
        const std::vector<std::optional<StepTopic>> topics{std::nullopt, StepTopic::Broken,
                                                           StepTopic::Deadline, std::nullopt};
        QVERIFY(topicsOfChapters(*storyOf(sketch.text())) == topics);
    }

    void aLostNodePlaysUntilItsPodsAreReplaced()
    {
        const Document document = documentOf(
            sketchWithLesson("chapters: [{title: a}]", "until: 60\n" + bothStrategies).text());
        const Story story(readScenario(
            withIntervention(document, readScenario(document), 0,
                             {40s, Fault{.kind = Fault::Kind::NodeLost, .subject = "node-1"}})));
        QCOMPARE(story.track(0).trace.lastFrame().focused().counts.ready, 2);
        using enum StepTopic;
        const std::vector<std::optional<StepTopic>> topics{std::nullopt, Fault,   Unreachable,
                                                           Evicted,      Replace, std::nullopt};
        QVERIFY(topicsOfChapters(story) == topics);
    }

    void aLostNodeIsToldWhereverItFalls_data()
    {
        QTest::addColumn<int>("second");
        QTest::newRow("before the first chapter") << 20;
        QTest::newRow("in a chapter's wait") << 80;
        QTest::newRow("late") << 300;
    }

    void aLostNodeIsToldWhereverItFalls()
    {
        QFETCH(int, second);
        const Document document = builtInDocument("stalled-v3");
        const Time lost = std::chrono::seconds(second);
        const Story story(readScenario(
            withIntervention(document, readScenario(document), 0,
                             {lost, Fault{.kind = Fault::Kind::NodeLost, .subject = "node-2"}})));
        QVERIFY(std::ranges::any_of(playLesson(story).chapters, [&](const PlayedChapter& chapter) {
            return !chapter.index && chapter.position.time == lost;
        }));
    }

    void aKnobLetsALessonRunOn()
    {
        const Document document =
            documentOf(sketchWithLesson("chapters: [{title: a}]", "until: 30\n").text());
        const Document slower = Knobs(document).documentWith(Knob::StartTime, {}, {60});
        QCOMPARE(Story(readScenario(slower)).track(0).summary.figures.outcome, Outcome::Complete);
        QCOMPARE(Knobs(slower).documentWith(Knob::StartTime, {}, {10}).sources.front()->text,
                 document.sources.front()->text);

        const Knobs plain(documentOf(sketchWithLesson("", "until: 30\n").text()));
        QCOMPARE(readScenario(plain.documentWith(Knob::StartTime, {}, {60})).tracks[0]->until, 30s);
    }

    void aQuestionComesBeforeAnOldCaptionThatAnswersIt()
    {
        const auto askedBefore = [](const QString& chapters) {
            const PlayedLesson lesson = playLesson(*storyWithLesson(
                "chapters: [" + chapters + ", {title: c, from: rolloutComplete}]," +
                "predict: [{ask: d, before: rolloutComplete, answer: duration}]"));
            return lesson.chapters.at(lesson.questions.at(0).chapter).title();
        };
        QCOMPARE(askedBefore("{title: a}, {title: b, from: podReady, text: '{ready}'}"), "c");
        QCOMPARE(askedBefore("{title: a}, {title: b, from: podReady, text: '{duration}'}"), "b");
        QCOMPARE(askedBefore("{title: a, text: '{duration}'}"), "a");
    }

    void aQuestionTakesTheAuthorsAnswer_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("right");
        QTest::addColumn<int>("choices");
        QTest::newRow("No") << "answer: No" << "No" << 2;
        QTest::newRow("quoted") << "answer: 'Yes'" << "Yes" << 2;
        QTest::newRow("own choices") << "answer: No, wrong: [Yes, After the deadline]" << "No" << 3;
        QTest::newRow("a number") << "answer: 4, wrong: [5, 6]" << "4" << 3;
        QTest::newRow("figures inside")
            << "answer: '{replicas} stay', wrong: ['{ceiling} stay']" << "2 stay" << 2;
        QTest::newRow("a figure's name first")
            << "answer: pods are replaced, wrong: [nothing]" << "pods are replaced" << 2;
        QTest::newRow("a sign") << "answer: Set maxSurge = 0, wrong: [Wait]" << "Set maxSurge = 0"
                                << 2;
        QTest::newRow("a figure's name")
            << "answer: {text: ready}, wrong: [pending]" << "ready" << 2;
    }

    void aQuestionTakesTheAuthorsAnswer()
    {
        QFETCH(QString, keys);
        const PlayedQuestion question =
            playLesson(*storyWithLesson("predict: [{ask: a, " + keys + "}]")).questions.at(0);
        QTEST(QString::fromStdString(question.choices[question.right]), "right");
        QTEST(static_cast<int>(question.choices.size()), "choices");
    }

    void aQuestionComesBeforeTheMovementThatAnswersIt()
    {
        const PlayedLesson lesson = playLesson(*storyWithLesson(
            "chapters: [{title: a, from: podBound, phase: filter},"
            "{title: b, from: podBound, phase: score}, {title: c, from: rolloutComplete}],"
            "predict: [{before: podReady}, {ask: d, before: podBound, phase: score, answer: No},"
            "{ask: e, answer: No}, {before: deadlineExceeded}]"));
        // The third is about the start, so the lesson gets an opening.
        QCOMPARE(lesson.chapters.size(), 5);
        QCOMPARE(lesson.chapters[0].step, 0);
        std::vector<std::size_t> chapters;
        std::ranges::transform(lesson.questions, std::back_inserter(chapters),
                               &PlayedQuestion::chapter);
        QCOMPARE(chapters, (std::vector<std::size_t>{1, 2, 3}));
        QCOMPARE(pageDownCount(lesson), 7);
    }

    void checkWarnsOfWhatAClassWouldMiss()
    {
        const QString longText = "text: '" + QString("word ").repeated(41) + "'";
        QCOMPARE(warningsAbout("{title: a, " + longText + "}"), "");
        QVERIFY(warningsAbout("{title: a, view: cluster, " + longText + "}").contains("205 char"));
        QVERIFY(warningsAbout("{title: a, notes: b, text: One. Two. Three.}").contains("3 sent"));
        QVERIFY(warningsAbout("{title: a, highlight: pods v2}").contains("matches nothing"));
        QVERIFY(warningsAbout("{title: a, labels: [{on: pod, text: b}]}").contains("matches noth"));
        QCOMPARE(warningsAbout("{title: a, show: nodes, labels: [{on: service, text: b}]}"),
                 "\"service\" is not drawn in this chapter; add service to show");
        QVERIFY(warningsAbout("{title: a, show: nodes, highlight: image}").contains("not drawn"));
        QVERIFY(warningsAbout("{title: a, phase: score}").contains("phase is ignored"));
    }

    void jsonListsTheChaptersAsShown()
    {
        const auto story = storyWithLesson("chapters: [{title: '**a**', from: podReady, view: "
                                           "pods, text: '{ready} are `Ready`.'}]");
        const auto json =
            nlohmann::json::parse(runJson(*story, false, reportedChapters(playLesson(*story))));
        QCOMPARE(json["chapters"].size(), 2);
        QCOMPARE(json["chapters"][0].dump(),
                 R"({"t":15,"text":"3 are Ready.","title":"a","view":"pods"})");
    }
};

ROLLSCOPE_SUITE(TestChapters)
#include "chapters_test.moc"
