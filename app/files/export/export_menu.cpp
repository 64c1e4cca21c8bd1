#include "app/files/export/export_menu.h"

#include "app/common/document/open_document.h"
#include "app/common/document/saving.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "app/files/export/steps_dialog.h"
#include "app/files/export/stills.h"
#include "model/simulation/engine/simulate.h"

#include <QApplication>
#include <QClipboard>
#include <QDeadlineTimer>
#include <QFileDialog>
#include <QProgressDialog>
#include <QRegularExpression>

namespace rollscope::app {

ExportMenu::ExportMenu(const OpenDocument& document, std::function<ExportRequest()> whatIsShown,
                       QWidget* window)
    : QMenu("&Export", window), m_document(document), m_whatIsShown(std::move(whatIsShown))
{
    withId(ActionId::ExportMenu, this);
    const QHash<QString, QKeySequence> keys{{"png", Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                                            {"pdf", Qt::CTRL | Qt::Key_P}};
    for (const ExportFormat& format : exportFormats()) {
        withId(ActionId::Export, addAction(format.menuText, keys.value(format.suffix), this,
                                           [this, &format] { exportAs(format); }));
    }
    addSeparator();
    withId(ActionId::CopyImage, addAction("Copy &Image", Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                                          &ExportMenu::copyImage));
}

void ExportMenu::exportAs(const ExportFormat& format)
{
    const std::optional<ExportRequest> request = askWhat(format);
    const QString path = request ? askWhere(*request, format) : QString();
    if (path.isEmpty()) {
        return;
    }
    m_folder = QFileInfo(path).path();
    runWithProgress("Writing " + QFileInfo(path).fileName() + "…",
                    [&](const ExportProgress& progress) {
                        checkIsNotInput(path, m_document.inputPaths());
                        exportFile(*request, format, path, progress);
                    });
}

void ExportMenu::copyImage()
{
    const ExportRequest request = m_whatIsShown();
    runWithProgress("Drawing the picture…", [&](const ExportProgress& progress) {
        QApplication::clipboard()->setImage(stillImage(request, progress));
        emit imageCopied();
    });
}

std::optional<ExportRequest> ExportMenu::askWhat(const ExportFormat& format) const
{
    ExportRequest request = m_whatIsShown();
    if (format.span == ExportSpan::Steps) {
        StepsDialog dialog(request, format, parentWidget());
        return dialog.exec() == QDialog::Accepted ? std::optional(dialog.request()) : std::nullopt;
    }
    if (format.span == ExportSpan::States && !request.scene.hideFuture) {
        request.scene = request.sceneOf(request.scene.story->steps().size() - 1);
    }
    return request;
}

QString ExportMenu::askWhere(const ExportRequest& request, const ExportFormat& format) const
{
    QString name = QFileInfo(m_document.names().value(0)).baseName();
    if (!name.contains(QRegularExpression("\\w", QRegularExpression::UseUnicodePropertiesOption))) {
        name = "rollout"; // a new or pasted scenario, standard input, or the folder "."
    }
    if (format.span == ExportSpan::OneStep) {
        name += QString("-step-%1").arg(request.scene.now->step + 1);
    }
    QFileDialog dialog(parentWidget(), "Export", m_folder,
                       QString("%1 (*.%2)").arg(format.name, format.suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(format.suffix);
    dialog.selectFile(name + "." + format.suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

/// Widgets are drawn on the GUI thread, so the window has its turn between frames.
void ExportMenu::runWithProgress(const QString& label,
                                 const std::function<void(const ExportProgress&)>& work)
{
    QProgressDialog dialog(parentWidget());
    dialog.setWindowTitle("Export");
    dialog.setLabel(plainLabel(label));
    dialog.setMinimumWidth(380);
    dialog.setAutoReset(false);
    dialog.setWindowModality(Qt::ApplicationModal);
    const QDeadlineTimer patience(250ms);
    try {
        work([&](std::size_t done, std::size_t total) {
            if (!patience.hasExpired()) {
                return;
            }
            dialog.show();
            dialog.setValue(static_cast<int>(100 * done / total));
            QApplication::processEvents();
            if (dialog.wasCanceled()) {
                throw Cancelled();
            }
        });
    } catch (const Cancelled&) {
        return;
    } catch (const InputError& error) {
        emit failed("Nothing was exported.", error.what());
    }
}

} // namespace rollscope::app
