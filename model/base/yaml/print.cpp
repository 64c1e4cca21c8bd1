#include "model/base/yaml/print.h"

#include "model/base/yaml/syntax_error.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rollscope {
namespace {

struct ControlCharacter {
    unsigned code = 0;
    std::size_t bytes = 0; ///< 0 for any other character
};

/// The first character, if it is C0, DEL, C1, or a Unicode line or paragraph separator.
ControlCharacter controlAtStart(std::string_view text)
{
    const auto byte = [&](std::size_t at) -> unsigned { return text[at] & 0xFF; };
    if (byte(0) < ' ' || byte(0) == 0x7F) {
        return {byte(0), 1};
    }
    if (byte(0) == 0xC2 && text.size() > 1 && byte(1) <= 0x9F) {
        return {byte(1), 2};
    }
    if (byte(0) == 0xE2 && (text.starts_with("\u2028") || text.starts_with("\u2029"))) {
        return {0x2000 + (byte(2) & 0x3F), 3};
    }
    return {};
}

bool hasControlOtherThan(std::string_view allowed, std::string_view text)
{
    for (; !text.empty(); text.remove_prefix(1)) {
        if (controlAtStart(text).bytes > 0 && allowed.find(text.front()) == allowed.npos) {
            return true;
        }
    }
    return false;
}

/// Whether the text, unquoted, would be read back as the same string.
bool canBeUnquoted(const std::string& text)
{
    constexpr std::string_view indicators = " ?:,[]{}#&*!|>'\"%@`";
    if (!plainScalar(text).isString() || indicators.find(text.front()) != std::string_view::npos ||
        text.starts_with(noBreakSpace)) {
        return false;
    }
    const bool looksLikeMarkup = text == "-" || text == "<<" || text.starts_with("- ") ||
                                 text.starts_with("---") || text.starts_with("...");
    const bool looksLikeDate = text.size() >= 10 && text.find_first_not_of("0123456789") == 4 &&
                               text[4] == '-' && text[7] == '-';
    return !looksLikeMarkup && !looksLikeDate && text.back() != ' ' && text.back() != ':' &&
           text.find(": ") == std::string::npos && text.find(" #") == std::string::npos &&
           !hasControlOtherThan("", text);
}

bool suitsLiteralBlock(const std::string& text)
{
    return text.find('\n') != std::string::npos && text.front() != ' ' && text.front() != '\n' &&
           !text.ends_with("\n\n") && text.find(" \n") == std::string::npos && text.back() != ' ' &&
           !hasControlOtherThan("\n", text);
}

enum class ValueLayout {
    OneLine,
    Wrapped,  ///< with brackets, and an entry a line where one line would be too long
    Expanded, ///< with brackets, and always an entry a line
    Block,    ///< YAML without brackets
};

struct WriteOptions {
    Syntax syntax = Syntax::Yaml;
    ValueLayout layout = ValueLayout::OneLine;
    /// Sorted keys, no spaces in one line of JSON, lists as far left as their key, and `|` for
    /// several lines.
    bool likeKubectl = false;
    std::size_t indentStep = 2;
};

class ValueWriter {
public:
    static std::string text(const Value& value, WriteOptions options, std::size_t indent = 0)
    {
        ValueWriter writer(options);
        writer.write(value, indent);
        return std::move(writer.m_out);
    }

private:
    static constexpr std::size_t lineWidth = 84;

    explicit ValueWriter(WriteOptions options) : m_options(options) {}

    void write(const Value& value, std::size_t indent)
    {
        if (hasEntries(value)) {
            writeCollection(value, indent);
            return;
        }
        switch (value.kind()) {
        case Value::Kind::Absent:
        case Value::Kind::Null: m_out += "null"; break;
        case Value::Kind::Bool: m_out += value.text(); break;
        case Value::Kind::Number: m_out += fmt::format("{}", value.asNumber()); break;
        case Value::Kind::List: m_out += "[]"; break;
        case Value::Kind::Map: m_out += "{}"; break;
        case Value::Kind::String:
            if (isBlock() && m_options.likeKubectl && indent > 0 &&
                suitsLiteralBlock(value.text())) {
                writeLiteralBlock(value.text(), indent);
            } else {
                writeString(value.text(), isBlock());
            }
        }
    }

    void writeCollection(const Value& value, std::size_t indent)
    {
        if (isBlock()) {
            writeEntries(value, indent, newLineAt(indent));
            return;
        }
        if (m_options.layout == ValueLayout::Wrapped) {
            const std::string line = text(value, {m_options.syntax});
            if (indent + line.size() <= lineWidth) {
                m_out += line;
                return;
            }
        }
        m_out += value.isList() ? '[' : '{';
        if (m_options.layout != ValueLayout::OneLine) {
            m_out += newLineAt(indent + m_options.indentStep);
            writeEntries(value, indent, ',' + newLineAt(indent + m_options.indentStep));
            m_out += newLineAt(indent);
        } else {
            writeEntries(value, indent, m_options.likeKubectl ? "," : ", ");
        }
        m_out += value.isList() ? ']' : '}';
    }

    void writeEntries(const Value& value, std::size_t indent, std::string_view separator)
    {
        std::string_view before;
        for (const Value& item : value.items()) {
            m_out.append(std::exchange(before, separator)).append(isBlock() ? "- " : "");
            write(item, indent + m_options.indentStep);
        }
        const auto sorted =
            m_options.likeKubectl ? sortedMembers(value) : std::vector<const Member*>();
        for (std::size_t index = 0; index < value.members().size(); ++index) {
            m_out += std::exchange(before, separator);
            writeMember(m_options.likeKubectl ? *sorted[index] : value.members()[index], indent);
        }
    }

    void writeMember(const Member& member, std::size_t indent)
    {
        const bool isKubectlBlock = isBlock() && m_options.likeKubectl;
        writeString(member.key, isKubectlBlock);
        m_out += ':';
        indent += isKubectlBlock && member.value.isList() ? 0 : m_options.indentStep;
        if (isBlock() && hasEntries(member.value)) {
            m_out += newLineAt(indent);
        } else if (m_options.layout != ValueLayout::OneLine || !m_options.likeKubectl) {
            m_out += ' ';
        }
        write(member.value, indent);
    }

    /// Double quotes are the fallback, since JSON and YAML read them alike.
    void writeString(const std::string& string, bool isOutsideBrackets)
    {
        if (m_options.syntax == Syntax::Yaml && canBeUnquoted(string) &&
            (isOutsideBrackets || string.find_first_of(" ,[]{}?") == std::string::npos)) {
            m_out += string;
            return;
        }
        m_out += '"';
        for (std::string_view rest = string; !rest.empty();) {
            const ControlCharacter control = controlAtStart(rest);
            if (control.bytes == 0) {
                m_out.append(rest.front() == '"' || rest.front() == '\\' ? 1 : 0, '\\');
                m_out += rest.front();
            } else {
                m_out += control.code == '\n'   ? "\\n"
                         : control.code == '\t' ? "\\t"
                                                : fmt::format("\\u{:04x}", control.code);
            }
            rest.remove_prefix(std::max<std::size_t>(control.bytes, 1));
        }
        m_out += '"';
    }

    void writeLiteralBlock(std::string_view rest, std::size_t indent)
    {
        m_out += rest.ends_with('\n') ? "|" : "|-";
        while (!rest.empty()) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            m_out.append(newLineAt(line.empty() ? 0 : indent)).append(line);
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        }
    }

    bool isBlock() const { return m_options.layout == ValueLayout::Block; }
    static std::string newLineAt(std::size_t indent) { return '\n' + std::string(indent, ' '); }

    WriteOptions m_options;
    std::string m_out;
};

} // namespace

bool hasEntries(const Value& value)
{
    return !value.items().empty() || !value.members().empty();
}

std::string canonicalJson(const Value& value)
{
    return ValueWriter::text(value, {.syntax = Syntax::Json, .likeKubectl = true});
}

std::string expandedJson(const Value& value, std::size_t indentStep)
{
    return ValueWriter::text(value, {.syntax = Syntax::Json,
                                     .layout = ValueLayout::Expanded,
                                     .likeKubectl = true,
                                     .indentStep = indentStep});
}

std::string yamlText(const Value& value)
{
    return ValueWriter::text(value, {.layout = ValueLayout::Block, .likeKubectl = true}) + '\n';
}

std::string flowText(const Value& value, Syntax syntax)
{
    return ValueWriter::text(value, {.syntax = syntax});
}

std::string keyText(const std::string& key, Syntax syntax)
{
    return flowText(Value::string(key), syntax) + ':';
}

std::string blockText(const Value& value, std::size_t indent)
{
    return ValueWriter::text(value, {.layout = ValueLayout::Block}, indent);
}

std::string indentedJson(const Value& value, std::size_t indent)
{
    return ValueWriter::text(value, {.syntax = Syntax::Json, .layout = ValueLayout::Wrapped},
                             indent);
}

} // namespace rollscope
