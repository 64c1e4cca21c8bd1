#pragma once

#include "app/files/export/formats.h"

#include <QDialog>
#include <QMenu>

class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace rollscope::app {

class OpenDocument;

/// What the window shows.
struct ShownRun {
    Scene scene; ///< at rest
    ViewKind view = ViewKind::Cluster;
    QSize size;
    PlayedLesson lesson;
    std::optional<std::size_t> chapter;
    bool isClosing = false;
    const Walkthrough* walkthrough = nullptr; ///< if one is open, it is the lesson
    QString coursePath;                       ///< of a course file that is being followed

    /// Whether the user has hidden the rest of the run. A lesson also hides it, but is exported
    /// whole.
    bool endsAtPlayhead() const { return scene.hideFuture && lesson.chapters.empty(); }
    /// The last step that may be exported.
    std::size_t lastStep() const;
    /// One slide, of the picture on screen.
    Deck picture() const;
};

/// Asks which chapters or steps a handout or an animation is to hold, and how they are to look.
class SlidesDialog : public QDialog {
    Q_OBJECT

public:
    /// A web page may hold the `course` that the lesson is in.
    SlidesDialog(ShownRun shown, const ExportFormat& format, QWidget* parent,
                 std::optional<Course> course = {});

    ExportRequest request() const;

private:
    enum class Contents { Whole, Course, Steps };

    Contents contents() const;
    void addChoices();
    void addForm();
    void showSlideCount();

    ShownRun m_shown;
    Deck m_whole;
    std::optional<Course> m_course;
    const ExportFormat& m_format;
    QComboBox* m_contents;
    QSpinBox* m_first;
    QSpinBox* m_last;
    QComboBox* m_view;
    QComboBox* m_theme;
    QComboBox* m_size;
    QLabel* m_remark;
    QPushButton* m_accept;
};

/// An action for each format, and Copy Image. Asks for options and a path, and shows progress.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    ExportMenu(const OpenDocument& document, std::function<ShownRun()> whatIsShown,
               QWidget* window);

signals:
    void imageCopied();
    void failed(const QString& headline, const QString& details);

private:
    void exportAs(const ExportFormat& format);
    void copyImage();
    /// Nothing if the user cancels.
    std::optional<ExportRequest> askForExportRequest(const ExportFormat& format) const;
    /// Empty if the user cancels.
    QString askForExportPath(const ExportRequest& request, const ExportFormat& format) const;
    void runWithProgress(const QString& label,
                         const std::function<void(const ExportProgress&)>& work);

    const OpenDocument& m_document;
    std::function<ShownRun()> m_whatIsShown;
    QString m_folder; ///< of the last export
};

} // namespace rollscope::app
