#include "app/stage/page/top_bar.h"

#include "app/common/widgets/look.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "views/common/text.h"

#include <QAction>

#include <algorithm>

namespace rollscope::app {

DiagnosisButton::DiagnosisButton() : Button({}, "cue")
{
    hide();
}

void DiagnosisButton::setScene(const Scene& scene)
{
    if (scene.now == m_examined && scene.track == m_preferred && scene.drawnTracks() == m_drawn) {
        return;
    }
    m_examined = scene.now;
    m_preferred = scene.track;

    m_drawn = scene.drawnTracks();
    const int tracks = scene.story->trackCount();
    for (int offset = 0; offset < tracks && !scene.hideCause; ++offset) {
        m_track = (scene.track + offset) % tracks;

        if (std::ranges::count(m_drawn, m_track) == 0) {
            continue;
        }
        const Frame& frame = scene.now->frames[static_cast<std::size_t>(m_track)];
        if (const std::string cue = diagnosisSummary(frame, diagnose(frame)); !cue.empty()) {
            setText(qt(cue) + ": why?");
            setToolTip(plainTip("Open the diagnosis" +
                                (tracks > 1 ? " of " + qt(frame.track().name) : QString())));
            show();
            return;
        }
    }
    hide();
}

TopBar::TopBar(QAction* leave, const QList<QAction*>& views, QWidget* cue)
{
    setProperty("role", "bar");
    auto* back = new Button("‹ Scenarios", "link");
    back->follow(leave);

    m_tabs->setProperty("role", "tabs");
    auto* tabRow = new QHBoxLayout(m_tabs);
    tabRow->setSpacing(0);
    for (QAction* view : views) {
        auto* tab = new Button(view->iconText(), "tab");
        tab->follow(view);
        tabRow->addWidget(tab);
    }

    auto* row = new QHBoxLayout(this);
    row->addWidget(back);
    row->addWidget(m_title, 1);
    row->addWidget(cue);
    row->addWidget(m_tabs);
    row->addLayout(m_buttons);
    followLook(this, [this](const Look& look) {
        // The title shrinks before the buttons do.
        m_title->setMinimumWidth(look.px(20));
        m_buttons->setSpacing(look.px(8));
        layout()->setContentsMargins(look.margins(20, 4));
        layout()->setSpacing(look.px(14));
        m_tabs->layout()->setContentsMargins(look.margins(3, 3));
    });
}

void TopBar::addButton(const QString& text, QAction* action)
{
    auto* button = new Button(text);
    button->follow(action);
    m_buttons->addWidget(button);
}

void TopBar::setTitle(const QString& title)
{
    m_title->setLine(title);
}

} // namespace rollscope::app
