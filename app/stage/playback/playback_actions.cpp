#include "app/stage/playback/playback_actions.h"

#include <QActionGroup>

namespace rollscope::app {

PlaybackActions::PlaybackActions(Playback& playback, QWidget* owner)
    : menu(new QMenu("&Playback", owner))
{
    const auto add = [&](const QString& text, const QList<QKeySequence>& keys, auto move) {
        QAction* action = menu->addAction(text, &playback, move);
        action->setShortcuts(keys);
        return action;
    };
    play = add("&Play", {Qt::Key_Space},
               [&playback] { playback.isPlaying() ? playback.pause() : playback.play(); });
    play->setAutoRepeat(false);
    step = add("&Step", {Qt::Key_Right, Qt::Key_PageDown}, &Playback::stepForward);
    back = add("&Back", {Qt::Key_Left, Qt::Key_PageUp}, &Playback::stepBack);
    menu->addSeparator();
    nextEvent = add("&Next Event", {Qt::SHIFT | Qt::Key_Right}, &Playback::nextEvent);
    previousEvent = add("Pre&vious Event", {Qt::SHIFT | Qt::Key_Left}, &Playback::previousEvent);
    first = add("&First Step", {Qt::Key_Home}, &Playback::goToFirst);
    last = add("&Last Step", {Qt::Key_End}, &Playback::goToLast);
    menu->addSeparator();

    speeds = menu->addMenu("Sp&eed");
    auto* oneSpeed = new QActionGroup(speeds);
    for (const double speed : {0.5, 1.0, 1.5, 2.0, 4.0}) {
        QAction* action = speeds->addAction(speedText(speed), &playback,
                                            [&playback, speed] { playback.setSpeed(speed); });
        action->setCheckable(true);
        action->setChecked(speed == playback.speed());
        oneSpeed->addAction(action);
    }
    hideFuture = menu->addAction("&Hide the Future", Qt::Key_H);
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
