#include "app/teaching/interview/exercise_room.h"

#include "app/common/document/sources.h"
#include "app/files/saving/file_keeper.h"
#include "app/stage/page/stage.h"
#include "app/teaching/interview/drill_panel.h"
#include "app/teaching/interview/exercise_frame.h"
#include "app/teaching/interview/exercise_words.h"
#include "app/teaching/interview/round_summary.h"
#include "views/common/text.h"

#include <algorithm>
#include <utility>

namespace rollscope::app {

ExerciseRoom::ExerciseRoom(OpenDocument& document, FileKeeper& files, Stage& stage,
                           ExerciseFrame* frame)
    : m_document(document), m_files(files), m_stage(stage), m_frame(frame)
{
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->addWidget(m_frame);
}

void ExerciseRoom::setLook(const Look& look)
{
    m_look = look;
    m_frame->setLook(look);
    if (m_panel != nullptr) {
        m_panel->setLook(look);
    } else if (m_summary != nullptr) {
        m_summary->setLook(look);
    }
}

void ExerciseRoom::showExercise(const Exercise& exercise, const ExerciseSources& sources)
{
    m_runNames = QStringList(exercisePrefix + kindWord(exercise.kind) + " " + qt(exercise.id));
    if (exercise.kind == ExerciseKind::Drill) {
        m_panel = new DrillPanel(*readDrillCode(exercise.id), *this);
    } else {
        const auto source = std::ranges::find(sources, exercise.kind, &ExerciseSource::kind);
        m_panel = (*source)->makePanel(exercise, *this);
    }
    m_frame->setBody(m_panel);
    m_panel->setLook(m_look);
}

void ExerciseRoom::showSummary(RoundSummary* summary)
{
    m_summary = summary;
    m_frame->setBody(summary);
    summary->setLook(m_look);
    summary->setFocus();
}

bool ExerciseRoom::joinOpenedRun()
{
    const std::function<void()> onOpened = std::exchange(m_onOpened, {});
    if (!onOpened || m_document.names() != m_runNames) {
        return false;
    }
    m_files.release(); // so that edits are never asked about, nor copied for recovery
    m_frame->setAside(true);
    m_stage.setAside(m_frame);
    m_frame->show();
    onOpened();
    m_panel->setFocus();
    return true;
}

void ExerciseRoom::clear()
{
    if (std::exchange(m_onOpened, {})) {
        m_document.cancel();
        emit openingCancelled();
    }
    m_panel = nullptr;
    m_summary = nullptr;
    m_frame->setBody(nullptr);
    m_frame->setAside(false);
    layout()->addWidget(m_frame);
    m_frame->show();
}

bool ExerciseRoom::openRun(Document document, std::function<void()> onOpened)
{
    if (!m_files.mayLeave()) {
        return false;
    }
    m_onOpened = onOpened ? std::move(onOpened) : [] {};
    m_document.open(m_runNames, std::move(document));
    return true;
}

void ExerciseRoom::showStep(std::size_t step, ViewKind view)
{
    // An edit may have shortened the run. The view comes first, since it decides a step's parts.
    m_stage.views().showView(view);
    m_stage.playback().goToStep(std::min(step, m_document.story()->steps().size() - 1));
    m_stage.views().showView(view);
}

} // namespace rollscope::app
