#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace rollscope::app {

/// The picture with the docks around it.
class DockArea : public QMainWindow {
public:
    DockArea();

    /// Closed until wanted.
    void add(QDockWidget* dock, Qt::DockWidgetArea area);
    bool isAnyOpen() const;
    void closeAll();

    /// Which docks are open, on which sides and how large.
    QByteArray arrangement() const;
    /// Out of sight it has no size to share out, so it does so again when it is shown.
    void arrange(const QByteArray& arrangement);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QList<QDockWidget*> m_docks;
    QByteArray m_awaited;
};

} // namespace rollscope::app
