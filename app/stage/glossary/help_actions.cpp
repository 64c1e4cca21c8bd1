#include "app/stage/glossary/help_actions.h"

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/look.h"
#include "app/stage/glossary/glossary_card.h"
#include "app/stage/glossary/legend.h"
#include "app/stage/playback/caption_panel.h"
#include "app/stage/playback/view_stack.h"

namespace rollscope::app {
namespace {

QString visibleCaption(const QWidget& window)
{
    for (const CaptionPanel* panel : window.findChildren<CaptionPanel*>()) {
        if (panel->isVisible()) {
            return panel->accessibleDescription();
        }
    }
    return {};
}

} // namespace

void addHelpActions(QMenu& menu, QWidget& window, ViewStack& views)
{
    const auto add = [&](ActionId id, const QString& text, Qt::Key key, auto makeCard) {
        QAction* action = withId(id, menu.addAction(text, key, &window, [&window, makeCard] {
            for (OverlayCard* earlier : window.findChildren<OverlayCard*>()) {
                earlier->close();
            }
            makeCard(window, lookOf(window))->open();
        }));
        action->setAutoRepeat(false);
    };
    add(ActionId::Legend, "&Legend", Legend::key,
        [&views](QWidget& host, const Look& look) { return new Legend(host, look, views.kind()); });
    add(ActionId::Glossary, "&Glossary", GlossaryCard::key, [](QWidget& host, const Look& look) {
        return new GlossaryCard(host, look, visibleCaption(host));
    });
}

} // namespace rollscope::app
