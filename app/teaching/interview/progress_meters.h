#pragma once

#include "app/common/widgets/look.h"
#include "model/teaching/drills/progress.h"

#include <QWidget>

#include <array>

namespace rollscope::app {

/// A bar for each kind of exercise: how many were last right, and how many are to be revisited.
class ProgressMeters : public QWidget {
public:
    void setProgress(std::span<const Exercise> listed, const InterviewProgress& progress);
    void setLook(const Look& look);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Meter {
        int all = 0; ///< of drills, those tried
        int tried = 0;
        int right = 0;

        QString text() const;
    };

    std::array<Meter, 3> m_meters; ///< by ExerciseKind
    Look m_look;
};

} // namespace rollscope::app
