#pragma once

#include "app/files/saved_files.h"

#include <QWidget>

namespace rollscope {

/// Writes the open document to its files or to a new one, and asks what it must to do so.
class Saver {
public:
    enum class Outcome { Cancelled, InPlace, AsNewFile };

    Saver(OpenDocument& document, SavedFiles& saved, QWidget* window);

    // Each throws InputError if a file cannot be written.
    Outcome save();
    Outcome saveAs();

private:
    enum class Form { AsWritten, Scenario, Cancelled };

    Form askForForm(bool canStayAsWritten);
    Outcome saveToNewFile(Form form);

    OpenDocument& m_document;
    SavedFiles& m_saved;
    QWidget* m_window;
};

} // namespace rollscope
