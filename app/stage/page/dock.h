#pragma once

#include "app/common/widgets/action_id.h"

#include <QDockWidget>

namespace rollscope::app {

/// A panel beside the picture. Its title is also its name in a saved arrangement.
class Dock : public QDockWidget {
public:
    Dock(ActionId id, const QString& title, const QKeySequence& key);

protected:
    /// For a panel that draws its own heading, and so needs no title bar.
    void setHeadedPanel(QWidget* panel);
};

} // namespace rollscope::app
