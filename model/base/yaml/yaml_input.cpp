#include "model/base/yaml/yaml_input.h"

#include "model/base/text.h"
#include "model/base/yaml/locator.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope {
namespace {

/// A character that libyaml must not see is replaced by a private-use character: U+100000 plus the
/// original code point.
constexpr char substituteLead = '\xF4';
constexpr std::size_t substituteBytes = 4;

bool isContinuationByte(char byte)
{
    return (byte & 0xC0) == 0x80;
}

char continuationByte(char32_t bits)
{
    return static_cast<char>(0x80 | (bits & 0x3F));
}

/// Decodes one UTF-8 character.
char32_t codeOfCharacter(std::string_view bytes)
{
    char32_t code = bytes[0] & (bytes.size() == 1 ? 0x7F : 0x7F >> bytes.size());
    for (const char byte : bytes.substr(1)) {
        code = code << 6U | (byte & 0x3F);
    }
    return code;
}

/// Encodes a code point below U+10000 as UTF-8. Zero gives an empty string.
std::string characterOfCode(char32_t code)
{
    if (code < 0x80) {
        return code == 0 ? "" : std::string(1, static_cast<char>(code));
    }
    if (code < 0x800) {
        return {static_cast<char>(0xC0 | code >> 6U), continuationByte(code)};
    }
    return {static_cast<char>(0xE0 | code >> 12U), continuationByte(code >> 6U),
            continuationByte(code)};
}

/// libyaml refuses these or takes them for line ends. They turn up in text that was once decoded
/// wrongly, or pasted from a web page.
bool needsSubstitute(char32_t code)
{
    return (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029 || code == 0xFFFE ||
           code == 0xFFFF;
}

/// DEL counts too, since libyaml refuses it.
constexpr auto isBeyondAscii = [](unsigned char byte) { return byte >= 0x7F; };

bool hasOnlyAscii(std::string_view text)
{
    // A compiler tests many bytes at once in a loop of a fixed length.
    constexpr std::size_t block = 256;
    unsigned char highest = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        for (std::size_t at = 0; at < block; ++at) {
            highest = std::max(highest, static_cast<unsigned char>(text[at]));
        }
    }
    return !isBeyondAscii(highest) && std::ranges::none_of(text, isBeyondAscii);
}

} // namespace

std::size_t skipYamlBlanks(std::string_view text, std::size_t at)
{
    at = text.find_first_not_of(" \t\r\n", at);
    while (at < text.size() && text[at] == '#') {
        at = text.find_first_not_of(" \t\r\n", text.find_first_of("\r\n", at));
    }
    return std::min(at, text.size());
}

std::size_t ByteOffsets::of(std::size_t character)
{
    const char* const bytes = m_text.data();
    const std::size_t size = m_text.size();
    std::size_t offset = m_offset;
    std::size_t reached = m_character;
    for (; reached < character && offset < size; ++reached) {
        do {
            ++offset;
        } while (offset < size && isContinuationByte(bytes[offset]));
    }
    for (; reached > character; --reached) {
        do {
            --offset;
        } while (offset > 0 && isContinuationByte(bytes[offset]));
    }
    m_character = reached;
    return m_offset = offset;
}

YamlInput::YamlInput(std::string_view source, std::span<const std::string_view> ignoredLines)
    : m_source(source), m_isAscii(hasOnlyAscii(source))
{
    if (m_isAscii && ignoredLines.empty()) {
        return;
    }
    m_text.reserve(source.size());
    const char* done = source.data();
    for (const std::string_view line : ignoredLines) {
        append({done, static_cast<std::size_t>(line.data() - done)});
        m_text.append(charactersIn(line), '#');
        done = line.data() + line.size();
    }
    append({done, source.data() + source.size()});
    if (m_text == source) {
        m_text.clear();
        m_text.shrink_to_fit();
    }
}

void YamlInput::append(std::string_view part)
{
    const char* const end = part.data() + part.size();
    for (const char* at = part.data(); at != end;) {
        const char* const wide = std::find_if(at, end, isBeyondAscii);
        m_text.append(at, wide);
        if (wide == end) {
            return;
        }
        at = std::find_if_not(wide + 1, std::min(wide + substituteBytes, end), isContinuationByte);
        const std::string_view character(wide, at);
        const char32_t code = codeOfCharacter(character);
        // Files that were joined have a byte-order mark each, and libyaml expects only the first.
        if (character == byteOrderMark && (m_text.empty() || m_text.back() == '\n')) {
            m_text += '\n';
        } else if (needsSubstitute(code)) {
            m_text += substituteFor(code);
        } else {
            m_text += character;
        }
    }
}

std::string YamlInput::substituteFor(char32_t code)
{
    m_hasSubstitutes = true;
    return {substituteLead, continuationByte(code >> 12U), continuationByte(code >> 6U),
            continuationByte(code)};
}

std::string YamlInput::restored(std::string_view scalar) const
{
    if (!m_hasSubstitutes) {
        return std::string(scalar);
    }
    std::string text;
    for (std::size_t at = 0; (at = scalar.find(substituteLead)) != scalar.npos;) {
        text += scalar.substr(0, at);
        text += characterOfCode(codeOfCharacter(scalar.substr(at, substituteBytes)) & 0xFFFF);
        scalar.remove_prefix(std::min(at + substituteBytes, scalar.size()));
    }
    return text += scalar;
}

void YamlInput::replace(std::size_t sourceOffset, std::size_t characters,
                        std::string_view replacement)
{
    const std::size_t first = charactersIn(m_source.substr(0, sourceOffset));
    if (m_text.empty()) {
        m_text = m_source;
    }
    ByteOffsets offsets(m_text);
    const std::size_t start = offsets.of(first);
    m_text.replace(start, offsets.of(first + characters) - start, replacement);
}

std::optional<std::string> YamlInput::correctTab(const SyntaxError& error, bool isInBrackets)
{
    const std::string_view line = lineAround(m_source, error.offset);
    const std::string_view before =
        line.substr(0, static_cast<std::size_t>(m_source.data() + error.offset - line.data()));
    const std::string_view rest = line.substr(before.size());
    const std::string_view blanks = rest.substr(0, rest.find_first_not_of(" \t"));
    const std::string_view after = rest.substr(blanks.size());
    const bool isEmpty = after.empty() || after.starts_with('#');
    const bool isEntry =
        after.starts_with("- ") || after.ends_with(':') || after.find(": ") != after.npos;
    if (error.context.ends_with("block scalar") && before.ends_with(' ') && !isEmpty) {
        replace(error.offset, 1, substituteFor('\t'));
    } else if (isEmpty || isInBrackets || (!before.empty() && !isEntry)) {
        replace(error.offset, blanks.size(), std::string(blanks.size(), ' '));
    } else {
        return std::nullopt;
    }
    return "YAML allows no tab here, so kubectl would refuse it. Use spaces.";
}

std::optional<std::string> YamlInput::correct(const SyntaxError& error, bool isInBrackets)
{
    const std::string_view rest = m_source.substr(error.offset);
    if (rest.starts_with('\t')) {
        return correctTab(error, isInBrackets);
    }
    if (error.message.ends_with("escape character") && rest.starts_with("\\'")) {
        replace(error.offset, 1, substituteFor(0));
        return "A ' needs no backslash between double quotes.";
    }
    const std::string_view before = m_source.substr(0, error.offset);
    if (error.message.ends_with("unexpected ':'") && rest.find_first_of(",]}") == 1 &&
        before.find_last_of("[{,:") != before.rfind(':')) {
        replace(error.offset, 1, " ");
        return "This key has no value.";
    }
    if (error.context.ends_with("flow node") && rest.starts_with(',')) {
        replace(error.offset, 1, " ");
        return "There is no value before this comma, so kubectl would refuse it.";
    }
    if (error.context.ends_with("flow node") && rest.starts_with(':') &&
        rest.find_first_of(" \t\r\n") != 1) {
        replace(error.offset, 1, substituteFor(':'));
        return "Between brackets or braces, kubectl needs quotes around a text that starts with :";
    }
    if ((error.context.ends_with("an anchor") || error.context.ends_with("an alias")) &&
        !rest.empty() && rest.find_first_of(" \t\r\n,[]{}") != 0) {
        replace(error.offset, 1, "_");
        return "kubectl allows only letters, digits, - and _ in the name of an anchor.";
    }
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    const std::string_view next = rest.substr(skipYamlBlanks(rest, line.size()));
    if (error.context.ends_with("simple key") && (next.empty() || next.starts_with("---")) &&
        line.find_first_of("\"'[{") != 0 && line.find(": ") == line.npos) {
        replace(error.offset, charactersIn(line), std::string(charactersIn(line), '#'));
        return fmt::format("\"{}\" is not a key and a value, so it is ignored. kubectl would "
                           "refuse it.",
                           excerpt(line));
    }
    return std::nullopt;
}

} // namespace rollscope
