#pragma once

#include "app/document/open_document.h"
#include "app/widgets/controls.h"

#include <QFrame>

namespace rollscope {

/// A strip over the picture for as long as that is not of the latest edit.
class StaleNotice : public QFrame {
public:
    explicit StaleNotice(OpenDocument& document);
};

} // namespace rollscope
