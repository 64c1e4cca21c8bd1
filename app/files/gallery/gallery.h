#pragma once

#include "app/common/document/background_job.h"
#include "app/files/gallery/cards.h"

#include <QLineEdit>
#include <QPointer>
#include <QVBoxLayout>

namespace rollscope::app {

/// The built-in lessons: the short path, or all of them by course, or those that a search finds.
class Gallery : public QWidget {
    Q_OBJECT

public:
    Gallery();

    /// The names of the lessons that have been played to their end.
    void setFinished(const QStringList& names);

signals:
    void openRequested(const QString& name);
    /// A lesson of the short path, by its index there.
    void shortPathLessonRequested(int lesson);
    void clearProgressRequested();

protected:
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeading();
    QWidget* makeShortPathGrid();
    /// Null if the search finds nothing.
    QWidget* makeList();
    void showAll(bool showsAll, const Course* first = nullptr);
    void showPage();
    void showHeading();
    void makeThumbnails(const std::stop_token& stop);

    GalleryState m_state;
    bool m_showsAll = false;
    bool m_wasShown = false;

    QVBoxLayout* m_column = new QVBoxLayout(this);
    Button* m_back = new Button("‹ Back");
    QLabel* m_title = plainLabel({}, "heading");
    QLabel* m_summary = plainLabel({}, "dim");
    Button* m_continue = new Button({}, "link");
    Button* m_clear = new Button("Clear Progress", "link");
    QLineEdit* m_search = new QLineEdit;
    QWidget* m_path = nullptr;
    QPointer<QWidget> m_list;
    BackgroundJob m_thumbnailJob;
};

} // namespace rollscope::app
