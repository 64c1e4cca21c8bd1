#include "app/window/key_list.h"

#include "app/common/widgets/controls.h"

#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <initializer_list>
#include <utility>

namespace rollscope::app {
namespace {

QTreeWidgetItem* addKeyGroup(QTreeWidget& tree, const QString& title)
{
    auto* group = new QTreeWidgetItem(&tree, {title});
    QFont bold = tree.font();
    bold.setBold(true);
    group->setFont(0, bold);
    group->setForeground(0, tree.palette().link());
    return group;
}

void addKeysOf(const QMenu& menu, QTreeWidget& tree)
{
    QTreeWidgetItem* group = nullptr;
    for (const QAction* action : menu.actions()) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts()) {
            keys << key.toString(QKeySequence::NativeText);
        }
        if (!keys.isEmpty()) {
            group = group ? group : addKeyGroup(tree, menu.menuAction()->iconText());
            group->addChild(new QTreeWidgetItem({action->iconText(), keys.join("  or  ")}));
        } else if (action->menu()) {
            addKeysOf(*action->menu(), tree);
        }
    }
}

/// These belong to whatever has the focus, and so to no menu.
void addFocusKeys(QTreeWidget& tree)
{
    QTreeWidgetItem* group = addKeyGroup(tree, "In a picture");
    for (const auto& [what, keys] : {std::pair("Next control, or group of objects", "Tab"),
                                     {"Next or previous object", "Down  or  Up"},
                                     {"Select it, or press it", "Return"},
                                     {"What can be done to it", "Menu  or  Shift+F10"}}) {
        group->addChild(new QTreeWidgetItem({what, keys}));
    }
}

} // namespace

KeyList::KeyList(const QMenuBar& menus) : QDialog(menus.window())
{
    setWindowTitle("Keys");
    auto* tree = new QTreeWidget;
    auto* close = new Button("Close");
    auto* column = new QVBoxLayout(this);
    column->addWidget(tree);
    column->addWidget(close, 0, Qt::AlignRight);
    connect(close, &Button::clicked, this, &QDialog::accept);

    tree->setAccessibleName("Keys");
    tree->setHeaderLabels({"Command", "Key"});
    tree->setHeaderHidden(true);
    tree->setRootIsDecorated(false);
    tree->setItemsExpandable(false);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tree->ensurePolished();
    for (const QAction* menu : menus.actions()) {
        addKeysOf(*menu->menu(), *tree);
    }
    addFocusKeys(*tree);
    tree->expandAll();
    resize(tree->fontMetrics().horizontalAdvance('n') * 72, menus.window()->height() * 5 / 6);
}

} // namespace rollscope::app
