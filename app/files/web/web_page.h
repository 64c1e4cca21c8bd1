#pragma once

#include "app/common/document/course_file.h"
#include "app/files/slides/deck.h"
#include "model/input/document.h"

#include <QByteArray>
#include <QStringList>

#include <map>

namespace rollscope::app {

/// One HTML file that holds the player and some lessons, and needs nothing else.
class WebPage {
public:
    /// Without a title, it takes that of its first lesson.
    explicit WebPage(QString title = {}) : m_title(std::move(title)) {}

    /// `name` identifies the lesson in links. The rest is as for lessonData.
    void addLesson(const QString& name, const Deck& deck, const std::optional<Document>& document,
                   const ExportProgress& progress);
    const QString& title() const { return m_title; }
    const QStringList& lessonNames() const { return m_names; }
    const QStringList& lessonTitles() const { return m_titles; }
    QByteArray html() const;

private:
    QString m_title;
    QStringList m_names;
    QStringList m_titles;
    QString m_lessons; ///< an element for each
};

/// Simulates every lesson. Throws InputError for one that has mistakes or is too large.
WebPage pageOfCourse(const Course& course, const ExportProgress& progress);

/// The files of a folder that a static host can serve, by name: the pages, and an index of them.
std::map<QString, QByteArray> siteOf(const std::vector<WebPage>& pages);

} // namespace rollscope::app
