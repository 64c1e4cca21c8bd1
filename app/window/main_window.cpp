#include "app/window/main_window.h"

#include "app/challenges/sources.h"
#include "app/course/course_guide.h"
#include "app/course/course_sign.h"
#include "app/export/export_menu.h"
#include "app/files/add_cluster.h"
#include "app/files/banner.h"
#include "app/files/file_keeper.h"
#include "app/gallery/start_page.h"
#include "app/glossary/help_actions.h"
#include "app/interview/interview.h"
#include "app/lesson/lesson_bar.h"
#include "app/lesson/lesson_guide.h"
#include "app/present/presenter.h"
#include "app/stage/stage.h"
#include "app/widgets/dialogs.h"
#include "app/window/key_list.h"
#include "views/common/text.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QVBoxLayout>

namespace rollscope {
namespace {

QStringList droppedPaths(const QDropEvent& event)
{
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(QSettings& store, const Theme* theme)
    : m_settings(store),
      // Qt 6.4 cannot ask the desktop; the palette that it starts with is the only sign.
      m_isSystemDark(QApplication::palette().window().color().lightness() < 128),
      m_files(new FileKeeper(*m_document, QFileInfo(store.fileName()).path() + "/unsaved", this)),
      m_courses(new CourseGuide(*m_document, *m_files, this)), m_new(new QAction("&New", this)),
      m_openFiles(new QAction("&Open…", this)), m_leave(new QAction("&Back to Scenarios", this)),
      m_banner(new Banner(*m_document)), m_start(new StartPage(m_openFiles, m_new)),
      m_stage(new Stage(*m_document, m_leave))
{
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_stage);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_banner);
    column->addWidget(m_pages, 1);

    const ThemeChoice given = theme && theme->isDark ? ThemeChoice::Dark : ThemeChoice::Light;
    const ThemeChoice chosen = theme ? given : m_settings.theme();
    addFileMenu();
    addEditMenu();
    menuBar()->addMenu(m_stage->viewMenu());
    m_presenter = std::make_unique<Presenter>(*this, *m_stage, *m_document, *m_files, m_settings);
    addAppearanceActions(*m_stage->viewMenu(), chosen);
    menuBar()->addMenu(m_stage->playbackMenu());
    menuBar()->addMenu(m_stage->lesson().menu());
    menuBar()->addMenu(m_courses->menu());
    m_stage->lesson().bar()->addTrailing(new CourseSign(*m_courses, m_stage->views()));
    addInterview(QFileInfo(store.fileName()).path());
    addHelpMenu();

    setAcceptDrops(true);
    setMinimumSize(1024, 620);
    if (!restoreGeometry(m_settings.geometry())) {
        takeUsualSize();
    }
    setLook({&themeFor(chosen), scaleFor(size())});
    m_firstDocks = m_stage->docks().arrangement();
    m_stage->docks().arrange(m_settings.docks());
    showRecentFiles();
    showPage(m_start);

    connect(m_presenter.get(), &Presenter::scaleChanged, this, &MainWindow::rescale);
    connect(m_start, &StartPage::openRequested, this,
            [this](const QString& name) { m_courses->open({name}); });
    connect(m_document, &OpenDocument::opened, this, [this] {
        const QString& course = m_courses->coursePath();
        showOpened(course.isEmpty() ? m_document->names() : QStringList(course));
    });
    connect(m_document, &OpenDocument::opened, m_interview.get(), &Interview::noteOpened);
    connect(m_document, &OpenDocument::revised, this, &MainWindow::showState);
    connect(&m_stage->lesson(), &LessonGuide::titleChanged, this, &MainWindow::showState);
    connect(m_files, &FileKeeper::stateChanged, this, &MainWindow::showState);
    connect(m_files, &FileKeeper::savedAs, this, [this] { showOpened(m_document->names()); });
    connect(m_files, &FileKeeper::failed, m_banner, &Banner::showFailure);
    connect(m_courses, &CourseGuide::failed, m_banner, &Banner::showFailure);
    connect(m_files, &FileKeeper::written, m_banner, &Banner::dismiss);
    connect(m_banner, &Banner::mendRequested, this, [this] { m_files->mendRefused(m_look); });
    connect(m_stage, &Stage::refused, m_banner, &Banner::showFailure);
    QTimer::singleShot(0, m_files, &FileKeeper::offerRecovery);
}

MainWindow::~MainWindow() = default;

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu("&File");
    m_new->setShortcut(Qt::CTRL | Qt::Key_N);
    connect(m_new, &QAction::triggered, this, [this] {
        if (m_files->openNew()) {
            m_stage->showEditor();
        }
    });
    menu->addAction(m_new);
    menu->addAction("&Paste as New", Qt::CTRL | Qt::SHIFT | Qt::Key_V, this,
                    [this] { m_files->openPasted(QApplication::clipboard()->text()); });
    m_openFiles->setShortcut(QKeySequence::Open);
    connect(m_openFiles, &QAction::triggered, this, [this] { m_courses->open(askForFiles(this)); });
    menu->addAction(m_openFiles);
    menu->addAction("Open &Folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                    [this] { m_courses->open(askForFolder(this)); });
    m_recent = menu->addMenu("Open &Recent");
    m_stageActions << addClusterAction(*m_document, *m_banner);
    menu->addAction(m_stageActions.back());
    menu->addSeparator();
    addSavingActions(*menu);
    menu->addSeparator();
    addExportMenu(*menu);
    menu->addSeparator();
    m_leave->setShortcut(Qt::CTRL | Qt::Key_W);
    connect(m_leave, &QAction::triggered, this, [this] {
        if (mayLeave()) {
            m_files->release();
            m_courses->leave();
            showPage(m_start);
            m_interview->leave();
        }
    });
    menu->addAction(m_leave);
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &MainWindow::close);
}

void MainWindow::addSavingActions(QMenu& menu)
{
    m_stageActions << menu.addAction("&Save", Qt::CTRL | Qt::Key_S, m_files, &FileKeeper::save)
                   << menu.addAction("Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, m_files,
                                     &FileKeeper::saveAs);
    m_revert = menu.addAction("Re&vert", m_files, &FileKeeper::revert);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu("&Edit");
    QUndoStack* stack = &m_document->undoStack();
    m_undo = menu->addAction("&Undo", Qt::CTRL | Qt::Key_Z, stack, &QUndoStack::undo);
    m_redo = menu->addAction("&Redo", stack, &QUndoStack::redo);
    m_redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addSeparator();
    m_stageActions << menu->addAction("&Find in the Text", Qt::CTRL | Qt::Key_F, m_stage,
                                      &Stage::findInText);
    // Queued, since a stack also signals while the window around it is being destroyed.
    connect(stack, &QUndoStack::indexChanged, this, &MainWindow::showState, Qt::QueuedConnection);
}

void MainWindow::addAppearanceActions(QMenu& menu, ThemeChoice chosen)
{
    menu.addSeparator();
    QMenu* themes = menu.addMenu("&Theme");
    auto* oneTheme = new QActionGroup(themes);
    const auto addTheme = [&](const QString& text, ThemeChoice choice) {
        QAction* action = themes->addAction(text, this, [this, choice] {
            m_settings.setTheme(choice);
            setLook({&themeFor(choice), m_look.scale});
        });
        action->setCheckable(true);
        action->setChecked(choice == chosen);
        return oneTheme->addAction(action);
    };
    QAction* system = addTheme("&System", ThemeChoice::System);
    addTheme("&Light", ThemeChoice::Light);
    addTheme("&Dark", ThemeChoice::Dark);

    QAction* reduce = menu.addAction("&Reduce Motion");
    reduce->setCheckable(true);
    connect(reduce, &QAction::toggled, &m_stage->playback(), &Playback::setReducedMotion);
    reduce->setChecked(m_settings.reducesMotion());
    connect(reduce, &QAction::toggled, this,
            [this](bool reduces) { m_settings.setReducesMotion(reduces); });
    QAction* reset = menu.addAction("Reset &Layout and Theme", system, &QAction::trigger);
    connect(reset, &QAction::triggered, this, &MainWindow::resetAppearance);
}

void MainWindow::addInterview(const QString& progressFolder)
{
    m_interview =
        std::make_unique<Interview>(InterviewWindow{*m_document, *m_files, *m_stage, *m_start,
                                                    m_leave, [this] { return mayLeave(); }},
                                    walkthroughsAndChallenges(), progressFolder);
    m_pages->addWidget(m_interview->room());
    menuBar()->addMenu(m_interview->menu());
    connect(m_interview.get(), &Interview::pageRequested, this, &MainWindow::showPage);
    connect(m_interview.get(), &Interview::pageRequested, m_courses, &CourseGuide::leave);
    connect(m_interview.get(), &Interview::openingCancelled, m_banner, &Banner::dismiss);
    connect(m_interview.get(), &Interview::failed, m_banner, &Banner::showFailure);
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu("&Help");
    addHelpActions(*menu, *this, m_stage->views());
    menu->addAction("&Keys", Qt::CTRL | Qt::Key_Slash, this,
                    [this] { KeyList(*menuBar()).exec(); });
    menu->addAction("&About Rollscope", this, [this] { showAbout(this); });
}

void MainWindow::resetAppearance()
{
    m_presenter->end();
    m_settings.forgetAppearance();
    showNormal();
    takeUsualSize();
    m_stage->docks().arrange(m_firstDocks);
}

void MainWindow::takeUsualSize()
{
    resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
}

void MainWindow::rescale()
{
    if (const Look look{m_look.theme, m_presenter->scale()}; look != m_look) {
        setLook(look);
    }
}

/// What-ifs are taken back first, so that only real work is asked about.
bool MainWindow::mayLeave()
{
    m_presenter->end();
    return m_files->mayLeave();
}

void MainWindow::showOpened(const QStringList& names)
{
    for (const QString& name : names) {
        if (QFileInfo::exists(name)) {
            m_settings.addRecentFile(name);
        }
    }
    showRecentFiles();
    showPage(m_stage);
}

void MainWindow::showPage(QWidget* page)
{
    const bool isStage = page == m_stage;
    m_pages->setCurrentWidget(page);
    (isStage ? &m_stage->views().view() : page)->setFocus();
    showState();
    for (QAction* action : m_stageActions) {
        action->setEnabled(isStage);
    }
    m_leave->setEnabled(page != m_start);
}

void MainWindow::showState()
{
    const bool isStage = m_pages->currentWidget() == m_stage;
    const QString title = m_stage->lesson().title();
    const bool isModified = m_files->isModified();
    setWindowTitle(isStage ? (isModified ? "• " : "") + title + " – Rollscope" : "Rollscope");
    m_revert->setEnabled(m_files->canRevert());
    const QUndoStack& stack = m_document->undoStack();
    m_undo->setEnabled(isStage && stack.canUndo());
    m_undo->setText(("&Undo " + stack.undoText()).trimmed());
    m_redo->setEnabled(isStage && stack.canRedo());
    m_redo->setText(("&Redo " + stack.redoText()).trimmed());
}

void MainWindow::showRecentFiles()
{
    const QStringList paths = m_settings.recentFiles();
    m_start->setRecentFiles(paths);
    m_recent->clear();
    m_recent->setEnabled(!paths.isEmpty());
    for (const QString& path : paths) {
        m_recent->addAction(withLiteralAmpersands(path), this,
                            [this, path] { m_courses->open({path}); });
    }
}

void MainWindow::addExportMenu(QMenu& menu)
{
    const auto whatIsShown = [this] {
        m_stage->playback().pause();
        const ViewStack& views = m_stage->views();
        return ExportRequest{views.scene(), views.kind(), size() * devicePixelRatio()};
    };
    auto* exports = new ExportMenu(*m_document, whatIsShown, this);
    connect(exports, &ExportMenu::failed, m_banner, &Banner::showFailure);
    m_stageActions << menu.addMenu(exports) << exports->actions();
}

void MainWindow::setLook(const Look& look)
{
    m_look = look;
    QApplication::setPalette(look.theme->palette());
    QApplication::setFont(textFont(14));
    setStyleSheet(styleSheetFor(look));
    m_banner->setLook(look);
    m_start->setLook(look);
    m_interview->setLook(look);
    m_stage->setLook(look);
}

const Theme& MainWindow::themeFor(ThemeChoice choice) const
{
    const bool isDark =
        choice == ThemeChoice::System ? m_isSystemDark : choice == ThemeChoice::Dark;
    return isDark ? Theme::dark() : Theme::light();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // A window that has only just left the full screen does not know its size yet.
    if (!m_presenter->isPresenting()) {
        m_settings.setGeometry(saveGeometry());
    }
    if (!mayLeave()) {
        event->ignore();
        return;
    }
    m_files->release();
    m_settings.setDocks(m_stage->docks().arrangement());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedPaths(*event).isEmpty()) {
        // Never the proposed action: after a move, the file manager would delete the file.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_courses->open(droppedPaths(*event));
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/)
{
    rescale();
}

} // namespace rollscope
