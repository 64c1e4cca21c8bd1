#include "app/common/widgets/dialogs.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace rollscope::app {
namespace {

constexpr auto documentFilter = "Scenarios and manifests (*.yaml *.yml *.json);;All files (*)";

} // namespace

QStringList askForFiles(QWidget* parent)
{
    return QFileDialog::getOpenFileNames(parent, "Open a Scenario or Manifests", {},
                                         documentFilter);
}

QStringList askForFolder(QWidget* parent)
{
    const QString folder = QFileDialog::getExistingDirectory(parent, "Open a Folder of Manifests");
    return folder.isEmpty() ? QStringList() : QStringList(folder);
}

QString askWhereToSave(QWidget* parent, const QString& suggestion)
{
    QFileDialog dialog(parent, "Save As", {}, documentFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suggestion.endsWith(".json") ? "json" : "yaml");
    dialog.selectFile(suggestion);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail,
                       const QStringList& answers, AnswerByDefault byDefault)
{
    QMessageBox box(QMessageBox::NoIcon, "Rollscope", question + "\n\n" + detail,
                    QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    QList<QPushButton*> buttons;
    for (const QString& answer : answers) {
        buttons << box.addButton(answer, QMessageBox::AcceptRole);
    }
    QPushButton* cancel = box.addButton("Cancel", QMessageBox::RejectRole);
    box.setEscapeButton(cancel);
    box.setDefaultButton(byDefault == AnswerByDefault::First ? buttons.front() : cancel);
    box.exec();
    const auto chosen = static_cast<int>(buttons.indexOf(box.clickedButton()));
    return chosen < 0 ? std::nullopt : std::optional(chosen);
}

bool isAsking()
{
    return QApplication::activeModalWidget() != nullptr;
}

void showAbout(QWidget* parent)
{
    QMessageBox::about(parent, "About Rollscope",
                       "Rollscope " + QApplication::applicationVersion() +
                           "\nShows how Kubernetes rolls out a release, step by step.");
}

} // namespace rollscope::app
