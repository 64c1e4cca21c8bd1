#pragma once

#include "app/common/widgets/look.h"
#include "app/stage/page/dock.h"
#include "model/base/yaml/value.h"

namespace rollscope::app {

class EditorPanel;
class OpenDocument;
class ViewStack;

/// The document's text beside its picture.
class EditorDock : public Dock {
public:
    EditorDock(OpenDocument& document, ViewStack& views);

    void setLook(const Look& look);

    // Each opens the dock.
    void showField(const Field& field, int track);
    void startFinding();

private:
    ViewStack& m_views;
    EditorPanel* m_panel;
};

} // namespace rollscope::app
