#include "app/common/document/background_job.h"

#include "model/simulation/engine/simulate.h"

namespace rollscope::app {

void BackgroundJob::start(std::function<Result(const std::stop_token&)> work)
{
    cancel();
    // The new thread joins the one that it replaces.
    m_worker = std::jthread([this, work = std::move(work),
                             replaced = std::move(m_worker)](const std::stop_token& stop) {
        try {
            post(stop, work(stop));
        } catch (const Cancelled&) {
            return;
        }
    });
}

void BackgroundJob::post(const std::stop_token& stop, Result result)
{
    const auto deliver = [stop, result = std::move(result)] {
        if (!stop.stop_requested()) {
            result();
        }
    };
    QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
}

} // namespace rollscope::app
