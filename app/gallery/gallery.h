#pragma once

#include "app/gallery/scenario_card.h"

#include <QGridLayout>

#include <thread>
#include <vector>

namespace rollscope {

/// The built-in scenarios by course, in as many columns as fit. The arrow keys move among them.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(QWidget* parent = nullptr);

    void setLook(const Look& look);

signals:
    void openRequested(const QString& name);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Shelf {
        QLabel* heading = nullptr;
        std::vector<ScenarioCard*> cards;
    };

    ScenarioCard* addCard(const CourseLesson& scenario, ScenarioCard::Form form);
    void arrange();
    void playForThumbnails(const std::stop_token& stop);

    Look m_look;
    int m_columns = 0;
    QGridLayout* m_grid = new QGridLayout(this);
    ScenarioCard* m_overview = nullptr;
    std::vector<Shelf> m_shelves;
    std::vector<ScenarioCard*> m_cards; ///< in reading order
    std::jthread m_player;
};

} // namespace rollscope
