#include "model/kubernetes/kubectl/shell_loops.h"

#include "model/kubernetes/kubectl/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::size_t mostCommandsInLoop = 200;

Failure longLoop()
{
    return notSimulated(fmt::format("a loop of more than {} commands", mostCommandsInLoop));
}

std::vector<std::string> numbersBetween(std::int64_t first, std::int64_t last)
{
    if (std::cmp_greater_equal(last - first, mostCommandsInLoop)) {
        throw longLoop();
    }
    std::vector<std::string> numbers;
    for (; first <= last; ++first) {
        numbers.push_back(std::to_string(first));
    }
    return numbers;
}

void runSeq(const CommandCall& call, std::span<const std::string> operands)
{
    const std::optional<int> first = operands.size() == 2 ? wholeNumber(operands.front()) : 1;
    const std::optional<int> last = operands.empty() ? std::nullopt : wholeNumber(operands.back());
    if (operands.size() > 2 || !first || !last) {
        throw notSimulated("anything of seq but \"seq [FIRST] LAST\"");
    }
    for (const std::string& number : numbersBetween(*first, *last)) {
        call.print(number);
    }
}

/// The numbers of "{1..5}", or else the word itself.
std::vector<std::string> loopValuesOf(const std::string& word)
{
    const std::size_t dots = word.find("..");
    if (word.starts_with('{') && word.ends_with('}') && dots != word.npos) {
        const std::optional<int> first = wholeNumber(word.substr(1, dots - 1));
        const std::optional<int> last = wholeNumber(word.substr(dots + 2, word.size() - dots - 3));
        if (first && last) {
            std::vector numbers = numbersBetween(std::min(*first, *last), std::max(*first, *last));
            if (*first > *last) {
                std::ranges::reverse(numbers);
            }
            return numbers;
        }
    }
    return {word};
}

/// Runs one of the `commands` that a loop runs in all. Returns whether the loop goes on.
bool runInLoop(const CommandCall& call, const std::string& line, std::size_t commands)
{
    if (call.shell.isInLoop) {
        throw notSimulated("a loop inside a loop");
    }
    if (commands > mostCommandsInLoop) {
        throw longLoop();
    }
    const bool goesOn = line.empty() || runLoopIteration(call, line);
    checkOutputSize(call.output.standardOutput);
    return goesOn;
}

/// `break` and `continue`.
void endTurn(const CommandCall& call, const std::string& program)
{
    if (!call.shell.isInLoop) {
        call.warn(program + ": only meaningful in a `for', `while', or `until' loop");
        return;
    }
    call.shell.endsTurn = true;
    call.shell.endsLoop = program == "break";
}

void runSleep(const CommandCall& call, std::span<const std::string> operands)
{
    const Duration duration = secondsOperand("sleep", operands.empty() ? "" : operands.front());
    if (call.shell.depth > 0) {
        throw notSimulated("sleep inside another command", "; to repeat a command, use \"watch\"");
    }
    if (!call.shell.mayBlock) {
        throw notSimulated("sleep in a script", "; give the next command a later \"at\"");
    }
    call.block({.poll = [end = call.frame.now + duration](
                            const CommandCall& later) { return later.frame.now >= end; },
                .timeout = duration,
                .timeoutError = ""});
}

void runWatch(const CommandCall& call, std::span<const std::string> operands)
{
    Duration period = 2s;
    for (; !operands.empty() && operands.front().starts_with('-'); operands = operands.subspan(1)) {
        const std::string& flag = operands.front();
        if ((flag == "-n" || flag == "--interval") && operands.size() > 1) {
            operands = operands.subspan(1);
            period = secondsOperand("watch", operands.front());
        } else if (flag.starts_with("-n") || flag.starts_with("--interval=")) {
            period = secondsOperand("watch", flag.substr(flag[1] == 'n' ? 2 : flag.find('=') + 1));
        }
    }
    if (operands.empty()) {
        throw Failure("Usage: watch [-n SECONDS] COMMAND");
    }
    period = std::max<Duration>(period, 1s);
    const std::string line = operands.size() == 1 ? operands.front() : shellLine(operands);
    const auto show = [line, period](const CommandCall& now) {
        now.print(fmt::format("Every {:.1f}s: {}\n", toSeconds(period), line));
        runNestedLine(now, line, now.shell);
        now.output.standardOutput += std::exchange(now.output.standardError, {});
        now.output.failed = false;
        return false;
    };
    show(call);
    call.block({.poll = show, .period = period, .polls = Watch::Polls::ByPeriod, .redraws = true});
}

/// A loop's body without its last command, if that is `sleep`, and how long that sleeps.
std::pair<std::string, std::optional<Duration>> withoutLastSleep(const std::string& body)
{
    const std::vector<std::string> last = splitAtBlanks(pipelinesOf(body).back().text);
    if (last.size() != 2 || last[0] != "sleep" || last[1].find_first_of("$;") != body.npos) {
        return {body, std::nullopt};
    }
    std::string rest = body.substr(0, body.rfind("sleep"));
    rest.erase(rest.find_last_not_of(" \t\n;&") + 1);
    return {rest, secondsOperand("sleep", last[1])};
}

/// Runs the body now and after each period: once for each value or, with no variable, for ever.
void repeatAsTimePasses(const CommandCall& call, const std::string& body, Duration period,
                        const std::string& variable = {}, std::vector<std::string> values = {})
{
    auto turn = [body, variable, values = std::move(values), own = call.shell,
                 next = std::size_t{0}](const CommandCall& now) mutable {
        // A loop of `exec -- sh -c` is polled from outside its container.
        ShellState& shell = now.shell.containerShell == own.containerShell ? now.shell : own;
        if (!variable.empty()) {
            if (next == values.size()) {
                return true;
            }
            shell.variables[variable] = values[next++];
        }
        const bool goesOn =
            runInLoop({now.frame, now.arguments, now.output, now.events, shell}, body, 1);
        if (!now.output.result.writes.empty()) {
            refuseLoop(now.output, "a change in a loop that waits");
        }
        now.output.failed = false;
        return !goesOn;
    };
    if (!turn(call)) {
        call.block({.poll = std::move(turn),
                    .period = std::max<Duration>(period, 100ms),
                    .polls = Watch::Polls::ByPeriod});
    }
}

/// `while read NAME...`: the last name takes the rest of each line.
void runForEachLine(const CommandCall& call, std::vector<std::string> names,
                    const std::string& body)
{
    std::erase(names, "-r");
    const std::vector<std::string> lines = splitAt(call.output.input, '\n');
    for (const std::string& line : lines) {
        std::string_view rest = withoutOuterSpaces(line);
        for (const std::string& name : names) {
            const std::string_view value =
                &name == &names.back() ? rest : rest.substr(0, rest.find_first_of(" \t"));
            call.shell.variables[name] = value;
            rest.remove_prefix(std::min(rest.find_first_not_of(" \t", value.size()), rest.size()));
        }
        if (!runInLoop(call, body, lines.size() * pipelinesOf(body).size())) {
            return;
        }
    }
}

void runWhile(const CommandCall& call, std::span<const std::string> test, const std::string& body)
{
    if (!test.empty() && test[0] == "read") {
        runForEachLine(call, {test.begin() + 1, test.end()}, body);
        return;
    }
    if (!call.shell.mayBlock) {
        throw notSimulated("the shell's \"while\"", " in a script or inside another command");
    }
    const bool sleeps = test.size() == 2 && test[0] == "sleep";
    if (!sleeps && (test.size() != 1 || !isListed("true :", test[0]))) {
        throw notSimulated(R"(a condition of "while" other than "true", "sleep" or "read")");
    }
    const auto [commands, pause] = withoutLastSleep(body);
    repeatAsTimePasses(call, commands,
                       sleeps ? secondsOperand("sleep", test[1]) + pause.value_or(0s)
                              : pause.value_or(1s));
}

} // namespace

bool runTimingBuiltIn(const CommandCall& call, const std::string& program,
                      std::span<const std::string> operands)
{
    if (program == "seq") {
        runSeq(call, operands);
    } else if (program == "sleep") {
        runSleep(call, operands);
    } else if (program == "watch") {
        runWatch(call, operands);
    } else if (program == "break" || program == "continue") {
        endTurn(call, program);
    } else {
        return false;
    }
    return true;
}

void runLoop(const CommandCall& call, std::span<const std::string> words, const std::string& body)
{
    if (words.front() == "while") {
        runWhile(call, words.subspan(1), body);
        return;
    }
    if (words.size() < 3) {
        throw Failure("error: the loop has no variable");
    }
    std::vector<std::string> values;
    for (const std::string& word : words.subspan(3)) {
        std::ranges::move(loopValuesOf(word), std::back_inserter(values));
        if (values.size() > mostCommandsInLoop) {
            throw longLoop();
        }
    }
    if (const auto [rest, pause] = withoutLastSleep(body); pause && call.shell.mayBlock) {
        repeatAsTimePasses(call, rest, *pause, words[1], std::move(values));
        return;
    }
    const std::size_t commands = values.size() * pipelinesOf(body).size();
    for (const std::string& value : values) {
        call.shell.variables[words[1]] = value;
        if (!runInLoop(call, body, commands)) {
            return;
        }
    }
}

std::vector<std::string> runXargs(const CommandCall& call, std::span<const std::string> words)
{
    auto program = words.begin() + 1;
    while (program != words.end() && program->starts_with('-')) {
        program += isListed("-n -I", *program) && program + 1 != words.end() ? 2 : 1;
    }
    const Arguments arguments(
        {words.begin() + 1, program}, "xargs",
        "no-run-if-empty,r max-args,n= replace,I=", Arguments::Of::OtherProgram);
    const std::string input = std::exchange(call.output.input, {});
    const std::string marker = arguments.text("replace");
    const std::vector<std::string> items =
        marker.empty() ? splitAtBlanks(input) : splitAt(input, '\n');
    const std::int64_t share =
        marker.empty()
            ? std::max<std::int64_t>(arguments.number("max-args").value_or(std::ssize(items)), 1)
            : 1;
    const auto commandFor = [&](std::span<const std::string> some) {
        std::vector<std::string> command(program, words.end());
        if (command.empty()) {
            command.emplace_back("echo");
        }
        if (marker.empty()) {
            command.insert(command.end(), some.begin(), some.end());
            return command;
        }
        for (std::string& word : command) {
            for (std::size_t at = 0; (at = word.find(marker, at)) != word.npos;
                 at += some.front().size()) {
                checkOutputSize(word.replace(at, marker.size(), some.front()));
            }
        }
        return command;
    };
    if (items.empty() && (arguments.isOn("no-run-if-empty") || !marker.empty())) {
        return {};
    }
    if (std::ssize(items) <= share) {
        return commandFor(items);
    }
    for (std::span rest(items); !rest.empty();) {
        const std::span some = rest.first(std::min<std::size_t>(share, rest.size()));
        if (!runInLoop(call, shellLine(commandFor(some)), items.size() / share)) {
            break;
        }
        rest = rest.subspan(some.size());
    }
    return {};
}

Duration secondsOperand(const std::string& program, const std::string& text)
{
    const bool hasUnit =
        !text.empty() && std::isalpha(static_cast<unsigned char>(text.back())) != 0;
    const std::optional<Duration> duration = parseDuration(hasUnit ? text : text + 's');
    if (!duration || *duration < 0s) {
        throw Failure(fmt::format("{}: invalid time interval '{}'", program, text));
    }
    return *duration;
}

} // namespace rollscope::kubernetes::kubectl
