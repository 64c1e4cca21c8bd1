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

/// Asks which steps a handout or an animation is to hold, and how they are to look.
class StepsDialog : public QDialog {
    Q_OBJECT

public:
    /// Steps that `shown` hides are not offered.
    StepsDialog(ExportRequest shown, const ExportFormat& format, QWidget* parent);

    ExportRequest request() const;

private:
    void addChoices();
    void addForm();
    void showStepCount();

    ExportRequest m_shown;
    const ExportFormat& m_format;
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
    /// `whatIsShown` gives the window's scene, view and size.
    ExportMenu(const OpenDocument& document, std::function<ExportRequest()> whatIsShown,
               QWidget* window);

signals:
    void imageCopied();
    void failed(const QString& headline, const QString& details);

private:
    void exportAs(const ExportFormat& format);
    void copyImage();
    /// Nothing if the user cancels.
    std::optional<ExportRequest> askWhat(const ExportFormat& format) const;
    /// Empty if the user cancels.
    QString askWhere(const ExportRequest& request, const ExportFormat& format) const;
    void runWithProgress(const QString& label,
                         const std::function<void(const ExportProgress&)>& work);

    const OpenDocument& m_document;
    std::function<ExportRequest()> m_whatIsShown;
    QString m_folder; ///< of the last export
};

} // namespace rollscope::app
