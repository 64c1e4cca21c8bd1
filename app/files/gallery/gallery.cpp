#include "app/files/gallery/gallery.h"

#include "app/common/document/sources.h"
#include "app/common/widgets/look.h"
#include "model/simulation/load/read_scenario.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"
#include "views/pods/timeline.h"

#include <utility>

namespace rollscope::app {

ScenarioCard::ScenarioCard(CourseLesson scenario, Form form)
    : Button({}), m_scenario(std::move(scenario)), m_form(form)
{
    setAccessibleName(m_scenario.title);
    setAccessibleDescription(m_scenario.question);
    setToolTip(plainTip(m_scenario.question + "\nrollscope " + m_scenario.name));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    followLook(this, [this](const Look& look) {
        setFixedHeight(look.px(m_form == Form::Tile ? 204 : 184));
    });
}

void ScenarioCard::setStory(std::shared_ptr<const Story> story)
{
    m_story = std::move(story);
    update();
}

void ScenarioCard::paintEvent(QPaintEvent* /*event*/)
{
    const LookPainter painter(*this);
    const Canvas& canvas = painter.canvas();
    const QRectF& card = painter.area();
    drawCard(canvas, card);
    if (hasFocus() || underMouse()) {
        strokeRounded(canvas, card, 12, QPen(canvas.theme.accent, hasFocus() ? 2.5 : 1));
    }
    if (m_form == Form::Tile) {
        drawTile(canvas, inset(card, 16, 14));
    } else {
        drawBanner(canvas, inset(card, 26, 20));
    }
}

void ScenarioCard::drawThumbnail(const Canvas& canvas, const QRectF& box) const
{
    if (m_story) {
        paintThumbnail(canvas.painter, box, *m_story, canvas.theme);
    } else {
        drawPanel(canvas, box);
    }
}

void ScenarioCard::drawTile(const Canvas& canvas, QRectF rest) const
{
    drawThumbnail(canvas, cutTop(rest, 100));
    cutTop(rest, 8);
    drawFitted(canvas, cutTop(rest, 28), m_scenario.title,
               {textFont(16, QFont::Bold), canvas.theme.ink}, 13);
    const bool isLong = wrapText(m_scenario.question, textFont(14), rest.width()).size() > 2;
    drawWrapped(canvas, rest.adjusted(0, 0, 0, 9), m_scenario.question,
                {textFont(isLong ? 12 : 14), canvas.theme.dim});
}

void ScenarioCard::drawBanner(const Canvas& canvas, QRectF rest) const
{
    const Theme& theme = canvas.theme;
    drawThumbnail(canvas, cutRight(rest, rest.width() * 0.44));
    cutRight(rest, 30);
    const QRectF button = cutBottom(rest, 36).adjusted(0, 0, 130 - rest.width(), 0);
    fillRounded(canvas, button, 9, theme.accent);
    drawText(canvas, button, "Start here ›",
             {textFont(15, QFont::DemiBold), theme.onAccent, Qt::AlignHCenter});
    drawFitted(canvas, cutTop(rest, 42), m_scenario.title, {textFont(26, QFont::Bold), theme.ink},
               18);
    drawWrapped(canvas, rest, m_scenario.question, {textFont(16), theme.dim});
}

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
    followLook(this, [this](const Look& look) {
        for (QLabel* heading : m_headings) {
            heading->setFixedHeight(look.px(40));
        }
    });
}

void Gallery::addCard(const CourseLesson& scenario, ScenarioCard::Form form)
{
    auto* card = m_cards.emplace_back(new ScenarioCard(scenario, form));
    form == ScenarioCard::Form::Banner ? addRow(card, card) : addTile(card);
    connect(card, &ScenarioCard::clicked, this, [this, card] { emit openRequested(card->name()); });
}

void Gallery::showEvent(QShowEvent* /*event*/)
{
    if (!std::exchange(m_wasShown, true)) {
        m_thumbnailJob.start([this](const std::stop_token& stop) {
            playForThumbnails(stop);
            return [] {};
        });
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
            m_thumbnailJob.post(stop, [card, story] { card->setStory(story); });
        } catch (const std::exception&) {
            continue; // the card stays blank, and opening it gives the reason
        }
    }
}

} // namespace rollscope::app
