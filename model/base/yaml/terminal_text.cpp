#include "model/base/yaml/terminal_text.h"

#include "model/base/text.h"
#include "model/base/yaml/locator.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope {
namespace {

using Phrases = std::initializer_list<std::string_view>;

bool startsWithAny(std::string_view line, Phrases starts)
{
    return std::ranges::any_of(starts, [&](auto start) { return line.starts_with(start); });
}

/// Removes the first line from the text and returns it, without a byte-order mark or a line end.
std::string_view takeLine(std::string_view& text)
{
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    std::string_view line(text.begin(), end);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    return line;
}

/// The name in "name: value" or "name:". Empty for any other line.
std::string_view keyOfLine(std::string_view line)
{
    const std::size_t end = line.find_first_not_of(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-");
    const std::string_view rest = line.substr(std::min(end, line.size()));
    return rest == ":" || startsWithAny(rest, {": ", ":\t"}) ? line.substr(0, end) : "";
}

/// Whether `line` is that heading, and `rest` goes on as Helm's output does under it.
bool opensManifests(std::string_view line, std::string_view rest, std::string_view heading)
{
    if (line.substr(0, line.find_last_not_of(" \t") + 1) != heading) {
        return false;
    }
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    return rest.empty() || startsWithAny(rest, {"---", "#", "apiVersion:", "MANIFEST:", "NOTES:"});
}

bool isHelmReport(std::string_view text)
{
    constexpr std::string_view heading = "MANIFEST:";
    for (std::size_t at = text.find(heading); at != text.npos; at = text.find(heading, at + 1)) {
        std::string_view rest = text.substr(at);
        if (at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r') {
            if (const std::string_view line = takeLine(rest); opensManifests(line, rest, heading)) {
                return true;
            }
        }
    }
    return false;
}

/// What Helm logs before it renders a chart, under `helm template` too.
bool isHelmLogLine(std::string_view line)
{
    const std::string_view firstWord = line.substr(0, line.find(' '));
    return firstWord.find(".go:") != firstWord.npos ||
           startsWithAny(line, {"[debug] ", "level=", "Pulled: ", "Digest: ", "WARNING: "});
}

/// Whether YAML comes before Helm's output, as after `cat quota.yaml dry-run.txt`.
bool opensWithYaml(std::string_view text)
{
    while (!text.empty()) {
        const std::string_view line = takeLine(text);
        const std::string_view key = keyOfLine(line);
        if (!key.empty() && !isHelmLogLine(line)) {
            return key.front() >= 'a' && key.front() <= 'z';
        }
    }
    return false;
}

bool looksLikeShellPrompt(std::string_view line)
{
    if (line.empty() || !keyOfLine(line).empty() ||
        startsWithAny(line, {" ", "\t", "#", "-", "<", "//", "/*", "'"})) {
        return false;
    }
    if (startsWithAny(line, {"kubectl ", "helm ", "kustomize ", "oc ", "k ", "cat ", "sudo ", "~/",
                             "~ ", "/", "PS ", "┌", "└", "╭", "╰"})) {
        return true;
    }
    // After a quote or a brace, a sign could be part of a value.
    const std::size_t value = line.find_first_of("\"{");
    const std::string words = std::string(line.substr(0, value)) + (value == line.npos ? " " : "");
    const auto has = [&](std::string_view part) { return words.find(part) != words.npos; };
    const Phrases signs{"$ ", "% ", "> ", ":\\", "❯", "➜", "λ ", "» ", "→ ", "kubectl ", "helm "};
    const bool namesUserAndHost = words.find('@') < words.find(' ') && words.front() != '@';
    return namesUserAndHost || std::ranges::any_of(signs, has) || (has("# ") && !has(" # "));
}

} // namespace

std::vector<std::string_view> helmReportLines(const std::shared_ptr<const SourceText>& source,
                                              Problems& problems)
{
    std::string_view rest = source->text;
    std::vector<std::string_view> lines;
    if (!isHelmReport(rest)) {
        while (!rest.empty()) {
            const std::string_view line = takeLine(rest);
            if (isHelmLogLine(line)) {
                lines.push_back(line);
            } else if (!line.empty()) {
                break;
            }
        }
        return lines;
    }
    enum class Section { Status, Manifests, Notes };
    Section section = opensWithYaml(rest) ? Section::Manifests : Section::Status;
    LineLocator locator(source);
    while (!rest.empty()) {
        const std::string_view line = takeLine(rest);
        if (opensManifests(line, rest, "HOOKS:") || opensManifests(line, rest, "MANIFEST:")) {
            section = Section::Manifests;
            lines.push_back(line);
            continue;
        }
        if (line.starts_with("NOTES:")) {
            section = Section::Notes;
        } else if (startsWithAny(line, {"NAME: ", "LAST DEPLOYED: ", "Release \""})) {
            section = Section::Status;
        } else if (section == Section::Notes &&
                   startsWithAny(line, {"kind: ", "traffic:", "images:", "script:"})) {
            problems.warn(locator.place(line.data() - source->text.data()),
                          fmt::format("\"{}\" is in Helm's NOTES, which are not read. If it is "
                                      "meant to count, move it above the line NOTES:.",
                                      excerpt(line)));
        }
        if (!line.empty() && (section != Section::Manifests || isHelmLogLine(line))) {
            lines.push_back(line);
        }
    }
    return lines;
}

std::optional<Problem> findShellPrompt(const std::shared_ptr<const SourceText>& source,
                                       std::size_t from, std::size_t to)
{
    const std::string_view text = source->text;
    // A paste may be indented as a whole.
    from = from == 0 ? std::min(text.find_first_not_of(" \t\r\n"), text.size())
                     : lineAround(text, from).data() - text.data();
    for (std::string_view rest = text.substr(from);
         !rest.empty() && text.size() - rest.size() <= to;) {
        if (const std::string_view line = takeLine(rest); looksLikeShellPrompt(line)) {
            return Problem{LineLocator(source).place(line.data() - text.data(), line.size()),
                           fmt::format("\"{}\" is a shell prompt or command, not part of the "
                                       "manifest. Remove this line.",
                                       excerpt(line))};
        }
    }
    return std::nullopt;
}

} // namespace rollscope
