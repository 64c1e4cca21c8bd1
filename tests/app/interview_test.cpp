#include "app/common/widgets/controls.h"
#include "app/files/gallery/start_page.h"
#include "app/files/saving/banner.h"
#include "app/files/saving/settings.h"
#include "app/stage/page/stage.h"
#include "app/teaching/interview/answer_sheet.h"
#include "app/teaching/interview/drill_panel.h"
#include "app/teaching/interview/exercise_page.h"
#include "app/teaching/interview/interview.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QPointer>
#include <QScrollBar>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestInterview : public WindowFixture {
    Q_OBJECT

    const DrillCode m_code = *readDrillCode("G-7K2Q");

    Interview& interview() const { return m_window->interview(); }
    QString progressPath() const { return m_folder->filePath("interview-progress.json"); }

    /// As a new start would read them.
    std::vector<ExerciseRecord> savedRecords() const
    {
        ProgressFile file(m_folder->path());
        file.reload();
        return {file.progress().records().begin(), file.progress().records().end()};
    }

    void choose(const DrillCode& code, bool rightly) const
    {
        const Drill drill = makeDrill(code);
        const auto choice = std::ranges::find(drill.choices, rightly, &DrillChoice::isRight);
        press(static_cast<Qt::Key>(Qt::Key_A + (choice - drill.choices.begin())));
    }

    void missADrill() const
    {
        interview().openDrills(m_code);
        choose(m_code, false);
        QTRY_VERIFY_WITH_TIMEOUT(m_window->stage().isVisible(), 60000);
    }

    static bool isWhollyInSight(const QWidget* widget)
    {
        return widget->visibleRegion().boundingRect() == widget->rect();
    }

    bool showsWhole(const std::string& words) const
    {
        return std::ranges::any_of(m_window->findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->text() == qt(words) && isWhollyInSight(label);
        });
    }

    /// One that the edge of the page cuts through.
    QAbstractButton* cutTile() const
    {
        const QList<QAbstractButton*> tiles = only<StartPage>().findChildren<QAbstractButton*>();
        const auto found = std::ranges::find_if(tiles, [](const QAbstractButton* tile) {
            return !tile->visibleRegion().isEmpty() && !isWhollyInSight(tile);
        });
        return found == tiles.end() ? nullptr : *found;
    }

private slots:
    void aTypedCodeOpensItsDrillAndShowsNoRun()
    {
        trigger(ActionId::EnterDrillCode);
        type("nonsense");
        press(Qt::Key_Return);
        QVERIFY(says("not a drill's code"));
        press(Qt::Key_A, Qt::ControlModifier);
        type("g7k2q");
        press(Qt::Key_Return);
        const Drill drill = makeDrill(m_code);
        QVERIFY(says(qt(drill.question)));
        QVERIFY(!says(qt(drill.why)));
        QVERIFY(!m_window->stage().isVisible());
        QVERIFY(!action(ActionId::EditorDock)->isEnabled());
        click("Copy the code");
        QCOMPARE(QApplication::clipboard()->text(), "G-7K2Q");
    }

    void aWrongAnswerOpensTheRunWhereItShowsWhy()
    {
        missADrill();
        const Drill drill = makeDrill(m_code);
        QCOMPARE(playback().step(), drill.step);
        QCOMPARE(views().kind(), drill.view);
        QVERIFY(says(qt(std::ranges::find(drill.choices, false, &DrillChoice::isRight)->mistake)));
        QVERIFY(says(qt(drill.arithmetic.back().sum)));
        QVERIFY(m_window->stage().isAncestorOf(&only<ExerciseFrame>()));
        QCOMPARE(m_window->size(), QSize(1280, 720));

        press(Qt::Key_Home);
        press(Qt::Key_S, Qt::AltModifier);
        QTRY_COMPARE(playback().step(), drill.step);
    }

    void besideItsRunADrillTurnsToItsFactsAndBack()
    {
        missADrill();
        const Drill drill = makeDrill(m_code);
        QTRY_VERIFY(showsWhole(drill.why));
        press(Qt::Key_Q, Qt::AltModifier);
        QTRY_VERIFY(showsWhole(drill.question));
        QTRY_VERIFY(showsWhole(qt(drill.listing).trimmed().toStdString()));
        for (const DrillFact& fact : drill.facts) {
            QTRY_VERIFY(fact.isInListing || showsWhole(fact.value));
        }
        press(Qt::Key_A, Qt::AltModifier);
        QTRY_VERIFY(showsWhole(drill.why));
    }

    void anUnansweredDrillOffersNothingOfTheLessonBeforeIt()
    {
        const QList<ActionId> ids{ActionId::CopyImage, ActionId::Export, ActionId::Present,
                                  ActionId::AddChapter, ActionId::NextLesson};
        QVERIFY(open("one-replica"));
        for (const ActionId id : ids) {
            QVERIFY2(action(id)->isEnabled(), qPrintable(action(id)->text()));
        }
        interview().openDrills(m_code);
        for (const ActionId id : ids) {
            QVERIFY2(!action(id)->isEnabled(), qPrintable(action(id)->text()));
        }
    }

    void aRightAnswerOffersTheRunAndReturnGoesOn()
    {
        interview().openDrills(m_code);
        choose(m_code, true);
        QVERIFY(says("Right: "));
        QVERIFY(!m_window->stage().isVisible());
        click("Show It in the Run");
        QTRY_VERIFY_WITH_TIMEOUT(m_window->stage().isVisible(), 60000);
        press(Qt::Key_Return);
        QTRY_VERIFY(says(qt(drillAfter(m_code).text())));
        QVERIFY(!m_window->stage().isVisible());
    }

    void aRunThatComesTooLateDoesNotCoverTheNextDrill()
    {
        interview().openDrills(m_code);
        const Drill drill = makeDrill(m_code);
        named<QPushButton>(qt(std::ranges::find(drill.choices, false, &DrillChoice::isRight)->text))
            ->click();
        QVERIFY(document().isOpening());
        trigger(ActionId::NextExercise);
        QVERIFY(!document().isOpening());
        QApplication::processEvents();
        QVERIFY(says(qt(drillAfter(m_code).text())));
        QVERIFY(!m_window->stage().isVisible());
        QVERIFY(!only<Banner>().isVisible());
    }

    void anEditedExerciseIsLeftUnaskedAndLeavesNoTrace()
    {
        missADrill();
        document().apply(documentOf(text().toStdString() + "until: 99\n"), {"Edit"});
        QVERIFY(hasPlayed());
        QVERIFY(!m_window->windowTitle().contains("•"));
        press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(says("To revisit"));
        QVERIFY(Settings(*m_settings).recentFiles().isEmpty());
        QVERIFY(QDir(m_folder->filePath("unsaved")).entryList(QDir::Files).isEmpty());
    }

    void unsavedWorkIsAskedAboutFirst()
    {
        QVERIFY(open("one-replica"));
        document().apply(documentOf(text().toStdString() + "\n# mine\n"), {"Edit"});
        QVERIFY(hasPlayed());
        answer({"Cancel"});
        interview().openDrills(m_code);
        QVERIFY(m_window->stage().isVisible());
        answer({"Discard"});
        interview().openDrills(m_code);
        QVERIFY(says("G-7K2Q"));
    }

    void aButtonMayBeDestroyedByItsOwnAction()
    {
        QAction another("Another Round");
        const QPointer<Button> button = new Button({}, "primary");
        button->follow(&another);
        connect(&another, &QAction::triggered, this, [&button] { delete button.data(); });
        button->click();
        QVERIFY(button.isNull());
    }

    void openingAFileEndsTheExercise()
    {
        missADrill();
        QVERIFY(open("one-replica"));
        QVERIFY(!only<ExerciseFrame>().isVisible());
        QVERIFY(!action(ActionId::NextExercise)->isEnabled());
    }

    void aMissedDrillReturnsUntilItIsRight()
    {
        missADrill();
        showWindow();
        trigger(ActionId::InterviewPage);
        click("GPU budget (like G-7K2Q)");
        Exercise missed = m_code.exercise();
        missed.earlierTries = 1;
        QVERIFY(says(qt(drillToAsk(missed).text())));
        choose(drillToAsk(missed), true);
        click("Finish");
        QVERIFY(says("Drills") && !says("To revisit"));
        const std::vector<ExerciseRecord> records{
            {ExerciseKind::Drill, "G-7K2Q", 2, 1, ExerciseResult::Right}};
        QCOMPARE(savedRecords(), records);
    }

    void aRoundKeepsTimeAndEndsOnWhatToRevisit()
    {
        auto now = std::make_shared<std::chrono::steady_clock::time_point>();
        interview().setClock([now] { return *now; });
        interview().beginRound(0);
        QVERIFY(says("1 of 10") && says("20:00 left"));
        const QString skipped = only<ExerciseFrame>().accessibleName().section(": ", 1);
        press(Qt::Key_J, Qt::ControlModifier);
        *now += 19min + 1s;
        interview().tick();
        QVERIFY(says("2 of 10") && says("0:59 left"));
        *now += 2min;
        interview().tick();
        QVERIFY(says("Time is up"));
        press(Qt::Key_Down);
        press(Qt::Key_Return);
        click("Finish");
        QVERIFY(says("To revisit") && says("1 skipped"));
        QCOMPARE(savedRecords().size(), 1U);

        QVERIFY(QApplication::focusWidget()->accessibleName().startsWith(skipped));
        press(Qt::Key_Return);
        QTRY_VERIFY(only<ExerciseFrame>().accessibleName().endsWith(skipped));
        click("Leave");
        QVERIFY(says("Your round"));
    }

    void sheetsAreSavedOrTheFailureIsSaid()
    {
        QVERIFY(!action(ActionId::SaveAnswerSheet)->isEnabled());
        interview().beginRound(0);
        click("End the Round");
        for (const ActionId id : {ActionId::SaveAnswerSheet, ActionId::SaveRevisionSheet}) {
            const QString sheet = "sheet" + QString::number(static_cast<int>(id));
            answer({m_folder->filePath(sheet)});
            trigger(id);
            const QString pdf = qt(fileText(m_folder->filePath(sheet + ".pdf")));
            QVERIFY(pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF"));
        }
        QVERIFY_THROWS_EXCEPTION(InputError, saveSheet({}, m_folder->filePath("no/such.pdf")));
    }

    void twoWindowsKeepTheResultsOfBoth()
    {
        interview().openDrills(m_code);
        ProgressFile(m_folder->path()).add(m_code.next().exercise(), ExerciseResult::Missed);
        choose(m_code, true);
        QCOMPARE(savedRecords().size(), 2U);
    }

    void aFileThatCannotBeReadIsKeptUntilAReset_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("reason");
        QTest::newRow("newer") << QByteArray("{\"format\": 2}") << "newer Rollscope";
        QTest::newRow("cut short")
            << QByteArray("{\"format\": 1, \"exer") << "interview-progress.json:1";
        QTest::newRow("empty") << QByteArray("") << "interview-progress.json";
    }

    void aFileThatCannotBeReadIsKeptUntilAReset()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, reason);
        writeFile(*m_folder, "interview-progress.json", bytes);
        missADrill();
        QVERIFY(says("Results are not being saved"));
        click("Leave");
        QVERIFY(says(reason) && says("To revisit"));
        answer({"Cancel"});
        trigger(ActionId::ResetProgress);
        QCOMPARE(fileText(progressPath()), bytes.toStdString());

        answer({"Reset"});
        trigger(ActionId::ResetProgress);
        QVERIFY(!says(reason) && !says("To revisit"));
        QCOMPARE(fileText(progressPath()), progressText({}));
    }

    void aClickOpensATileThatIsPartlyOutOfSight_data()
    {
        QTest::addColumn<QString>("part");
        QTest::newRow("a lesson") << "All lessons";
        QTest::newRow("an exercise") << "Interview";
    }

    void aClickOpensATileThatIsPartlyOutOfSight()
    {
        QFETCH(QString, part);
        click(part);
        if (part == "Learn") {
            click("All lessons"); // the first class fits the window
        }
        QVERIFY(QTest::qWaitFor([this] {
            for (const QScrollArea* area : only<StartPage>().findChildren<QScrollArea*>()) {
                if (area->isVisible() && cutTile() == nullptr) {
                    area->verticalScrollBar()->triggerAction(QScrollBar::SliderSingleStepAdd);
                }
            }
            return cutTile() != nullptr;
        }));
        const QWidget* tile = cutTile();
        QTest::mouseClick(m_window->windowHandle(), Qt::LeftButton, {},
                          tile->mapTo(&*m_window, tile->visibleRegion().boundingRect().center()));
        QTRY_VERIFY_WITH_TIMEOUT(!only<StartPage>().isVisible(), 20000);
    }

    void theTileThatWasLeftStaysInSightUnderANewShelf()
    {
        click("Interview");
        press(Qt::Key_Down);
        press(Qt::Key_Down);
        const QWidget* tile = QApplication::focusWidget();
        press(Qt::Key_Return);
        ProgressFile(m_folder->path()).add(m_code.exercise(), ExerciseResult::Missed);
        press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(says("To revisit") && tile->hasFocus());
        QTRY_VERIFY(isWhollyInSight(tile));
    }

    void theArrowKeysLeadThroughThePage()
    {
        click("Interview");
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Twenty-Minute Round");
        press(Qt::Key_Down);
        press(Qt::Key_Right);
        press(Qt::Key_Return);
        QCOMPARE(only<ExerciseFrame>().accessibleName(), "Drill 1: Rollout limits");
        press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Rollout limits");
    }
};

ROLLSCOPE_SUITE(TestInterview)
#include "interview_test.moc"
