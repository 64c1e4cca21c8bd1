#pragma once

#include "app/common/widgets/controls.h"

namespace rollscope::app {

class CourseGuide;
class ViewStack;

/// The open lesson's place in its course and, at its last step, the way to the next lesson.
class CourseSign : public QWidget {
public:
    CourseSign(const CourseGuide& guide, const ViewStack& views);

private:
    void refresh();

    const CourseGuide& m_guide;
    const ViewStack& m_views;
    QLabel* m_place = plainLabel({}, "dim");
    Button* m_next = new Button({}, "primary");
};

} // namespace rollscope::app
