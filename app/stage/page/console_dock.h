#pragma once

#include "app/stage/page/dock.h"
#include "views/common/painted_view.h"

namespace rollscope::app {

class OpenDocument;
class Playback;
class PlayheadEdits;
class ViewStack;

/// The kubectl console. It also reports the edits that menus make at the playhead, and opens by
/// itself when one is refused.
class ConsoleDock : public Dock {
public:
    ConsoleDock(OpenDocument& document, ViewStack& views, Playback& playback);

    QAction* forkAction() const { return m_fork; }
    /// Gives what is in that view a menu of edits.
    void offerInterventions(const PaintedView& view);

private:
    ViewStack& m_views;
    Playback& m_playback;
    PlayheadEdits* m_edits;
    QAction* m_fork;
};

} // namespace rollscope::app
