#pragma once

#include "app/stage/dock.h"
#include "app/widgets/look.h"
#include "model/edit/knob_table.h"

namespace rollscope {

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

} // namespace rollscope
