#include "app/stage/playback/playback_actions.h"

#include "app/common/widgets/action_id.h"

#include <QActionGroup>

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
    play = add(ActionId::Play, "&Play", {Qt::Key_Space},
               [&playback] { playback.isPlaying() ? playback.pause() : playback.play(); });
    play->setAutoRepeat(false);
    step = add(ActionId::Step, "&Step", {Qt::Key_Right, Qt::Key_PageDown}, &Playback::stepForward);
    back = add(ActionId::Back, "&Back", {Qt::Key_Left, Qt::Key_PageUp}, &Playback::stepBack);
    menu->addSeparator();
    nextEvent =
        add(ActionId::NextEvent, "&Next Event", {Qt::SHIFT | Qt::Key_Right}, &Playback::nextEvent);
    previousEvent = add(ActionId::PreviousEvent, "Pre&vious Event", {Qt::SHIFT | Qt::Key_Left},
                        &Playback::previousEvent);
    first = add(ActionId::FirstStep, "&First Step", {Qt::Key_Home}, &Playback::goToFirst);
    last = add(ActionId::LastStep, "&Last Step", {Qt::Key_End}, &Playback::goToLast);
    menu->addSeparator();

    speeds = withId(ActionId::SpeedMenu, menu->addMenu("Sp&eed"));
    auto* oneSpeed = new QActionGroup(speeds);
    for (const double speed : {0.5, 1.0, 1.5, 2.0, 4.0}) {
        QAction* action = withId(ActionId::SetSpeed,
                                 speeds->addAction(speedText(speed), &playback, [&playback, speed] {
                                     playback.setSpeed(speed);
                                 }));
        action->setCheckable(true);
        action->setChecked(speed == playback.speed());
        oneSpeed->addAction(action);
    }
    hideFuture = withId(ActionId::HideFuture, menu->addAction("&Hide the Future", Qt::Key_H));
    hideFuture->setCheckable(true);
}

void PlaybackActions::update(const Playback& playback, bool isInSight) const
{
    for (QAction* action : {play, speeds->menuAction(), hideFuture}) {
        action->setEnabled(isInSight);
    }
    for (QAction* action : {back, previousEvent, first}) {
        action->setEnabled(isInSight && !playback.isAtStart());
    }
    for (QAction* action : {step, nextEvent, last}) {
        action->setEnabled(isInSight && !playback.isAtEnd());
    }
    play->setText(playback.isPlaying() ? "&Pause" : "&Play");
}

QString speedText(double speed)
{
    return QString::number(speed) + "×";
}

} // namespace rollscope::app
