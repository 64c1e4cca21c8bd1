#pragma once

#include "app/widgets/controls.h"
#include "app/widgets/look.h"
#include "app/widgets/scrubber.h"
#include "app/window/playback_actions.h"

namespace rollscope {

/// First, Back, Play, Step, last, the scrubber, the speed and Hide the Future.
class Transport : public QWidget {
public:
    Transport(Playback& playback, const PlaybackActions& actions);

    void setLook(const Look& look);
    void setScene(const Scene& scene);

private:
    void showPlayState();

    const Playback& m_playback;
    Look m_look;
    Button* m_first = new Button({}, "bare");
    Button* m_play = new Button({}, "primary");
    Button* m_last = new Button({}, "bare");
    Scrubber* m_scrubber = new Scrubber;
    Button* m_speed = new Button({});
};

} // namespace rollscope
