#pragma once

#include "app/common/document/course_file.h"
#include "app/common/widgets/controls.h"

#include <map>
#include <memory>

namespace rollscope::app {

class Thumbnail;

/// What the start page's cards know beyond their course files.
struct GalleryState {
    std::map<QString, std::shared_ptr<Thumbnail>> thumbnails; ///< by name, once they are made
    QStringList finished;

    int finishedIn(const Course& course) const;
    /// "12 lessons · 48 min · 3 done"
    QString summaryOf(const Course& course) const;
};

/// A button that is drawn as a card.
class GalleryCard : public Button {
public:
    explicit GalleryCard(const GalleryState& state);

protected:
    void paintEvent(QPaintEvent* event) override;
    virtual void drawContent(const Canvas& canvas, QRectF rest) const = 0;

    const GalleryState& m_state;
};

/// A built-in lesson: its thumbnail, its title, the question that it answers, and its length.
class ScenarioCard : public GalleryCard {
    Q_OBJECT

public:
    enum class Form { Tile, Banner };

    /// `number` is its place in its course.
    ScenarioCard(const GalleryState& state, CourseLesson lesson, int number, Form form);

    const QString& name() const { return m_lesson.name; }
    bool isFinished() const { return m_state.finished.contains(m_lesson.name); }
    /// Call when the state has changed.
    void refresh();

protected:
    void drawContent(const Canvas& canvas, QRectF rest) const override;

private:
    void drawThumbnail(const Canvas& canvas, const QRectF& box) const;
    void drawLength(const Canvas& canvas, QRectF row) const;
    void drawBanner(const Canvas& canvas, QRectF rest) const;

    CourseLesson m_lesson;
    int m_number;
    Form m_form;
};

/// A built-in course, with a segment for each of its lessons.
class CourseCard : public GalleryCard {
public:
    CourseCard(const GalleryState& state, const Course& course);

protected:
    void drawContent(const Canvas& canvas, QRectF rest) const override;

private:
    const Course& m_course;
};

} // namespace rollscope::app
