#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"

#include <QFrame>

namespace rollscope::app {

/// The result of a run that has no lesson, above its notes. For plain manifests it has the button
/// that adds the other strategy.
class ResultBar : public QFrame {
    Q_OBJECT

public:
    explicit ResultBar(OpenDocument& document);

    /// The result is hidden while the future is, and in an exercise.
    void setWithheld(bool isWithheld);

private:
    void showResult();

    OpenDocument& m_document;
    bool m_isWithheld = false;
    ElidedLabel* m_headline = new ElidedLabel("title");
    ElidedLabel* m_details = new ElidedLabel("");
    Button* m_compare = new Button({}, "link");
};

} // namespace rollscope::app
