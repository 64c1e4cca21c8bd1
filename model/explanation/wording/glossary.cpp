#include "model/explanation/wording/glossary.h"

#include <algorithm>
#include <cctype>

namespace rollscope::explanation {
namespace {

bool isWithinName(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("-_/=").find(letter) != std::string_view::npos;
}

/// The length of the match if `text` starts with `spelling` as a whole word; else 0.
std::size_t spelledLength(std::string_view text, std::string_view spelling)
{
    const bool startsAlike =
        text.front() == spelling.front() || text.front() == std::toupper(spelling.front());
    if (!startsAlike || !text.substr(1).starts_with(spelling.substr(1))) {
        return 0;
    }
    const std::size_t length =
        spelling.size() + (text.substr(spelling.size()).starts_with('s') ? 1 : 0);
    return length < text.size() && isWithinName(text[length]) ? 0 : length;
}

/// The longest term at an offset, so that "Pod template" is preferred to "Pod".
Mention mentionAt(std::string_view text, std::size_t offset)
{
    Mention longest{.offset = offset};
    const auto consider = [&](const Term& term, std::string_view spelling) {
        if (const std::size_t length = spelledLength(text.substr(offset), spelling);
            length > longest.length) {
            longest = {offset, length, &term};
        }
    };
    for (const Term& term : glossary()) {
        consider(term, term.name);
        for (const std::string_view spelling : term.spellings) {
            consider(term, spelling);
        }
    }
    return longest;
}

} // namespace

std::vector<Mention> mentionsIn(std::string_view text)
{
    std::vector<Mention> mentions;
    for (std::size_t at = 0; at < text.size();) {
        if (text.substr(at).starts_with("“")) {
            at = text.find("”", at);
            continue;
        }
        const bool startsWord = at == 0 || !isWithinName(text[at - 1]);
        const Mention mention = startsWord ? mentionAt(text, at) : Mention();
        if (mention.term && std::ranges::count(mentions, mention.term, &Mention::term) == 0) {
            mentions.push_back(mention);
        }
        at += std::max<std::size_t>(mention.length, 1);
    }
    return mentions;
}

} // namespace rollscope::explanation
