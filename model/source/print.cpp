#include "model/source/print.h"

#include "model/source/plain_scalar.h"
#include "model/source/sorted_members.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rollscope {
namespace {

bool isControl(char character)
{
    return static_cast<unsigned char>(character) < ' ' || character == '\x7f';
}

/// In double quotes, which JSON and YAML read alike.
std::string doubleQuoted(std::string_view text)
{
    std::string out = "\"";
    for (const char character : text) {
        switch (character) {
        case '"': out += "\\\""; break;
        case '\\': out += "\\\\"; break;
        case '\n': out += "\\n"; break;
        case '\t': out += "\\t"; break;
        default:
            if (isControl(character)) {
                out += fmt::format("\\u{:04x}", static_cast<int>(character));
            } else {
                out += character;
            }
        }
    }
    return out + '"';
}

void appendJson(std::string& out, const Value& value)
{
    std::string_view separator;
    switch (value.kind()) {
    case Value::Kind::Absent:
    case Value::Kind::Null: out += "null"; break;
    case Value::Kind::Bool: out += value.text(); break;
    case Value::Kind::Number: out += fmt::format("{}", value.asNumber()); break;
    case Value::Kind::String: out += doubleQuoted(value.text()); break;
    case Value::Kind::List:
        out += '[';
        for (const Value& item : value.items()) {
            out += std::exchange(separator, ",");
            appendJson(out, item);
        }
        out += ']';
        break;
    case Value::Kind::Map:
        out += '{';
        for (const Member* member : sortedMembers(value)) {
            out += std::exchange(separator, ",");
            out += doubleQuoted(member->key) + ':';
            appendJson(out, member->value);
        }
        out += '}';
        break;
    }
}

/// Whether the text, unquoted, would be read back as the same string.
bool canStandPlain(const std::string& text)
{
    constexpr std::string_view indicators = " ?:,[]{}#&*!|>'\"%@`";
    if (!plainScalar(text).isString() || indicators.find(text.front()) != std::string_view::npos) {
        return false;
    }
    const bool looksLikeMarkup = text == "-" || text == "<<" || text.starts_with("- ") ||
                                 text.starts_with("---") || text.starts_with("...");
    const bool looksLikeDate = text.size() >= 10 && text.find_first_not_of("0123456789") == 4 &&
                               text[4] == '-' && text[7] == '-';
    return !looksLikeMarkup && !looksLikeDate && text.back() != ' ' && text.back() != ':' &&
           text.find(": ") == std::string::npos && text.find(" #") == std::string::npos &&
           std::ranges::none_of(text, isControl);
}

std::string yamlString(const std::string& text)
{
    return canStandPlain(text) ? text : doubleQuoted(text);
}

bool suitsLiteralBlock(const std::string& text)
{
    return text.find('\n') != std::string::npos && text.front() != ' ' && text.front() != '\n' &&
           !text.ends_with("\n\n") && text.find(" \n") == std::string::npos && text.back() != ' ' &&
           std::ranges::none_of(text, [](char each) { return each != '\n' && isControl(each); });
}

void appendLiteralBlock(std::string& out, std::string_view text, std::size_t indent)
{
    out += text.ends_with('\n') ? "|\n" : "|-\n";
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        out.append(line.empty() ? 0 : indent, ' ').append(line) += '\n';
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

/// Goes on from the middle of a line; the value's further lines start at `indent`.
void appendYaml(std::string& out, const Value& value, std::size_t indent)
{
    std::size_t margin = 0;
    for (const Value& item : value.items()) {
        out.append(std::exchange(margin, indent), ' ') += "- ";
        appendYaml(out, item, indent + 2);
    }
    for (const Member* member : sortedMembers(value)) {
        out.append(std::exchange(margin, indent), ' ') += yamlString(member->key) + ':';
        const Value& child = member->value;
        const std::size_t childIndent = child.isList() ? indent : indent + 2;
        if (child.items().empty() && child.members().empty()) {
            out += ' ';
        } else {
            out.append("\n").append(childIndent, ' ');
        }
        appendYaml(out, child, childIndent);
    }
    if (!value.isString()) {
        if (value.items().empty() && value.members().empty()) {
            out += canonicalJson(value) + '\n';
        }
    } else if (indent > 0 && suitsLiteralBlock(value.text())) {
        appendLiteralBlock(out, value.text(), indent);
    } else {
        out += yamlString(value.text()) + '\n';
    }
}

} // namespace

std::string canonicalJson(const Value& value)
{
    std::string out;
    appendJson(out, value);
    return out;
}

std::string yamlText(const Value& value)
{
    std::string out;
    appendYaml(out, value, 0);
    return out;
}

} // namespace rollscope
