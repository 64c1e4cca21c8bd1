#pragma once

#include "app/widgets/look.h"
#include "views/common/view.h"

#include <QWidget>

namespace rollscope {

/// Says who acted at the present step, what happened, why, and by which arithmetic.
class ExplanationPanel : public QWidget {
    Q_OBJECT

public:
    explicit ExplanationPanel(QWidget* parent = nullptr);

    /// Takes its words and its look from the view's scene.
    void explain(const View& view);
    const Explanation& explanation() const { return m_explanation; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Explanation m_explanation;
    QString m_wait;
    Look m_look;
};

} // namespace rollscope
