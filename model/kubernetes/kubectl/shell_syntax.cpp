#include "model/kubernetes/kubectl/shell_syntax.h"

#include "model/kubernetes/kubectl/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

bool isAnyOf(char character, std::string_view set)
{
    return set.find(character) != std::string_view::npos;
}

bool isNameCharacter(char character)
{
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::string literalText(const ShellWord& word)
{
    std::string text;
    for (const WordPart& part : word) {
        text += part.kind == WordPart::Kind::Text ? part.text : part.source;
    }
    return text;
}

class ShellParser {
public:
    enum class Reads { WholeLine, LoopBody };

    explicit ShellParser(std::string_view line, Reads reads = Reads::WholeLine)
        : m_rest(line), m_reads(reads)
    {
    }

    std::vector<Pipeline> parse()
    {
        while (!m_rest.empty()) {
            if (take("\\\n") || take("\\\r\n") || take(" ") || take("\t") || take("\r")) {
                continue;
            }
            if (m_reads == Reads::LoopBody && startsCommandWith("done")) {
                break;
            }
            if (m_rest.front() == '#') {
                m_rest.remove_prefix(std::min(m_rest.find('\n'), m_rest.size()));
            } else if (take("\n")) {
                readLineBreak();
            } else if (!readOperator()) {
                const char* start = m_rest.data();
                if (!readLoop() && !readRedirection()) {
                    m_command.words.push_back(readWord());
                }
                m_start = m_start != nullptr ? m_start : start;
                m_end = m_rest.data();
                m_awaitsCommand = false;
            }
        }
        if (!m_awaitsCommand && m_start != nullptr) {
            endPipeline(Pipeline::RunsAfter::Anything);
        }
        return std::move(m_pipelines);
    }

    bool awaitsCommand() const { return m_awaitsCommand; }
    bool awaitsDocument() const { return m_isDocumentOpen || !m_documents.empty(); }

private:
    /// A here-document whose text begins on the next line.
    struct AwaitedDocument {
        std::size_t pipeline = 0;
        std::size_t command = 0;
        std::string delimiter;
    };

    bool take(std::string_view text)
    {
        const bool isNext = m_rest.starts_with(text);
        m_rest.remove_prefix(isNext ? text.size() : 0);
        return isNext;
    }

    bool isNextWord(std::string_view word) const
    {
        return m_rest.substr(0, m_rest.find_first_of(" \t\r\n|;&<>")) == word;
    }

    bool startsCommandWith(std::string_view word) const
    {
        return m_command.words.empty() && isNextWord(word);
    }

    void skipAnyOf(std::string_view set)
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(set), m_rest.size()));
    }

    /// `for NAME in VALUE...; do COMMAND...; done`, or the same with `while`.
    bool readLoop()
    {
        for (const std::string_view keyword : {"until", "if", "case"}) {
            if (startsCommandWith(keyword)) {
                throw notSimulated(fmt::format("the shell's \"{}\"", keyword),
                                   R"(; to repeat a command, use "watch" or "for")");
            }
        }
        const bool isWhile = startsCommandWith("while");
        if (!isWhile && !startsCommandWith("for")) {
            return false;
        }
        if (m_reads == Reads::LoopBody) {
            throw notSimulated("a loop inside a loop");
        }
        for (ShellWord word; !(word = readWord()).empty(); skipAnyOf(" \t")) {
            m_command.words.push_back(word);
        }
        skipAnyOf(" \t\r\n;");
        if ((isWhile || (m_command.words.size() >= 3 && literalText(m_command.words[2]) == "in")) &&
            isNextWord("do") && take("do")) {
            ShellParser body(m_rest, Reads::LoopBody);
            const bool hasCommands = !body.parse().empty();
            m_command.loopBody = m_rest.substr(0, m_rest.size() - body.m_rest.size());
            m_rest = body.m_rest;
            if (hasCommands && take("done")) {
                return true;
            }
        }
        throw notSimulated("a loop other than \"for NAME in VALUES; do COMMANDS; done\" or \"while "
                           "true; do COMMANDS; done\" on one line");
    }

    void endCommand(std::string_view token)
    {
        if (m_command.words.empty()) {
            throw Failure(fmt::format("syntax error near unexpected token `{}'", token));
        }
        m_pipeline.commands.push_back(std::exchange(m_command, {}));
    }

    void endPipeline(Pipeline::RunsAfter next, std::string_view token = "newline")
    {
        endCommand(token);
        m_pipeline.text.assign(std::exchange(m_start, nullptr), m_end);
        m_pipelines.push_back(std::exchange(m_pipeline, {}));
        m_pipeline.runsAfter = next;
    }

    bool readOperator()
    {
        if (take("&&")) {
            endPipeline(Pipeline::RunsAfter::Success, "&&");
        } else if (take("||")) {
            endPipeline(Pipeline::RunsAfter::Failure, "||");
        } else if (take("|")) {
            endCommand("|");
        } else if (take(";")) {
            endPipeline(Pipeline::RunsAfter::Anything, ";");
            return true;
        } else if (m_rest.starts_with('&') && !m_rest.starts_with("&>")) {
            m_rest.remove_prefix(1);
            m_end = m_rest.data();
            m_pipeline.isInBackground = true;
            endPipeline(Pipeline::RunsAfter::Anything, "&");
            return true;
        } else {
            return false;
        }
        m_awaitsCommand = true;
        return true;
    }

    void readLineBreak()
    {
        const std::string_view next =
            m_rest.substr(std::min(m_rest.find_first_not_of(" \t"), m_rest.size()));
        if (!m_command.words.empty() &&
            (!m_documents.empty() || next.starts_with("kubectl ") || next.starts_with("k "))) {
            endPipeline(Pipeline::RunsAfter::Anything);
        }
        for (const AwaitedDocument& awaited : std::exchange(m_documents, {})) {
            Pipeline& pipeline =
                awaited.pipeline < m_pipelines.size() ? m_pipelines[awaited.pipeline] : m_pipeline;
            (awaited.command < pipeline.commands.size() ? pipeline.commands[awaited.command]
                                                        : m_command)
                .hereDocument = readDocument(awaited.delimiter);
        }
    }

    std::string readDocument(std::string_view delimiter)
    {
        std::string text;
        while (!m_rest.empty()) {
            const std::string_view line = m_rest.substr(0, m_rest.find('\n'));
            m_rest.remove_prefix(std::min(line.size() + 1, m_rest.size()));
            if (line.substr(0, line.find_last_not_of(" \r") + 1) == delimiter) {
                return text;
            }
            text.append(line) += '\n';
        }
        m_isDocumentOpen = true;
        return text;
    }

    bool readRedirection()
    {
        if (take("2>&1")) {
            m_command.errors = ShellCommand::Errors::Merged;
        } else if (take("2>")) {
            if (literalText(readTarget()) != "/dev/null") {
                throw notSimulated("writing errors to a file");
            }
            m_command.errors = ShellCommand::Errors::Dropped;
        } else if (take("&>")) {
            m_command.errors = ShellCommand::Errors::Merged;
            m_command.outputFile = readTarget();
        } else if (m_rest.starts_with("<(")) {
            const std::string source(m_rest.substr(0, substitutionLength()));
            m_rest.remove_prefix(source.size());
            m_command.words.push_back({{WordPart::Kind::OutputAsFile,
                                        source.substr(2, source.size() - 3), true, source}});
        } else if (m_rest.starts_with(">(")) {
            throw notSimulated("writing to a command with >(...)");
        } else if (take("<<<")) {
            m_command.hereDocument = literalText(readTarget()) + '\n';
        } else if (take("<<-") || take("<<")) {
            m_documents.push_back(
                {m_pipelines.size(), m_pipeline.commands.size(), literalText(readTarget())});
        } else if (take("<")) {
            m_command.inputFile = readTarget();
        } else if (take("1>") || take(">")) {
            m_command.appends = take(">");
            m_command.outputFile = readTarget();
        } else {
            return false;
        }
        return true;
    }

    ShellWord readTarget()
    {
        skipAnyOf(" \t");
        ShellWord word = readWord();
        if (word.empty()) {
            throw Failure("syntax error: a redirection needs a name");
        }
        return word;
    }

    static void addText(ShellWord& word, std::string_view text)
    {
        if (word.empty() || word.back().kind != WordPart::Kind::Text) {
            word.emplace_back();
        }
        word.back().text += text;
    }

    ShellWord readWord()
    {
        ShellWord word;
        while (!m_rest.empty() && !isAnyOf(m_rest.front(), " \t\r\n|;&<>")) {
            if (take("'")) {
                addText(word, readUntil('\''));
            } else if (take("\"")) {
                readDoubleQuoted(word);
            } else if (take("\\")) {
                if (!m_rest.empty() && !isAnyOf(m_rest.front(), "\r\n")) {
                    readCharacter(word);
                }
            } else if (take("`")) {
                const std::string command(readUntil('`'));
                word.push_back({WordPart::Kind::Substitution, command, false, '`' + command + '`'});
            } else if (!readExpansion(word, false)) {
                readCharacter(word);
            }
        }
        return word;
    }

    void readCharacter(ShellWord& word)
    {
        addText(word, m_rest.substr(0, 1));
        m_rest.remove_prefix(1);
    }

    std::string_view readUntil(char quote)
    {
        const std::size_t end = m_rest.find(quote);
        if (end == std::string_view::npos) {
            throw Failure(fmt::format("error: the quote {} is never closed", quote));
        }
        return std::exchange(m_rest, m_rest.substr(end + 1)).substr(0, end);
    }

    void readDoubleQuoted(ShellWord& word)
    {
        addText(word, "");
        while (!take("\"")) {
            if (m_rest.empty()) {
                throw Failure("error: the quote \" is never closed");
            }
            if (m_rest.size() > 1 && m_rest[0] == '\\' && isAnyOf(m_rest[1], "\"\\$`")) {
                m_rest.remove_prefix(1);
                readCharacter(word);
            } else if (!readExpansion(word, true)) {
                readCharacter(word);
            }
        }
    }

    /// The length of the `$(...)` or `<(...)` that comes next.
    std::size_t substitutionLength() const
    {
        int depth = 0;
        char quote = 0;
        for (std::size_t at = 1; at < m_rest.size(); ++at) {
            const char character = m_rest[at];
            if (quote != 0 || isAnyOf(character, "'\"")) {
                quote = quote == 0 ? character : quote == character ? '\0' : quote;
            } else if (isAnyOf(character, "()")) {
                depth += character == '(' ? 1 : -1;
                if (depth == 0) {
                    return at + 1;
                }
            }
        }
        throw Failure(fmt::format("error: the bracket of {}( is never closed", m_rest.front()));
    }

    bool readExpansion(ShellWord& word, bool isQuoted)
    {
        // In quotes, $(NAME) is more likely a reference for the kubelet to expand.
        if (isQuoted ? m_rest.starts_with("$(k ") || m_rest.starts_with("$(kubectl ") ||
                           m_rest.starts_with("$(curl ") || m_rest.starts_with("$(date")
                     : m_rest.starts_with("$(")) {
            const std::string source(m_rest.substr(0, substitutionLength()));
            word.push_back({WordPart::Kind::Substitution, source.substr(2, source.size() - 3),
                            isQuoted, source});
        } else if (m_rest.starts_with('$')) {
            const bool hasBraces = m_rest.starts_with("${");
            const std::string_view tail = m_rest.substr(hasBraces ? 2 : 1);
            const std::string name =
                tail.starts_with('?') || tail.starts_with('!')
                    ? std::string(1, tail.front())
                    : std::string(tail.begin(), std::ranges::find_if_not(tail, isNameCharacter));
            if (name.empty() || (hasBraces && !tail.substr(name.size()).starts_with('}'))) {
                return false;
            }
            word.push_back({WordPart::Kind::Variable, name, isQuoted,
                            std::string(m_rest.substr(0, name.size() + (hasBraces ? 3 : 1)))});
        } else {
            return false;
        }
        m_rest.remove_prefix(word.back().source.size());
        return true;
    }

    std::string_view m_rest;
    Reads m_reads;
    std::vector<Pipeline> m_pipelines;
    Pipeline m_pipeline;
    ShellCommand m_command;
    const char* m_start = nullptr; ///< of the pipeline's text; null until it has some
    const char* m_end = nullptr;
    std::vector<AwaitedDocument> m_documents;
    bool m_isDocumentOpen = false;
    bool m_awaitsCommand = false;
};

} // namespace

std::vector<Pipeline> parseShell(std::string_view line)
{
    ShellParser parser(line);
    std::vector<Pipeline> pipelines = parser.parse();
    if (parser.awaitsCommand()) {
        throw Failure("syntax error: unexpected end of line");
    }
    if (pipelines.size() == 1) {
        pipelines.front().text = line;
    }
    return pipelines;
}

bool needsMoreLines(std::string_view line)
{
    try {
        ShellParser parser(line);
        parser.parse();
        return parser.awaitsCommand() || parser.awaitsDocument() || line.ends_with('\\');
    } catch (const Failure&) {
        return false;
    }
}

std::vector<std::string> shellWords(std::string_view line)
{
    std::vector<std::string> words;
    if (const std::vector<Pipeline> pipelines = parseShell(line); !pipelines.empty()) {
        std::ranges::transform(pipelines.front().commands.front().words, std::back_inserter(words),
                               literalText);
    }
    return words;
}

std::string shellLine(std::span<const std::string> words)
{
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "" : " ";
        if (!word.empty() && std::ranges::all_of(word, [](char character) {
                return isNameCharacter(character) || isAnyOf(character, "-=/.:,@%+");
            })) {
            line += word;
            continue;
        }
        line += '\'';
        for (const char character : word) {
            line += character == '\'' ? R"('\'')" : std::string(1, character);
        }
        line += '\'';
    }
    return line;
}

std::string withHereDocument(std::string_view command, std::string_view text)
{
    std::string delimiter = "EOF";
    for (int number = 2; text.find(delimiter) != std::string_view::npos; ++number) {
        delimiter = fmt::format("EOF{}", number);
    }
    return fmt::format("{0} <<'{1}'\n{2}{3}{1}", command, delimiter, text,
                       text.empty() || text.ends_with('\n') ? "" : "\n");
}

} // namespace rollscope::kubernetes::kubectl
