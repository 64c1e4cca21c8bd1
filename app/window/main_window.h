#pragma once

#include "app/document/open_document.h"
#include "app/files/settings.h"
#include "app/widgets/look.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace rollscope {

class Banner;
class CourseGuide;
class FileKeeper;
class Interview;
class Presenter;
class Stage;
class StartPage;

/// Holds the start page and the stage, the menus, and the ways in which files arrive.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// A theme given here holds until the user picks one, and is not remembered.
    explicit MainWindow(QSettings& store, const Theme* theme = nullptr);

    ~MainWindow() override;

    Interview& interview() const { return *m_interview; }
    OpenDocument& document() const { return *m_document; }
    CourseGuide& courses() const { return *m_courses; }
    Stage& stage() const { return *m_stage; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addFileMenu();
    void addSavingActions(QMenu& menu);
    void addEditMenu();
    void addAppearanceActions(QMenu& menu, ThemeChoice chosen);
    void addInterview(const QString& progressFolder);
    void addHelpMenu();
    void resetAppearance();
    void takeUsualSize();
    void rescale();
    bool mayLeave();
    void showOpened(const QStringList& names);
    void showPage(QWidget* page);
    void showState();
    void showRecentFiles();
    void addExportMenu(QMenu& menu);
    void setLook(const Look& look);
    const Theme& themeFor(ThemeChoice choice) const;

    Settings m_settings;
    OpenDocument* m_document = new OpenDocument(this);
    Look m_look;
    bool m_isSystemDark;

    FileKeeper* m_files;
    CourseGuide* m_courses;
    QAction* m_new;
    QAction* m_revert = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QAction* m_openFiles;
    QAction* m_leave;
    QMenu* m_recent = nullptr;
    QList<QAction*> m_stageActions; ///< those that need a story in sight

    Banner* m_banner;
    StartPage* m_start;
    Stage* m_stage;
    std::unique_ptr<Presenter> m_presenter; ///< it ends before the widgets that it watches
    std::unique_ptr<Interview> m_interview; ///< it must go before the stage does
    QByteArray m_firstDocks;                ///< as they stand before anyone has moved one
    QStackedWidget* m_pages = new QStackedWidget;
};

} // namespace rollscope
