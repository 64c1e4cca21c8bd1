#pragma once

#include "app/common/widgets/controls.h"

#include <QBoxLayout>
#include <QFrame>
#include <QScrollArea>
#include <QStackedWidget>

namespace rollscope::app {

class Gallery;

/// The start page: the Learn and Interview tabs, under a bar for the user's own files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(QAction* openFiles, QAction* startNew);

    Gallery& gallery() const { return *m_gallery; }
    void setInterview(QWidget* page);
    void showInterview() { showPart(1); }
    void setRecentFiles(const QStringList& paths);

signals:
    /// A built-in scenario's name, or a path.
    void openRequested(const QString& name);

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void addPart(const QString& name, QWidget* content);
    void showPart(int index);
    QFrame* makeTopBar(QAction* openFiles, QAction* startNew);

    Gallery* m_gallery;
    QStackedWidget* m_parts = new QStackedWidget;
    QList<QWidget*> m_contents; ///< of each part
    QFrame* m_tabs = new QFrame;
    QFrame* m_recent = new QFrame;
};

} // namespace rollscope::app
