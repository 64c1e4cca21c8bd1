#include "model/kubernetes/kubectl/text_filters.h"

#include "model/base/text.h"
#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/filter_parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <list>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

std::int64_t countFlag(const Arguments& arguments, std::string_view flag, int fallback)
{
    std::string text = arguments.text(flag, std::to_string(fallback));
    const std::optional<int> count = wholeNumber(text.erase(0, text.starts_with('+') ? 1 : 0));
    if (!count) {
        throw Failure(fmt::format("invalid number for --{}: '{}'", flag, text));
    }
    return *count;
}

std::list<Regex> grepPatterns(const std::string& program, const Arguments& arguments)
{
    const Lines patterns =
        arguments.has("regexp") ? arguments.every("regexp") : arguments.operands();
    if (patterns.empty()) {
        throw Failure("Usage: grep [OPTION]... PATTERNS [FILE]...");
    }
    const bool isFixed = program == "fgrep" || arguments.isOn("fixed-strings");
    const bool isExtended = isFixed || program == "egrep" || arguments.isOn("extended-regexp");
    std::list<Regex> compiled;
    for (const std::string& given : patterns) {
        std::string pattern;
        for (const char character : given) {
            const bool isSpecial =
                std::string_view("\\.[]{}()*+?^$|").find(character) != given.npos;
            pattern.append(isFixed && isSpecial ? "\\" : "") += character;
        }
        if (arguments.isOn("word-regexp") || arguments.isOn("line-regexp")) {
            pattern = isExtended ? fmt::format("({})", pattern) : fmt::format("\\({}\\)", pattern);
            pattern = arguments.isOn("line-regexp") ? fmt::format("^{}$", pattern)
                                                    : fmt::format("\\b{}\\b", pattern);
        }
        compiled.emplace_back("grep", pattern,
                              (isExtended ? REG_EXTENDED : 0) |
                                  (arguments.isOn("ignore-case") ? REG_ICASE : 0));
    }
    return compiled;
}

std::string matchedParts(const std::list<Regex>& patterns, const std::string& line)
{
    std::string parts;
    for (const Regex& pattern : patterns) {
        for (std::size_t from = 0; from < line.size();) {
            const std::optional<Regex::Match> match = pattern.find(line, from);
            if (!match) {
                break;
            }
            const auto [begin, end] = match->front();
            parts += end > begin ? line.substr(from + begin, end - begin) + '\n' : "";
            from += std::max<std::size_t>(end, 1);
        }
    }
    return parts;
}

Arguments grepArguments(Words words)
{
    return filterArguments(
        words,
        "ignore-case,i invert-match,v count,c line-number,n extended-regexp,E fixed-strings,F "
        "word-regexp,w line-regexp,x only-matching,o quiet,q regexp,e= max-count,m= "
        "after-context,A= before-context,B= context,C= color line-buffered recursive,r "
        "dereference-recursive,R files-with-matches,l with-filename,H no-filename,h",
        1);
}

FilteredText grepFile(Words words, const std::string& name, std::string_view input,
                      bool isOneOfMany)
{
    const Arguments arguments = grepArguments(words);
    const bool showsName =
        (isOneOfMany || arguments.isOn("with-filename")) && !arguments.isOn("no-filename");
    const std::list<Regex> patterns = grepPatterns(words.front(), arguments);
    const auto around = static_cast<int>(countFlag(arguments, "context", 0));
    const std::int64_t before = countFlag(arguments, "before-context", around);
    const std::int64_t after = countFlag(arguments, "after-context", around);
    const std::int64_t most = countFlag(arguments, "max-count", -1);
    const Lines lines = splitAt(input, '\n');
    std::string text;
    std::int64_t count = 0;
    std::int64_t unprinted = 0;
    std::int64_t contextEnd = 0;
    const auto print = [&](std::int64_t at, char mark) {
        text += (before > 0 || after > 0) && !text.empty() && at > unprinted ? "--\n" : "";
        const std::string prefix =
            (showsName ? name + mark : "") +
            (arguments.isOn("line-number") ? fmt::format("{}{}", at + 1, mark) : "");
        for (const std::string& part : arguments.isOn("only-matching")
                                           ? splitAt(matchedParts(patterns, lines[at]), '\n')
                                           : Lines{lines[at]}) {
            checkOutputSize(text.append(prefix).append(part) += '\n');
        }
        unprinted = at + 1;
    };
    for (std::int64_t at = 0; at < std::ssize(lines); ++at) {
        const bool matches = std::ranges::any_of(
            patterns, [&](const Regex& pattern) { return pattern.find(lines[at]).has_value(); });
        if (count != most && matches != arguments.isOn("invert-match")) {
            for (std::int64_t earlier = std::max(at - before, unprinted); earlier < at; ++earlier) {
                print(earlier, '-');
            }
            print(at, ':');
            ++count;
            contextEnd = at + after + 1;
        } else if (at < contextEnd) {
            print(at, '-');
        }
    }
    const bool isQuiet = arguments.isOn("quiet");
    const bool counts = arguments.isOn("count");
    if (arguments.isOn("files-with-matches")) {
        text = count > 0 ? name + '\n' : "";
    } else if (counts) {
        text = fmt::format("{}{}\n", showsName ? name + ':' : "", count);
    }
    return {isQuiet ? "" : text, count > 0, counts, count == most || (isQuiet && count > 0)};
}

FilteredText runGrep(Words words, std::string_view input)
{
    return grepFile(words, "(standard input)", input, false);
}

FilteredText runHead(Words words, std::string_view input)
{
    const std::int64_t count = countFlag(filterArguments(words, "lines,n=", 0), "lines", 10);
    const Lines lines = splitAt(input, '\n');
    const std::int64_t size = std::ssize(lines);
    const std::int64_t kept = std::clamp<std::int64_t>(count < 0 ? size + count : count, 0, size);
    return {joinedLines(std::span(lines).first(kept)), true, false, kept == count};
}

FilteredText runTail(Words words, std::string_view input)
{
    const Arguments arguments = filterArguments(words, "lines,n= follow,f", 0);
    const std::int64_t count = std::abs(countFlag(arguments, "lines", 10));
    const bool skips = arguments.text("lines").starts_with('+');
    const Lines lines = splitAt(input, '\n');
    const std::int64_t size = std::ssize(lines);
    const std::int64_t kept = std::clamp<std::int64_t>(skips ? size - count + 1 : count, 0, size);
    return {joinedLines(std::span(lines).last(kept)), true, !skips};
}

FilteredText runWc(Words words, std::string_view input)
{
    const Arguments arguments = filterArguments(words, "lines,l words,w bytes,c", 0);
    std::vector<std::size_t> counts;
    for (const auto& [flag, count] :
         {std::pair<const char*, std::size_t>("lines", std::ranges::count(input, '\n')),
          {"words", splitAtBlanks(input).size()},
          {"bytes", input.size()}}) {
        if (words.size() == 1 || arguments.isOn(flag)) {
            counts.push_back(count);
        }
    }
    return {counts.size() == 1 ? fmt::format("{}\n", counts.front())
                               : fmt::format("{:7}\n", fmt::join(counts, " ")),
            true, true};
}

FilteredText runSort(Words words, std::string_view input)
{
    const Arguments arguments = filterArguments(
        words,
        "reverse,r numeric-sort,n human-numeric-sort,h unique,u key,k= field-separator,t=", 0);
    const std::string key = arguments.text("key", "1");
    const auto skipped =
        static_cast<std::size_t>(std::max(std::strtol(key.c_str(), nullptr, 10), 1L)) - 1;
    const bool isNumeric = arguments.isOn("numeric-sort") || key.find('n') != key.npos;
    const bool hasUnits = arguments.isOn("human-numeric-sort") || key.find('h') != key.npos;
    const std::string separator = arguments.text("field-separator");
    Lines lines = splitAt(input, '\n');
    std::ranges::stable_sort(lines, {}, [&](const std::string& line) {
        const Lines fields = separator.empty() ? splitAtBlanks(line) : splitAt(line, separator[0]);
        const std::string rest = fmt::format(
            "{}", fmt::join(std::span(fields).subspan(std::min(skipped, fields.size())), " "));
        char* unit = nullptr;
        const long long number = std::strtoll(rest.c_str(), &unit, 10);
        const bool isScaled = hasUnits && unit != rest.c_str();
        return std::tuple(isScaled ? std::string_view("KMGT").find(*unit) + 1 : 0,
                          isNumeric || hasUnits ? number : 0, rest);
    });
    if (arguments.isOn("unique")) {
        lines.erase(std::ranges::unique(lines).begin(), lines.end());
    }
    if (arguments.isOn("reverse") || key.find('r') != key.npos) {
        std::ranges::reverse(lines);
    }
    return {joinedLines(lines), true, true};
}

FilteredText runTac(Words words, std::string_view input)
{
    filterArguments(words, "", 0);
    Lines lines = splitAt(input, '\n');
    std::ranges::reverse(lines);
    return {joinedLines(lines), true, true};
}

FilteredText runUniq(Words words, std::string_view input)
{
    const bool counts = filterArguments(words, "count,c", 0).isOn("count");
    const Lines lines = splitAt(input, '\n');
    std::string text;
    for (auto run = lines.begin(); run != lines.end();) {
        const auto end =
            std::find_if(run, lines.end(), [&](const auto& line) { return line != *run; });
        text += counts ? fmt::format("{:7} {}\n", end - run, *run) : *run + '\n';
        run = end;
    }
    return {text, true, counts};
}

Lines charactersOf(const std::string& line)
{
    Lines characters;
    for (const char byte : line) {
        const bool continues = (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
        (continues && !characters.empty() ? characters.back() : characters.emplace_back()) += byte;
    }
    return characters;
}

FilteredText runCut(Words words, std::string_view input)
{
    const Arguments arguments = filterArguments(words, "delimiter,d= fields,f= characters,c=", 0);
    const bool isByCharacter = arguments.has("characters");
    const std::string delimiter =
        isByCharacter ? "" : arguments.text("delimiter", "\t").substr(0, 1);
    const Lines ranges = splitAt(arguments.text(isByCharacter ? "characters" : "fields"), ',');
    if (ranges.empty()) {
        throw Failure("cut: you must specify a list of fields");
    }
    Lines lines = splitAt(input, '\n');
    for (std::string& line : lines) {
        Lines kept;
        int number = 0;
        for (const std::string& field :
             isByCharacter ? charactersOf(line) : splitAt(line, delimiter[0])) {
            ++number;
            if (std::ranges::any_of(ranges, [&](std::string_view range) {
                    return number >= wholeNumber(range.substr(0, range.find('-'))).value_or(1) &&
                           number <=
                               wholeNumber(range.substr(range.find('-') + 1)).value_or(number);
                })) {
                kept.push_back(field);
            }
        }
        line = number > 1 || isByCharacter ? fmt::format("{}", fmt::join(kept, delimiter)) : line;
    }
    return {joinedLines(lines)};
}

/// Spells out the ranges, such as a-z.
std::string charactersOfSet(const std::string& written)
{
    if (written.find("[:") != std::string::npos) {
        throw notSimulated("a character class of tr");
    }
    const std::string set = withEscapesApplied(written);
    std::string characters;
    for (std::size_t at = 0; at < set.size(); ++at) {
        const bool isRange = at + 2 < set.size() && set[at + 1] == '-';
        const int first = static_cast<unsigned char>(set[at]);
        at += isRange ? 2 : 0;
        for (int each = first; each <= static_cast<unsigned char>(set[at]); ++each) {
            characters += static_cast<char>(each);
        }
    }
    return characters;
}

FilteredText runTr(Words words, std::string_view input)
{
    const Arguments arguments = filterArguments(words, "delete,d squeeze-repeats,s", 2);
    const Lines& sets = arguments.operands();
    const bool deletes = arguments.isOn("delete");
    const bool squeezes = arguments.isOn("squeeze-repeats");
    const std::string from = sets.empty() ? "" : charactersOfSet(sets.front());
    const std::string to = sets.empty() ? "" : charactersOfSet(sets.back());
    if (to.empty() || (sets.size() == 1 && !deletes && !squeezes)) {
        throw Failure("tr: missing operand");
    }
    std::string text;
    for (const char given : input) {
        const std::size_t at = from.find(given);
        const char character = at == from.npos ? given : to[std::min(at, to.size() - 1)];
        const bool repeats = squeezes && text.ends_with(character) && to.find(character) != to.npos;
        if (!repeats && (!deletes || at == from.npos)) {
            text += character;
        }
    }
    return {text};
}

/// `column -t`
FilteredText runColumn(Words words, std::string_view input)
{
    if (!filterArguments(words, "table,t", 0).isOn("table")) {
        throw notSimulated("column without -t");
    }
    std::vector<Lines> rows;
    std::vector<std::size_t> widths;
    for (const std::string& line : splitAt(input, '\n')) {
        const Lines& cells = rows.emplace_back(splitAtBlanks(line));
        widths.resize(std::max(widths.size(), cells.size()));
        for (std::size_t at = 0; at < cells.size(); ++at) {
            widths[at] = std::max(widths[at], charactersIn(cells[at]));
        }
    }
    std::string text;
    for (const Lines& cells : rows) {
        for (std::size_t at = 0; at < cells.size(); ++at) {
            checkOutputSize(text += at + 1 < cells.size()
                                        ? fmt::format("{:{}}  ", cells[at], widths[at])
                                        : cells[at] + '\n');
        }
    }
    return {text, true, true};
}

FilteredText runBase64(Words words, std::string_view input)
{
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const bool decodes = filterArguments(words, "decode,d wrap,w=", 0).isOn("decode");
    const int bitsRead = decodes ? 6 : 8;
    const int bitsWritten = decodes ? 8 : 6;
    std::string text;
    unsigned bits = 0;
    int count = 0;
    for (const char character : input) {
        if (decodes && (character == '=' || character == '\n')) {
            continue;
        }
        const std::size_t value =
            decodes ? digits.find(character) : static_cast<unsigned char>(character);
        if (value == digits.npos) {
            throw Failure("base64: invalid input");
        }
        bits = bits << bitsRead | static_cast<unsigned>(value);
        for (count += bitsRead; count >= bitsWritten; count -= bitsWritten) {
            const unsigned next = bits >> (count - bitsWritten);
            text += decodes ? static_cast<char>(next & 0xFF) : digits[next & 0x3F];
        }
    }
    if (!decodes && count > 0) {
        text += digits[(bits << (6 - count)) & 0x3F];
        text.append(count == 2 ? 2 : 1, '=');
    }
    return {decodes || text.empty() ? text : text + '\n', true, true};
}

FilteredText runCat(Words words, std::string_view input)
{
    if (!filterArguments(words, "number,n", 1).isOn("number")) {
        return {std::string(input)};
    }
    std::string text;
    for (int number = 0; const std::string& line : splitAt(input, '\n')) {
        text += fmt::format("{:6}\t{}\n", ++number, line);
    }
    return {text};
}

FilteredText runPager(Words /*words*/, std::string_view input)
{
    return {std::string(input)};
}

using FilterProgram = FilteredText (*)(Words, std::string_view);

const std::map<std::string_view, FilterProgram>& filterPrograms()
{
    static const std::map<std::string_view, FilterProgram> programs{
        {"awk", runAwk},   {"base64", runBase64}, {"cat", runCat},    {"column", runColumn},
        {"cut", runCut},   {"egrep", runGrep},    {"fgrep", runGrep}, {"grep", runGrep},
        {"head", runHead}, {"jq", runJq},         {"less", runPager}, {"more", runPager},
        {"sed", runSed},   {"sort", runSort},     {"tac", runTac},    {"tail", runTail},
        {"tr", runTr},     {"uniq", runUniq},     {"wc", runWc},      {"yq", runJq}};
    return programs;
}

/// How many of the words after a flag are its values.
std::size_t valuesOfFlag(const std::string& program, const std::string& flag)
{
    if (flag.starts_with("--")) {
        return isListed("--arg --argjson", flag) ? 2
               : isListed("--regexp --max-count --after-context --before-context --context --lines "
                          "--key --field-separator --delimiter --fields --characters --expression "
                          "--wrap",
                          flag)
                   ? 1
                   : 0;
    }
    static const std::map<std::string_view, std::string_view> letters{
        {"awk", "F"},  {"base64", "w"}, {"cut", "dfc"}, {"grep", "emABC"},
        {"head", "n"}, {"sed", "e"},    {"sort", "kt"}, {"tail", "n"}};
    const auto found = letters.find(program.ends_with("grep") ? "grep" : program);
    return found != letters.end() && flag.find_first_of(found->second) == flag.size() - 1 ? 1 : 0;
}

} // namespace

bool isTextFilter(std::string_view program)
{
    return filterPrograms().contains(program);
}

std::vector<std::string> takeFileNames(std::vector<std::string>& words)
{
    const std::string program = words.front();
    if (program == "tr") {
        return {};
    }
    const bool hasExpression = isListed("egrep fgrep grep sed", program);
    const bool namesEval = program == "yq" && words.size() > 1 && isListed("e eval", words[1]);
    bool awaitsScript = hasExpression || isListed("awk jq yq", program);
    std::vector<std::size_t> operands;
    for (std::size_t at = namesEval ? 2 : 1; at < words.size(); ++at) {
        const std::string& word = words[at];
        if (!word.starts_with('-')) {
            operands.push_back(at);
            continue;
        }
        const std::size_t values = valuesOfFlag(program, word);
        if (hasExpression && (word.starts_with("-e") || word.starts_with("--regexp=") ||
                              word.starts_with("--expression") || word == "--regexp" ||
                              (values > 0 && word[1] != '-' && word.ends_with('e')))) {
            awaitsScript = false;
        }
        at += values;
    }
    Lines names;
    for (; operands.size() > (awaitsScript ? 1U : 0U); operands.pop_back()) {
        const auto word = words.begin() + static_cast<std::ptrdiff_t>(operands.back());
        names.push_back(std::move(*word));
        words.erase(word);
    }
    std::ranges::reverse(names);
    return names;
}

bool readsFolders(std::span<const std::string> words)
{
    if (!words.front().ends_with("grep")) {
        return false;
    }
    const Arguments arguments = grepArguments(words);
    return arguments.isOn("recursive") || arguments.isOn("dereference-recursive");
}

FilteredText filterFiles(std::span<const std::string> words, std::span<const NamedText> files)
{
    const bool isGrep = words.front().ends_with("grep");
    const bool hasHeadings = files.size() > 1 && isListed("head tail", words.front());
    FilteredText whole{.text = "", .ok = !isGrep};
    for (const auto& [name, text] : files) {
        if (isGrep) {
            const FilteredText part = grepFile(words, name, text, files.size() > 1);
            whole.text += part.text;
            whole.ok |= part.ok;
        } else if (hasHeadings) {
            whole.text += fmt::format("{}==> {} <==\n{}", whole.text.empty() ? "" : "\n", name,
                                      filterText(words, text).text);
        } else {
            whole.text += text;
        }
        checkOutputSize(whole.text);
    }
    return isGrep || hasHeadings ? whole : filterText(words, whole.text);
}

FilteredText filterText(std::span<const std::string> words, std::string_view input)
{
    return filterPrograms().at(words.front())(words, input);
}

} // namespace rollscope::kubernetes::kubectl
