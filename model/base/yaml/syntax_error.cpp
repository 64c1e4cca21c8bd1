#include "model/base/yaml/syntax_error.h"

#include "model/base/text.h"
#include "model/base/yaml/locator.h"
#include "model/base/yaml/terminal_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace rollscope {
namespace {

constexpr std::size_t notFound = std::string_view::npos;

std::size_t firstOf(std::string_view text, std::initializer_list<std::string_view> needles)
{
    std::size_t first = notFound;
    for (const std::string_view needle : needles) {
        first = std::min(first, text.find(needle));
    }
    return first;
}

/// A message if the line has a no-break space or curly quotes, as pasted text often does.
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

/// Finds a value's opening quote that is not closed on its line, searching from the last good line
/// to the error. Returns npos if there is none.
std::size_t unclosedQuote(std::string_view text, const SyntaxError& error)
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

/// Detects lines such as `text: {ready} Pods`, which YAML parses as a map followed by junk.
bool hasTextAfterBraces(std::string_view line)
{
    const std::size_t open = firstOf(line, {": {", "- {"});
    const std::size_t close = line.find('}', open);
    return close != notFound && line.substr(open + 3, close - open - 3).find(':') == notFound &&
           line.find_first_not_of(" \r", close + 1) != notFound;
}

std::string_view yamlAdvice(const SyntaxError& error)
{
    if (error.context.find("flow") != notFound) {
        return "Between brackets or braces, a comma, a value or the closing bracket is missing "
               "here or earlier.";
    }
    if (error.message.starts_with("mapping values")) {
        return "Check the indentation here and on the line above, and quote any value that holds "
               "a colon and a space.";
    }
    if (error.context.ends_with("simple key") || error.message.ends_with("unexpected ':'")) {
        return "A key needs a colon and a space after it.";
    }
    if (error.message.ends_with("escape character")) {
        return "Between double quotes, write a backslash twice.";
    }
    if (error.context.ends_with("next token") || error.message.starts_with("no anchor")) {
        return "A text that starts with a sign such as *, @ or % needs quotes around it.";
    }
    if (error.context.starts_with("while parsing a block") ||
        error.message.starts_with("block sequence")) {
        return "Check the indentation of this line.";
    }
    return "";
}

/// A separator that was mistyped or left out, on the line of the error.
std::optional<std::string> separatorMistake(std::string_view line)
{
    const std::size_t key = line.find("apiVersion:");
    if (key != notFound && line.substr(0, key).find(": ") != notFound &&
        line.find_first_of("{\"'") == notFound) {
        return "A second object starts in the middle of this line, as when files are joined "
               "with cat. Start it on a new line, after a line with ---.";
    }
    if (line.starts_with("---") && key != notFound) {
        return "The --- between objects needs a line of its own.";
    }
    if (line.find_first_not_of(" -—–") == notFound && firstOf(line, {"--", "—", "–"}) != notFound) {
        return "The separator between objects is ---: three hyphens at the start of a line.";
    }
    return std::nullopt;
}

} // namespace

void checkIsText(const std::shared_ptr<const SourceText>& source,
                 std::span<const std::string_view> ignoredLines)
{
    const char* at = source->text.data();
    const auto checkUpTo = [&](const char* end) {
        at = std::find_if(at, end, [](unsigned char byte) {
            return byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t';
        });
        if (at != end) {
            throw InputError(LineLocator(source).place(at - source->text.data(), 1),
                             fmt::format("The control character 0x{:02X} is not allowed in JSON or "
                                         "YAML. Is this a text file in UTF-8?",
                                         static_cast<int>(*at)));
        }
    };
    for (const std::string_view line : ignoredLines) {
        checkUpTo(line.data());
        at += line.size();
    }
    checkUpTo(source->text.data() + source->text.size());
}

Problem explainJsonError(const std::shared_ptr<const SourceText>& source, const SyntaxError& error)
{
    const std::string_view text = source->text;
    LineLocator locator(source);
    if (const auto prompt = findShellPrompt(source, 0, error.offset)) {
        return *prompt;
    }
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
    std::string_view message = error.message;
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != notFound ? dash + 3 : message.find("] ") + 2);
    return {locator.place(error.offset),
            fmt::format("This is not valid JSON: {}.",
                        excerpt(message.substr(0, message.find("; last read"))))};
}

Problem explainYamlError(const std::shared_ptr<const SourceText>& source, const SyntaxError& error,
                         std::span<const std::string_view> ignoredLines)
{
    const std::string_view text = source->text;
    const std::string_view line = lineAround(text, error.offset);
    LineLocator locator(source);
    // What Helm printed has been rendered, and its notes may hold any command or template.
    const bool isFromHelm = !ignoredLines.empty();
    if (const auto prompt = findShellPrompt(source, isFromHelm ? error.offset : 0, error.offset)) {
        return *prompt;
    }
    if (const std::size_t action = templateAction(text, line); action != notFound && !isFromHelm) {
        return {locator.place(action, 2), std::string(unrenderedTemplateAdvice)};
    }
    if (line.substr(0, line.find_first_not_of(" \t-")).find('\t') != notFound) {
        return {locator.place(line.data() - text.data() + line.find('\t'), 1),
                "This line is indented with a tab. YAML takes only spaces."};
    }
    if (const std::size_t quote = unclosedQuote(text, error); quote != notFound) {
        return {locator.place(quote, 1), "This quote is not closed on its line."};
    }
    // A no-break space after a colon hides the key, and the parser fails only on a later line.
    const std::size_t colon =
        text.find(std::string(":").append(noBreakSpace), error.lastGoodOffset);
    if (colon < line.data() - text.data() + line.size()) {
        return {locator.place(colon + 1, noBreakSpace.size()), *pastedCharacter(noBreakSpace)};
    }
    if (const auto pasted = pastedCharacter(line)) {
        return {locator.place(error.offset), *pasted};
    }
    if (const auto mistake = separatorMistake(line)) {
        return {locator.place(error.offset), *mistake};
    }
    if (error.offset > 0 && text.substr(error.offset - 1).starts_with("${")) {
        return {locator.place(error.offset - 1),
                "This is a placeholder. Fill it in first, as with envsubst."};
    }
    if (hasTextAfterBraces(line)) {
        return {locator.place(error.offset), "A text that starts with { needs quotes around it."};
    }
    if (line.starts_with("```")) {
        return {locator.place(error.offset),
                "This line is a Markdown code fence. Keep only the YAML inside it."};
    }
    const std::string_view advice = yamlAdvice(error);
    return {locator.place(error.offset),
            fmt::format("This is not valid YAML: {}.{}{}", excerpt(error.message),
                        advice.empty() ? "" : " ", advice)};
}

} // namespace rollscope
