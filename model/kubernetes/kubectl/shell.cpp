#include "model/kubernetes/kubectl/shell.h"

#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/shell_builtins.h"
#include "model/kubernetes/kubectl/shell_loops.h"
#include "model/kubernetes/kubectl/text_filters.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr int deepestShell = 4;
constexpr int mostAliases = 50;
constexpr std::size_t mostOutputsAsFiles = 8;
constexpr std::size_t longestWord = 1 << 20;

using CommandWords = std::vector<std::string>;

/// Whether a real shell could change the cluster with this line.
bool mayWrite(const Command& command)
{
    if (command.kind != CommandKind::Unknown) {
        return !onlyReads(command.kind);
    }
    const std::vector<std::string> words = splitAtBlanks(command.line);
    const auto hasAnyOf = [&](std::string_view verbs) {
        return std::ranges::any_of(words, [&](const auto& word) { return isListed(verbs, word); });
    };
    return hasAnyOf("annotate apply autoscale cordon create delete drain edit expose label patch "
                    "pause replace restart resume scale set taint uncordon undo") ||
           !hasAnyOf("describe diff events explain get history logs port-forward status top "
                     "version wait");
}

void noteFailure(CommandOutput& output, const Failure& failure)
{
    output.standardError.append(failure.what()) += '\n';
    output.failed = true;
    output.watch.reset();
    output.result.command.skipsChange |= failure.isNotSimulated && mayWrite(output.result.command);
}

/// Fills in the command's result from the two streams.
void finishCommand(CommandOutput& output)
{
    const bool endsLine = output.standardOutput.empty() || output.standardOutput.ends_with('\n');
    std::string text;
    for (const std::string& line :
         splitAt(output.standardOutput + (endsLine ? "" : "\n") + output.standardError, '\n')) {
        text.append(line, 0, line.find_last_not_of(" \t") + 1) += '\n';
    }
    output.result.command.output = text.erase(text.find_last_not_of('\n') + 1);
    output.result.command.ok = !output.failed;
}

/// Adds a later command's output. The result is that of the one that writes, or else the first.
void appendOutput(CommandOutput& whole, CommandOutput part)
{
    whole.standardOutput += part.standardOutput;
    whole.standardError += part.standardError;
    if (!part.failed &&
        whole.warningBytes + part.standardError.size() == whole.standardError.size()) {
        whole.warningBytes = whole.standardError.size();
    }
    whole.failed = part.failed;
    whole.exitCode = part.exitCode;
    whole.clearsScreen |= part.clearsScreen;
    whole.lacksFile |= part.lacksFile;
    Command& command = whole.result.command;
    const bool skipsChange = command.skipsChange || part.result.command.skipsChange;
    const bool readsPods = command.readsPods || part.result.command.readsPods;
    const RequestPath served = std::max(command.served, part.result.command.served);
    const CommandKind next = part.result.command.kind;
    if (command.kind == CommandKind::Unknown ||
        (onlyReads(command.kind) && next != CommandKind::Unknown && !onlyReads(next))) {
        part.result.command.line = command.line;
        command = std::move(part.result.command);
    }
    command.skipsChange = skipsChange;
    command.readsPods = readsPods;
    command.served = served;
    std::ranges::move(part.result.writes, std::back_inserter(whole.result.writes));
}

/// Whether the later write would have to be made knowing the earlier one.
bool dependsOn(const ApiWrite& later, const ApiWrite& earlier)
{
    const auto isSame = [](const auto& one, const auto& other) {
        if constexpr (requires { one.object, other.object; }) {
            return isSameObject(one.object, other.object);
        } else if constexpr (requires { one.pod, other.pod; }) {
            return one.pod == other.pod;
        } else if constexpr (requires { one.revision, other.revision; }) {
            return one.revision == other.revision;
        } else {
            return false;
        }
    };
    return std::holds_alternative<DrainNode>(earlier) || std::visit(isSame, later, earlier);
}

/// All of a loop's commands see the same frame. Says what this one would get wrong for that reason,
/// after the loop's earlier writes; empty if nothing.
std::string_view staleUseBy(const KubectlResult& next, const std::vector<ApiWrite>& earlier)
{
    if (!earlier.empty() && onlyReads(next.command.kind)) {
        return "reading the cluster after a change in the same loop";
    }
    for (const ApiWrite& write : next.writes) {
        if (std::ranges::any_of(earlier, [&](const auto& old) { return dependsOn(write, old); })) {
            return "a loop that changes one object twice or goes on after a drain";
        }
    }
    return {};
}

/// Passes what a blocking command prints through the filters after it.
class FilteredWatch {
public:
    explicit FilteredWatch(std::vector<CommandWords> filters) : m_filters(std::move(filters)) {}

    /// Replaces the output with what it adds to the filters' own. Returns whether they are done.
    bool pass(CommandOutput& output, bool hasEnded)
    {
        if (output.standardOutput.empty() && !hasEnded) {
            return false;
        }
        m_input += std::exchange(output.standardOutput, {});
        FilteredText result{m_input};
        for (const CommandWords& words : m_filters) {
            result = filterText(words, result.text);
            if (result.needsWholeInput && !hasEnded) {
                return false;
            }
            hasEnded = hasEnded || result.readsNoMore;
        }
        output.standardOutput = result.text.substr(std::min(m_printed, result.text.size()));
        m_printed = result.text.size();
        output.failed = hasEnded && !result.ok;
        return hasEnded;
    }

private:
    std::vector<CommandWords> m_filters;
    std::string m_input;
    std::size_t m_printed = 0;
};

class PipelineRun {
public:
    PipelineRun(const Frame& frame, EventLog* events, ShellState& shell)
        : m_frame(frame), m_events(events), m_shell(shell)
    {
    }

    ~PipelineRun()
    {
        for (const std::string& name : m_temporaryFiles) {
            m_shell.files.erase(name);
        }
    }

    PipelineRun(const PipelineRun&) = delete;
    PipelineRun& operator=(const PipelineRun&) = delete;

    void run(Pipeline pipeline, CommandOutput& whole)
    {
        for (const ShellCommand& command : std::exchange(pipeline.commands, {})) {
            addWithoutAliases(pipeline.commands, command, {});
        }
        if (pipeline.commands.empty()) {
            parseShell(pipeline.text);
            whole.standardOutput = commandList("") + '\n';
        }
        for (std::size_t index = 0; index < pipeline.commands.size(); ++index) {
            const ShellCommand& command = pipeline.commands[index];
            CommandOutput part;
            part.result.command.line = pipeline.text;
            const CommandWords words = expanded(command.words, whole);
            part.input = inputOf(command, whole);
            part.isInBackground = pipeline.isInBackground;
            if (pipeline.isInBackground && index == 0 &&
                std::ranges::count(words, "port-forward") == 0) {
                throw notSimulated("running anything but port-forward in the background");
            }
            try {
                if (command.loopBody) {
                    runLoop(callFor(part), words, *command.loopBody);
                } else {
                    runWords(words, part);
                }
                checkOutputSize(part.standardOutput);
            } catch (const Failure& failure) {
                noteFailure(part, failure);
            }
            if (!part.result.writes.empty() && !whole.result.writes.empty()) {
                whole.result.writes.clear();
                throw notSimulated("a pipeline with two changes");
            }
            if (!part.result.writes.empty() && !part.failed) {
                whole.scriptLine =
                    part.scriptLine.empty() ? scriptLineOf(pipeline, part) : part.scriptLine;
            }
            redirect(command, part, whole);
            const bool blocks = part.watch && keepWatch(pipeline, index, part, whole);
            whole.edit = std::move(part.edit);
            appendOutput(whole, std::move(part));
            if (blocks) {
                return;
            }
        }
    }

private:
    CommandCall callFor(CommandOutput& output) const
    {
        return {m_frame, Arguments({}, "", ""), output, m_events, m_shell};
    }

    /// As in bash, an alias is not expanded again inside itself.
    void addWithoutAliases(std::vector<ShellCommand>& commands, ShellCommand command,
                           std::set<std::string> open)
    {
        const ShellWord& first = command.words.front();
        const auto alias = m_shell.aliases.find(first.empty() ? "" : first.front().text);
        if (alias == m_shell.aliases.end() || first.size() > 1 ||
            first.front().kind != WordPart::Kind::Text || !m_shell.containerShell.empty() ||
            !open.insert(alias->first).second) {
            commands.push_back(std::move(command));
            return;
        }
        std::vector<Pipeline> meant = parseShell(alias->second);
        if (meant.size() != 1 || meant.front().isInBackground || ++m_aliasesUsed > mostAliases) {
            throw notSimulated("an alias for anything but one short pipeline");
        }
        m_isRewritten = true;
        ShellCommand& last = meant.front().commands.back();
        last.words.insert(last.words.end(), command.words.begin() + 1, command.words.end());
        if (command.outputFile) {
            last.outputFile = command.outputFile;
            last.appends = command.appends;
        }
        last.errors = std::max(last.errors, command.errors);
        last.hereDocument = command.hereDocument ? command.hereDocument : last.hereDocument;
        last.inputFile = command.inputFile ? command.inputFile : last.inputFile;
        for (const ShellCommand& each : meant.front().commands) {
            addWithoutAliases(commands, each, open);
        }
    }

    std::string valueOf(const WordPart& part, CommandOutput& whole)
    {
        if (part.kind == WordPart::Kind::Variable) {
            // An unknown variable stays as it is written, as the "$patch" of a patch must.
            const auto found = m_shell.variables.find(part.text);
            return found == m_shell.variables.end() ? part.source : found->second;
        }
        CommandOutput nested;
        runNestedLine(callFor(nested), part.text, m_shell);
        whole.standardError += nested.standardError;
        if (part.kind == WordPart::Kind::OutputAsFile) {
            if (m_temporaryFiles.size() == mostOutputsAsFiles) {
                throw Failure("error: too many open files");
            }
            m_temporaryFiles.push_back(fmt::format("/dev/fd/{}", 63 - m_temporaryFiles.size()));
            m_shell.files[m_temporaryFiles.back()] = std::move(nested.standardOutput);
            return m_temporaryFiles.back();
        }
        return nested.standardOutput.erase(nested.standardOutput.find_last_not_of('\n') + 1);
    }

    CommandWords expanded(std::span<const ShellWord> words, CommandOutput& whole)
    {
        CommandWords result;
        for (const ShellWord& word : words) {
            const bool assigns = !word.empty() && isAssignment(word.front().text) &&
                                 (result.empty() || result.front() == "export");
            bool isOpen = false;
            const auto append = [&](const std::string& text) {
                std::string& open =
                    std::exchange(isOpen, true) ? result.back() : result.emplace_back();
                open += text;
            };
            for (const WordPart& part : word) {
                if (part.kind == WordPart::Kind::Text) {
                    append(part.text);
                    continue;
                }
                const std::string value = valueOf(part, whole);
                m_expandedSize += value.size();
                if (m_expandedSize > longestWord) {
                    throw Failure("error: argument list too long");
                }
                const CommandWords fields =
                    part.isQuoted || assigns ? CommandWords{value} : splitAtBlanks(value);
                for (const std::string& field : fields) {
                    isOpen = isOpen && &field == &fields.front();
                    append(field);
                }
            }
        }
        return result;
    }

    std::string fileNameOf(const ShellWord& word, CommandOutput& whole)
    {
        const CommandWords names = expanded(std::span(&word, 1), whole);
        if (names.size() != 1) {
            throw Failure("error: ambiguous redirect");
        }
        return plainFileName(names.front());
    }

    std::string inputOf(const ShellCommand& command, CommandOutput& whole)
    {
        const std::string piped = std::exchange(whole.standardOutput, {});
        if (!command.inputFile) {
            return command.hereDocument.value_or(piped);
        }
        const std::string name = fileNameOf(*command.inputFile, whole);
        if (const std::optional<std::string> text = fileText(callFor(whole), name)) {
            return *text;
        }
        throw Failure(name + ": No such file or directory");
    }

    void redirect(const ShellCommand& command, CommandOutput& part, CommandOutput& whole)
    {
        if (command.errors != ShellCommand::Errors::Shown) {
            const std::string errors = std::exchange(part.standardError, {});
            part.standardOutput += command.errors == ShellCommand::Errors::Merged ? errors : "";
        }
        if (!command.outputFile) {
            return;
        }
        const std::string text = std::exchange(part.standardOutput, {});
        if (const std::string name = fileNameOf(*command.outputFile, whole); name != "/dev/null") {
            std::string& file = m_shell.files[name];
            checkOutputSize(file = command.appends ? file + text : text);
        }
    }

    void runWords(CommandWords words, CommandOutput& output)
    {
        const std::size_t written = words.size();
        const std::optional<Duration> limit = takePrefixes(words);
        m_isRewritten |= words.size() != written;
        if (!words.empty() && words.front() == "xargs") {
            words = runXargs(callFor(output), words);
            m_isRewritten = true;
        }
        if (!words.empty()) {
            runProgram(std::move(words), output);
        }
        if (limit && output.watch && *limit < output.watch->timeout) {
            output.watch->timeout = *limit;
            output.watch->timeoutError = "command terminated by timeout";
        }
    }

    /// Removes what may come before a program: `timeout 10`, whose limit it returns, and variables,
    /// which no simulated program reads.
    static std::optional<Duration> takePrefixes(CommandWords& words)
    {
        const auto program = std::ranges::find_if_not(words, isAssignment);
        if (program != words.end()) {
            words.erase(words.begin(), program);
        }
        if (words.size() < 3 || words.front() != "timeout") {
            return std::nullopt;
        }
        const Duration limit = secondsOperand("timeout", words[1]);
        words.erase(words.begin(), words.begin() + 2);
        return limit > 0s ? limit : never;
    }

    void runProgram(CommandWords words, CommandOutput& output)
    {
        const bool isInContainer = !m_shell.containerShell.empty();
        if (isTextFilter(words.front()) && (!isInContainer || !output.input.empty())) {
            runFilter(callFor(output), words);
        } else if (!runBuiltIn(callFor(output), words)) {
            words.insert(words.begin(), m_shell.containerShell.begin(),
                         m_shell.containerShell.end());
            if (words.front() == "kubectl" || words.front() == "k") {
                words.erase(words.begin());
            }
            if (!m_shell.namespaceName.empty()) {
                words.insert(words.begin(), "--namespace=" + m_shell.namespaceName);
            }
            m_kubectlWords = words;
            runKubectlWords(callFor(output), words);
        }
    }

    /// A line that makes the same change without this shell's variables and files.
    std::string scriptLineOf(const Pipeline& pipeline, const CommandOutput& part) const
    {
        const std::string& text = pipeline.text;
        if (pipeline.commands.size() == 1 && m_expandedSize == 0 && part.manifestsRead.empty() &&
            m_shell.namespaceName.empty() && !m_isRewritten) {
            const bool namesProgram = text.starts_with("kubectl ") || text.starts_with("k ");
            return "kubectl " + text.substr(namesProgram ? text.find(' ') + 1 : 0);
        }
        CommandWords words{"kubectl"};
        for (std::size_t at = 0; at < m_kubectlWords.size(); ++at) {
            const std::string& word = m_kubectlWords[at];
            if (part.manifestsRead.empty() ||
                !(word.starts_with("-f") || word.starts_with("--filename"))) {
                words.push_back(word);
            } else if (word == "-f" || word == "--filename") {
                ++at;
            }
        }
        return part.manifestsRead.empty()
                   ? shellLine(words)
                   : withHereDocument(shellLine(words) + " -f -", part.manifestsRead);
    }

    /// Returns whether the watch takes the rest of the pipeline with it.
    bool keepWatch(const Pipeline& pipeline, std::size_t index, CommandOutput& part,
                   CommandOutput& whole)
    {
        std::vector<CommandWords> filters;
        for (const ShellCommand& later : std::span(pipeline.commands).subspan(index + 1)) {
            filters.push_back(expanded(later.words, whole));
            if (filters.back().empty() || !isTextFilter(filters.back().front())) {
                return false;
            }
        }
        const ShellCommand& last = pipeline.commands.back();
        const std::string file = last.outputFile ? fileNameOf(*last.outputFile, whole) : "";
        const auto store = [file](CommandOutput& output, ShellState& shell) {
            const std::string text = file.empty() ? "" : std::exchange(output.standardOutput, {});
            if (!file.empty() && file != "/dev/null") {
                checkOutputSize(shell.files[file] += text);
            }
        };
        Watch watch = std::move(*part.watch);
        if (!filters.empty()) {
            FilteredWatch filtered(std::move(filters));
            const bool isDone = filtered.pass(part, false);
            if (last.outputFile && !last.appends) {
                m_shell.files.erase(file);
            }
            store(part, m_shell);
            if (isDone) {
                return true;
            }
            watch.poll = [filtered, poll = watch.poll](const CommandCall& call) mutable {
                const bool hasEnded = poll(call);
                return filtered.pass(call.output, hasEnded);
            };
        }
        watch.poll = [store, poll = std::move(watch.poll)](const CommandCall& call) {
            const bool hasEnded = poll(call);
            store(call.output, call.shell);
            return hasEnded;
        };
        whole.watch = std::move(watch);
        return true;
    }

    const Frame& m_frame;
    EventLog* m_events;
    ShellState& m_shell;
    CommandWords m_kubectlWords; ///< of the last kubectl command, without the program
    std::size_t m_expandedSize = 0;
    bool m_isRewritten = false; ///< the words that ran are not those of the line
    int m_aliasesUsed = 0;
    std::vector<std::string> m_temporaryFiles; ///< of `<(...)`
};

} // namespace

CommandOutput runPipeline(const Pipeline& pipeline, const Frame& frame, EventLog* events,
                          ShellState& shell)
{
    CommandOutput output;
    output.result.command.line = pipeline.text;
    try {
        PipelineRun(frame, events, shell).run(pipeline, output);
    } catch (const Failure& failure) {
        noteFailure(output, failure);
    }
    finishCommand(output);
    shell.variables["?"] = std::to_string(output.failed ? output.exitCode : 0);
    return output;
}

CommandOutput runShellLine(const std::string& line, const Frame& frame, EventLog* events,
                           ShellState& shell)
{
    shell.mayBlock = false;
    CommandOutput whole;
    whole.result.command.line = line;
    for (const Pipeline& pipeline : pipelinesOf(line)) {
        if (!pipeline.isSkipped(!whole.failed)) {
            appendOutput(whole, runPipeline(pipeline, frame, events, shell));
        }
    }
    finishCommand(whole);
    return whole;
}

void runNestedLine(const CommandCall& call, const std::string& line, ShellState shell)
{
    if (++shell.depth > deepestShell) {
        throw notSimulated("a command that is nested this deeply");
    }
    const CommandOutput nested = runShellLine(line, call.frame, call.events, shell);
    call.shell.requestsSent = shell.requestsSent;
    if (shell.containerShell == call.shell.containerShell) {
        // Those of `<(...)` belong to the command that is still being expanded.
        const auto isTemporary = [](const auto& file) {
            return file.first.starts_with("/dev/fd/");
        };
        std::erase_if(call.shell.files, std::not_fn(isTemporary));
        call.shell.files.merge(shell.files);
        call.shell.jobs = std::move(shell.jobs);
    }
    if (!nested.result.writes.empty()) {
        call.output.result.command.kind = nested.result.command.kind;
        throw notSimulated("a change inside another command");
    }
    call.output.standardOutput += nested.standardOutput;
    call.output.standardError += nested.standardError;
    call.output.failed = nested.failed;
    call.output.exitCode = nested.exitCode;
    call.output.result.command.readsPods |= nested.result.command.readsPods;
    call.output.result.command.skipsChange |= nested.result.command.skipsChange;
    call.output.result.command.served =
        std::max(call.output.result.command.served, nested.result.command.served);
    if (call.output.result.command.kind == CommandKind::Unknown) {
        call.output.result.command.kind = nested.result.command.kind;
    }
}

bool runLoopIteration(const CommandCall& call, const std::string& body)
{
    ShellState& shell = call.shell;
    CommandOutput& whole = call.output;
    const bool mayBlock = std::exchange(shell.mayBlock, false);
    shell.isInLoop = true;
    ++shell.depth;
    std::string_view staleUse;
    for (const Pipeline& pipeline : pipelinesOf(body)) {
        if (pipeline.isSkipped(!whole.failed)) {
            continue;
        }
        CommandOutput part = runPipeline(pipeline, call.frame, call.events, shell);
        staleUse = staleUseBy(part.result, whole.result.writes);
        if (!part.scriptLine.empty() && !whole.scriptLine.empty()) {
            // Nothing may follow the end of a here-document on its line.
            whole.scriptLine += whole.scriptLine.find('\n') == std::string::npos ? "; " : "\n";
        }
        whole.scriptLine += part.scriptLine;
        // A change that is half made cannot be repeated, so the loop fails with it.
        shell.endsLoop |= part.failed && !part.result.writes.empty();
        appendOutput(whole, std::move(part));
        if (shell.endsTurn || shell.endsLoop || !staleUse.empty()) {
            break;
        }
    }
    --shell.depth;
    shell.mayBlock = mayBlock;
    shell.isInLoop = shell.endsTurn = false;
    const bool goesOn = !std::exchange(shell.endsLoop, false);
    if (!staleUse.empty()) {
        refuseLoop(whole, staleUse);
    }
    return goesOn;
}

void refuseLoop(CommandOutput& output, std::string_view what)
{
    output.result.writes.clear();
    output.standardOutput.clear();
    throw notSimulated(what);
}

std::vector<Pipeline> pipelinesOf(const std::string& line)
{
    std::vector<Pipeline> pipelines;
    try {
        pipelines = parseShell(line);
    } catch (const Failure&) {
        pipelines.clear();
    }
    if (pipelines.empty()) {
        pipelines.emplace_back().text = line;
    }
    return pipelines;
}

} // namespace rollscope::kubernetes::kubectl

namespace rollscope::kubernetes {

KubectlResult runKubectl(const std::string& line, const Frame& frame, EventLog* events)
{
    kubectl::ShellState shell;
    return kubectl::runShellLine(line, frame, events, shell).result;
}

} // namespace rollscope::kubernetes
