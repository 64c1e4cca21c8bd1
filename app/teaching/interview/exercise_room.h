#pragma once

#include "app/teaching/interview/exercise_source.h"

#include <QStringList>

namespace rollscope::app {

class ExerciseFrame;
class FileKeeper;
class RoundSummary;

/// The page on which an exercise stands until it opens a run. From then on the room lends its
/// frame to the stage, and takes it back when it is cleared.
class ExerciseRoom : public QWidget, private ExerciseHost {
    Q_OBJECT

public:
    ExerciseRoom(OpenDocument& document, FileKeeper& files, Stage& stage, ExerciseFrame* frame);

    /// Null unless an exercise is open.
    ExercisePanel* panel() const { return m_panel; }
    void setLook(const Look& look);

    /// Throws InputError if the exercise cannot be read.
    void showExercise(const Exercise& exercise, const ExerciseSources& sources);
    void showSummary(RoundSummary* summary);
    /// Something has been opened. False unless it is the run that the exercise asked for.
    bool joinOpenedRun();
    void clear();

signals:
    /// The run that was being opened is no longer wanted.
    void openingCancelled();

private:
    bool openRun(Document document, std::function<void()> onOpened) override;
    void showStep(std::size_t step, ViewKind view) override;
    OpenDocument& document() const override { return m_document; }
    Stage& stage() const override { return m_stage; }

    OpenDocument& m_document;
    FileKeeper& m_files;
    Stage& m_stage;
    Look m_look;
    ExerciseFrame* m_frame;
    ExercisePanel* m_panel = nullptr;
    RoundSummary* m_summary = nullptr;
    QStringList m_runNames;
    std::function<void()> m_onOpened; ///< set while a run is being opened
};

} // namespace rollscope::app
