#pragma once

#include "app/common/document/course_file.h"
#include "app/common/document/latest_job.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/tile_grid.h"
#include "model/explanation/story/story.h"
#include "views/common/canvas.h"

#include <memory>
#include <vector>

namespace rollscope::app {

/// A built-in scenario in the gallery: its thumbnail, its title and the question that it answers.
class ScenarioCard : public Button {
    Q_OBJECT

public:
    enum class Form { Tile, Banner };

    ScenarioCard(CourseLesson scenario, Form form);

    const QString& name() const { return m_scenario.name; }
    /// The thumbnail is blank until then.
    void setStory(std::shared_ptr<const Story> story);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void drawThumbnail(const Canvas& canvas, const QRectF& box) const;
    void drawTile(const Canvas& canvas, QRectF rest) const;
    void drawBanner(const Canvas& canvas, QRectF rest) const;

    CourseLesson m_scenario;
    Form m_form;
    std::shared_ptr<const Story> m_story;
};

/// The built-in scenarios by course.
class Gallery : public TileGrid {
    Q_OBJECT

public:
    Gallery();

signals:
    void openRequested(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addCard(const CourseLesson& scenario, ScenarioCard::Form form);
    void playForThumbnails(const std::stop_token& stop);

    std::vector<QLabel*> m_headings;
    std::vector<ScenarioCard*> m_cards;
    bool m_wasShown = false;
    BackgroundJob m_thumbnailJob;
};

} // namespace rollscope::app
