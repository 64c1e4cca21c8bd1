#pragma once

#include "app/widgets/controls.h"
#include "app/widgets/look.h"
#include "views/common/scene.h"

#include <QFrame>

namespace rollscope {

/// The way back, the title, a tab for each view, the present chapter and a cue.
class TopBar : public QFrame {
public:
    TopBar(QAction* leave, const QList<QAction*>& views, QWidget* cue);

    void setLook(const Look& look);
    void setScene(const Scene& scene);

private:
    ElidedLabel* m_title = new ElidedLabel("title");
    QFrame* m_tabs = new QFrame;
    ElidedLabel* m_chapter = new ElidedLabel("chapter");
};

} // namespace rollscope
