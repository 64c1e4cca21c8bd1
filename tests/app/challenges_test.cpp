#include "app/stage/console/console_session.h"
#include "app/stage/console/edit_dialog.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/page/assumptions_bar.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/exercise_files.h"
#include "app/teaching/interview/interview.h"
#include "model/editing/knobs.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QAccessible>
#include <QApplication>
#include <QBuffer>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QTest>
#include <QToolTip>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

QString paintedWordsOf(QWidget& widget)
{
    QBuffer file;
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    widget.render(&svg);
    QStringList words;
    const QRegularExpression textElement(">([^<]+)</text>");
    for (const auto& match : textElement.globalMatch(QString::fromUtf8(file.data()))) {
        words << match.captured(1);
    }
    return words.join('\n');
}

QString spokenWordsOf(QAccessibleInterface* part)
{
    if (!part || part->state().invisible) {
        return {};
    }
    QString words;
    for (const auto kind : {QAccessible::Name, QAccessible::Description, QAccessible::Value}) {
        words += part->text(kind) + '\n';
    }
    for (int child = 0; child < part->childCount(); ++child) {
        words += spokenWordsOf(part->child(child));
    }
    return words;
}

QString hoveredWordsOf(QWidget& window)
{
    QSet<QString> tips;
    for (int y = 0; y < window.height(); y += 24) {
        for (int x = 0; x < window.width(); x += 48) {
            const QPoint onScreen = window.mapToGlobal(QPoint(x, y));
            if (QWidget* under = window.childAt(x, y)) {
                QHelpEvent hover(QEvent::ToolTip, under->mapFromGlobal(onScreen), onScreen);
                QApplication::sendEvent(under, &hover);
                tips << QToolTip::text();
            }
        }
    }
    QToolTip::hideText();
    return tips.values().join('\n');
}

/// What the window would say of a run if nothing were hidden, and the words for each cause.
QStringList giveAwaysOf(const Story& story)
{
    QStringList words{"paused",       "quota",         "taint",     "toleration",  "liveness",
                      "no node fits", "ConfigMap",     "WORKERS",   "cannot pull", "targetPort",
                      "8080",         "out of memory", "why?",      "fault",       "payments-url",
                      "v2.10",        "No image",      "ImagePull", "Bad config",  "ConfigError",
                      "Crash",        "OOM",           "8081"};
    for (std::size_t step = 0; step < story.steps().size(); ++step) {
        words << qt(story.explain(step).headline);
    }
    return words;
}

QString firstHeldBy(const QString& text, const QStringList& words)
{
    for (const QString& word : words) {
        if (text.contains(word, Qt::CaseInsensitive)) {
            return word;
        }
    }
    return {};
}

} // namespace

class TestChallenges : public WindowFixture {
    Q_OBJECT

    [[nodiscard]] bool begin(ExerciseKind kind, const std::string& id)
    {
        const std::vector<Exercise> listed = listedExercises(kind);
        m_window->interview().open(*std::ranges::find(listed, id, &Exercise::id));
        m_results.clear();
        connect(&only<ExercisePanel>(), &ExercisePanel::finished, this,
                [this](ExerciseResult result) { m_results << result; });
        return waitFor(&OpenDocument::opened);
    }

    void enter(const QString& line) const
    {
        type(line);
        press(Qt::Key_Return);
    }

    ConsoleSession& session() const { return m_window->stage().console().session(); }

    /// Lets the clock run until it stops by itself.
    [[nodiscard]] bool letTimePass()
    {
        return QTest::qWaitFor(
            [this] {
                QApplication::processEvents();
                session().advance(2s);
                QApplication::processEvents();
                return !isRunning() && !session().isBusy() && !session().isClockRunning();
            },
            60'000);
    }

    QString shownWords()
    {
        return paintedWordsOf(*m_window) + m_window->windowTitle() +
               spokenWordsOf(QAccessible::queryAccessibleInterface(&*m_window));
    }

    QList<ExerciseResult> m_results;

private slots:
    void nothingGivesAHiddenCauseAway_data()
    {
        QTest::addColumn<QString>("id");
        for (const Exercise& exercise : listedExercises(ExerciseKind::Challenge)) {
            if (loadChallenge(exercise.id).hidesCause) {
                QTest::newRow(exercise.id.c_str()) << qt(exercise.id);
            }
        }
    }

    void nothingGivesAHiddenCauseAway()
    {
        QFETCH(QString, id);
        QVERIFY(begin(ExerciseKind::Challenge, id.toStdString()));
        const QStringList giveAways = giveAwaysOf(story());
        QCOMPARE(firstHeldBy(hoveredWordsOf(*m_window), giveAways), "");
        const std::size_t steps = story().steps().size();
        for (std::size_t step = 0; step < steps; step += 1 + steps / 12) {
            playback().goToStep(step);
            QCOMPARE(firstHeldBy(shownWords(), giveAways), "");
        }
        playback().goToLast();
        views().setSelection(Selection{0, PodId{}});
        QCOMPARE(firstHeldBy(shownWords(), giveAways), "");

        press(Qt::Key_S, Qt::AltModifier);
        QTRY_VERIFY(!views().scene().hideCause);
        QTRY_VERIFY(shownWords().contains(qt(story().explain(steps - 1).headline)));
        QCOMPARE(m_results.first(), ExerciseResult::Missed);
    }

    void whatCouldTellTheCauseIsWithdrawnUntilTheChallengeIsLeft()
    {
        QVERIFY(open("tour"));
        using enum ActionId;
        const QList<ActionId> telling{SchedulerView, CapacityView, TrafficView,   HistoryView,
                                      StepsDock,     EditorDock,   InspectorDock, KnobsDock,
                                      Save,          SaveAs,       Fork,          Find,
                                      AddChapter,    Predict,      Export,        CopyImage};
        QList<QAction*> withdrawn = m_window->findChildren<QAction*>();
        withdrawn.removeIf([&](const QAction* each) {
            const std::optional<ActionId> id = idOf(*each);
            return !id || !telling.contains(*id);
        });
        QVERIFY(withdrawn.size() > telling.size());
        trigger(ActionId::EditorDock);
        QVERIFY(begin(ExerciseKind::Challenge, "no-new-pods"));
        QVERIFY(std::ranges::none_of(withdrawn, &QAction::isEnabled));
        QVERIFY(
            !action(ActionId::ExportMenu)->isVisible()); // an empty menu would be a dead control
        for (const QDockWidget* dock : m_window->stage().docks().findChildren<QDockWidget*>()) {
            QCOMPARE(dock->isVisible(), dock->objectName() == "kubectl");
        }
        QVERIFY(open("tour"));
        QTRY_VERIFY(!views().scene().hideCause);
        QVERIFY(std::ranges::all_of(withdrawn, &QAction::isVisible));
        QVERIFY(action(ActionId::ExportMenu)->isEnabled());
    }

    void aHiddenCauseIsFoundAndMendedByKeyboard()
    {
        QVERIFY(begin(ExerciseKind::Challenge, "friday-release"));
        enter("get events");
        QVERIFY(shownWords().contains("Failed to pull image"));
        enter("rollout undo deploy/shop");
        QTRY_VERIFY(says("must release shop:v2.1.0"));
        QVERIFY(views().scene().hideCause && m_results.isEmpty());

        press(Qt::Key_A, Qt::AltModifier);
        QTRY_VERIFY(says("Find the cause with kubectl"));
        QCOMPARE(story().scenario().tracks.front()->script.size(), 1U);
        press(Qt::Key_T, Qt::AltModifier);
        QTRY_VERIFY(says("Hint 1 of 3"));
        enter("set image deploy/shop shop=shop:v2.1.0");
        QTRY_VERIFY(session().isClockRunning());
        QVERIFY(!says("Solved.") && m_results.isEmpty());
        QVERIFY(letTimePass());
        QTRY_VERIFY(says("Solved.") && says("not yet"));
        QCOMPARE(outcomeOf(story().frame(0, playback().position()).focused()), Outcome::Complete);
        enter("rollout status deploy/shop");
        QVERIFY(letTimePass());
        QTRY_VERIFY(session().typedLines().back().commands.back().ok && !says("not yet"));
        QCOMPARE(m_results.first(), ExerciseResult::WithHints);
        QVERIFY(!views().scene().hideCause && action(ActionId::InspectorDock)->isEnabled());
    }

    void theDebriefIsOfTheFixAndOfThisTry()
    {
        const auto countsOneChange = [this] {
            return std::ranges::any_of(m_window->findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text().endsWith(", one change");
            });
        };
        QVERIFY(begin(ExerciseKind::Challenge, "friday-release"));
        enter("set image deploy/shop shop=shop:v2.1.0; get pods -w");
        QVERIFY(QTest::qWaitFor(
            [this] {
                session().advance(250ms);
                QApplication::processEvents();
                return says("Solved.");
            },
            60'000));
        QTRY_VERIFY(says("Fix verified"));
        QVERIFY(session().isBusy() && !says("not yet"));
        press(Qt::Key_C, Qt::ControlModifier);
        enter("annotate deploy/shop checked=yes");
        QVERIFY(letTimePass());
        QTRY_VERIFY(says("Solved.") && countsOneChange() && !says("not yet"));

        press(Qt::Key_A, Qt::AltModifier);
        QTRY_VERIFY(says("Find the cause with kubectl"));
        QVERIFY(!says("Time to the fix") && !says("What a good engineer does"));
        QVERIFY(views().scene().hideCause);
        QVERIFY(std::ranges::any_of(
            only<ExercisePanel>().findChildren<QPushButton*>(), [](const QPushButton* button) {
                return button->isVisible() &&
                       button->shortcut() == QKeySequence(Qt::ALT | Qt::Key_T);
            }));
        enter("set image deploy/shop shop=shop:v2.1.0");
        QTRY_VERIFY(session().isClockRunning());
        QVERIFY(letTimePass());
        QTRY_VERIFY(says("Solved.") && countsOneChange() && says("not yet"));
    }

    void aChallengeDoesNotOfferToDropItsScript()
    {
        QVERIFY(begin(ExerciseKind::Challenge, "one-minute"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("annotate deploy/api checked=yes");
        QTRY_VERIFY(
            only<QPlainTextEdit>("transcript").toPlainText().contains("The script still runs"));
        QVERIFY(!named("Drop later changes"));
    }

    void aSolutionIsPlayedLineByLineWithThePictureHidden()
    {
        m_window->interview().openEndless({8});
        QVERIFY(waitFor(&OpenDocument::opened));
        trigger(ActionId::FillConsole);
        QVERIFY(!views().isVisible() && says("C-0008"));
        press(Qt::Key_S, Qt::AltModifier);
        QTRY_VERIFY(says("What a good engineer does"));
        const std::vector<SolutionStep> steps = loadChallenge("C-0008").solution.steps;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            for (QPushButton* button : only<ExercisePanel>().findChildren<QPushButton*>()) {
                if (button->shortcut() == QKeySequence(Qt::ALT | Qt::Key_Y)) {
                    button->click();
                }
            }
            QTRY_COMPARE(session().typedLines().size(), index + 1);
            if (!steps[index].from.empty()) {
                QVERIFY(only<EditDialog>().text().contains(qt(steps[index].to)));
                only<EditDialog>().accept();
            }
            QVERIFY(letTimePass());
            QVERIFY(session().typedLines().back().commands.back().ok);
        }
        QVERIFY(says("Solved."));
        trigger(ActionId::NextExercise);
        QVERIFY(waitFor(&OpenDocument::opened));
        QVERIFY(says(qt(ChallengeCode{8}.next().text())) && views().scene().hideCause);
        QVERIFY(!views().isVisible());
        QVERIFY(open("tour"));
        QVERIFY(views().isVisible() && m_window->stage().console().isHidden());
    }

    void theChecklistFollowsEachEdit()
    {
        QVERIFY(begin(ExerciseKind::Challenge, "one-minute"));
        QVERIFY(says("3 min") && !only<AssumptionsBar>().isVisible());
        QVERIFY(!action(ActionId::CapacityView)->isEnabled());
        press(Qt::Key_K, Qt::ControlModifier);
        enter("patch deploy/api -p 'spec: {strategy: {rollingUpdate: {maxSurge: 2}}}'");
        QTRY_VERIFY(says("90 s"));
        QVERIFY(m_results.isEmpty());
        enter("patch deploy/api -p 'spec: {strategy: {rollingUpdate: {maxSurge: 50%}}}'");
        QTRY_VERIFY(session().isClockRunning());
        QVERIFY(m_results.isEmpty() && letTimePass());
        QTRY_VERIFY(says("Solved."));
        QCOMPARE(m_results.first(), ExerciseResult::Right);
    }

    void aSolutionIsReadAndThenApplied()
    {
        QVERIFY(begin(ExerciseKind::Challenge, "one-disk"));
        press(Qt::Key_S, Qt::AltModifier);
        QTRY_VERIFY(says("type: Recreate"));
        QVERIFY(!text().contains("Recreate"));
        press(Qt::Key_Y, Qt::AltModifier);
        QTRY_VERIFY(session().isClockRunning());
        QVERIFY(letTimePass());
        QTRY_VERIFY(says("Solved."));
        QVERIFY(text().contains("Recreate"));
        QCOMPARE(m_results.first(), ExerciseResult::Missed);
    }

    void anAnswerIsRevealedAndItsSentencesLeadThroughTheRuns()
    {
        const Walkthrough told = loadWalkthrough("recreate");
        const auto isShown = [this](const AnswerSentence& line) {
            return !isRunning() &&
                   caption() == qt(line.chapter.title() + '\n' + line.chapter.text());
        };
        QVERIFY(begin(ExerciseKind::Walkthrough, "recreate"));
        QVERIFY(!shownWords().contains(qt(told.answer.front().chapter.title())));
        press(Qt::Key_Return);
        for (const AnswerSentence& line : told.answer) {
            QTRY_VERIFY_WITH_TIMEOUT(isShown(line), 60'000);
            QVERIFY(playback().position() == line.chapter.position);
            QCOMPARE(views().kind(), line.chapter.display->view);
            QVERIFY(line.chapter.text().empty() || !says(qt(line.chapter.text())));
            for (const QPushButton* button : only<ExercisePanel>().findChildren<QPushButton*>()) {
                QVERIFY(button->isHidden() || button->visibleRegion() == QRegion(button->rect()));
            }
            press(Qt::Key_PageDown);
        }
        QTRY_VERIFY_WITH_TIMEOUT(isShown(told.followUps.front().answer), 60'000);
        press(Qt::Key_PageUp);
        QTRY_VERIFY_WITH_TIMEOUT(isShown(told.answer.back()), 60'000);
        press(Qt::Key_R, Qt::AltModifier);
        QTRY_VERIFY(m_results == QList{ExerciseResult::Missed});
    }

    void aWalkthroughHasNoLessonAndDoesNotStopToAsk()
    {
        QVERIFY(open("one-replica"));
        QVERIFY(!playback().lesson().chapters.empty());
        QVERIFY(begin(ExerciseKind::Walkthrough, "recreate"));
        QVERIFY(playback().lesson().chapters.empty() && !action(ActionId::Predict)->isEnabled());
        QVERIFY(!views().scene().hideFuture);
        playback().goToLast();
        QCOMPARE(playback().step(), story().steps().size() - 1);
    }

    void theKeyThatGivesHintsNeverGivesTheSolution()
    {
        QVERIFY(begin(ExerciseKind::Challenge, "one-minute"));
        for (std::size_t hint = 0; hint <= loadChallenge("one-minute").hints.size(); ++hint) {
            press(Qt::Key_Return);
        }
        QVERIFY(says("Hint 3 of 3"));
        QVERIFY(m_results.isEmpty());
    }

    void anAnswerDoesNotVouchForAnEditedRun()
    {
        QVERIFY(begin(ExerciseKind::Walkthrough, "recreate"));
        press(Qt::Key_Return);
        document().apply(Knobs(document().document()).documentWith(Knob::StartTime, {}, {30}),
                         {"Knob"});
        QVERIFY(hasPlayed());
        QVERIFY(says("You have changed the run."));
        press(Qt::Key_Return);
        QTRY_COMPARE(story().track(1).summary.figures.downtime, Duration(14s));
        QVERIFY(!says("You have changed the run."));
    }

    void editsToASavedCopyAreAskedAboutBeforeAJump()
    {
        QVERIFY(begin(ExerciseKind::Walkthrough, "recreate"));
        QWidget* panel = QApplication::focusWidget();
        answer({m_folder->filePath("mine.scenario.yaml")});
        trigger(ActionId::SaveAs);
        QTRY_VERIFY(hasAnswered());
        const QByteArray edited = text() + "# mine\n";
        document().apply(documentOf(edited.toStdString(), document().document().sources[0]->name),
                         {"Typing"});
        QVERIFY(hasPlayed());
        answer({"Cancel"});
        panel->setFocus();
        QTest::keyClick(panel, Qt::Key_Return);
        QTRY_VERIFY(hasAnswered());
        QCOMPARE(text(), edited);
    }

    void aSentenceCanShowOnePartOfAScheduling()
    {
        const std::vector<AnswerSentence> lines = loadWalkthrough("scheduling").answer;
        const auto scoring = std::ranges::find(lines, SchedulingPhase::Score, [](const auto& line) {
            return line.chapter.display->phase;
        });
        QVERIFY(scoring != lines.end());
        QVERIFY(begin(ExerciseKind::Walkthrough, "scheduling"));
        press(Qt::Key_Return);
        for (auto line = lines.begin(); line != scoring; ++line) {
            press(Qt::Key_Down);
            QTRY_VERIFY_WITH_TIMEOUT(!isRunning(), 60'000);
        }
        playback().pause();
        QCOMPARE(views().kind(), scoring->chapter.display->view);
        QCOMPARE(views().scene().phase, SchedulingPhase::Score);
    }
};

ROLLSCOPE_SUITE(TestChallenges)
#include "challenges_test.moc"
