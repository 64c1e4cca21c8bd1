#include "model/simulation/load/read_scenario.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "model/teaching/lesson/lesson_edits.h"
#include "model/teaching/lesson/played_lesson.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::testing;

class TestLessonEdits : public QObject {
    Q_OBJECT

    static constexpr LessonItem chapter(std::size_t index) { return {LessonPart::Chapter, index}; }

    static Document sample(bool hasCrLf = false)
    {
        QString text = R"(format: 1
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api}
    spec:
      replicas: 4
      selector: {matchLabels: {app: api}}
      template:
        metadata: {labels: {app: api}}
        spec: {containers: [{name: api, image: "api:v1"}]}
script:
  - {at: 5, run: kubectl set image deployment/api api=api:v2}
lesson:
  predict:
    - {ask: Q, before: podReady, answer: No}
  chapters:
    # about A
    - title: A
      show: [nodes]
    # about B
    - title: B # beside B
      from: podReady
      view: pods
      text: |
        Two
        lines
    - title: C
      from: podReady
    # about D
    - title: D
      from: end)";
        return documentOf(text.replace("\n", hasCrLf ? "\r\n" : "\n").toStdString());
    }

    static QString textOf(const Document& document)
    {
        return QString::fromStdString(document.sources.front()->text).remove('\r');
    }

    /// Each chapter as it is played: its title, its view and the number of its parts.
    static QString playedOrder(const Document& document)
    {
        QStringList chapters;
        for (const PlayedChapter& each : playLesson(Story(readScenario(document))).chapters) {
            if (each.index) {
                const std::string view(viewNames[static_cast<std::size_t>(each.display->view)]);
                chapters << QString::fromStdString(each.title() + ':' + view +
                                                   std::to_string(each.display->parts.size()));
            }
        }
        return chapters.join(' ');
    }

private slots:
    void aMovedChapterKeepsItsCommentsAndItsView_data()
    {
        QTest::addColumn<int>("index");
        QTest::addColumn<int>("direction");
        QTest::addColumn<QString>("order");
        QTest::newRow("at one moment") << 1 << 1 << "A:cluster1 C:pods0 B:pods0 D:pods0";
        QTest::newRow("to the start") << 1 << -1 << "B:pods0 A:cluster1 C:pods0 D:pods0";
        QTest::newRow("from the start") << 0 << 1 << "B:pods0 A:cluster1 C:pods0 D:pods0";
        QTest::newRow("the last line") << 3 << -1 << "A:cluster1 B:pods0 D:pods0 C:pods0";
        QTest::newRow("nowhere to go") << 3 << 1 << "A:cluster1 B:pods0 C:pods0 D:pods0";
    }

    void aMovedChapterKeepsItsCommentsAndItsView()
    {
        QFETCH(int, index);
        QFETCH(int, direction);
        QFETCH(QString, order);
        for (const bool hasCrLf : {false, true}) {
            const Document document = sample(hasCrLf);
            const LessonEdit edit = WrittenLesson(document).withMovedBy(
                Story(readScenario(document)), chapter(static_cast<std::size_t>(index)), direction);
            QCOMPARE(playedOrder(edit.document), order);
            QCOMPARE(WrittenLesson(edit.document).tree(edit.item)["title"].text(),
                     std::string(1, static_cast<char>('A' + index)));
            for (const char* kept :
                 {"# about A\n    - title: A", "# about B\n    - title: B # beside B",
                  "# about D\n    - title: D"}) {
                QVERIFY2(textOf(edit.document).contains(kept), qPrintable(textOf(edit.document)));
            }
        }
    }

    void noEditChangesWhatAnotherChapterShows()
    {
        const WrittenLesson lesson(sample());
        QCOMPARE(playedOrder(lesson.without(chapter(1))), "A:cluster1 C:pods0 D:pods0");
        QVERIFY(textOf(lesson.without(chapter(1))).contains("# about D\n    - title: D"));
        QCOMPARE(playedOrder(lesson.withDisplayKeys(1, {})),
                 "A:cluster1 B:cluster0 C:pods0 D:pods0");
        QCOMPARE(playedOrder(lesson.withDisplayKeys(2, {ViewKind::Capacity, {ViewPart::Held}})),
                 "A:cluster1 B:pods0 C:capacity1 D:pods0");
    }

    void anAddedChapterTakesNoOthersComment()
    {
        const Story story(readScenario(sample()));
        const WrittenLesson lesson(sample());
        const LessonEdit edit = lesson.withAdded(story, LessonPart::Chapter,
                                                 Value::map({{"title", Value::string("N")}}),
                                                 lesson.position(chapter(2)), {});
        QCOMPARE(playedOrder(edit.document), "A:cluster1 B:pods0 C:pods0 N:cluster0 D:pods0");
        QVERIFY2(textOf(edit.document).contains("# about D\n    - title: D"),
                 qPrintable(textOf(edit.document)));
    }

    void aQuestionMovesAChapterAtATime()
    {
        const Story story(readScenario(sample()));
        const WrittenLesson lesson(sample());
        const LessonItem question{LessonPart::Question, 0};
        QVERIFY(lesson.outline(story)[1] == question && !lesson.neighbour(story, question, -1));
        const WrittenLesson later(lesson.withMovedBy(story, question, 1).document);
        QVERIFY(later.outline(story)[3] == question);
        QVERIFY(WrittenLesson(later.withMovedBy(story, question, -1).document).outline(story)[1] ==
                question);
    }

    void everyOfferedSubjectIsInThePicture()
    {
        const Story story(readScenario(sample()));
        const WrittenLesson lesson(sample());
        const std::vector<std::string> subjects =
            subjectsAt(story, *resolvePosition(story, lesson.position(chapter(1))), 0);
        QCOMPARE(std::ranges::count(subjects, "pods v2 ready"), 1);
        std::vector<Value> lit(subjects.size());
        std::ranges::transform(subjects, lit.begin(), &Value::string);
        const Document edited = lesson.withChanged(
            chapter(1), lesson.tree(chapter(1)).with("highlight", Value::list(lit)));
        QVERIFY(lessonWarnings(Story(readScenario(edited))).empty());
        QVERIFY_THROWS_EXCEPTION(
            InputError, lesson.withChanged(chapter(1), lesson.tree(chapter(1)).with("title", {})));
    }
};

ROLLSCOPE_SUITE(TestLessonEdits)
#include "lesson_edits_test.moc"
