#pragma once

#include "app/common/widgets/look.h"
#include "app/stage/page/dock.h"
#include "model/editing/knob_table.h"

namespace rollscope::app {

class KnobsPanel;
class OpenDocument;
class ViewStack;

/// The knobs beside the picture that they change.
class KnobsDock : public Dock {
public:
    KnobsDock(OpenDocument& document, ViewStack& views);

    void setLook(const Look& look);
    /// Opens on a knob, set to edit every track.
    void reveal(Knob knob);

private:
    ViewStack& m_views;
    KnobsPanel* m_panel;
};

} // namespace rollscope::app
