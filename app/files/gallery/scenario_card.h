#pragma once

#include "app/common/document/catalogue.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "model/explanation/story/story.h"
#include "views/common/canvas.h"

#include <memory>

namespace rollscope::app {

/// A built-in scenario in the gallery: its thumbnail, its title and the question that it answers.
class ScenarioCard : public Button {
    Q_OBJECT

public:
    enum class Form { Tile, Banner };

    ScenarioCard(CourseLesson scenario, Form form);

    const QString& name() const { return m_scenario.name; }
    void setLook(const Look& look);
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
    Look m_look;
    std::shared_ptr<const Story> m_story;
};

} // namespace rollscope::app
