#pragma once

#include "app/common/widgets/controls.h"
#include "model/teaching/interview/debrief.h"

#include <QGridLayout>

namespace rollscope::app {

/// The review of a solved challenge, and the sample solution's steps.
class DebriefView : public QWidget {
public:
    explicit DebriefView(const Solution& solution);

    /// Until this is called, it shows the solution alone.
    void setDebrief(const Debrief& debrief);
    /// Shows the solution alone again.
    void clear();
    /// Marks the step that is being played.
    void setCurrentStep(std::size_t step);

private:
    QGridLayout* m_review = new QGridLayout;
    QGridLayout* m_steps = new QGridLayout;
    std::vector<QLabel*> m_marks;
    std::vector<QLabel*> m_commands;
};

} // namespace rollscope::app
