#include "app/stage/page/result_bar.h"

#include "model/explanation/story/result.h"
#include "views/common/text.h"

#include <QHBoxLayout>

#include <utility>

namespace rollscope::app {

ResultBar::ResultBar(OpenDocument& document) : m_document(document)
{
    setProperty("role", "bar");
    setAccessibleName("Result");
    m_details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_headline);
    row->addWidget(m_details, 1);
    row->addWidget(m_compare);
    hide();

    connect(m_compare, &Button::clicked, this,
            [this] { m_document.setComparesStrategies(m_document.document().omitsOtherStrategy); });
    connect(&document, &OpenDocument::opened, this, &ResultBar::showResult);
    connect(&document, &OpenDocument::revised, this, &ResultBar::showResult);
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins(look.margins(26, 4));
        layout()->setSpacing(look.px(14));
        showResult();
    });
}

void ResultBar::setWithheld(bool isWithheld)
{
    if (std::exchange(m_isWithheld, isWithheld) != isWithheld) {
        showResult();
    }
}

void ResultBar::showResult()
{
    const Story* story = m_document.story().get();
    if (!story || m_isWithheld || !m_document.lesson().chapters.empty()) {
        hide();
        return;
    }
    const Explanation result = explainResult(*story);
    m_headline->setLine(qt(result.headline));
    m_headline->setStyleSheet(result.isHarm ? "color: " + lookOf(*this).theme->harm.name() : "");
    m_details->setLine(qt(result.why));
    const QString other = qt(story->scenario().otherStrategy);
    m_compare->setText((story->trackCount() == 1 ? "Compare with " : "Hide ") + other);
    m_compare->setAccessibleName(m_compare->text());
    m_compare->setVisible(!other.isEmpty());
    show();
}

} // namespace rollscope::app
