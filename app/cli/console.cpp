#include "app/cli/console.h"

#include <fmt/format.h>

#include <iostream>

namespace rollscope::app {

std::string printable(std::string_view text)
{
    std::string safe;
    safe.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
        if (byte == 0xC2 && next >= 0x80 && next <= 0x9F) { // U+0080 to U+009F in UTF-8
            safe += fmt::format("\\u{:04x}", next);
            ++at;
        } else if ((byte >= ' ' && byte != 0x7F) || byte == '\n' || byte == '\t') {
            safe += text[at];
        } else if (byte != '\r' || next != '\n') {
            safe += fmt::format("\\u{:04x}", byte);
        }
    }
    return safe;
}

void printOutput(std::string_view text)
{
    if (!(std::cout << printable(text) << std::flush)) {
        throw InputError(Place{}, "rollscope: cannot write to standard output.");
    }
}

void printMessage(std::string_view line)
{
    std::cerr << printable(line) << '\n';
}

void printWarnings(std::span<const Problem> warnings)
{
    for (const Problem& warning : warnings) {
        printMessage(problemText({warning.place, "warning: " + warning.message}));
    }
}

} // namespace rollscope::app
