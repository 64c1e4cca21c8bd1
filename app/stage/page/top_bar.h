#pragma once

#include "app/common/widgets/controls.h"
#include "views/common/scene.h"

#include <QFrame>
#include <QHBoxLayout>

#include <vector>

namespace rollscope::app {

/// "2 Pods not serving: why?", visible only while some track has a finding that needs attention.
class DiagnosisButton : public Button {
    Q_OBJECT

public:
    DiagnosisButton();

    void setScene(const Scene& scene);
    /// The track with the finding. The scene's own track is preferred.
    int track() const { return m_track; }

private:
    std::shared_ptr<const Snapshot> m_examined;
    std::vector<int> m_drawn;

    int m_preferred = 0;
    int m_track = 0;
};

/// The back button, the title, the diagnosis button and a tab for each view.
class TopBar : public QFrame {
public:
    TopBar(QAction* leave, const QList<QAction*>& views, QWidget* cue);

    /// At the right end, after those added before.
    void addButton(const QString& text, QAction* action);
    void setTitle(const QString& title);

private:
    ElidedLabel* m_title = new ElidedLabel("title");
    QFrame* m_tabs = new QFrame;
    QHBoxLayout* m_buttons = new QHBoxLayout;
};

} // namespace rollscope::app
