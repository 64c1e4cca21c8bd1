#include "app/stage/playback/transport.h"

#include "app/common/widgets/action_id.h"

#include <QActionGroup>
#include <QHBoxLayout>

namespace rollscope::app {

PlaybackActions::PlaybackActions(Playback& playback, QWidget* owner)
    : menu(withId(ActionId::PlaybackMenu, new QMenu("&Playback", owner)))
{
    const auto add = [&](ActionId id, const QString& text, const QList<QKeySequence>& keys,
                         auto move) {
        QAction* action = withId(id, menu->addAction(text, &playback, move));
        action->setShortcuts(keys);
        return action;
    };
    play = add(ActionId::Play, "&Play", {Qt::Key_Space}, &Playback::togglePlay);
    play->setAutoRepeat(false);
    next = add(ActionId::Next, "&Next", {Qt::Key_Right, Qt::Key_PageDown}, &Playback::next);
    back = add(ActionId::Back, "&Back", {Qt::Key_Left, Qt::Key_PageUp}, &Playback::back);
    first = add(ActionId::FirstStep, "Be&ginning", {Qt::Key_Home}, &Playback::goToFirst);
    last = add(ActionId::LastStep, "En&d", {Qt::Key_End}, &Playback::goToLast);
    menu->addSeparator();
    nextStep =
        add(ActionId::NextStep, "Next &Step", {Qt::SHIFT | Qt::Key_Right}, &Playback::stepForward);
    previousStep = add(ActionId::PreviousStep, "Previous S&tep", {Qt::SHIFT | Qt::Key_Left},
                       &Playback::stepBack);
    nextEvent =
        add(ActionId::NextEvent, "Ne&xt Event", {Qt::ALT | Qt::Key_Right}, &Playback::nextEvent);
    previousEvent = add(ActionId::PreviousEvent, "Pre&vious Event", {Qt::ALT | Qt::Key_Left},
                        &Playback::previousEvent);
    menu->addSeparator();
    why = withId(ActionId::Why, menu->addAction("&Why?"));
    why->setShortcuts({Qt::Key_W, Qt::Key_Question});
    why->setCheckable(true);
    why->setAutoRepeat(false);
    menu->addSeparator();

    speeds = withId(ActionId::SpeedMenu, menu->addMenu("Sp&eed"));
    auto* oneSpeed = new QActionGroup(speeds);
    for (const double speed : {0.5, 1.0, 1.5, 2.0, 4.0}) {
        QAction* action =
            withId(ActionId::SetSpeed,
                   speeds->addAction(QString::number(speed) + "×", &playback,
                                     [&playback, speed] { playback.setSpeed(speed); }));
        action->setCheckable(true);
        action->setChecked(speed == playback.speed());
        oneSpeed->addAction(action);
    }
    hideFuture = withId(ActionId::HideFuture, menu->addAction("&Hide the Future", Qt::Key_H));
    hideFuture->setCheckable(true);
}

void PlaybackActions::update(const Playback& playback, bool isStageVisible) const
{
    for (QAction* action : {play, first, why, speeds->menuAction(), hideFuture}) {
        action->setEnabled(isStageVisible);
    }
    for (QAction* action : {previousStep, previousEvent}) {
        action->setEnabled(isStageVisible && !playback.isAtStart());
    }
    for (QAction* action : {nextStep, nextEvent}) {
        action->setEnabled(isStageVisible && !playback.isAtEnd());
    }
    back->setEnabled(isStageVisible && playback.canGoBack());
    next->setEnabled(isStageVisible && playback.canGoOn());
    last->setEnabled(isStageVisible && (!playback.isAtEnd() || playback.chapterAhead()));
    play->setText(playback.isPlaying() ? "&Pause" : "&Play");
}

namespace {

enum class TransportIcon { Play, Pause, Back, Next };

QIcon transportIcon(TransportIcon sign, const QColor& colour)
{
    // Drawn on a grid of 16, and large enough to be sharp at 4K.
    constexpr int zoom = 6;
    QPixmap pixmap(16 * zoom, 16 * zoom);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(zoom, zoom);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    if (sign == TransportIcon::Pause) {
        painter.drawRects({QRectF(2.5, 1, 4, 14), QRectF(9.5, 1, 4, 14)});
    } else if (sign == TransportIcon::Play) {
        painter.drawPolygon(QPolygonF({{3, 1}, {14.5, 8}, {3, 15}}));
    } else {
        const double tip = sign == TransportIcon::Next ? 11.5 : 4.5;
        painter.setPen(QPen(colour, 2.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{16 - tip, 1.5}, {tip, 8}, {16 - tip, 14.5}}));
    }
    painter.end();
    return {pixmap};
}

} // namespace

Transport::Transport(const Playback& playback, const PlaybackActions& actions)
    : m_playback(playback)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const auto& [button, action] :
         {std::pair(m_back, actions.back), {m_play, actions.play}, {m_next, actions.next}}) {
        button->follow(action);
        row->addWidget(button);
    }
    connect(actions.play, &QAction::changed, this, [this] { restyle(lookOf(*this)); });
    followLook(this, &Transport::restyle);
}

void Transport::restyle(const Look& look)
{
    const TransportIcon sign = m_playback.isPlaying() ? TransportIcon::Pause : TransportIcon::Play;
    for (const auto& [button, icon] :
         {std::pair(m_back, TransportIcon::Back), {m_play, sign}, {m_next, TransportIcon::Next}}) {
        button->setIconSize({look.px(17), look.px(17)});
        button->setIcon(transportIcon(icon, look.theme->accent));
    }
}

} // namespace rollscope::app
