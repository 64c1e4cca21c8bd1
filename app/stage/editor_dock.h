#pragma once

#include "app/stage/dock.h"
#include "app/widgets/look.h"
#include "model/source/value.h"

namespace rollscope {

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

} // namespace rollscope
