#include "app/stage/page/diagnosis_cue.h"

#include "model/explanation/wording/diagnosis_words.h"
#include "views/common/text.h"

namespace rollscope::app {

DiagnosisCue::DiagnosisCue() : Button({}, "cue")
{
    hide();
}

void DiagnosisCue::setScene(const Scene& scene)
{
    if (scene.now == m_examined && scene.track == m_preferred) {
        return;
    }
    m_examined = scene.now;
    m_preferred = scene.track;
    const int tracks = scene.story->trackCount();
    for (int offset = 0; offset < tracks && !scene.hideCause; ++offset) {
        m_track = (scene.track + offset) % tracks;
        const Frame& frame = scene.now->frames[static_cast<std::size_t>(m_track)];
        if (const std::string cue = diagnosisCue(frame, diagnose(frame)); !cue.empty()) {
            setText(qt(cue) + ": why?");
            setToolTip(plainTip("Open the diagnosis" +
                                (tracks > 1 ? " of " + qt(frame.track->name) : QString())));
            show();
            return;
        }
    }
    hide();
}

} // namespace rollscope::app
