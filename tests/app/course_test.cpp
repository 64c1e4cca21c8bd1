#include "app/common/document/course_file.h"
#include "app/common/widgets/term_marks.h"
#include "app/files/saving/banner.h"
#include "app/stage/glossary/glossary_card.h"
#include "app/stage/glossary/legend.h"
#include "app/stage/page/stage.h"
#include "app/teaching/course/course_guide.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QDir>
#include <QHelpEvent>
#include <QTest>
#include <QToolTip>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestCourses : public WindowFixture {
    Q_OBJECT

    CourseGuide& guide() const { return only<CourseGuide>(); }

    /// Beside a manifest, web.yaml, and one that cannot be played, bad.yaml.
    QString writeCourse(const QByteArray& text, const QString& name = "class.course.yaml") const
    {
        writeFile(*m_folder, "web.yaml", gpuManifest("web"));
        writeFile(*m_folder, "bad.yaml", badManifest());
        return writeFile(*m_folder, name, text);
    }

    bool goes(Qt::KeyboardModifiers modifiers = {}) const
    {
        press(Qt::Key_N, modifiers);
        return waitFor(&OpenDocument::opened);
    }

private slots:
    void readsACourse_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("YAML") << "a.course.yaml"
                              << QByteArray(
                                     "format: 1\ntitle: '101'\nlessons: [rounding, web.yaml]");
        QTest::newRow("JSON")
            << "a.course.json"
            << QByteArray("{\"title\": 101, \"lessons\": [\"rounding\", \"./web.yaml\"]}");
        QTest::newRow("any name, saved on Windows")
            << "101.yml" << QByteArray("\xEF\xBB\xBFlessons:\r\n- rounding \r\n- web.yaml\r\n");
    }

    void readsACourse()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        const Course course = courseNamed({writeCourse(text, name)}).value();
        QCOMPARE(course.title, "101");
        QCOMPARE(course.lessons.size(), 2U);
        QCOMPARE(course.lessons[0].name, "rounding");
        QCOMPARE(course.lessons[0].title, "How percentages round");
        QCOMPARE(course.lessons[1].name, m_folder->filePath("web.yaml"));
        QCOMPARE(course.lessons[1].title, "web.yaml");
        QVERIFY(checkCourse(course).empty());
        QVERIFY(!courseNamed({course.lessons[1].name}) && !courseNamed({"rounding"}));
    }

    void namesEachMistake_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const char* text, const char* place,
                            const char* words) {
            QTest::newRow(name) << QByteArray(text) << place << words;
        };
        row("a slip in a name", "lessons:\n- tour\n- roundng",
            ":3:3:", "did you mean \"rounding\"");
        row("a slip in a path", "lessons:\n- web.yml", ":2:3:", "did you mean \"web.yaml\"");
        row("a missing file", "lessons:\n- week2/db.yaml",
            ":2:3:", "paths are relative to the course");
        row("a slip in a key", "title: A\nlesons: [tour]", ":2:1:", "did you mean \"lessons\"");
        row("no lessons", "title: A\nlessons: []", ":2:", "must list from 1");
        row("an empty file", "", "class.course.yaml", "A course is one map");
        row("a map for a lesson", "lessons:\n- {file: tour}", ":2:3:", "the name of a built-in");
        row("standard input", "lessons: ['-']", ":1:", "no file");
        row("itself", "lessons: [class.course.yaml]", ":1:", "cannot hold another");
        row("a later format", "format: 2\nunits: []", ":1:", "newer Rollscope");
        row("a lesson that cannot be played", "lessons: [tour, bad.yaml]",
            "bad.yaml:5:", "replicas");
    }

    void namesEachMistake()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, place);
        QFETCH(QString, words);
        QString said;
        try {
            checkCourse(courseNamed({writeCourse(text)}).value());
        } catch (const InputError& error) {
            said = error.what();
        }
        QVERIFY2(said.contains(place) && said.contains(words), qPrintable(said));
    }

    void nextLeadsThroughTheBuiltInCourses()
    {
        const std::vector<Course>& courses = builtInCourses();
        QVERIFY(!guide().nextAction()->isEnabled());
        QVERIFY(open("tour"));
        QVERIFY(!action(ActionId::PreviousLesson)->isEnabled());
        QCOMPARE(guide().nextText(), "Next: " + courses[0].lessons[1].title);
        QVERIFY(says("First steps · 1 of 4") && !named("Next Lesson"));
        press(Qt::Key_End);
        click("Next Lesson");
        QTRY_VERIFY(says("First steps · 2 of 4"));

        QVERIFY(open(courses[0].lessons.back().name));
        QCOMPARE(guide().nextText(), "Next course: Rollouts");
        QVERIFY(goes());
        QCOMPARE(document().names(), {"one-replica"});
        QCOMPARE(guide().positionText(), "Rollouts · 1 of 13");
        QVERIFY(goes(Qt::ShiftModifier));
        QCOMPARE(guide().positionText(), "First steps · 4 of 4");

        trigger(ActionId::BackToScenarios);
        QVERIFY(!guide().nextAction()->isEnabled());
        QVERIFY(open(courses.back().lessons.back().name));
        QVERIFY(!guide().nextAction()->isEnabled());
    }

    void anOwnCourseKeepsItsOrderPastRepeatsAndBadFiles()
    {
        const QString path =
            writeCourse("title: A & B\nlessons: [scaling, bad.yaml, web.yaml, scaling]");
        answer({path});
        trigger(ActionId::Open);
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(guide().positionText(), "A & B · 1 of 4");
        press(Qt::Key_N);
        QTRY_VERIFY(only<Banner>().details().contains("bad.yaml"));
        QCOMPARE(guide().nextText(), "Next: web.yaml");
        QVERIFY(goes());
        QVERIFY(goes());
        QCOMPARE(guide().positionText(), "A & B · 4 of 4");
        QVERIFY(!guide().nextAction()->isEnabled());
        QCOMPARE(Settings(*m_settings).recentFiles(), {path});

        guide().open({writeCourse("lessons: [nothing.yaml]", "other.course.yaml")});
        QVERIFY(only<Banner>().details().contains("nothing.yaml"));
        QCOMPARE(guide().positionText(), "A & B · 4 of 4");
        QVERIFY(open(m_folder->filePath("web.yaml")));
        QCOMPARE(guide().positionText(), "");
    }

    void nextAsksAboutUnsavedEdits()
    {
        QVERIFY(open("scaling"));
        document().apply({document().document().sources, {.start = 3s}}, {"Start"});
        QVERIFY(hasPlayed());
        answer({"Cancel"});
        trigger(ActionId::NextLesson);
        QVERIFY(hasAnswered());
        QCOMPARE(guide().positionText(), "First steps · 3 of 4");
        answer({"Discard"});
        trigger(ActionId::NextLesson);
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(guide().positionText(), "First steps · 4 of 4");
    }

    void findsTerms_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("terms");
        QTest::newRow("plurals and capitals") << "Nodes run Pods." << QStringList{"node", "Pod"};
        QTest::newRow("each once") << "A Pod, and a Pod" << QStringList{"Pod"};
        QTest::newRow("the longest") << "the Pod template" << QStringList{"template"};
        QTest::newRow("not in a name") << "node-1 of deployment/api is unready" << QStringList{};
        QTest::newRow("not in quotes") << "“Recreate” is Ready, “node" << QStringList{"Ready"};
    }

    void findsTerms()
    {
        QFETCH(QString, text);
        QFETCH(QStringList, terms);
        QStringList found;
        for (const TermMention& mention : findTerms(text.toStdString())) {
            found << qt(mention.term->name);
        }
        QCOMPARE(found, terms);
    }

    void everySpellingLeadsToItsOwnTerm()
    {
        for (const Term& term : glossary()) {
            QCOMPARE(findTerms(term.name).at(0).term, &term);
            for (const std::string_view spelling : term.spellings) {
                QCOMPARE(findTerms(spelling).at(0).term, &term);
            }
        }
    }

    void hoveringATermDefinesIt()
    {
        auto* label = new TermLabel("kubelet <b>&\"=1+1");
        label->setParent(&*m_window);
        label->setGeometry(100, 100, 400, 20);
        label->show();
        label->repaint();
        QCOMPARE(label->textFormat(), Qt::PlainText);
        QHelpEvent hover(QEvent::ToolTip, {12, 10}, label->mapToGlobal(QPoint(12, 10)));
        QApplication::sendEvent(label, &hover);
        QVERIFY(QToolTip::text().contains("The agent on each node"));
        QToolTip::hideText();
    }

    void pageDownAloneGoesOnToTheNextLesson()
    {
        m_window->courses().open(
            {writeFile(*m_folder, "a.course.yaml", "lessons: [one-replica, scaling]\n")});
        QVERIFY(waitFor(&OpenDocument::opened));
        trigger(ActionId::ReduceMotion);
        for (std::size_t left = pageDownCount(playback().lesson()); left > 0; --left) {
            press(Qt::Key_PageDown);
        }
        QVERIFY(playback().targetState().isClosing && !isRunning());
        press(Qt::Key_PageDown);
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(document().names(), {"scaling"});
        QVERIFY(playback().chapter() == 0U && views().scene().hideFuture);
        press(Qt::Key_End);
        QVERIFY(!action(ActionId::Next)->isEnabled());
    }

    void theLegendHasTheKeysUntilItCloses()
    {
        ignoreLessons();
        QVERIFY(open("scaling"));
        press(Qt::Key_4);
        press(Qt::Key_F5);
        QTRY_VERIFY(m_window->isFullScreen() && m_window->isActiveWindow());
        press(Qt::Key_L);
        QVERIFY(named("Legend")->accessibleDescription().contains("In the Traffic view"));
        press(Qt::Key_Right);
        QCOMPARE(playback().step(), 0U);
        press(Qt::Key_Escape);
        QVERIFY(!named("Legend") && m_window->isFullScreen());
        press(Qt::Key_Right);
        QCOMPARE(playback().step(), 1U);
        press(Qt::Key_Escape);
        QVERIFY(!m_window->isFullScreen());
    }

    void theGlossaryIsReadByKeyboard()
    {
        QVERIFY(open("scaling"));
        press(Qt::Key_F1);
        const auto* terms = named<QListWidget>("Terms");
        QCOMPARE(terms->count(), std::ssize(glossary()));
        type("liveness");
        QCOMPARE(terms->currentItem()->text(), "liveness probe");
        only<GlossaryCard>().findChild<QLineEdit*>()->setText("probe");
        press(Qt::Key_Down);
        QCOMPARE(terms->currentRow(), 1);
        press(Qt::Key_F1);
        QVERIFY(!named("Glossary"));
        QCOMPARE(document().names(), {"scaling"});
    }
};

ROLLSCOPE_SUITE(TestCourses)
#include "course_test.moc"
