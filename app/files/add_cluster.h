#pragma once

#include <QAction>

namespace rollscope {

class Banner;
class OpenDocument;

/// File > Add Cluster: asks for a dump, and merges it into the document as one edit.
QAction* addClusterAction(OpenDocument& document, Banner& banner);

} // namespace rollscope
