#include "app/window/dialogs.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace rollscope {

QStringList askForFiles(QWidget* parent)
{
    return QFileDialog::getOpenFileNames(
        parent, "Open a Scenario or Manifests", {},
        "Scenarios and manifests (*.yaml *.yml *.json);;All files (*)");
}

QStringList askForFolder(QWidget* parent)
{
    const QString folder = QFileDialog::getExistingDirectory(parent, "Open a Folder of Manifests");
    return folder.isEmpty() ? QStringList() : QStringList(folder);
}

void exportWithDialog(QWidget* parent, const ExportRequest& request, const ExportFormat& format,
                      const QString& openName)
{
    QFileDialog dialog(parent, "Export", {}, QString("%1 (*.%2)").arg(format.name, format.suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(format.suffix);
    dialog.selectFile(QString("%1-step-%2.%3")
                          .arg(QFileInfo(openName).baseName(),
                               QString::number(request.scene.now->step + 1), format.suffix));
    if (dialog.exec() == QDialog::Accepted) {
        exportFile(request, format, dialog.selectedFiles().constFirst());
    }
}

void showAbout(QWidget* parent)
{
    QMessageBox::about(parent, "About Rollscope",
                       "Rollscope " + QApplication::applicationVersion() +
                           "\nShows how a Kubernetes Deployment rolls out, step by step.");
}

} // namespace rollscope
