#pragma once

#include <QObject>

#include <functional>
#include <thread>

namespace rollscope::app {

/// Work on another thread, of which only the newest counts. The window never waits for it.
class LatestJob : public QObject {
public:
    /// What is left to do on the window's thread; it is skipped if the job was cancelled by then.
    using Result = std::function<void()>;

    /// Cancels the job before. The work may throw Cancelled.
    void start(std::function<Result(const std::stop_token&)> work);
    void cancel() { m_worker.request_stop(); }

private:
    std::jthread m_worker;
};

} // namespace rollscope::app
