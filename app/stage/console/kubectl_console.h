#pragma once

#include "app/common/widgets/look.h"
#include "app/stage/console/playhead_edits.h"
#include "app/stage/console/prompt.h"

namespace rollscope::app {

/// A terminal on the cluster at the playhead.
class KubectlConsole : public QWidget {
public:
    KubectlConsole(PlayheadEdits& edits, ViewStack& views, QAction* fork);

    /// Forgets what was printed about another document. The history stays.
    void begin();
    QSize sizeHint() const override;

private:
    void complete(const Scene& scene);
    void setLook(const Look& look);

    std::optional<Look> m_look;
    QFrame* m_card = new QFrame;
    TranscriptView* m_transcript = new TranscriptView;
    Prompt* m_prompt = new Prompt;
};

} // namespace rollscope::app
