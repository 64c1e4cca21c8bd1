#pragma once

#include "app/common/document/open_document.h"

#include <optional>

namespace rollscope::app {

class FileKeeper;
class Playback;

/// The edits that are made before a class. They are nobody's work: nothing asks to save them, and
/// one undoable edit takes them all back.
class WhatIfs : public QObject {
    Q_OBJECT

public:
    enum class Ending { AsItWas, TakenBack, WorkReopened };

    WhatIfs(OpenDocument& document, FileKeeper& files, Playback& playback);

    bool areAny() const;
    void begin();
    /// Takes them back, and returns to where the first was made.
    void reset();
    Ending end();

signals:
    void changed();

private:
    void startFromHere();
    void noteEdit();
    void takeBack();

    OpenDocument& m_document;
    FileKeeper& m_files;
    Playback& m_playback;
    std::optional<Document> m_start;        ///< nothing while edits are real work
    std::optional<std::size_t> m_departure; ///< the step at which the first was made
    bool m_isReturning = false;
};

} // namespace rollscope::app
