#pragma once

#include "app/stage/page/dock.h"

namespace rollscope::app {

class DockArea;
class EditorDock;
class ViewStack;

/// Opens on whatever is selected in the picture. Its links lead to the editor.
class InspectorDock : public Dock {
public:
    InspectorDock(ViewStack& views, DockArea& area, EditorDock& editor);

    /// Opens on the page that says why that track is stuck.
    void showDiagnosis(int track);

private:
    ViewStack& m_views;
};

} // namespace rollscope::app
