#include "model/edit/spelling.h"

#include "model/source/print.h"
#include "model/source/syntax_error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rollscope {
namespace {

constexpr std::size_t indentStep = 2;

std::string plainOrQuoted(const Value& string)
{
    if (string.text().starts_with(noBreakSpace)) {
        return canonicalJson(string);
    }
    std::string line = yamlText(string);
    line.pop_back();
    return line;
}

std::string newLineAt(std::size_t indent)
{
    return '\n' + std::string(indent, ' ');
}

} // namespace

bool hasEntries(const Value& value)
{
    return !value.items().empty() || !value.members().empty();
}

std::string flowText(const Value& value, Syntax syntax)
{
    if (!hasEntries(value)) {
        const bool mayBePlain = syntax == Syntax::Yaml && value.isString() &&
                                value.text().find_first_of(" ,[]{}?") == std::string::npos;
        return mayBePlain ? plainOrQuoted(value) : canonicalJson(value);
    }
    std::vector<std::string> entries;
    for (const Value& item : value.items()) {
        entries.push_back(flowText(item, syntax));
    }
    for (const Member& member : value.members()) {
        entries.push_back(keyText(member.key, syntax) + ' ' + flowText(member.value, syntax));
    }
    return value.isList() ? fmt::format("[{}]", fmt::join(entries, ", "))
                          : fmt::format("{{{}}}", fmt::join(entries, ", "));
}

std::string keyText(const std::string& key, Syntax syntax)
{
    return flowText(Value::string(key), syntax) + ':';
}

std::string blockText(const Value& value, std::size_t indent)
{
    if (!hasEntries(value)) {
        return value.isString() ? plainOrQuoted(value) : canonicalJson(value);
    }
    const std::size_t deeper = indent + indentStep;
    std::vector<std::string> entries;
    for (const Value& item : value.items()) {
        entries.push_back("- " + blockText(item, deeper));
    }
    for (const Member& member : value.members()) {
        entries.push_back(keyText(member.key, Syntax::Yaml) +
                          (hasEntries(member.value) ? newLineAt(deeper) : " ") +
                          blockText(member.value, deeper));
    }
    return fmt::format("{}", fmt::join(entries, newLineAt(indent)));
}

std::string indentedJson(const Value& value, std::size_t indent)
{
    constexpr std::size_t width = 84;
    std::string line = flowText(value, Syntax::Json);
    if (!hasEntries(value) || indent + line.size() <= width) {
        return line;
    }
    const std::size_t deeper = indent + indentStep;
    std::vector<std::string> entries;
    for (const Value& item : value.items()) {
        entries.push_back(indentedJson(item, deeper));
    }
    for (const Member& member : value.members()) {
        entries.push_back(keyText(member.key, Syntax::Json) + ' ' +
                          indentedJson(member.value, deeper));
    }
    return fmt::format("{}{}{}{}{}", line.front(), newLineAt(deeper),
                       fmt::join(entries, ',' + newLineAt(deeper)), newLineAt(indent), line.back());
}

} // namespace rollscope
