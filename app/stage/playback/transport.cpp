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

void PlaybackActions::update(const Playback& playback, bool isStageVisible) const
{
    for (QAction* action : {play, speeds->menuAction(), hideFuture}) {
        action->setEnabled(isStageVisible);
    }
    for (QAction* action : {back, previousEvent, first}) {
        action->setEnabled(isStageVisible && !playback.isAtStart());
    }
    for (QAction* action : {step, nextEvent, last}) {
        action->setEnabled(isStageVisible && !playback.isAtEnd());
    }
    play->setText(playback.isPlaying() ? "&Pause" : "&Play");
}

QString speedText(double speed)
{
    return QString::number(speed) + "×";
}

namespace {

enum class TransportIcon { Play, Pause, First, Last };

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
    if (sign == TransportIcon::First) {
        painter.setTransform(QTransform(-1, 0, 0, 1, 16, 0), true);
    }
    if (sign == TransportIcon::Pause) {
        painter.drawRects({QRectF(1, 1, 4, 14), QRectF(8, 1, 4, 14)});
    } else {
        painter.drawPolygon(QPolygonF({{1, 1}, {12.5, 8}, {1, 15}}));
    }
    if (sign == TransportIcon::First || sign == TransportIcon::Last) {
        painter.drawRect(QRectF(13, 1, 2.5, 14));
    }
    painter.end();
    return {pixmap};
}

} // namespace

Transport::Transport(Playback& playback, const PlaybackActions& actions) : m_playback(playback)
{
    auto* row = new QHBoxLayout(this);
    const auto add = [this, row](Button* button, QAction* action) {
        button->follow(action);
        row->addWidget(button);
        m_fullWidgets << button;
    };
    add(m_first, actions.first);
    add(new Button("‹ Back"), actions.back);
    add(m_play, actions.play);
    add(new Button("Step ›"), actions.step);
    add(m_last, actions.last);
    addCompactButton(new Button("‹", "small"), actions.back);
    addCompactButton(m_compactPlay, actions.play);
    addCompactButton(new Button("›", "small"), actions.step);
    row->addWidget(m_scrubber, 1);
    row->addWidget(m_speed);
    m_fullWidgets << m_speed;
    add(new Button(actions.hideFuture->iconText()), actions.hideFuture);

    m_speed->setMenu(actions.speeds);
    m_speed->setAccessibleName("Speed");
    m_speed->setToolTip("Speed");
    connect(actions.play, &QAction::changed, this, &Transport::showPlayState);
    connect(m_scrubber, &Scrubber::stepRequested, &playback, &Playback::goToStep);
    connect(m_scrubber, &Scrubber::timeRequested, &playback, &Playback::goToTime);
    followLook(this, &Transport::restyle);
}

void Transport::restyle(const Look& look)
{
    layout()->setContentsMargins(look.margins(20, 0));
    layout()->setSpacing(look.px(8));
    for (Button* button : {m_first, m_play, m_last}) {
        button->setIconSize({look.px(16), look.px(16)});
    }
    m_compactPlay->setIconSize({look.px(13), look.px(13)});
    // Their text changes, and must not move the scrubber.
    m_play->setFixedWidth(look.px(98));
    m_speed->setFixedWidth(look.px(80));
    m_first->setIcon(transportIcon(TransportIcon::First, look.theme->ink));
    m_last->setIcon(transportIcon(TransportIcon::Last, look.theme->ink));
    showPlayState();
}

void Transport::setScene(const Scene& scene)
{
    m_scrubber->setScene(scene);
    m_speed->setText(speedText(m_playback.speed()) + " ▾");
}

void Transport::setCompact(bool isCompact)
{
    m_scrubber->setCompact(isCompact);
    for (QWidget* widget : m_fullWidgets) {
        widget->setVisible(!isCompact);
    }
    for (QWidget* widget : m_compactWidgets) {
        widget->setVisible(isCompact);
    }
}

void Transport::addCompactButton(const QString& text, QAction* action)
{
    addCompactButton(new Button(text, "small"), action);
}

void Transport::addCompactButton(Button* button, QAction* action)
{
    button->follow(action);
    layout()->addWidget(button);
    button->hide();
    m_compactWidgets << button;
}

void Transport::showPlayState()
{
    const bool isPlaying = m_playback.isPlaying();
    m_play->setText(isPlaying ? "Pause" : "Play");
    const TransportIcon sign = isPlaying ? TransportIcon::Pause : TransportIcon::Play;
    m_play->setIcon(transportIcon(sign, lookOf(*this).theme->onAccent));
    m_compactPlay->setIcon(transportIcon(sign, lookOf(*this).theme->dim));
}

} // namespace rollscope::app
