#pragma once

#include <QWidget>

#include <optional>

namespace rollscope::app {

enum class AnswerByDefault { First, Cancel };

/// Empty if the user cancels.
QStringList askForFiles(QWidget* parent);
QStringList askForFolder(QWidget* parent);

/// Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& suggestion);

/// The position of the answer chosen; nothing for Cancel.
std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail,
                       const QStringList& answers,
                       AnswerByDefault byDefault = AnswerByDefault::First);
/// Whether a dialog is waiting for the user.
bool isAsking();

void showAbout(QWidget* parent);

} // namespace rollscope::app
