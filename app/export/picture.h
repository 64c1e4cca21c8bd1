#pragma once

#include "app/widgets/view_list.h"

#include <QWidget>

namespace rollscope {

/// A scene as it is exported: the title, a view, the explanation and the scrubber, with no control.
/// Every format renders this widget on its own device.
class Picture : public QWidget {
public:
    /// The scene's scale is replaced by the one that suits the size.
    Picture(Scene scene, const ViewEntry& entry, const QSize& size);
};

} // namespace rollscope
