#pragma once

#include <QObject>

#include <functional>
#include <thread>

namespace rollscope::app {

/// Runs one job at a time on a worker thread. Starting a job cancels the previous one without
/// blocking. All of the window's background work goes through this class.
class BackgroundJob : public QObject {
public:
    /// Runs on the GUI thread after the work, unless the job has been cancelled.
    using Result = std::function<void()>;

    /// Cancels the previous job. The work may throw Cancelled.
    void start(std::function<Result(const std::stop_token&)> work);
    /// Delivers a partial result. The work calls it with its own token, from any thread.
    void post(const std::stop_token& stop, Result result);
    void cancel() { m_worker.request_stop(); }

private:
    std::jthread m_worker;
};

} // namespace rollscope::app
