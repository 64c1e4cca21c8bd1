#pragma once

#include "app/files/export/formats.h"

#include <QMenu>

namespace rollscope::app {

class OpenDocument;

/// An item for each format, and Copy Image. It asks what and where, and shows the progress.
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
