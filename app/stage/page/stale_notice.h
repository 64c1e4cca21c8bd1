#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"

#include <QFrame>

namespace rollscope::app {

/// A strip over the picture for as long as that is not of the latest edit.
class StaleNotice : public QFrame {
public:
    explicit StaleNotice(OpenDocument& document);
};

} // namespace rollscope::app
