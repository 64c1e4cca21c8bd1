#include "app/files/gallery/gallery.h"

#include "app/common/document/sources.h"
#include "model/simulation/load/read_scenario.h"

namespace rollscope::app {
namespace {

constexpr double narrowestCard = 290;

} // namespace

Gallery::Gallery() : TileGrid(narrowestCard)
{
    for (const Course& course : builtInCourses()) {
        std::span<const CourseLesson> scenarios = course.lessons;
        if (m_cards.empty()) {
            addCard(scenarios.front(), ScenarioCard::Form::Banner);
            scenarios = scenarios.subspan(1);
        }
        QLabel* heading = m_headings.emplace_back(plainLabel(course.title, "heading"));
        heading->setAlignment(Qt::AlignLeft | Qt::AlignBottom);
        addRow(heading);
        for (const CourseLesson& scenario : scenarios) {
            addCard(scenario, ScenarioCard::Form::Tile);
        }
    }
}

void Gallery::addCard(const CourseLesson& scenario, ScenarioCard::Form form)
{
    auto* card = m_cards.emplace_back(new ScenarioCard(scenario, form));
    form == ScenarioCard::Form::Banner ? addRow(card, card) : addTile(card);
    connect(card, &ScenarioCard::clicked, this, [this, card] { emit openRequested(card->name()); });
}

void Gallery::setLook(const Look& look)
{
    for (QLabel* heading : m_headings) {
        heading->setFixedHeight(look.px(40));
    }
    for (ScenarioCard* card : m_cards) {
        card->setLook(look);
    }
    setGridLook(look);
}

void Gallery::showEvent(QShowEvent* /*event*/)
{
    if (!m_player.joinable()) {
        m_player = std::jthread([this](const std::stop_token& stop) { playForThumbnails(stop); });
    }
}

void Gallery::playForThumbnails(const std::stop_token& stop)
{
    for (ScenarioCard* card : m_cards) {
        if (stop.stop_requested()) {
            return;
        }
        try {
            const Document document{{readResource(builtInPath(card->name()))}};
            const auto story = std::make_shared<const Story>(readScenario(document), stop);
            QMetaObject::invokeMethod(card, [card, story] { card->setStory(story); });
        } catch (const std::exception&) {
            continue; // the card stays blank, and opening it gives the reason
        }
    }
}

} // namespace rollscope::app
