#include "app/cli/command_line.h"

#include <csignal>

int main(int argc, char** argv)
{
    // A write past `ulimit -f` then fails as on a full disk, instead of ending the program.
    std::signal(SIGXFSZ, SIG_IGN);
    return static_cast<int>(rollscope::app::runCommandLine(QStringList(argv, argv + argc)));
}
