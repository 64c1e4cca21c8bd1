#pragma once

#include "app/stage/glossary/overlay_card.h"

#include <QLineEdit>
#include <QListWidget>

namespace rollscope::app {

/// Every term with its definition. Typing narrows the list, and the arrow keys move through it.
class GlossaryCard : public OverlayCard {
    Q_OBJECT

public:
    static constexpr Qt::Key key = Qt::Key_F1;

    /// The terms that `context` uses come first.
    GlossaryCard(QWidget& window, const Look& look, const QString& context);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void list(const QString& sought);

    std::string m_context;
    QLineEdit* m_search = new QLineEdit;
    QListWidget* m_terms = new QListWidget;
};

} // namespace rollscope::app
