#pragma once

#include "app/document/open_document.h"

#include <optional>

namespace rollscope {

class FileKeeper;

/// The edits that are made before a class. They are nobody's work: nothing asks to save them, and
/// one undoable edit takes them all back.
class WhatIfs : public QObject {
    Q_OBJECT

public:
    enum class Ending { AsItWas, TakenBack, WorkReopened };

    WhatIfs(OpenDocument& document, FileKeeper& files);

    bool areAny() const;
    void begin();
    void takeBack();
    Ending end();

signals:
    void changed();

private:
    void startFromHere();

    OpenDocument& m_document;
    FileKeeper& m_files;
    std::optional<Document> m_start; ///< nothing while edits are real work
};

} // namespace rollscope
