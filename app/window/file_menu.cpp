#include "app/window/file_menu.h"

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/dialogs.h"
#include "app/files/saving/file_keeper.h"
#include "app/teaching/course/course_guide.h"

#include <QClipboard>
#include <QGuiApplication>

namespace rollscope::app {

FileMenu::FileMenu(FileKeeper& files, CourseGuide& courses, QAction* addCluster, QMenu* exports,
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

void FileMenu::addOpeningActions(FileKeeper& files)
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

void FileMenu::addSavingActions(FileKeeper& files)
{
    m_stageActions << withId(ActionId::Save,
                             addAction("&Save", Qt::CTRL | Qt::Key_S, &files, &FileKeeper::save))
                   << withId(ActionId::SaveAs,
                             addAction("Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, &files,
                                       &FileKeeper::saveAs));
    QAction* revert = withId(ActionId::Revert, addAction("Re&vert", &files, &FileKeeper::revert));
    revert->setEnabled(false);
    connect(&files, &FileKeeper::stateChanged, revert,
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

void FileMenu::setStageInSight(bool isInSight)
{
    for (QAction* action : std::as_const(m_stageActions)) {
        action->setEnabled(isInSight);
    }
}

} // namespace rollscope::app
