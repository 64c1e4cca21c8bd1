#pragma once

#include "app/console/playhead_edits.h"
#include "app/console/prompt.h"
#include "app/widgets/look.h"

namespace rollscope {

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

} // namespace rollscope
