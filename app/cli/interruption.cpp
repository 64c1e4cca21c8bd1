#include "app/cli/interruption.h"

#include "app/cli/console.h"
#include "model/simulation/engine/simulate.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

namespace rollscope::app {
namespace {

std::atomic<int> caughtSignal = 0;

void noteSignal(int number)
{
    caughtSignal = number;
}

/// One line of a terminal that is written over, and wiped at the end.
class ProgressLine {
public:
    ProgressLine() = default;
    ~ProgressLine() { replaceWith(""); }
    Q_DISABLE_COPY_MOVE(ProgressLine)

    void replaceWith(const std::string& text)
    {
        if (m_isTerminal && text != m_text) {
            std::cerr << "\r\x1b[K" << text << std::flush;
            m_text = text;
        }
    }

private:
    bool m_isTerminal = isatty(STDERR_FILENO) != 0;
    std::string m_text;
};

} // namespace

void runInterruptibly(const std::function<void(const ExportProgress&)>& work)
{
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
    try {
        ProgressLine line;
        work([&](std::size_t done, std::size_t total) {
            if (caughtSignal != 0) {
                throw Cancelled();
            }
            line.replaceWith("Exporting: " + std::to_string(100 * done / total) + "%");
        });
    } catch (const Cancelled&) {
        printMessage("rollscope: interrupted; nothing was written.");
        std::signal(caughtSignal, SIG_DFL);
        std::raise(caughtSignal);
    }
}

} // namespace rollscope::app
