#include "app/teaching/course/course_sign.h"

#include "app/stage/playback/view_stack.h"
#include "app/teaching/course/course_guide.h"
#include "views/common/text.h"

#include <QVBoxLayout>

namespace rollscope::app {

CourseSign::CourseSign(const CourseGuide& guide, const ViewStack& views)
    : m_guide(guide), m_views(views)
{
    m_next->follow(guide.nextAction());
    m_next->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->setAlignment(Qt::AlignVCenter);
    column->addWidget(m_place, 0, Qt::AlignHCenter);
    column->addWidget(m_next);

    connect(&guide, &CourseGuide::moved, this, &CourseSign::refresh);
    connect(&views, &ViewStack::sceneChanged, this, &CourseSign::refresh);
}

void CourseSign::refresh()
{
    // As many letters wide at any scale.
    const QFontMetrics letters(textFont(14));
    const Scene& scene = m_views.scene();
    const bool isAtEnd = scene.story && scene.now->step + 1 == scene.story->steps().size();
    const QString next = m_guide.nextText();
    m_place->setText(letters.elidedText(m_guide.placeText(), Qt::ElideMiddle, 190));
    m_next->setText(withLiteralAmpersands(letters.elidedText(next, Qt::ElideRight, 290)) + " ›");
    m_next->setAccessibleDescription(next);
    m_next->setVisible(isAtEnd && !next.isEmpty());
    setVisible(!m_place->text().isEmpty());
}

} // namespace rollscope::app
