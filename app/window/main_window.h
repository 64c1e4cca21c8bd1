#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/session_mode.h"
#include "app/files/saving/settings.h"
#include "views/common/theme.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace rollscope::app {

class Appearance;
class Banner;
class CourseGuide;
class EditMenu;
class FileController;
class FileMenu;
class Interview;
class Presenter;
class Stage;
class StartPage;

/// Puts the parts together, and shows one page at a time: the start page, the stage or an exercise.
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
    void connectParts();
    QMenu* makeExportMenu();
    void addInterview(const QString& progressFolder);
    void connectGallery();
    void addHelpMenu();
    bool maybeSave();
    void leave();
    void showOpened(const QStringList& names);
    void showPage(QWidget* page);
    void updateTitleAndEditMenu();
    void showRecentFiles();

    Settings m_settings;
    SessionMode* m_mode = new SessionMode(this);
    OpenDocument* m_document = new OpenDocument(this);
    FileController* m_files;
    CourseGuide* m_courses;

    Banner* m_banner;
    FileMenu* m_fileMenu;
    StartPage* m_start;
    Stage* m_stage;
    EditMenu* m_editMenu;
    std::unique_ptr<Presenter> m_presenter; ///< destroyed before the widgets that it watches
    std::unique_ptr<Appearance> m_appearance;
    std::unique_ptr<Interview> m_interview; ///< destroyed before the stage
    QStackedWidget* m_pages = new QStackedWidget;
};

} // namespace rollscope::app
