#include "app/stage/page/stale_notice.h"

#include "app/common/widgets/alert.h"
#include "views/common/text.h"

#include <QHBoxLayout>

namespace rollscope::app {

StaleNotice::StaleNotice(OpenDocument& document)
{
    setProperty("role", "alarm");
    auto* cause = new ElidedLabel("");
    cause->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* undo = new Button("Undo", "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(18, 2, 12, 2);
    row->addWidget(plainLabel("This is the last good run.", "strong"));
    row->addWidget(cause, 1);
    row->addWidget(undo);
    hide();

    connect(undo, &Button::clicked, &document.undoStack(), &QUndoStack::undo);
    connect(&document, &OpenDocument::opened, this, &QWidget::hide);
    connect(&document, &OpenDocument::revised, this, &QWidget::hide);
    connect(&document, &OpenDocument::rejected, this, [this, cause, &document] {
        cause->setLine(qt(document.problems().front().message));
        const QString spoken = "This is the last good run. " + cause->text();
        // Typing on with the same fault is no news.
        if (isHidden() || spoken != accessibleName()) {
            setAccessibleName(spoken);
            show();
            raiseAlert(*this);
        }
    });
}

} // namespace rollscope::app
