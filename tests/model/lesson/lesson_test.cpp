#include "model/base/text.h"
#include "model/editing/knobs.h"
#include "model/editing/scenario_text.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/trace/event_kinds.h"
#include "model/simulation/engine/simulate.h"
#include "model/simulation/lesson/figures.h"
#include "model/simulation/lesson/read_lesson.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "model/teaching/lesson/lesson_edits.h"
#include "model/teaching/lesson/position_words.h"
#include "model/teaching/lesson/questions.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/documents.h"
#include "tests/support/golden.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

/// A built-in scenario with another lesson.
Document taught(const QString& name, const QString& lesson)
{
    Document document = builtInDocument(name);
    document.overlay.scenario = Value().with("lesson", parsedTree(lesson));
    return document;
}

std::string figuresMarkdown(FigurePlaceholder::Scope scope)
{
    std::string table = "| Figure | Meaning |\n|---|---|\n";
    for (const FigurePlaceholder& figure : figureTable()) {
        if (figure.scope != scope) {
            continue;
        }
        const char* mark = figure.detail == FigurePlaceholder::Detail::Version    ? " V"
                           : figure.detail == FigurePlaceholder::Detail::Resource ? " R"
                                                                                  : "";
        const std::string values =
            figure.words.empty() ? "" : fmt::format(": `{}`", fmt::join(figure.words, "`, `"));
        table += fmt::format("| `{}`{} | {}{} |\n", figure.name, mark, figure.meaning, values);
    }
    return table;
}

PlayedLesson playedLessonOf(const Document& document)
{
    return playLesson(Story(readScenario(document)));
}

/// A chapter's text, or the warning that it does not apply.
QString filledAt(const QString& name, const QString& place, const QString& text)
{
    const QString lesson = "chapters: [{title: a, from: " + place + ", text: \"" + text + "\"}]";
    const Story story(readScenario(taught(name, lesson)));
    const std::vector<Problem> warnings = lessonWarnings(story);
    return QString::fromStdString(warnings.empty() ? playLesson(story).chapters[0].text()
                                                   : warnings.front().message + '.');
}

/// The errors, or else the warnings, of a lesson that begins on line 2.
QString remarksOnLesson(const QString& lesson)
{
    const QString text = "lesson:\n  " + lesson +
                         "\ntracks: [{name: Recreate}, {name: Surge 1}]\n" + "objects: [" +
                         sampleDeployment("api") + "]";
    std::vector<Problem> problems;
    try {
        problems = readScenario(documentOf(text.toStdString(), "a.yaml")).warnings;
    } catch (const InputError& error) {
        problems = error.problems();
    }
    return problems.empty() ? QString() : QString::fromStdString(problemText(problems.front()));
}

QString flawInQuestion(const PlayedQuestion& question)
{
    const std::set<std::string> distinct(question.choices.begin(), question.choices.end());
    return QString::fromStdString(!question.ask.applies() ? question.ask.whyInapplicable
                                  : distinct.size() < 2 ||
                                          distinct.size() != question.choices.size()
                                      ? "too few or equal choices: " + question.ask.text
                                  : question.right >= distinct.size() ? "no right choice"
                                  : question.why.empty()              ? "no reason"
                                                                      : "");
}

std::string lapseOf(const std::string& condition)
{
    std::string text = fileText("scenarios/rolling-vs-recreate.scenario.yaml");
    text.erase(text.find("\nlesson:"));
    const auto story =
        storyOf(text + "\nlesson: {chapters: [{title: A, when: " + condition + "}]}");
    return playLesson(*story).chapters.front().whyReplaced;
}

} // namespace

class TestLesson : public QObject {
    Q_OBJECT

private slots:
    void aFigureReads_data();
    void aFigureReads();
    void aMistakeIsNamedWithItsLine_data();
    void aMistakeIsNamedWithItsLine();
    void aChapterStaysTrueOrGivesWay();
    void anAnswerFollowsTheKnobs();
    void aQuestionOffersTheRightAnswerOnce_data();
    void aQuestionOffersTheRightAnswerOnce();
    void everyBuiltInLessonPlays_data();
    void everyBuiltInLessonPlays();
    void everyStepHasACueThatFindsItAgain();
    void aDraftJoinsAnyDocumentInOrder_data();
    void aDraftJoinsAnyDocumentInOrder();
    void theManualListsTheFiguresAndEvents();
    void everyEventHasWords();
    void aBudgetThatPlaysAgainCanBeCancelled();
};

void TestLesson::aFigureReads_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("place");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("filled");
    const QString both = "rolling-vs-recreate";
    const QString lapsed = "this chapter does not apply: ";
    QTest::newRow("the run, by track")
        << both << "start"
        << "{duration}, {duration of Recreate}, {downtime of Recreate}, {outcome}, {fastest}"
        << "40 s, 14 s, 14 s, complete, Recreate";
    QTest::newRow("plurals")
        << both << "start"
        << "{peakPods|Pod}, {maxSurge|Pod is|Pods are}, {replicas?it|they}, {drain|}"
        << "6 Pods, 1 Pod is, they, 4";
    QTest::newRow("products before sums")
        << both << "start"
        << "{drain + start * replicas / maxSurge}, {duration / start}, {peakPods - ceiling}"
        << "44 s, 4, 1";
    QTest::newRow("braces and markup stay text")
        << both << "start" << "{{ready}} <b>&\\\"=1+1" << "{ready} <b>&\"=1+1";
    QTest::newRow("the step of the event") << both << "{event: podReady, of: v2}"
                                           << "{time}: {ready}, {ready v2} of {version} on {node}"
                                           << "0:15: 5, 1 of v2 on node-1";
    QTest::newRow("the last occurrence")
        << both << "{event: podGone, of: v1, occurrence: last}" << "{time} {pods v1}" << "0:49 0";
    QTest::newRow("in a wait") << both << "{event: podBound, after: 4}" << "{time} {starting}"
                               << "0:09 1";
    QTest::newRow("an event of another track")
        << both << "{event: rolloutComplete, track: Recreate}" << "{time} {trackName}"
        << "0:19 Recreate";
    QTest::newRow("a track whose name holds a comma")
        << "crash-on-start" << "start" << "{maxSurge of Surge 1, unavailable 0 + 1}" << "2";
    QTest::newRow("bounds as written and as counts")
        << "rounding" << "start"
        << "{maxSurgeWritten}: {maxSurge of 10 replicas}/{maxUnavailable of 10 replicas}"
        << "25%: 3/2";
    QTest::newRow("scores")
        << "tour" << "podBound"
        << "{node} {score}, {runnerUp} {runnerUpScore}, {decidingPlugin}, {feasibleNodes}"
        << "node-2 649, node-3 569, PodTopologySpread, 2";
    QTest::newRow("history after an undo") << "stalled-v3" << "end" << "{history}" << "1, 3, 4";
    QTest::newRow("the budget") << "gpu-8-on-10" << "start"
                                << "{budgetSteady|} + {budgetSurge|} + {budgetTerminating|} + "
                                   "{budgetRecovery|} = {budgetNeeded}; "
                                   "{peakDemand} of {capacity gpu|}; {verdict}"
                                << "8 + 2 + 2 + 1 = 13 GPUs; 12 GPUs of 10; waits";
    QTest::newRow("probes")
        << "slow-start" << "start"
        << "{livenessProbe} {livenessPeriod} x {livenessFailureThreshold} after {livenessDelay}; "
           "{startupProbe}, {startupFailureThreshold of With a startup probe}"
        << "/healthz 10 s x 3 after 0 s; none, 30";
    QTest::newRow("no such probe")
        << "tour" << "start" << "{livenessPeriod}" << lapsed + "there is no livenessProbe.";
    QTest::newRow("27.2 busy slots at 4 a Pod")
        << "gpu-under-load" << "start" << "{requestRate}: {podsForLoad}" << "3.4: 7";
    QTest::newRow("a load that just fits")
        << "wedged-process" << "start" << "{podsForLoad}, {restartsSoFar of With one}" << "4, 0";
    QTest::newRow("no value")
        << both << "start" << "{ceiling of Recreate}"
        << lapsed + "Recreate has no maxSurge and no maxUnavailable in “Recreate”.";
    QTest::newRow("a first start is no downtime")
        << "filter-score-bind" << "start" << "{downtime}" << "0 s";
    QTest::newRow("no traffic") << "tour" << "start" << "{requestsCut}"
                                << lapsed + "there is no traffic.";
    QTest::newRow("no quotient") << "tour" << "start" << "{1 / downtime}"
                                 << lapsed + "it would divide by zero.";
    QTest::newRow("no such track")
        << "tour" << "start" << "{ready of Canary}" << lapsed + "there is no track “Canary”.";
    QTest::newRow("no such event") << "tour" << "{event: podReady, of: v3}" << "a"
                                   << lapsed + "it never happens that a v3 Pod becomes Ready.";
    QTest::newRow("too few such events")
        << "tour" << "{event: podReady, of: v2, occurrence: 22}" << "a"
        << lapsed + "there is no 22nd time that a v2 Pod becomes Ready.";
}

void TestLesson::aFigureReads()
{
    QFETCH(QString, name);
    QFETCH(QString, place);
    QFETCH(QString, text);
    QTEST(filledAt(name, place, text), "filled");
}

void TestLesson::aMistakeIsNamedWithItsLine_data()
{
    QTest::addColumn<QString>("lesson");
    QTest::addColumn<QString>("remark");
    const auto row = [](const char* name, const char* lesson, const char* remark) {
        QTest::newRow(name) << lesson << remark;
    };
    row("a slip in a figure", "remember: It took {durration}.", "did you mean \"duration\"?");
    row("a figure in two words", "remember: Up to {peak Pods}.", "did you mean \"peakPods\"?");
    row("no such figure", "remember: It is {qqqq}.",
        "there is no figure \"qqqq\"; there are time,");
    row("a sum without spaces", "remember: It is {start+drain}.", "put spaces around");
    row("an open brace", "remember: It took {duration.", "has no closing }");
    row("empty braces", "remember: It took {}.", "a figure or a number is missing");
    row("a slip in a track", "remember: A {ready of Recraete}.", "did you mean \"Recreate\"?");
    row("a sum of words", "remember: It is {outcome + 1}.", "+ needs a number on each side");
    row("a plural of words", "remember: It is {outcome|Pod}.", "outcome is not a number");
    row("a colon without quotes", "remember: [It is so: four Pods]", "put it in quotes");
    row("a brace first", "remember: {ready} Pods serve.", "starts with { needs quotes");
    row("no relation", "remember: {text: a, when: downtime}", "must follow \"downtime\"");
    row("a word that never is", "remember: {text: a, when: outcome = staled}",
        "did you mean \"stalled\"?");
    row("words in order", "remember: {text: a, when: outcome < complete}",
        "compare it with = or !=");
    row("or", "remember: {text: a, when: downtime = 0 or overlap = 0}",
        "\"or overlap = 0\" is not expected");
    row("a slip in a place", "chapters: [{title: a, from: ende}]", "did you mean \"end\"?");
    row("an occurrence in words",
        "chapters: [{title: a, from: {event: podReady, occurrence: first}}]",
        "a whole number, or last");
    row("a stored answer", "predict: [{ask: a, answer: 4}]", "needs other choices in wrong");
    row("a slip in an answer", "predict: [{ask: a, answer: peakPod, wrong: [replicas]}]",
        "did you mean \"peakPods\"?");
    row("a wrong choice that is right", "predict: [{ask: a, answer: Never, wrong: [Never]}]",
        "is the same as the right answer");
    row("a slip in a subject", "chapters: [{title: a, highlight: [replicaset v1]}]",
        "did you mean \"replicaSet\"?");
    row("no such subject", "chapters: [{title: a, highlight: kubelet}]",
        "it has deployment, image,");
    row("a slip in a state", "chapters: [{title: a, highlight: pods v1 terminatng}]",
        "did you mean \"terminating\"?");
    row("a word too many", "chapters: [{title: a, highlight: service api}]",
        "\"api\" is not expected");
    row("a label on nothing", "chapters: [{title: a, labels: [{text: b}]}]", "on: Required value");
    row("a part of another view", "chapters: [{title: a, view: pods, show: [nodes]}]",
        "nodes is a part of the cluster view");
    row("a slip in a drawn track", "chapters: [{title: a, tracks: [Recraete]}]",
        "did you mean \"Recreate\"?");
    row("a wait that goes back", "chapters: [{title: a, from: {event: podReady, after: -1}}]",
        "after: ");
    row("an answer without a question", "predict: [{answer: ready}]", "ask: Required value");
}

void TestLesson::aMistakeIsNamedWithItsLine()
{
    QFETCH(QString, lesson);
    QFETCH(QString, remark);
    const QString said = remarksOnLesson(lesson);
    QVERIFY2(said.startsWith("a.yaml:2:") && said.contains(remark), qPrintable(said));
}

void TestLesson::aChapterStaysTrueOrGivesWay()
{
    const Document document = taught("rolling-vs-recreate", R"(
chapters:
  - {title: "All {replicas} serve", text: "Never under {fewestReady}.", when: fewestReady >= replicas and downtime = 0 s}
  - {title: "The fourth", from: {event: podReady, of: v2, occurrence: 4}}
  - {title: "Done in {duration}", from: end, track: Recreate}
remember:
  - {text: It completes., when: [outcome = complete, duration < 1 min]})");
    const auto after = [&](Knob knob, double number) {
        return playedLessonOf(Knobs(document).documentWith(knob, 0, {number}));
    };
    const PlayedLesson asWritten = playedLessonOf(document);
    QCOMPARE(asWritten.chapters[0].title(), "All 4 serve");
    QCOMPARE(asWritten.chapters[2].title(), "Done in 14 s");
    QCOMPARE(asWritten.chapters[2].display->track, 1);
    QCOMPARE(asWritten.remember[0].text, "It completes.");

    const PlayedLesson fewer = after(Knob::Replicas, 3);
    QCOMPARE(fewer.chapters[0].text(), "Never under 3.");
    QCOMPARE(fewer.chapters[1].index, 2);
    QVERIFY(fewer.chapters.size() == 3 && fewer.chapters.back().isClosing);

    const Story looser(readScenario(Knobs(document).documentWith(Knob::MaxUnavailable, 0, {1})));
    const PlayedChapter replaced = playLesson(looser).chapters[0];
    QVERIFY(replaced.caption == captionOf(looser.explain(0)));
    QCOMPARE(replaced.whyReplaced, "the lowest number of Ready Pods is 3, which is less than the "
                                   "number of replicas (4)");
    QVERIFY(after(Knob::StartTime, 30).remember.empty());
    QCOMPARE(lapseOf("start * 12 < 1 min"),
             "the start time times 12 is 2 min, which is not less than 1 min");
    QCOMPARE(lapseOf("terminating v1 > 0"), "the number of terminating v1 Pods is 0");
    QCOMPARE(lapseOf("drain * 2 + start <= 5 s"),
             "the shutdown time times 2 plus the start time is 18 s, which is more than 5 s");
    QCOMPARE(lapseOf("replicas != replicas of Recreate"),
             "the number of replicas is 4, the same as the number of replicas in “Recreate”");
}

void TestLesson::anAnswerFollowsTheKnobs()
{
    const Document document = taught("rolling-vs-recreate", R"(
predict:
  - {ask: "{ready} now; at most?", before: podReady, answer: peakPods|Pod, wrong: [ceiling, replicas, 6]})");
    const PlayedQuestion four = playedLessonOf(document).questions[0];
    QCOMPARE(four.ask.text, "4 now; at most?");
    QCOMPARE(four.choices[four.right], "6 Pods");
    QCOMPARE(
        std::ranges::count(four.choices, "5 Pods") + std::ranges::count(four.choices, "4 Pods"), 2);
    QCOMPARE(flawInQuestion(four), QString());
    const PlayedQuestion one =
        playedLessonOf(Knobs(document).documentWith(Knob::Replicas, {}, {1})).questions[0];
    QCOMPARE(one.choices[one.right], "2 Pods");
    QCOMPARE(one.choices.front() == "1 Pod" || one.choices[1] == "1 Pod", true);
    QCOMPARE(flawInQuestion(one), QString());
}

void TestLesson::aQuestionOffersTheRightAnswerOnce_data()
{
    QTest::addColumn<QString>("question");
    QTest::addColumn<QString>("right");
    QTest::newRow("what happens next")
        << "before: replicaSetCreated" << "A new ReplicaSet asks for one v2 Pod";
    QTest::newRow("a node") << "ask: a, before: podBound, answer: node" << "node-2";
    QTest::newRow("braces that YAML takes for a map") << "ask: a, answer: {outcome}" << "complete";
    QTest::newRow("a history") << "ask: a, before: end, answer: history" << "1, 3, 4";
    QTest::newRow("no time at all") << "ask: a, answer: downtime" << "0 s";
    QTest::newRow("yes") << "ask: a, answer: peakPods > replicas" << "Yes";
    QTest::newRow("no") << "ask: a, before: deadlineExceeded, answer: version = v2" << "No";
}

void TestLesson::aQuestionOffersTheRightAnswerOnce()
{
    QFETCH(QString, question);
    const PlayedQuestion played =
        playedLessonOf(taught("tour", "predict: [{" + question + "}]")).questions[0];
    QCOMPARE(flawInQuestion(played), QString());
    QTEST(QString::fromStdString(played.choices[played.right]), "right");
}

void TestLesson::everyBuiltInLessonPlays_data()
{
    addBuiltInRows();
}

void TestLesson::everyBuiltInLessonPlays()
{
    QFETCH(QString, name);
    const std::shared_ptr<const Story> story = builtInStory(name);
    QVERIFY(story->scenario().warnings.empty());
    for (const Problem& warning : lessonWarnings(*story)) {
        QFAIL(problemText(warning).c_str());
    }
    const PlayedLesson lesson = playLesson(*story);
    std::string all;
    for (const PlayedChapter& chapter : lesson.chapters) {
        all += chapter.title() + chapter.text();
    }
    for (const FilledText& point : lesson.remember) {
        all += point.text;
    }
    LessonEvaluator evaluator(*story);
    for (const LessonQuestion& written : story->scenario().lesson->predict) {
        const PlayedQuestion question = playQuestion(written, evaluator);
        QCOMPARE(flawInQuestion(question), QString());
        QCOMPARE(evaluator.fill(written.why, written.lessonPosition).whyInapplicable, "");
        all += question.ask.text + question.why;
    }
    QCOMPARE(all.find_first_of("{}"), std::string::npos);
    for (const PlayedQuestion& question : questionsAtKeySteps(*story)) {
        QCOMPARE(flawInQuestion(question), QString());
        QCOMPARE(question.choices[question.right], story->explain(*question.step).headline);
    }
}

void TestLesson::everyStepHasACueThatFindsItAgain()
{
    const WrittenLesson bare(documentOf(sampleDeployment("api").toStdString()));
    for (const char* name : {"tour", "crash-on-start", "disruption-budget"}) {
        const std::shared_ptr<const Story> story = builtInStory(name);
        for (std::size_t step = 0; step < story->steps().size(); ++step) {
            const std::vector<LessonPosition> cues = lessonPositionsOfStep(*story, step);
            QVERIFY(!cues.empty());
            for (const LessonPosition& lessonPosition : cues) {
                const LessonEdit edit =
                    bare.withAdded(*story, LessonPart::Chapter,
                                   mapOf({{"title", Value::string("a")}}), lessonPosition, {});
                QCOMPARE(
                    resolvePosition(*story, WrittenLesson(edit.document).position(edit.item))->step,
                    step);
            }
        }
    }
}

void TestLesson::aDraftJoinsAnyDocumentInOrder_data()
{
    QTest::addColumn<QString>("text");
    const Document tour = builtInDocument("tour");
    QTest::newRow("YAML") << QString::fromStdString(tour.sources[0]->text);
    QTest::newRow("JSON") << QString::fromStdString(scenarioText(tour, Syntax::Json));
    QTest::newRow("a plain manifest") << sampleDeployment("api");
}

void TestLesson::aDraftJoinsAnyDocumentInOrder()
{
    QFETCH(QString, text);
    Document document = documentOf(text.toStdString());
    const std::string hostile = "<b>&\"=1+1: # it's, why?";
    for (const std::size_t step : {3, 1}) {
        for (const LessonPart part : {LessonPart::Chapter, LessonPart::Question}) {
            const Story story(readScenario(document));
            const bool isChapter = part == LessonPart::Chapter;
            const Value tree =
                mapOf({{isChapter ? "title" : "ask", Value::string(hostile)},
                       {isChapter ? "text" : "why", Value::string("{replicas|Pod} " + hostile)}});
            document =
                WrittenLesson(document)
                    .withAdded(story, part, tree, lessonPositionsOfStep(story, step).front(), {})
                    .document;
        }
    }
    const Story saved(readScenario(documentOf(scenarioText(document))));
    const PlayedLesson lesson = playLesson(saved);
    QVERIFY(std::ranges::is_sorted(std::span(lesson.chapters).first(lesson.chapters.size() - 1), {},
                                   &PlayedChapter::index));
    QCOMPARE(std::ranges::count(lesson.chapters, hostile, &PlayedChapter::title), 2);
    const auto question = std::ranges::find(
        lesson.questions, hostile, [](const PlayedQuestion& each) { return each.ask.text; });
    QVERIFY(question != lesson.questions.end());
    QCOMPARE(question->step, 1);
    QVERIFY(question->why.ends_with(" " + hostile));
}

void TestLesson::theManualListsTheFiguresAndEvents()
{
    using Scope = FigurePlaceholder::Scope;
    const QString page = "docs/lesson-format.md";
    compareWithGoldenPart(page, "step figures", figuresMarkdown(Scope::Step));
    compareWithGoldenPart(page, "run figures", figuresMarkdown(Scope::Run));
    compareWithGoldenPart(page, "setting figures", figuresMarkdown(Scope::Setting));
    compareWithGoldenPart(page, "budget figures", figuresMarkdown(Scope::Budget));
    std::string events;
    for (const std::string& line :
         wrappedLines(fmt::format("`{}`.", fmt::join(eventKindNames, "`, `")), 100)) {
        events += line + '\n';
    }
    compareWithGoldenPart(page, "events", events);
}

void TestLesson::everyEventHasWords()
{
    for (const std::string_view kind : eventKindNames) {
        const std::string name(kind);
        QVERIFY2(
            !lessonPositionText({LessonPosition::Anchor::Event, {name}}).ends_with("that " + name),
            name.c_str());
    }
}

void TestLesson::aBudgetThatPlaysAgainCanBeCancelled()
{
    const Story story(readScenario(taught("gpu-8-on-10", "remember: ['{budgetNeeded}']")));
    std::stop_source stop;
    QCOMPARE(playLesson(story, stop.get_token()).remember[0].text, "13 GPUs");
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(Cancelled, playLesson(story, stop.get_token()));
}

ROLLSCOPE_SUITE(TestLesson)
#include "lesson_test.moc"
