#include "app/files/gallery/cards.h"
#include "app/files/gallery/thumbnail.h"
#include "app/stage/authoring/lesson_editor.h"
#include "app/stage/page/stage.h"
#include "app/teaching/course/class_dialog.h"
#include "app/teaching/course/course_guide.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

/// Writing lessons and classes in the window, and finding them on the start page.
class TestAuthoring : public WindowFixture {
    Q_OBJECT

    [[nodiscard]] bool openManifest() const
    {
        return open(writeFile(*m_folder, "web.yaml", gpuManifest("web")));
    }

    /// Until the stage and the panel have both taken in the latest edit.
    [[nodiscard]] bool settles() const
    {
        const bool played = hasPlayed();
        QCoreApplication::processEvents();
        return played;
    }

    [[nodiscard]] bool addChapter(std::size_t step, const QString& title) const
    {
        playback().goToStep(step);
        trigger(ActionId::AddChapter);
        type(title);
        return settles();
    }

    QString writtenTitles() const
    {
        QString titles;
        for (const PlayedChapter& chapter : playback().lesson().chapters) {
            titles += chapter.index ? qt(chapter.title()) : QString();
        }
        return titles;
    }

    const PlayedChapter& shown() const
    {
        return playback().lesson().chapters.at(playback().chapter().value());
    }

    void chooseFromMenu(const QString& field, const QString& subject) const
    {
        auto* box = named<QComboBox>(field);
        box->showPopup();
        QMenu* menu = box->findChildren<QMenu*>(Qt::FindDirectChildrenOnly).back();
        const QList<QAction*> entries = menu->actions();
        const auto found = std::ranges::find(entries, subject, &QAction::text);
        QVERIFY(found != entries.end());
        menu->close();
        (*found)->trigger();
    }

    QStringList cardsInSight() const
    {
        QStringList names;
        for (const ScenarioCard* card : m_window->findChildren<ScenarioCard*>()) {
            if (card->isVisible()) {
                names << card->name() + (card->isFinished() ? " done" : "");
            }
        }
        return names;
    }

private slots:
    void aChapterIsTypedAndUndone_data()
    {
        QTest::addColumn<bool>("isManifest");
        QTest::newRow("a manifest") << true;
        QTest::newRow("a built-in lesson") << false;
    }

    void aChapterIsTypedAndUndone()
    {
        QFETCH(bool, isManifest);
        QVERIFY(isManifest ? openManifest() : open("one-replica"));
        const Document before = document().document();
        QVERIFY(addChapter(1, "<b>&\"=1+1"));
        press(Qt::Key_Tab);
        type("It is {tiem}");
        QVERIFY(says("did you mean \"time\"?"));
        press(Qt::Key_A, Qt::ControlModifier);
        type("It is ");
        press(Qt::Key_F, Qt::AltModifier);
        type("tim");
        press(Qt::Key_Return);
        type(" ");
        press(Qt::Key_B, Qt::ControlModifier);
        type("now");
        QVERIFY(settles());
        QCOMPARE(playback().step(), 1U);
        QCOMPARE(shown().title(), "<b>&\"=1+1");
        QCOMPARE(shown().text(), "It is " + clockText(playback().position().time) + " now");
        QCOMPARE(shown().caption.text.size(), 2U);

        QCOMPARE(document().undoStack().count(), 3);
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(named<QPlainTextEdit>("Text")->toPlainText(), "");
        press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), &views().view());
        document().undoStack().setIndex(0);
        QVERIFY(hasSameContent(document().document(), before));
    }

    void chaptersAreMovedAndRemoved()
    {
        QVERIFY(openManifest());
        QVERIFY(addChapter(0, "A") && addChapter(3, "C") && addChapter(1, "B"));
        QCOMPARE(writtenTitles(), "ABC");
        named("Move after the one below")->setFocus();
        press(Qt::Key_Return);
        QVERIFY(settles());
        QCOMPARE(QApplication::focusWidget(), named("Outline"));
        QCOMPARE(writtenTitles(), "ACB");
        QVERIFY(shown().title() == "B" && playback().step() == 3);
        playback().goToStep(2);
        click("Move to the playhead");
        QVERIFY(settles());
        QVERIFY(writtenTitles() == "ABC" && shown().title() == "B" && playback().step() == 2);
        playback().goToChapter(0);
        click("Remove from the lesson");
        QVERIFY(settles());
        QCOMPARE(writtenTitles(), "BC");
    }

    void theStageShowsWhatIsChosen()
    {
        QVERIFY(openManifest());
        QVERIFY(addChapter(1, "A"));
        // The parts on screen are ticked, so ticking the rest adds them and hides nothing.
        const QList<QCheckBox*> parts = named("Only show")->findChildren<QCheckBox*>();
        QStringList added;
        for (QCheckBox* part : parts) {
            if (!part->isChecked()) {
                added << part->text();
                part->click();
                QVERIFY(settles());
            }
        }
        QCOMPARE(added, QStringList({"Names", "Autoscaler", "Containers"}));
        QCOMPARE(std::ssize(views().scene().display->parts), parts.size());
        const QWidget* form = named("Only show")->parentWidget();
        QVERIFY(form->width() <= form->parentWidget()->width());
        for (QCheckBox* part : parts.mid(1)) {
            part->click();
        }
        chooseFromMenu("Highlight", "image");
        chooseFromMenu("Add a label", "deployment");
        named<QLineEdit>("Label")->setText("Yours");
        named<QPlainTextEdit>("Notes")->setPlainText("Wait here.");
        QVERIFY(settles());
        const ChapterDisplay display = *views().scene().display;
        QCOMPARE(display.parts, std::vector{ViewPart::Deployment});
        QVERIFY(display.highlights == std::vector<PictureObject>({{0, SingletonObject::Image}}));
        QCOMPARE(display.labels.at(0).text, "Yours");
        QCOMPARE(shown().notes, "Wait here.");

        auto* view = named<QComboBox>("View");
        view->setCurrentIndex(view->findData(static_cast<int>(ViewKind::Pods)));
        named<QLineEdit>("Headline")->setText("B");
        click("Remove the label");
        QVERIFY(settles());
        QCOMPARE(views().kind(), ViewKind::Pods);
        QVERIFY(shown().display->parts.empty() && shown().display->labels.empty());
    }

    void aQuestionTakesAnyAnswer_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<int>("choices");
        QTest::newRow("no") << "No" << "" << 2;
        QTest::newRow("words") << "The kubelet" << "The scheduler\nNobody" << 3;
        QTest::newRow("the name of a figure") << "replicas" << "nodes" << 2;
    }

    void aQuestionTakesAnyAnswer()
    {
        QFETCH(QString, answer);
        QFETCH(QString, wrong);
        QFETCH(int, choices);
        QVERIFY(openManifest());
        QVERIFY(addChapter(0, "A"));
        playback().goToStep(2);
        trigger(ActionId::AddQuestion);
        type("Will Kubernetes roll back by itself?");
        press(Qt::Key_Tab);
        type(answer);
        named<QPlainTextEdit>("Wrong answers")->setPlainText(wrong);
        QVERIFY(settles());
        const PlayedQuestion question = playback().lesson().questions.at(0);
        QCOMPARE(question.ask.text, "Will Kubernetes roll back by itself?");
        QCOMPARE(qt(question.choices.at(question.right)), answer);
        QCOMPARE(std::ssize(question.choices), choices);
        QCOMPARE(question.step, 2U);
        QVERIFY(says("✓ " + answer));
    }

    void aPointIsShownOnTheClosingChapter()
    {
        QVERIFY(openManifest());
        QVERIFY(addChapter(0, "A"));
        click("Add a point to remember");
        type("Check `maxSurge`.");
        QVERIFY(settles());
        QVERIFY(playback().targetState().isClosing);
        QCOMPARE(playback().lesson().remember.at(0).text, "Check maxSurge.");
    }

    void aClassIsSavedAndOpened()
    {
        const QString path = m_folder->filePath("week.course.yaml");
        ClassDialog dialog({}, {}, {}, &*m_window);
        dialog.show();
        named<QLineEdit>("Title of the class")->setText("Week 1: #2");
        answer({writeFile(*m_folder, "web.yaml", gpuManifest("web"))});
        click("Add Your Files…");
        named<QLineEdit>("Search the built-in lessons")->setText("filter-score-bind");
        click("Add ›");
        click("Move Up");
        answer({path});
        click("Save and Open");
        QCOMPARE(dialog.path(), path);
        const Course course = courseNamed({path}).value();
        QCOMPARE(course.title, "Week 1: #2");
        QCOMPARE(course.lessons.at(0).name, "filter-score-bind");
        QCOMPARE(course.lessons.at(1).name, m_folder->filePath("web.yaml"));
    }

    void anEditedClassKeepsItsComments()
    {
        const QString path = writeFile(*m_folder, "a.course.yaml",
                                       "# Monday\ntitle: A\nlessons:\n  - tour # first\n  - "
                                       "scaling\n  # hard\n  - rounding\n");
        Course course = courseNamed({path}).value();
        course.lessons = {course.lessons[2], {.name = "min-ready"}, course.lessons[0]};
        course.title = "B";
        saveCourse(path, course, CourseSave::Edit);
        QFile saved(path);
        QVERIFY(saved.open(QIODevice::ReadOnly));
        QCOMPARE(saved.readAll(), "# Monday\ntitle: B\nlessons:\n  # hard\n  - rounding\n  - "
                                  "min-ready\n  - tour # first\n");
    }

    void theShortPathIsOneClassAndItsProgressIsKept()
    {
        QCOMPARE(cardsInSight(), QStringList({"tour", "rolling-vs-recreate", "filter-score-bind",
                                              "stalled-v3", "gpu-8-on-10"}));
        press(Qt::Key_Return);
        QVERIFY(waitFor(&OpenDocument::opened));
        press(Qt::Key_End);
        press(Qt::Key_N);
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(document().names(), {"rolling-vs-recreate"});
        showWindow();
        QCOMPARE(cardsInSight().mid(0, 2), QStringList({"tour done", "rolling-vs-recreate"}));
        click("All lessons");
        answer({"Clear"});
        click("Clear Progress");
        QCOMPARE(cardsInSight().front(), "tour");
    }

    void typingSearchesEveryLesson()
    {
        type("G"); // on a card, which passes the cursor to the search
        type("PU-undo");
        QCOMPARE(cardsInSight(), {"gpu-undo"});
        type("!");
        QVERIFY(cardsInSight().isEmpty() && says("No lesson matches"));
        press(Qt::Key_Escape);
        QCOMPARE(cardsInSight().size(), std::ssize(shortPath().lessons));
        type("g");
        type("pu-undo");
        press(Qt::Key_Return);
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(document().names(), {"gpu-undo"});
    }

    void aThumbnailIsFromBeforeTheFirstQuestion()
    {
        for (const CourseLesson& lesson : shortPath().lessons) {
            const Scene scene = Thumbnail(lesson.name, {}).scene(Theme::light());
            const PlayedLesson played = playLesson(*scene.story);
            QVERIFY(scene.hideFuture && scene.now->step + 1 < scene.story->steps().size());
            for (const PlayedQuestion& question : played.questions) {
                QVERIFY(isBefore(scene.now->position, played.chapters[question.chapter].position) ||
                        scene.now->position == played.chapters[question.chapter - 1].position);
            }
        }
    }
};

ROLLSCOPE_SUITE(TestAuthoring)
#include "authoring_test.moc"
