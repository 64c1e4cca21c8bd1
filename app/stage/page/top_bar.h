#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"

#include <QFrame>
#include <QHBoxLayout>

namespace rollscope::app {

/// The way back, the title, a tab for each view and a cue.
class TopBar : public QFrame {
public:
    TopBar(QAction* leave, const QList<QAction*>& views, QWidget* cue);

    /// At the right end, after those added before.
    void addButton(const QString& text, QAction* action);
    void setLook(const Look& look);
    void setTitle(const QString& title);

private:
    ElidedLabel* m_title = new ElidedLabel("title");
    QFrame* m_tabs = new QFrame;
    QHBoxLayout* m_buttons = new QHBoxLayout;
};

} // namespace rollscope::app
