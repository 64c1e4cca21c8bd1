#include "app/window/main_window.h"

#include "app/common/document/sources.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/dialogs.h"
#include "app/files/export/export_menu.h"
#include "app/files/gallery/gallery.h"
#include "app/files/gallery/start_page.h"
#include "app/files/saving/add_cluster_action.h"
#include "app/files/saving/banner.h"
#include "app/files/saving/file_controller.h"
#include "app/stage/glossary/help_actions.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/walkthrough_panel.h"
#include "app/teaching/course/course_guide.h"
#include "app/teaching/interview/interview.h"
#include "app/teaching/present/presenter.h"
#include "app/teaching/present/toast.h"
#include "app/window/appearance.h"
#include "app/window/menus.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QVBoxLayout>

namespace rollscope::app {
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
      m_files(new FileController(*m_document, *m_mode,
                                 QFileInfo(store.fileName()).path() + "/unsaved", this)),
      m_courses(new CourseGuide(*m_document, *m_files, this)), m_banner(new Banner(*m_document)),
      m_fileMenu(new FileMenu(*m_files, *m_courses, new AddClusterAction(*m_document, *m_banner),
                              makeExportMenu(), this)),
      m_start(new StartPage(m_fileMenu->openAction(), m_fileMenu->newAction())),
      m_stage(new Stage(*m_document, *m_mode, m_fileMenu->leaveAction())),
      m_editMenu(new EditMenu(m_document->undoStack(), *m_stage, this))
{
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_stage);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_banner);
    column->addWidget(m_pages, 1);

    m_presenter = std::make_unique<Presenter>(*this, *m_stage, *m_document, *m_files, m_settings);
    m_appearance = std::make_unique<Appearance>(*this, *m_stage, *m_presenter, m_settings);
    menuBar()->addMenu(m_fileMenu);
    menuBar()->addMenu(m_editMenu);
    menuBar()->addMenu(m_stage->viewMenu());
    menuBar()->addMenu(m_stage->playbackMenu());
    menuBar()->addMenu(m_stage->lesson().menu());
    menuBar()->addMenu(m_courses->menu());
    m_stage->addAfterProgressBar(new CourseIndicator(*m_courses, m_stage->playback()));
    addInterview(QFileInfo(store.fileName()).path());
    addHelpMenu();

    setAcceptDrops(true);
    setMinimumSize(1024, 620);
    connectParts();
    connectGallery();
    m_appearance->restore(theme);
    showRecentFiles();
    showPage(m_start);
    QTimer::singleShot(0, m_files, &FileController::offerRecovery);
}

MainWindow::~MainWindow() = default;

void MainWindow::connectParts()
{
    // Wait until it has opened, because opening moves the focus to the view.
    connect(m_fileMenu, &FileMenu::newBegun, this, [this] {
        connect(&document(), &OpenDocument::opened, m_stage, &Stage::showEditor,
                Qt::SingleShotConnection);
    });
    connect(m_fileMenu->leaveAction(), &QAction::triggered, this, &MainWindow::leave);
    connect(m_start, &StartPage::openRequested, this,
            [this](const QString& name) { m_courses->open({name}); });
    connect(m_document, &OpenDocument::opened, this, [this] {
        const QString& course = m_courses->coursePath();
        showOpened(course.isEmpty() ? m_document->names() : QStringList(course));
    });
    connect(m_document, &OpenDocument::opened, m_interview.get(), &Interview::onDocumentOpened);
    connect(m_document, &OpenDocument::revised, this, &MainWindow::updateTitleAndEditMenu);
    connect(&m_stage->lesson(), &LessonGuide::changed, this, &MainWindow::updateTitleAndEditMenu);
    connect(m_files, &FileController::stateChanged, this, &MainWindow::updateTitleAndEditMenu);
    connect(m_files, &FileController::savedAs, this, [this] { showOpened(m_document->names()); });
    connect(m_files, &FileController::failed, m_banner, &Banner::showFailure);
    connect(m_courses, &CourseGuide::failed, m_banner, &Banner::showFailure);
    connect(m_files, &FileController::written, m_banner, &Banner::dismiss);
    connect(m_banner, &Banner::fixRequested, m_files, &FileController::editInvalidFile);
    // A whole class can be given with one key.
    QAction* nextLesson = m_courses->nextAction();
    connect(&m_stage->playback(), &Playback::endPassed, nextLesson, &QAction::trigger);
    connect(m_courses, &CourseGuide::moved, this, [this, nextLesson] {
        m_stage->playback().setContinuesPastEnds(false, nextLesson->isEnabled());
    });
    connect(m_stage, &Stage::refused, m_banner, &Banner::showFailure);
}

void MainWindow::connectGallery()
{
    Gallery* gallery = &m_start->gallery();
    gallery->setFinished(m_settings.finishedLessons());
    connect(gallery, &Gallery::shortPathLessonRequested, m_courses, &CourseGuide::openShortPath);
    connect(gallery, &Gallery::clearProgressRequested, this, [this, gallery] {
        if (ask(this, "Clear your progress?", "No lesson will be marked as done.", {"Clear"},
                AnswerByDefault::Cancel)) {
            m_settings.clearFinishedLessons();
            gallery->setFinished({});
        }
    });
    connect(&m_stage->playback(), &Playback::changed, this, [this, gallery] {
        const Playback::PlayheadState& state = m_stage->playback().targetState();
        const QString name = m_document->names().value(0);
        if (state.isClosing && state.scene.story == m_document->story() && m_stage->isVisible() &&
            !m_settings.finishedLessons().contains(name) && isBuiltInName(name)) {
            m_settings.addFinishedLesson(name);
            gallery->setFinished(m_settings.finishedLessons());
        }
    });
}

QMenu* MainWindow::makeExportMenu()
{
    const auto whatIsShown = [this] {
        m_stage->playback().pause();
        const ViewStack& views = m_stage->views();
        const Playback& playback = m_stage->playback();
        const auto* panel = findChild<WalkthroughPanel*>();
        return ShownRun{.scene = views.scene(),
                        .view = views.kind(),
                        .size = size() * devicePixelRatio(),
                        .lesson = playback.lesson(),
                        .chapter = playback.chapter(),
                        .isClosing = views.findChild<ClosingPanel*>()->isVisible(),
                        .walkthrough =
                            panel && panel->isVisible() ? &panel->walkthrough() : nullptr,
                        .coursePath = m_courses->coursePath()};
    };
    auto* exports = new ExportMenu(*m_document, whatIsShown, this);
    connect(exports, &ExportMenu::failed, m_banner, &Banner::showFailure);
    connect(exports, &ExportMenu::imageCopied, this,
            [toast = new Toast(this)] { toast->showMessage("The picture is on the clipboard"); });
    return exports;
}

void MainWindow::addInterview(const QString& progressFolder)
{
    m_interview = std::make_unique<Interview>(InterviewWindow{*m_document, *m_files, *m_stage,
                                                              *m_start, m_fileMenu->leaveAction(),
                                                              [this] { return maybeSave(); }},
                                              progressFolder);
    m_pages->addWidget(m_interview->exercisePage());
    menuBar()->addMenu(m_interview->menu());
    connect(m_interview.get(), &Interview::pageRequested, this, &MainWindow::showPage);
    connect(m_interview.get(), &Interview::pageRequested, m_courses, &CourseGuide::leave);
    connect(m_interview.get(), &Interview::openingCancelled, m_banner, &Banner::dismiss);
    connect(m_interview.get(), &Interview::failed, m_banner, &Banner::showFailure);
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = withId(ActionId::HelpMenu, menuBar()->addMenu("&Help"));
    addHelpActions(*menu, *this, m_stage->views());
    withId(ActionId::Keys, menu->addAction("&Keys", Qt::CTRL | Qt::Key_Slash, this,
                                           [this] { KeyList(*menuBar()).exec(); }));
    withId(ActionId::About, menu->addAction("&About Rollscope", this, [this] { showAbout(this); }));
}

/// Reverts edits made while presenting first, so that the user is not asked to save them.
bool MainWindow::maybeSave()
{
    m_presenter->end();
    return m_files->maybeSave();
}

void MainWindow::leave()
{
    if (maybeSave()) {
        m_files->stopTrackingDocument();
        m_courses->leave();
        showPage(m_start);
        m_interview->leave();
    }
}

void MainWindow::showOpened(const QStringList& names)
{
    // The subfolders that --recursive adds follow their folder, and would fill the list.
    QString folder;
    for (const QString& name : names) {
        if (QFileInfo::exists(name) && (folder.isEmpty() || !name.startsWith(folder))) {
            m_settings.addRecentFile(name);
            folder = name.endsWith('/') ? name : name + '/';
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
    updateTitleAndEditMenu();
    m_fileMenu->setStageVisible(isStage);
    m_fileMenu->leaveAction()->setEnabled(page != m_start);
}

void MainWindow::updateTitleAndEditMenu()
{
    const bool isStage = m_pages->currentWidget() == m_stage;
    const QString title = m_stage->lesson().title();
    const bool isModified = m_files->isModified();
    setWindowTitle(isStage ? (isModified ? "• " : "") + title + " – Rollscope" : "Rollscope");
    m_editMenu->setStageVisible(isStage);
}

void MainWindow::showRecentFiles()
{
    const QStringList paths = m_settings.recentFiles();
    m_start->setRecentFiles(paths);
    m_fileMenu->setRecentFiles(paths);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_appearance->rememberSize();
    if (!maybeSave()) {
        event->ignore();
        return;
    }
    m_files->stopTrackingDocument();
    m_appearance->rememberDocks();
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
    m_appearance->rescale();
}

} // namespace rollscope::app
