#pragma once

#include "app/common/widgets/look.h"
#include "model/input/document.h"
#include "model/input/view_kind.h"
#include "model/teaching/drills/exercise.h"

#include <QWidget>

#include <functional>
#include <vector>

namespace rollscope::app {

class OpenDocument;
class Stage;

/// What the window does for the exercise that is open.
class ExerciseHost {
public:
    virtual ~ExerciseHost() = default;

    /// Opens a document and moves the panel beside its view. The user may edit it, but is never
    /// asked to save it. `onOpened` is called once the stage shows its first step, unless the
    /// exercise was left first. Returns false if the user keeps the current document, which happens
    /// only after saving it to a file and editing it.
    virtual bool openRun(Document document, std::function<void()> onOpened) = 0;
    /// Shows a step of the open run.
    virtual void showStep(std::size_t step, ViewKind view) = 0;

    virtual OpenDocument& document() const = 0;
    virtual Stage& stage() const = 0;
};

/// The body of one exercise. The frame around it has the title, a scroll bar, Next and Leave. It
/// has the window to itself until it opens a run, and is 380 design units wide from then on.
/// It is destroyed when the exercise is left, before the stage is.
class ExercisePanel : public QWidget {
    Q_OBJECT

public:
    /// Called once, after the panel is shown. The frame then focuses it.
    virtual void begin() = 0;
    /// With whatever the user has answered so far.
    virtual AnswerSheetEntry sheetEntry() const = 0;

signals:
    /// Only the first result is recorded. An exercise left without one counts as skipped.
    void finished(rollscope::teaching::ExerciseResult result);
    /// The same as the frame's Next.
    void nextRequested();
};

} // namespace rollscope::app
