#pragma once

#include "app/export/formats.h"

#include <QWidget>

namespace rollscope {

/// Empty if the user cancels.
QStringList askForFiles(QWidget* parent);
QStringList askForFolder(QWidget* parent);

/// Asks where to, and exports. Throws InputError if the file cannot be written.
void exportWithDialog(QWidget* parent, const ExportRequest& request, const ExportFormat& format,
                      const QString& openName);

void showAbout(QWidget* parent);

} // namespace rollscope
