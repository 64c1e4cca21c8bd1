#pragma once

#include "app/common/widgets/tile_grid.h"
#include "app/files/gallery/scenario_card.h"

#include <thread>
#include <vector>

namespace rollscope::app {

/// The built-in scenarios by course.
class Gallery : public TileGrid {
    Q_OBJECT

public:
    Gallery();

    void setLook(const Look& look);

signals:
    void openRequested(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addCard(const CourseLesson& scenario, ScenarioCard::Form form);
    void playForThumbnails(const std::stop_token& stop);

    std::vector<QLabel*> m_headings;
    std::vector<ScenarioCard*> m_cards;
    std::jthread m_player;
};

} // namespace rollscope::app
