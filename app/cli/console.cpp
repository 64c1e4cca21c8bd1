#include "app/cli/console.h"

#include <iostream>

namespace rollscope {

void printOutput(std::string_view text)
{
    if (!(std::cout << text << std::flush)) {
        throw InputError(Place{}, "rollscope: cannot write to standard output.");
    }
}

void printMessage(std::string_view line)
{
    std::cerr << line << '\n';
}

void printWarnings(std::span<const Problem> warnings)
{
    for (const Problem& warning : warnings) {
        printMessage(problemText({warning.place, "warning: " + warning.message}));
    }
}

} // namespace rollscope
