#include "app/teaching/interview/interview.h"

#include "app/common/document/saving.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/dialogs.h"
#include "app/files/gallery/start_page.h"
#include "app/files/saving/file_controller.h"
#include "app/teaching/challenges/exercise_files.h"
#include "app/teaching/interview/answer_sheet.h"
#include "app/teaching/interview/exercise_page.h"
#include "app/teaching/interview/round_summary.h"
#include "views/common/text.h"

#include <QFileDialog>
#include <QRandomGenerator>

#include <algorithm>

namespace rollscope::app {
namespace {

std::uint32_t freshSeed()
{
    return QRandomGenerator::global()->bounded(DrillCode::seeds);
}

} // namespace

Interview::Interview(InterviewWindow window, const QString& progressFolder)
    : m_window(std::move(window)), m_listed(listedExercises()), m_progress(progressFolder),
      m_actions(&m_window.start), m_page(new InterviewPage(m_actions, m_listed, m_progress)),
      m_frame(new ExerciseFrame(m_actions.next, m_window.leave)),
      m_exercisePage(new ExercisePage(m_window.document, m_window.files, m_window.stage, m_frame))
{
    m_window.start.setInterview(m_page);
    m_second.setInterval(1s);
    m_second.setTimerType(Qt::PreciseTimer);
    connect(&m_second, &QTimer::timeout, this, &Interview::tick);
    connect(menu(), &QMenu::aboutToShow, m_page, &InterviewPage::showProgress);
    connect(m_exercisePage, &ExercisePage::openingCancelled, this, &Interview::openingCancelled);
    connectActions();
    connectPage();
    updateActionsAndFrame();
}

Interview::~Interview()
{
    // The page refers to this object, and a panel's destructor may use the stage.
    m_frame->setBody(nullptr);
    delete m_page;
}

QWidget* Interview::exercisePage() const
{
    return m_exercisePage;
}

void Interview::connectActions()
{
    const auto on = [this](QAction* action, const auto& act) {
        connect(action, &QAction::triggered, this, act);
    };
    on(m_actions.page, [this] { showPage(); });
    on(m_actions.round, [this] { beginRound(freshSeed()); });
    on(withId(ActionId::StartDrills, m_actions.drills->addAction("&Mixed")),
       [this] { openDrills({std::nullopt, freshSeed()}); });
    for (const DrillTopicEntry& entry : drillTopics) {
        on(withId(ActionId::StartDrills, m_actions.drills->addAction(qt(entry.title))),
           [this, topic = entry.topic] { openDrills({topic, freshSeed()}); });
    }
    on(m_actions.code, [this] {
        showPage();
        m_page->askForCode();
    });
    on(m_actions.revisit, [this] { revisit(0); });
    on(m_actions.next, [this] { goToNextExercise(); });
    on(m_actions.summary, [this] {
        if (m_window.maybeSave()) {
            showSummary();
        }
    });
    on(m_actions.answerSheet,
       [this] { askToSave("answers.pdf", [this] { return sheetOfRound(m_lastRound); }); });
    on(m_actions.revisionSheet, [this] { askToSave("revision.pdf", revisionSheet); });
    on(m_actions.reset, [this] { askToReset(); });
}

void Interview::connectPage()
{
    connect(m_page, &InterviewPage::progressShown, this, &Interview::updateActionsAndFrame);
    connect(m_page, &InterviewPage::exerciseRequested, this, &Interview::open);
    connect(m_page, &InterviewPage::revisitRequested, this, &Interview::revisit);
    connect(m_page, &InterviewPage::codeRequested, this, &Interview::openDrills);
    connect(m_page, &InterviewPage::endlessRequested, this,
            [this](std::optional<ChallengeCode> code) {
                openEndless(code.value_or(ChallengeCode{freshSeed()}));
            });
    connect(m_page, &InterviewPage::topicRequested, this,
            [this](std::optional<DrillTopic> topic) { openDrills({topic, freshSeed()}); });
}

void Interview::open(const Exercise& exercise)
{
    std::vector<Exercise> rest{exercise};
    bool isAfter = false;
    for (const Exercise& each : m_listed) {
        if (each.kind == exercise.kind && isAfter) {
            rest.push_back(each);
        }
        isAfter = isAfter || (each.kind == exercise.kind && each.id == exercise.id);
    }
    begin(Purpose::List, rest);
}

void Interview::openDrills(const DrillCode& first)
{
    begin(Purpose::Endless, std::vector{first.exercise()});
}

void Interview::openEndless(const ChallengeCode& first)
{
    begin(Purpose::Endless, std::vector{first.exercise()});
}

void Interview::beginRound(std::uint32_t seed)
{
    m_progress.reload();
    begin(Purpose::Round, planRound(m_listed, m_progress.progress(), seed));
}

void Interview::revisit(std::size_t first)
{
    std::vector<Exercise> missed = exercisesToRevisit(m_listed, m_progress.progress());
    if (first < missed.size()) {
        std::ranges::rotate(missed, missed.begin() + static_cast<std::ptrdiff_t>(first));
        begin(Purpose::List, missed);
    }
}

void Interview::begin(Purpose purpose, std::span<const Exercise> exercises)
{
    if (!m_window.maybeSave()) {
        return;
    }
    showExercisePage();
    endSession();
    m_session.emplace(purpose, exercises, [this] { return m_clock(); });
    if (isRound()) {
        m_second.start();
        tick();
    }
    m_window.start.showInterview();
    showCurrentExercise();
}

/// Call before closing a panel, so that the stage is hidden when the panel restores what it hid
/// there.
void Interview::showExercisePage()
{
    m_window.files.stopTrackingDocument();
    emit pageRequested(m_exercisePage);
}

void Interview::showCurrentExercise()
{
    updateActionsAndFrame();
    try {
        m_exercisePage->showExercise(m_session->current().exercise);
    } catch (const InputError& error) {
        emit failed("That exercise cannot be opened.", error.what());
        return;
    }
    ExercisePanel* panel = m_exercisePage->panel();
    connect(panel, &ExercisePanel::finished, this, &Interview::keepResult);
    // Queued, since going on destroys the panel that asks.
    connect(panel, &ExercisePanel::nextRequested, panel,
            [this] { QTimer::singleShot(0, m_actions.next, &QAction::trigger); });
    panel->begin();
    panel->setFocus();
}

void Interview::onDocumentOpened()
{
    if (!m_exercisePage->moveToStageIfOwnRun()) {
        endSession();
    }
}

void Interview::keepResult(ExerciseResult result)
{
    RoundExercise& turn = m_session->current();
    if (turn.result) {
        return;
    }
    turn.result = result;
    m_progress.add(turn.exercise, result);
    updateActionsAndFrame();
}

void Interview::goToNextExercise()
{
    if (m_session->isLastExercise()) {
        m_window.leave->trigger();
    } else if (m_window.maybeSave()) {
        showExercisePage();
        closeExercise();
        m_session->advance();
        showCurrentExercise();
    }
}

void Interview::closeExercise()
{
    if (const ExercisePanel* panel = m_exercisePage->panel()) {
        m_session->current().entry = panel->sheetEntry();
    }
    m_exercisePage->clear();
}

void Interview::endSession()
{
    closeExercise();
    if (isRound()) {
        m_lastRound = m_session->exercisesSoFar();
    }
    m_session.reset();
    m_second.stop();
    m_frame->setTimeLeft({}, false);
    updateActionsAndFrame();
}

void Interview::leave()
{
    if (isRound() || (m_session && m_session->purpose() == Purpose::FromSummary)) {
        showSummary();
    } else {
        endSession();
    }
}

void Interview::showSummary()
{
    showExercisePage();
    endSession();
    auto* summary = new RoundSummary(m_lastRound, m_actions.answerSheet, m_actions.round);
    m_exercisePage->showSummary(summary);
    m_frame->setHeading("Your round", resultCountsText(m_lastRound));
    m_frame->setButtons({}, true, "Close");
    connect(
        summary, &RoundSummary::exerciseRequested, this,
        [this](const Exercise& exercise) { begin(Purpose::FromSummary, std::vector{exercise}); },
        Qt::QueuedConnection);
}

void Interview::showPage()
{
    if (m_window.maybeSave()) {
        m_window.files.stopTrackingDocument();
        m_window.start.showInterview();
        emit pageRequested(&m_window.start);
        endSession();
    }
}

/// When time is up, the current exercise may still be finished.
void Interview::tick()
{
    if (!isRound()) {
        return;
    }
    const bool isUp = m_session->timeLeft() == 0s;
    m_frame->setTimeLeft(isUp ? "Time is up" : qt(clockText(m_session->timeLeft())) + " left",
                         isUp);
    if (isUp) {
        m_second.stop();
        updateActionsAndFrame();
    }
}

void Interview::updateActionsAndFrame()
{
    const InterviewProgress& progress = m_progress.progress();
    m_actions.round->setEnabled(!isRound());
    m_actions.next->setEnabled(m_session.has_value());
    m_actions.revisit->setEnabled(!exercisesToRevisit(m_listed, progress).empty());
    m_actions.summary->setEnabled(!m_lastRound.empty() && !isRound());
    m_actions.answerSheet->setEnabled(m_actions.summary->isEnabled());
    m_actions.reset->setEnabled(!progress.records().empty() || !m_progress.saveError().isEmpty());
    if (!m_session) {
        return;
    }
    const RoundExercise& turn = m_session->current();
    m_frame->setHeading(m_session->positionText(), qt(turn.exercise.title));
    m_frame->setSaveError(m_progress.saveError());
    m_frame->setButtons(m_session->isLastExercise() ? "Finish"
                        : turn.result               ? "Next"
                                                    : "Skip",
                        turn.result.has_value(), isRound() ? "End the Round" : "Leave");
}

void Interview::askToSave(const QString& suggestion, const std::function<AnswerSheet()>& makeSheet)
{
    QFileDialog dialog(m_exercisePage->window(), "Save the Sheet", {}, "PDF (*.pdf)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("pdf");
    dialog.selectFile(suggestion);
    try {
        if (dialog.exec() == QDialog::Accepted) {
            const QString path = dialog.selectedFiles().constFirst();
            checkIsNotInput(path, m_window.document.inputPaths());
            saveSheet(makeSheet(), path);
        }
    } catch (const InputError& error) {
        emit failed("The sheet was not saved.", error.what());
    }
}

void Interview::askToReset()
{
    m_progress.reload();
    const QString detail =
        m_progress.saveError().isEmpty()
            ? "This deletes all results and the list to revisit."
            : "This replaces the file, whatever it holds.\n" + m_progress.saveError();
    if (ask(m_exercisePage->window(), "Reset your interview progress?", detail, {"&Reset"},
            AnswerByDefault::Cancel)) {
        m_progress.reset();
        if (!m_progress.saveError().isEmpty()) {
            emit failed("Your progress was not reset.", m_progress.saveError());
        }
        m_page->showProgress();
    }
}

} // namespace rollscope::app
