#include "app/common/document/latest_job.h"

#include "model/simulation/engine/simulate.h"

namespace rollscope::app {

void LatestJob::start(std::function<Result(const std::stop_token&)> work)
{
    cancel();
    // The new thread joins the one that it replaces.
    m_worker = std::jthread([this, work = std::move(work),
                             replaced = std::move(m_worker)](const std::stop_token& stop) {
        try {
            const auto deliver = [stop, result = work(stop)] {
                if (!stop.stop_requested()) {
                    result();
                }
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        } catch (const Cancelled&) {
            return;
        }
    });
}

} // namespace rollscope::app
