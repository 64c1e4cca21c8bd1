#include "app/document/adviser.h"

#include "model/sim/simulate.h"

namespace rollscope {

void Adviser::consider(const Document& document, const std::shared_ptr<const Story>& story)
{
    cancel();
    // The new thread joins the one that it replaces, so that the window never waits for either.
    m_worker = std::jthread(
        [this, document, story, replaced = std::move(m_worker)](const std::stop_token& stop) {
            try {
                const auto announce = [this, stop,
                                       found = pitfallsOf(document, story->track(0).trace, stop)] {
                    if (!stop.stop_requested()) {
                        emit advised(found);
                    }
                };
                QMetaObject::invokeMethod(this, announce, Qt::QueuedConnection);
            } catch (const Cancelled&) {
                return;
            }
        });
}

} // namespace rollscope
