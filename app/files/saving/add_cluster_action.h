#pragma once

#include "app/common/document/open_document.h"

#include <QAction>

namespace rollscope::app {

class Banner;

/// Asks for a cluster's dump, reads it on another thread, and merges it in as one edit.
class AddClusterAction : public QAction {
public:
    AddClusterAction(OpenDocument& document, Banner& banner);

private:
    void askForDump();
    void read(const QString& path);
    void stopReading();
    void fail(const QString& cause);

    OpenDocument& m_document;
    Banner& m_banner;
    bool m_isReading = false;
    BackgroundJob m_job;
};

} // namespace rollscope::app
