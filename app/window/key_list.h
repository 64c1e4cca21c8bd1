#pragma once

#include <QDialog>
#include <QMenuBar>

namespace rollscope::app {

/// Every key of a menu bar, menu by menu, read from its actions.
class KeyList : public QDialog {
public:
    explicit KeyList(const QMenuBar& menus);
};

} // namespace rollscope::app
