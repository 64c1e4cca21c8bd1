#include "app/cli/window_command.h"
#include "app/common/widgets/view_list.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/lesson/question_card.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/caption_panel.h"
#include "app/stage/playback/evidence_panel.h"
#include "app/stage/playback/step_list.h"
#include "app/teaching/present/speaker_notes.h"
#include "model/editing/edits.h"
#include "model/editing/knobs.h"
#include "model/editing/scenario_text.h"
#include "model/input/lesson.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/drawn_text.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/painted_view.h"

#include <QApplication>
#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <functional>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

/// Four replicas at 1/0 beside Recreate, with a lesson of the test's own.
QByteArray taughtScenario()
{
    Document document = builtInDocument("rolling-vs-recreate");
    document = withScenarioValue(document, {"lesson"}, {});
    return QByteArray::fromStdString(document.sources[0]->text) +
           "lesson:\n"
           "  question: What does it cost?\n"
           "  chapters:\n"
           "    - {title: Before, text: '{ready} are Ready.', notes: Say hello.}\n"
           "    - {title: '<b>&\"=1+1', from: podGone, track: Recreate, view: history, text: "
           "'<b>&\"=1+1 at {time}'}\n"
           "    - {title: The fourth, from: {event: podReady, occurrence: 4}, view: pods}\n"
           "  predict:\n"
           "    - {ask: 'How long is Recreate down?', before: podDeleted, track: Recreate, answer: "
           "downtime, why: It waits.}\n"
           "    - {ask: Is that all?, before: end, answer: No}\n"
           "  remember: ['Recreate was down for {downtime of Recreate}.']\n";
}

} // namespace

class TestLessonWindow : public WindowFixture {
    Q_OBJECT

    using Result = QuestionSession::Result;

    LessonGuide& guide() const { return m_window->stage().lesson(); }
    const QuestionSession& questions() const { return guide().questions(); }
    QWidget& topBar() const
    {
        return *named(action(ActionId::BackToScenarios)->iconText())->parentWidget();
    }
    bool openLesson() { return open(writeFile(*m_folder, "a.scenario.yaml", taughtScenario())); }

    void playUntilPaused() const
    {
        while (playback().isPlaying()) {
            playback().advance(WallTime(5000));
        }
    }

    QStringList chapterList() const
    {
        QMenu* menu = action(ActionId::ChaptersMenu)->menu();
        emit menu->aboutToShow();
        QStringList entries;
        for (const QAction* entry : menu->actions()) {
            entries << entry->text();
        }
        return entries;
    }

    /// The pixels of every view, and whatever pointing at them or a screen reader would tell.
    QList<std::pair<QImage, QString>> allThatShowsAt(std::size_t step) const
    {
        QList<std::pair<QImage, QString>> shown;
        playback().goToStep(step);
        const Frame& frame = views().scene().now->frames.front();
        views().setSelection(Selection{0, static_cast<PodId>(frame.pods.size() - 1)});
        action(ActionId::InspectorDock)->trigger();
        for (const ViewEntry& entry : viewList()) {
            views().showView(entry.kind);
            views().planner().wait();
            QApplication::processEvents();
            QString words = chapterList().join('\n');
            for (const HitArea& target :
                 static_cast<PaintedView&>(views().view()).controls().targets) {
                words += target.tip + '\n';
            }
            for (const QWidget* widget : m_window->stage().findChildren<QWidget*>()) {
                words +=
                    widget->isVisible() ? widget->accessibleDescription() + widget->toolTip() : "";
            }
            // The Cluster view keeps a place for everything in the run, so only its words count.
            const bool isCluster = entry.kind == ViewKind::Cluster;
            QStringList drawn = wordsOf(m_window->stage()).split('|');
            drawn.sort();
            shown.emplaceBack(isCluster ? QImage() : m_window->stage().grab().toImage(),
                              words + drawn.join('|'));
        }
        views().setSelection(Selection{0, PodId{}});
        action(ActionId::InspectorDock)->trigger();
        return shown;
    }

    /// Hides the future of a scenario, and gives the last step by that time.
    std::size_t hideFutureAfter(Time time) const
    {
        playback().setReducedMotion(true);
        ignoreLessons();
        trigger(ActionId::HideFuture);
        trigger(ActionId::StepsDock);
        const std::size_t step = story().stepAt(story().positionAt(time));
        allThatShowsAt(step); // the docks settle
        return step;
    }

    Document cutAfter(std::size_t step) const
    {
        const Value until = Value::number(toSeconds(story().steps()[step].position.time) + 0.5);
        return withTrackValue(document().document(), {}, {"until"}, until);
    }

    /// The views in which that step shows anything else once the document is another.
    QString viewsThatTell(std::size_t step, const Document& other) const
    {
        const auto before = allThatShowsAt(step);
        document().apply(other, {"Another Future"});
        if (!hasPlayed()) {
            return "it does not play";
        }
        const auto after = allThatShowsAt(step);
        QStringList telling;
        for (qsizetype index = 0; const ViewEntry& entry : viewList()) {
            if (before[index] != after[index]) {
                telling << entry.title();
            }
            ++index;
        }
        return telling.join(", ");
    }

private slots:
    void pageDownAloneGivesTheLesson()
    {
        QVERIFY(openLesson());
        QCOMPARE(caption(), "Before\n4 are Ready.");
        QVERIFY(views().scene().hideFuture && views().kind() == ViewKind::Cluster);
        const QRect picture = views().geometry();

        press(Qt::Key_PageDown);
        QApplication::processEvents();
        QVERIFY(says("How long is Recreate down?") && !says("It waits.") && !named("Caption"));
        QVERIFY(playback().chapter() == 0U && views().geometry() == picture);
        press(Qt::Key_PageDown);
        QVERIFY(says("It waits.") && playback().origin());
        QCOMPARE(caption(), "<b>&\"=1+1\n<b>&\"=1+1 at 0:09");
        QCOMPARE(only<CaptionPanel>().bar().remark, "Answer: 14 s");
        QVERIFY(views().kind() == ViewKind::History && views().scene().track == 1);

        for (std::size_t presses = 2; presses < pageDownCount(playback().lesson()); ++presses) {
            QVERIFY(views().scene().hideFuture && !named("Comparison"));
            press(Qt::Key_PageDown);
        }
        playback().pause();
        QVERIFY(!views().scene().hideFuture && named("Comparison"));
        QCOMPARE(named("Comparison")->size(), picture.size());
        QVERIFY(wordsOf(*named("Comparison")).contains("Recreate was down for 14 s."));
        QVERIFY(!action(ActionId::Next)->isEnabled());
    }

    void theTextOfAChapterAppearsOnArrival()
    {
        QVERIFY(openLesson());
        press(Qt::Key_P);
        press(Qt::Key_Right);
        QVERIFY(wordsOf(only<CaptionPanel>()).contains("|<b>&"));
        QVERIFY(!wordsOf(only<CaptionPanel>()).contains("at 0:09"));
        playback().advance(WallTime(5000));
        QVERIFY(wordsOf(only<CaptionPanel>()).contains("at 0:09"));
        press(Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(caption().contains(qt(story().explain(playback().step()).headline)));
    }

    void theUserCanLeaveAChaptersViewAndTheClosingPicture()
    {
        QVERIFY(openLesson());
        trigger(ActionId::ReduceMotion);
        press(Qt::Key_P);
        trigger(ActionId::TrafficView);
        QVERIFY(!views().scene().display && caption().startsWith("Before"));
        press(Qt::Key_Right);
        QVERIFY(views().kind() == ViewKind::History && views().scene().display);
        press(Qt::Key_End);
        QVERIFY(named("Comparison"));
        trigger(ActionId::PodsView);
        QVERIFY(!named("Comparison"));
    }

    void segmentsAndTheMenuGoToChaptersWithoutNamingLaterOnes()
    {
        QVERIFY(openLesson());
        auto& scrubber = only<Scrubber>();
        QCOMPARE(chapterList(),
                 (QStringList{"1. Before", "2. Chapter 2", "3. Chapter 3", "4. Chapter 4"}));
        QCOMPARE(scrubber.tipAt(scrubber.pointOfChapter(2).x()), "Chapter 3");
        QTest::mouseClick(&scrubber, Qt::LeftButton, {}, scrubber.pointOfChapter(2));
        QCOMPARE(playback().chapter(), 2U);
        QCOMPARE(chapterList()[1], "2. <b>&&\"=1+1");
        press(Qt::Key_BracketLeft);
        QVERIFY(playback().chapter() == 1U && !playback().origin());

        QTest::mousePress(&scrubber, Qt::LeftButton, {}, scrubber.pointOfChapter(0));
        QTest::mouseMove(&scrubber, scrubber.pointOfChapter(2));
        QTest::mouseRelease(&scrubber, Qt::LeftButton, {}, scrubber.pointOfChapter(2));
        const std::vector<PlayedChapter>& chapters = playback().lesson().chapters;
        QVERIFY(playback().step() > chapters[1].step && playback().step() < chapters[2].step);
    }

    void whyOpensTheStepsOfAChapterAndTheirFields()
    {
        QVERIFY(openLesson());
        playback().goToChapter(2);
        press(Qt::Key_W);
        auto& evidence = only<EvidencePanel>();
        auto& steps = *evidence.findChild<StepList*>();
        const std::vector<PlayedChapter>& chapters = playback().lesson().chapters;
        QCOMPARE(steps.model()->rowCount(), int(chapters[2].step - chapters[1].step));
        for (int row = 0;
             evidence.explanation().arithmetic.empty() || !evidence.explanation().field; ++row) {
            QVERIFY(row < steps.model()->rowCount());
            steps.setCurrentIndex(steps.model()->index(row, 0));
        }
        QVERIFY(says(qt(evidence.explanation().arithmetic.back().sum)));
        QCOMPARE(playback().chapter(), 2U);
        click("Set by " + qt(evidence.explanation().field->path));
        QVERIFY(only<QDockWidget>("Editor").isVisible());
        click("Why?");
        QVERIFY(!evidence.isVisible());
    }

    void theCommandLineOpensAtAChapterOrAStep()
    {
        goOnceOpened(*m_window, std::nullopt, std::nullopt, 1);
        QVERIFY(openLesson());
        QVERIFY(playback().chapter() == 1U && views().kind() == ViewKind::History);
        const std::size_t step = playback().step() + 1;
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        goOnceOpened(*m_window, step, std::nullopt);
        QVERIFY(openLesson());
        QVERIFY(playback().step() == step && !playback().chapter());
        QVERIFY(views().kind() == ViewKind::History && views().scene().track == 1);
    }

    void theSpeakerSeesTheNotesAndWhatComesNext()
    {
        QVERIFY(openLesson());
        SpeakerNotes notes(m_window->stage());
        notes.resize(1280, 720);
        notes.show();
        QVERIFY(wordsOf(notes).contains("Say hello."));
        QVERIFY(wordsOf(notes).contains("Next: a question, then <b>&"));
        QVERIFY(!wordsOf(*m_window).contains("Say hello."));
        playback().next();
        QVERIFY(wordsOf(notes).contains("Answer: 14 s"));
    }

    void anEditKeepsTheChapterAndTheView()
    {
        QVERIFY(openLesson());
        playback().goToChapter(1);
        trigger(ActionId::PodsView);
        document().apply(Knobs(document().document()).documentWith(Knob::Replicas, {}, {5}),
                         {"Knob"});
        QVERIFY(hasPlayed());
        QVERIFY(playback().chapter() == 1U && views().kind() == ViewKind::Pods);
        playback().goToFirst();
        QCOMPARE(caption(), "Before\n5 are Ready.");
    }

    void theKnobsTakeTheArrowsOnlyIfOpenedByKey()
    {
        QVERIFY(openLesson());
        press(Qt::Key_T, Qt::ControlModifier);
        press(Qt::Key_Right);
        QVERIFY(hasPlayed());
        QVERIFY(caption().contains("5 are Ready."));
        press(Qt::Key_T, Qt::ControlModifier);
        click("Knobs");
        press(Qt::Key_Right);
        QVERIFY(questions().asked());
    }

    void playStopsAsksAndGoesOn()
    {
        QVERIFY(openLesson());
        press(Qt::Key_Space);
        playUntilPaused();
        QCOMPARE(playback().chapter(), 0U);
        QVERIFY(says("How long is Recreate down?") && !says("It waits."));
        click("14 s");
        QVERIFY(says("Right. It waits."));
        press(Qt::Key_Return);
        playUntilPaused();

        QVERIFY(says("Is that all?") && playback().chapter() == 2U);
        const ViewKind view = views().kind();
        press(questions().asked()->question.right == 0 ? Qt::Key_2 : Qt::Key_1);
        QVERIFY(says("Not quite.") && views().scene().hideFuture);
        QCOMPARE(views().kind(), view);
        press(Qt::Key_Right);
        playback().pause();
        QVERIFY(!views().scene().hideFuture && guide().card()->isHidden() && named("Caption"));
        QVERIFY(says("1 right, 1 wrong"));
    }

    void stepsAndEventsStopAtAQuestionAndAJumpSkipsIt()
    {
        QVERIFY(openLesson());
        const std::size_t step = *questions().rounds()[0].question.step;
        for (std::size_t left = story().track(0).trace.events().size();
             left > 0 && !questions().asked(); --left) {
            playback().nextEvent();
        }
        QCOMPARE(playback().step(), step - 1);
        press(Qt::Key_Space);
        playUntilPaused();
        QCOMPARE(playback().step(), step - 1);
        QCOMPARE(questions().rounds()[0].result, Result::Open);
        press(Qt::Key_Escape);
        QVERIFY(says("It waits."));
        press(Qt::Key_End);
        QVERIFY(!questions().nextOpen() && !views().scene().hideFuture);
        press(Qt::Key_Home);
        QVERIFY(questions().nextOpen() && views().scene().hideFuture);
    }

    void toShowTheFutureIsToStopPredicting()
    {
        QVERIFY(openLesson());
        press(Qt::Key_H);
        QVERIFY(!action(ActionId::Predict)->isChecked() && !views().scene().hideFuture);
        QVERIFY(questions().rounds().empty());
        QVERIFY(openLesson());
        QVERIFY(views().scene().hideFuture && questions().nextOpen());
        press(Qt::Key_P);
        QVERIFY(openLesson());
        QVERIFY(views().scene().hideFuture && questions().rounds().empty());
    }

    void aManifestIsAskedAtItsKeySteps()
    {
        QVERIFY(open(writeFile(*m_folder, "llm.yaml", gpuManifest("llm"))));
        QVERIFY(questions().rounds().empty() && !views().scene().hideFuture);
        press(Qt::Key_End);
        press(Qt::Key_P);
        QCOMPARE(playback().step(), 0);
        QVERIFY(questions().rounds().size() > 1);
        press(Qt::Key_Space);
        playUntilPaused();
        click(qt(story().explain(playback().step() + 1).headline));
        QVERIFY(says("Right."));
    }

    void aHiddenFutureShowsTheSameWhateverComes_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("seconds");
        QTest::newRow("before anything") << "tour" << 0;
        QTest::newRow("before a stall") << "tour" << 70;
        QTest::newRow("waiting for GPUs") << "gpu-8-on-10" << 245;
        QTest::newRow("before a crash") << "crash-on-start" << 5;
        QTest::newRow("before requests fail") << "ready-but-failing" << 15;
        QTest::newRow("before a Pod fits nowhere") << "filter-score-bind" << 0;
        QTest::newRow("before the Service is switched") << "four-strategies" << 5;
        QTest::newRow("before a canary is taken back") << "four-strategies" << 20;
        QTest::newRow("early in a long run with traffic") << "gpu-under-load" << 95;
        QTest::newRow("late in a long run with traffic") << "gpu-under-load" << 1090;
    }

    /// The same run, cut off just after the playhead, has no future to give away.
    void aHiddenFutureShowsTheSameWhateverComes()
    {
        QFETCH(QString, name);
        QFETCH(int, seconds);
        QVERIFY(open(name));
        const std::size_t step = hideFutureAfter(std::chrono::seconds(seconds));
        QCOMPARE(viewsThatTell(step, cutAfter(step)), "");
    }

    void aLongRunWithTrafficTellsNothingOfWhatComes()
    {
        QVERIFY(open("gpu-under-load"));
        const std::size_t step = hideFutureAfter(95s);
        const ScriptEntry relief{96s, Fault{.kind = Fault::Kind::Load, .requestsPerSecond = 1}};
        const ScriptEntry undo{97s, KubectlLine{"kubectl rollout undo deployment/llm"}};
        const Document other =
            withScriptEntry(withScriptEntry(document().document(), {}, relief), {}, undo);
        const Document longer = withTrackValue(other, {}, {"until"}, Value::number(9000));
        QCOMPARE(viewsThatTell(step, longer), "");
    }

    void anOpenQuestionWithholdsWhatCouldAnswerIt_data()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
        }
    }

    void anOpenQuestionWithholdsWhatCouldAnswerIt()
    {
        QFETCH(QString, name);
        QVERIFY(open(name));
        playback().setReducedMotion(true);
        const QString title = qt(story().scenario().title);
        const QRegularExpression bounds(R"(\|(at least|at most|min|max) \d|% = \d)");
        while (const QuestionSession::Round* round = questions().nextOpen()) {
            playback().goToChapter(round->question.chapter - 1);
            press(Qt::Key_Right);
            QApplication::processEvents();
            QVERIFY(questions().asked() == round);
            QVERIFY(!m_window->windowTitle().startsWith(title + " –"));
            QVERIFY(!round->question.asksForBounds || !wordsOf(views().view()).contains(bounds));
            QVERIFY2(!wordsOf(*guide().card()).contains("…"), qPrintable(wordsOf(*guide().card())));
            press(Qt::Key_Escape);
            QApplication::processEvents();
            QVERIFY2(!wordsOf(*guide().card()).contains("…"), qPrintable(wordsOf(*guide().card())));
        }
        QVERIFY(m_window->windowTitle().contains(title));
        QVERIFY(wordsOf(topBar()).contains(title.left(8)));
    }

    void theBoundsComeBackWithTheAnswer()
    {
        const QByteArray asking = taughtScenario().replace("answer: downtime", "answer: peakPods");
        QVERIFY(open(writeFile(*m_folder, "a.scenario.yaml", asking)));
        QVERIFY(views().scene().hideBounds);
        press(Qt::Key_Right);
        press(Qt::Key_Escape);
        QVERIFY(!views().scene().hideBounds);
    }

    void aHiddenFutureKeepsTheRestOfAnInstant()
    {
        QVERIFY(open("gpu-8-on-10"));
        playback().goToStep(1);
        QVERIFY(views().scene().horizon() < 5s);
        playback().goToTime(5s);
        QCOMPARE(views().scene().horizon(), Time(5s));
    }
};

ROLLSCOPE_SUITE(TestLessonWindow)
#include "lesson_window_test.moc"
