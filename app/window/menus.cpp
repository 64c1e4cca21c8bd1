#include "app/window/menus.h"

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/dialogs.h"
#include "app/files/saving/file_controller.h"
#include "app/stage/page/stage.h"
#include "app/teaching/course/course_guide.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <initializer_list>
#include <utility>

namespace rollscope::app {

FileMenu::FileMenu(FileController& files, CourseGuide& courses, QAction* addCluster, QMenu* exports,
                   QWidget* window)
    : QMenu("&File", window), m_courses(courses)
{
    withId(ActionId::FileMenu, this);
    addOpeningActions(files);
    addAction(addCluster);
    addSeparator();
    addSavingActions(files);
    addSeparator();
    m_stageActions << addCluster << addMenu(exports) << exports->actions();
    addSeparator();
    m_leave =
        withId(ActionId::BackToScenarios, addAction("&Back to Scenarios", Qt::CTRL | Qt::Key_W));
    withId(ActionId::Quit, addAction("&Quit", Qt::CTRL | Qt::Key_Q, window, &QWidget::close));
}

void FileMenu::addOpeningActions(FileController& files)
{
    m_new = withId(ActionId::New, addAction("&New", Qt::CTRL | Qt::Key_N, this, [this, &files] {
                       if (files.openNew()) {
                           emit newBegun();
                       }
                   }));
    withId(ActionId::PasteAsNew,
           addAction("&Paste as New", Qt::CTRL | Qt::SHIFT | Qt::Key_V, this,
                     [&files] { files.openPasted(QGuiApplication::clipboard()->text()); }));
    m_open = withId(ActionId::Open, addAction("&Open…", QKeySequence::Open, this, [this] {
                        m_courses.open(askForFiles(parentWidget()));
                    }));
    withId(ActionId::OpenFolder,
           addAction("Open &Folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                     [this] { m_courses.open(askForFolder(parentWidget())); }));
    m_recent = withId(ActionId::RecentMenu, addMenu("Open &Recent"));
}

void FileMenu::addSavingActions(FileController& files)
{
    m_stageActions << withId(ActionId::Save, addAction("&Save", Qt::CTRL | Qt::Key_S, &files,
                                                       &FileController::save))
                   << withId(ActionId::SaveAs,
                             addAction("Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, &files,
                                       &FileController::saveAs));
    QAction* revert =
        withId(ActionId::Revert, addAction("Re&vert", &files, &FileController::revert));
    revert->setEnabled(false);
    connect(&files, &FileController::stateChanged, revert,
            [revert, &files] { revert->setEnabled(files.canRevert()); });
}

void FileMenu::setRecentFiles(const QStringList& paths)
{
    m_recent->clear();
    m_recent->setEnabled(!paths.isEmpty());
    for (const QString& path : paths) {
        withId(ActionId::OpenRecent, m_recent->addAction(withLiteralAmpersands(path), this,
                                                         [this, path] { m_courses.open({path}); }));
    }
}

void FileMenu::setStageVisible(bool isStageVisible)
{
    for (QAction* action : std::as_const(m_stageActions)) {
        action->setEnabled(isStageVisible);
    }
}

EditMenu::EditMenu(QUndoStack& stack, Stage& stage, QWidget* window)
    : QMenu("&Edit", window), m_stack(stack),
      m_undo(withId(ActionId::Undo,
                    addAction("&Undo", Qt::CTRL | Qt::Key_Z, &stack, &QUndoStack::undo))),
      m_redo(withId(ActionId::Redo, addAction("&Redo", &stack, &QUndoStack::redo))),
      m_find(withId(ActionId::Find, addAction("&Find in the Text", Qt::CTRL | Qt::Key_F, &stage,
                                              &Stage::findInText)))
{
    withId(ActionId::EditMenu, this);
    m_redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    insertSeparator(m_find);
    // Queued, since a stack also signals while the window around it is being destroyed.
    connect(&stack, &QUndoStack::indexChanged, this, &EditMenu::updateActions,
            Qt::QueuedConnection);
}

void EditMenu::setStageVisible(bool isStageVisible)
{
    m_isStageVisible = isStageVisible;
    updateActions();
}

void EditMenu::updateActions()
{
    m_undo->setEnabled(m_isStageVisible && m_stack.canUndo());
    m_undo->setText(("&Undo " + m_stack.undoText()).trimmed());
    m_redo->setEnabled(m_isStageVisible && m_stack.canRedo());
    m_redo->setText(("&Redo " + m_stack.redoText()).trimmed());
    m_find->setEnabled(m_isStageVisible);
}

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
