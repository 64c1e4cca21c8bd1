#include "app/cli/command_line.h"

int main(int argc, char** argv)
{
    return static_cast<int>(rollscope::runCommandLine(QStringList(argv, argv + argc)));
}
