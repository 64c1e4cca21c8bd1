#include "model/kubernetes/kubectl/parse_selector.h"

#include "model/kubernetes/kubectl/command_line.h"

#include <fmt/format.h>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string withoutSpaces(std::string_view text)
{
    std::string bare(text);
    std::erase(bare, ' ');
    return bare;
}

Requirement parseRequirement(std::string_view text)
{
    using enum Requirement::Operator;
    if (const std::size_t open = text.find('('); open != text.npos) {
        std::vector<std::string> words = splitAt(text.substr(0, open), ' ');
        std::erase(words, "");
        const std::string values = withoutSpaces(text.substr(open + 1));
        if (words.size() != 2 || (words[1] != "in" && words[1] != "notin") ||
            !values.ends_with(')')) {
            throw Failure(fmt::format("error: unable to parse requirement: \"{}\"", text));
        }
        return {words[0], words[1] == "in" ? In : NotIn,
                splitAt(values.substr(0, values.size() - 1), ',')};
    }
    const std::string bare = withoutSpaces(text);
    if (const std::size_t last = bare.rfind('='); last != bare.npos) {
        const std::size_t first = bare.find_first_of("!=");
        return {bare.substr(0, first), bare[first] == '!' ? NotIn : In, {bare.substr(last + 1)}};
    }
    return bare.starts_with('!') ? Requirement{bare.substr(1), DoesNotExist}
                                 : Requirement{bare, Exists};
}

} // namespace

Selector parseSelector(std::string_view text)
{
    Selector selector;
    while (!text.empty()) {
        const std::size_t comma = text.find(',');
        const std::size_t end = text.find('(') < comma ? text.find(',', text.find(')')) : comma;
        selector.requirements.push_back(parseRequirement(text.substr(0, end)));
        text.remove_prefix(end == text.npos ? text.size() : end + 1);
    }
    return selector;
}

} // namespace rollscope::kubernetes::kubectl
