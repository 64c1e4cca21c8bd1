#include "app/gallery/gallery.h"

#include "app/document/sources.h"
#include "app/widgets/tile_keys.h"
#include "model/scenario/document.h"

#include <QKeyEvent>

#include <algorithm>

namespace rollscope {

Gallery::Gallery(QWidget* parent) : QWidget(parent)
{
    for (const Course& course : builtInCourses()) {
        std::span<const CourseLesson> scenarios = course.lessons;
        if (!m_overview) {
            m_overview = addCard(scenarios.front(), ScenarioCard::Form::Banner);
            scenarios = scenarios.subspan(1);
        }
        Shelf& shelf = m_shelves.emplace_back(plainLabel(course.title, "heading"));
        shelf.heading->setAlignment(Qt::AlignLeft | Qt::AlignBottom);
        for (const CourseLesson& scenario : scenarios) {
            shelf.cards.push_back(addCard(scenario, ScenarioCard::Form::Tile));
        }
    }
    m_grid->setContentsMargins({});
    setFocusProxy(m_cards.front());
    arrange();
}

ScenarioCard* Gallery::addCard(const CourseLesson& scenario, ScenarioCard::Form form)
{
    auto* card = m_cards.emplace_back(new ScenarioCard(scenario, form));
    card->setParent(this);
    card->installEventFilter(this);
    connect(card, &ScenarioCard::clicked, this, [this, card] {
        setFocusProxy(card); // where the keyboard resumes on coming back
        emit openRequested(card->name());
    });
    return card;
}

void Gallery::setLook(const Look& look)
{
    m_look = look;
    m_grid->setSpacing(look.px(14));
    for (const Shelf& shelf : m_shelves) {
        shelf.heading->setFixedHeight(look.px(40));
    }
    for (ScenarioCard* card : m_cards) {
        card->setLook(look);
    }
    arrange();
}

void Gallery::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void Gallery::arrange()
{
    constexpr double narrowestCard = 290;
    const int columns = std::max(2, width() / m_look.px(narrowestCard));
    if (columns == m_columns) {
        return;
    }
    for (int column = 0; column < std::max(columns, m_columns); ++column) {
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    m_columns = columns;

    int row = 0;
    const auto place = [&](QWidget* widget, int column, int span) {
        m_grid->removeWidget(widget);
        m_grid->addWidget(widget, row, column, 1, span);
    };
    place(m_overview, 0, columns);
    for (const Shelf& shelf : m_shelves) {
        ++row;
        place(shelf.heading, 0, columns);
        for (int index = 0; ScenarioCard * card : shelf.cards) {
            row += index % columns == 0 ? 1 : 0;
            place(card, index++ % columns, 1);
        }
    }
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

bool Gallery::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key < Qt::Key_Left || key > Qt::Key_Down) {
        return false;
    }
    const std::vector<QWidget*> tiles(m_cards.begin(), m_cards.end());
    if (QWidget* next = tileBeside(tiles, *static_cast<QWidget*>(watched), key)) {
        next->setFocus(Qt::TabFocusReason);
    }
    return true;
}

} // namespace rollscope
