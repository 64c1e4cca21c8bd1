#include "model/teaching/interview/debrief.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/traffic/traffic_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>

namespace rollscope::teaching {
namespace {

/// So that a table, YAML and JSON compare alike.
std::string lettersAndDigitsOf(std::string_view text)
{
    std::string kept;
    for (const unsigned char character : text) {
        if (std::isalnum(character) != 0) {
            kept += static_cast<char>(std::tolower(character));
        }
    }
    return kept;
}

bool showsEvidence(const Command& command, const SolutionStep& step)
{
    const std::string output = lettersAndDigitsOf(command.output);
    return std::ranges::any_of(step.shows, [&](const std::string& sign) {
        return output.find(lettersAndDigitsOf(sign)) != std::string::npos;
    });
}

bool sendsRequests(CommandKind kind)
{
    return kind == CommandKind::Exec || kind == CommandKind::Run || kind == CommandKind::Debug;
}

bool isChange(const RanCommand& ran)
{
    const CommandKind kind = ran.command.kind;
    return ran.command.ok && kind != CommandKind::Unknown && kind != CommandKind::Edit &&
           !onlyReads(kind) && !sendsRequests(kind) && !ran.command.isDryRun;
}

/// Whether the command's answer shows the fix at work.
bool verifies(const Command& command, const SolutionStep& step)
{
    using enum CommandKind;
    if (!command.ok) {
        return false;
    }
    if (!step.shows.empty()) {
        return command.served == RequestPath::ThroughService && showsEvidence(command, step);
    }
    const bool asksForState = command.kind == RolloutStatus || command.kind == Wait ||
                              command.kind == Get || command.kind == Describe;
    return (asksForState && command.readsPods) || command.served != RequestPath::None;
}

/// `clear` and `exit` ask the cluster nothing.
bool isCounted(const RanCommand& ran)
{
    const std::string& line = ran.command.line;
    const std::string program = line.substr(0, line.find_first_of(" \t"));
    return program != "clear" && program != "reset" && program != "exit";
}

std::string spentText(Duration spent)
{
    return durationText(std::chrono::ceil<std::chrono::seconds>(spent));
}

std::optional<DebriefLine> requestsLine(const Trace& trace, Time handOver, Time shownAt)
{
    if (trace.traffic() == nullptr) {
        return std::nullopt;
    }
    const std::int64_t before =
        handOver > 0s ? trace.traffic()->sampleAt(handOver).totals.harmed() : 0;
    const std::int64_t since = trace.traffic()->sampleAt(shownAt).totals.harmed() - before;
    return DebriefLine{"Requests lost",
                       before > 0  ? fmt::format("{}, and {} before you came", since, before)
                       : since > 0 ? std::to_string(since)
                                   : "none",
                       since == 0};
}

} // namespace

Debrief debriefOf(const Challenge& challenge, const Trace& played, Time shownAt,
                  const ChallengeAttempt& work)
{
    const std::span<const RanCommand> commands = work.commands;
    const auto afterFix =
        std::find_if(commands.rbegin(), commands.rend(), [](const RanCommand& ran) {
            return isChange(ran) && !ran.followsFix;
        }).base();
    Debrief debrief;
    int evidence = 0;
    int seen = 0;
    auto cause = commands.begin(); // where the evidence that was seen was complete
    bool wasSeen = false;          // the last piece, which shows the cause
    std::optional<bool> isVerified;
    for (const SolutionStep& step : challenge.solution.steps) {
        bool wasDone = true;
        if (step.purpose == SolutionStep::Purpose::Look) {
            const auto first = std::find_if(commands.begin(), afterFix, [&](const RanCommand& ran) {
                return !isChange(ran) && showsEvidence(ran.command, step);
            });
            wasDone = wasSeen = first != afterFix;
            cause = wasDone ? std::max(cause, first) : cause;
            ++evidence;
            seen += wasDone ? 1 : 0;
        } else if (step.purpose == SolutionStep::Purpose::Verify) {
            wasDone = std::any_of(afterFix, commands.end(), [&](const RanCommand& ran) {
                return ran.endedAt >= shownAt && verifies(ran.command, step);
            });
            isVerified = wasDone;
        }
        debrief.wasDone.push_back(wasDone);
    }
    if (evidence > 0) {
        debrief.lines.push_back(
            {"Evidence seen", fmt::format("{} of {}", seen, evidence), seen == evidence});
        debrief.lines.push_back(
            {"Time to the cause",
             wasSeen ? spentText(cause->spent) + ", " +
                           counted(std::count_if(commands.begin(), cause + 1, isCounted), "command")
                     : "never on screen",
             wasSeen});
    }
    debrief.lines.push_back(
        {"Time to the fix", spentText(work.spent) + ", " + counted(work.changes, "change")});
    if (const auto requests = requestsLine(played, challenge.handOver, shownAt)) {
        debrief.lines.push_back(*requests);
    }
    if (isVerified == false && work.isCommandRunning) {
        debrief.lines.push_back({"Fix verified", "a command is still running"});
    } else if (isVerified) {
        debrief.lines.push_back({"Fix verified", *isVerified ? "yes" : "not yet", *isVerified});
    }
    return debrief;
}

} // namespace rollscope::teaching
