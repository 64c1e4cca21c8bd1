#include "model/source/syntax_error.h"

#include "model/base/text.h"
#include "model/source/locator.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

namespace rollscope {
namespace {

constexpr std::size_t notFound = std::string_view::npos;

/// The length of the well-formed multi-byte character that starts the text, or 0.
std::size_t characterLength(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6U | (byte & 0x3F);
    }
    const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least && code <= 0x10FFFF && !isSurrogate ? length : 0;
}

std::size_t firstOf(std::string_view text, std::initializer_list<std::string_view> needles)
{
    std::size_t first = notFound;
    for (const std::string_view needle : needles) {
        first = std::min(first, text.find(needle));
    }
    return first;
}

/// What a word processor or a web page leaves in pasted text.
std::optional<std::string> pastedCharacter(std::string_view line)
{
    if (line.find(noBreakSpace) != notFound) {
        return "This line has a no-break space (U+00A0). Replace it with an ordinary space.";
    }
    if (firstOf(line, {"“", "”", "‘", "’"}) != notFound) {
        return "This line has curly quotes. Replace them with straight ones.";
    }
    return std::nullopt;
}

std::size_t templateAction(std::string_view text, std::string_view errorLine)
{
    if (const std::size_t action = errorLine.find("{{"); action != notFound) {
        return errorLine.data() - text.data() + action;
    }
    const bool namesHelmObjects = firstOf(text, {".Values", ".Release.", ".Chart.", "{{- define",
                                                 "{{- include", "{{/*"}) != notFound;
    return namesHelmObjects ? text.find("{{") : notFound;
}

/// A quote that opens a value, from the last good line to the error, and outlasts its line.
std::size_t runawayQuote(std::string_view text, const SyntaxError& error)
{
    for (std::size_t at = error.lastGoodOffset; at <= error.offset && at < text.size();) {
        const std::string_view line = lineAround(text, at);
        const std::size_t start = line.data() - text.data();
        const std::size_t lead = firstOf(line, {": \"", ": '", "- \"", "- '"});
        if (lead != notFound && line.find('#') > lead && endOfQuoted(line, lead + 2) == notFound) {
            return start + lead + 2;
        }
        at = start + line.size() + 1;
    }
    return notFound;
}

/// As `text: {ready} Pods`, which YAML takes for a map with something after it.
bool hasTextAfterBraces(std::string_view line)
{
    const std::size_t open = firstOf(line, {": {", "- {"});
    const std::size_t close = line.find('}', open);
    return close != notFound && line.substr(open + 3, close - open - 3).find(':') == notFound &&
           line.find_first_not_of(" \r", close + 1) != notFound;
}

std::string yamlAdvice(std::string_view complaint)
{
    if (complaint.starts_with("end of map flow") || complaint.starts_with("end of sequence flow")) {
        return "A comma or a closing bracket is missing here or earlier.";
    }
    if (complaint.starts_with("illegal map value")) {
        return "Check the indentation here and on the line above, and quote any value that holds "
               "a colon and a space.";
    }
    if (complaint.starts_with("end of") || complaint.starts_with("illegal block entry")) {
        return "Check the indentation of this line.";
    }
    return "";
}

} // namespace

void checkIsText(const std::shared_ptr<const SourceText>& source)
{
    const std::string_view text = source->text;
    const char* const bytes = text.data();
    const std::size_t size = text.size();
    for (std::size_t at = 0; at < size; ++at) {
        const auto byte = static_cast<unsigned char>(bytes[at]);
        if (byte >= 0x80) {
            const std::size_t length = characterLength(text.substr(at));
            if (length == 0) {
                throw InputError(Locator(source).place(at, 1),
                                 fmt::format("The byte 0x{:02X} is not UTF-8. Save the file as "
                                             "UTF-8 text.",
                                             byte));
            }
            at += length - 1;
        } else if (byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t') {
            throw InputError(Locator(source).place(at, 1),
                             fmt::format("The control character 0x{:02X} cannot stand in JSON or "
                                         "YAML. Is this a text file in UTF-8?",
                                         byte));
        }
    }
}

Problem explainJsonError(const std::shared_ptr<const SourceText>& source, const SyntaxError& error)
{
    const std::string_view text = source->text;
    Locator locator(source);
    if (error.offset >= text.size()) {
        return {locator.place(text.size()),
                "The JSON ends too soon: the file is cut short, or a closing bracket is missing."};
    }
    const std::size_t before = text.substr(0, error.offset).find_last_not_of(" \t\r\n");
    const bool closes = text[error.offset] == '}' || text[error.offset] == ']';
    if (closes && before != notFound && text[before] == ',') {
        return {locator.place(before, 1),
                "JSON allows no trailing comma before a closing bracket. Remove it."};
    }
    const std::string_view around = lineAround(text, error.offset);
    if (const auto pasted = pastedCharacter(around)) {
        return {locator.place(error.offset), *pasted};
    }
    if (text[error.offset] == '\'') {
        return {locator.place(error.offset), "JSON takes double quotes, not single ones."};
    }
    if (text[error.offset] == '$') {
        return {locator.place(error.offset),
                fmt::format("\"{}\" holds a placeholder. Fill it in first, as with envsubst.",
                            excerpt(around))};
    }
    // nlohmann/json starts with a code and a position, and may quote a token of any length.
    std::string_view complaint = error.complaint;
    const std::size_t dash = complaint.find(" - ");
    complaint.remove_prefix(dash != notFound ? dash + 3 : complaint.find("] ") + 2);
    return {locator.place(error.offset),
            fmt::format("This is not valid JSON: {}.",
                        excerpt(complaint.substr(0, complaint.find("; last read"))))};
}

Problem explainYamlError(const std::shared_ptr<const SourceText>& source, const SyntaxError& error)
{
    const std::string_view text = source->text;
    const std::string_view line = lineAround(text, error.offset);
    Locator locator(source);
    if (const std::size_t action = templateAction(text, line); action != notFound) {
        return {locator.place(action, 2), std::string(unrenderedTemplateAdvice)};
    }
    if (line.substr(0, line.find_first_not_of(" \t-")).find('\t') != notFound) {
        return {locator.place(line.data() - text.data() + line.find('\t'), 1),
                "This line is indented with a tab. YAML takes only spaces."};
    }
    if (const std::size_t quote = runawayQuote(text, error); quote != notFound) {
        return {locator.place(quote, 1), "This quote is not closed on its line."};
    }
    // After a colon, a no-break space hides the key, and the parser stumbles only on a later line.
    const std::size_t colon =
        text.find(std::string(":").append(noBreakSpace), error.lastGoodOffset);
    if (colon < error.offset) {
        return {locator.place(colon + 1, noBreakSpace.size()), *pastedCharacter(noBreakSpace)};
    }
    if (const auto pasted = pastedCharacter(line)) {
        return {locator.place(error.offset), *pasted};
    }
    if (text.substr(std::min(error.offset, text.size())).starts_with('?')) {
        return {locator.place(error.offset),
                "Between brackets or braces, a text that holds a ? needs quotes around it."};
    }
    if (hasTextAfterBraces(line)) {
        return {locator.place(error.offset), "A text that starts with { needs quotes around it."};
    }
    if (line.starts_with("```")) {
        return {locator.place(error.offset),
                "This line is a Markdown code fence. Keep only the YAML inside it."};
    }
    const std::string advice = yamlAdvice(error.complaint);
    return {locator.place(error.offset),
            fmt::format("This is not valid YAML: {}.{}{}", excerpt(error.complaint),
                        advice.empty() ? "" : " ", advice)};
}

} // namespace rollscope
