#pragma once

#include "app/widgets/look.h"

#include <QBoxLayout>
#include <QFrame>
#include <QScrollArea>

namespace rollscope {

class Gallery;

/// The gallery of built-in scenarios, beside the way to the user's own files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(QAction* openFiles, QAction* startNew);

    void setLook(const Look& look);
    void setRecentFiles(const QStringList& paths);

signals:
    /// A built-in scenario's name, or a path.
    void openRequested(const QString& name);

private:
    QWidget* makeLearn();
    QFrame* makeMine(QAction* openFiles, QAction* startNew);

    Gallery* m_gallery;
    QScrollArea* m_learn = new QScrollArea;
    QVBoxLayout* m_recent = new QVBoxLayout;
    QFrame* m_mine;
};

} // namespace rollscope
