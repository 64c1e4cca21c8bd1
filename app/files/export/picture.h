#pragma once

#include "app/common/document/planner.h"
#include "app/common/widgets/view_list.h"
#include "model/teaching/lesson/played_lesson.h"
#include "views/common/scene.h"

#include <QImage>
#include <QStringList>
#include <QWidget>

#include <functional>
#include <map>

class QStackedLayout;

namespace rollscope::app {

class ElidedLabel;
class PaintedCaption;

struct ExportedChapter {
    QString title;
    QString text;         ///< what to look at
    std::size_t step = 0; ///< its first step, at which its figures are evaluated
};

/// The lesson text for an export, without what the scene hides (the future or the cause).
class ExportedLesson {
public:
    explicit ExportedLesson(const Scene& scene);

    const PlayedLesson& played() const { return m_lesson; }
    bool hasChapters() const { return !m_lesson.chapters.empty(); }
    /// The chapter that contains the step; empty before the first chapter.
    std::optional<ExportedChapter> chapterOf(std::size_t step) const;
    /// The lesson's closing points that apply to this run; empty until the last step.
    QStringList toRemember() const;

private:
    std::shared_ptr<const Story> m_story;
    PlayedLesson m_lesson;
    bool m_isAtEnd;
    bool m_hidesOutcome;
};

/// A scene as it is exported: the title, a view, the caption and the notes.
/// Every format renders this widget on its own device.
class Picture : public QWidget {
public:
    /// `whileWaiting` is called regularly while a capacity plan is computed, and may throw.
    /// A scene's scale is replaced by the one that suits the size.
    Picture(
        const Scene& scene, const ViewEntry& entry, const QSize& size,
        std::function<void()> whileWaiting = [] {});

    /// Shows another scene of the same story and theme.
    void setScene(Scene scene, ViewKind kind);
    /// For a handout, which has a heading and notes of its own.
    void hideHeadingAndNotes();

    /// Created on first use, and then kept so that its cached results are reused.
    View& view(ViewKind kind);
    QImage image();

private:
    double m_scale;
    ExportedLesson m_lesson;
    std::function<void()> m_whileWaiting;
    Planner m_planner;
    std::map<ViewKind, View*> m_views;
    ElidedLabel* m_subject;
    QWidget* m_heading;
    QStackedLayout* m_stack;
    PaintedCaption* m_caption;
    QWidget* m_notes;
};

} // namespace rollscope::app
