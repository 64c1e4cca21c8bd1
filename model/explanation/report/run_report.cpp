#include "model/explanation/report/run_report.h"

#include "model/base/layers.h"
#include "model/base/limits.h"
#include "model/base/problem.h"
#include "model/base/text.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/report/summary_json.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/evidence.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/kubernetes/trace/trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <set>
#include <string_view>
#include <utility>

namespace rollscope::explanation {
namespace {

[[noreturn]] void throwOverOutputLimit()
{
    throw InputError({}, fmt::format("the report exceeds its limit of {} MiB of output",
                                     limits::outputBytes >> 20));
}

/// Accumulates a report's text. Throws InputError if it exceeds limits::outputBytes.
class Output {
public:
    Output& operator<<(std::string_view text);
    std::string take() { return std::move(m_text); }

private:
    std::string m_text;
};

Output& Output::operator<<(std::string_view text)
{
    if (m_text.size() + text.size() > limits::outputBytes) {
        throwOverOutputLimit();
    }
    m_text += text;
    return *this;
}

/// Calls `visit(frame before, attempt)` for each Pod's first scheduling attempt from t = 0 on.
void forEachFirstAttempt(const Trace& trace,
                         const std::function<void(const Frame&, const Attempt&)>& visit)
{
    // Explaining an attempt scans the whole cluster, at about 100 units of work for each node.
    const Frame& last = trace.lastFrame();
    const std::size_t newPods = last.pods.size() - trace.firstFrame().pods.size();
    if (newPods * (100 * last.nodes.size() + last.pods.size()) > limits::workUnits) {
        throw InputError({}, fmt::format("--scheduling would exceed the limit of {} Pod and node "
                                         "checks; use fewer replicas or nodes",
                                         limits::workUnits));
    }
    Frame frame = trace.firstFrame();
    std::set<PodId> seen;
    for (const Event& event : trace.events()) {
        frame.now = event.at;
        const auto* bound = event.as<PodBound>();
        const auto* failed = event.as<PodUnschedulable>();
        const bool isAttempt = (bound != nullptr && bound->feasibleNodes > 0) ||
                               (failed != nullptr && failed->failure->rejection.empty() &&
                                failed->failure->reported.empty());
        if (isAttempt && seen.insert(*podOf(event)).second) {
            visit(frame, explainAttempt(frame, frame.pods[*podOf(event)],
                                        bound != nullptr ? bound->firstNode : NodeId{}));
        }
        apply(frame, event);
    }
}

using Json = nlohmann::ordered_json;

/// Writes a list one row a line, so that it reads as a table and diffs well.
class JsonRows {
public:
    JsonRows(Output& output, std::string_view key) : m_output(output)
    {
        m_output << ",\n  \"" << key << "\": [";
    }

    void add(std::string_view row)
    {
        m_output << (std::exchange(m_isEmpty, false) ? "\n   " : ",\n   ") << row;
    }
    void close() { m_output << (m_isEmpty ? "]" : "\n  ]"); }

private:
    Output& m_output;
    bool m_isEmpty = true;
};

std::string revisionRows(const Frame& frame, const std::vector<RevisionId>& ids)
{
    std::vector<std::string> rows;
    for (const RevisionId id : ids) {
        const Revision& set = frame.revisions[id];
        const PodCounts& counts = set.counts;
        rows.push_back(fmt::format(
            R"({{"revision":{},"image":{},"desired":{},"pending":{},"starting":{},"ready":{},)"
            R"("available":{},"terminating":{}}})",
            set.number, jsonText(set.podTemplate->mainContainer().image), set.desired,
            counts.pending, counts.starting, counts.ready, counts.available, counts.terminating));
    }
    return fmt::format("[{}]", fmt::join(rows, ","));
}

/// The state of a StatefulSet or a DaemonSet has a row for each Pod.
std::string podRows(const Frame& frame)
{
    constexpr std::array stageNames{"pending", "starting", "ready", "terminating"};
    std::vector<std::tuple<std::string_view, std::string_view, std::string_view>> pods;
    for (const Pod* pod : podsOf(frame, frame.focused())) {
        pods.emplace_back(pod->slot.node ? frame.nodes[*pod->slot.node].name() : pod->name,
                          pod->podTemplate->mainContainer().image,
                          stageNames.at(static_cast<std::size_t>(pod->stage())));
    }
    std::ranges::sort(pods);
    std::string rows;
    for (const auto& [slot, image, state] : pods) {
        rows += fmt::format(R"({}{{"slot":{},"image":{},"state":"{}"}})", rows.empty() ? "" : ",",
                            jsonText(slot), jsonText(image), state);
    }
    return R"("pods":[)" + rows + ']';
}

/// A row of `states` without its time. Formatted directly, as a JSON tree would be too slow.
std::string stateText(const Frame& frame)
{
    const Workload& workload = frame.focused();
    if (!workload.object->hasReplicaSets()) {
        return podRows(frame);
    }
    std::string text =
        R"("replicaSets":)" + revisionRows(frame, revisionsByNumber(frame, workload));
    if (const auto deleted = deletedRevisionsWithPods(frame, workload); !deleted.empty()) {
        text += R"(,"deletedReplicaSets":)" + revisionRows(frame, deleted);
    }
    std::vector<std::string> conditions;
    for (const auto& [type, reason] : workload.conditions()) {
        conditions.push_back(fmt::format(R"("{}":"{}")", type, reason));
    }
    return fmt::format(R"({},"terminating":{},"conditions":{{{}}})", text,
                       workload.counts.terminating, fmt::join(conditions, ","));
}

void writeStates(Output& output, const Trace& trace)
{
    // Every state repeats the rows of all Pods, so their size is checked first.
    if (!trace.lastFrame().focused().object->hasReplicaSets()) {
        constexpr std::size_t bytesPerPod = 50;
        std::size_t pods = 0;
        forEachInstant(trace,
                       [&](const Frame& frame) { pods += frame.focused().counts.existing(); });
        if (pods * bytesPerPod > 2 * limits::outputBytes) {
            throwOverOutputLimit();
        }
    }
    JsonRows rows(output, "states");
    std::string last;
    forEachInstant(trace, [&](const Frame& frame) {
        if (std::string state = stateText(frame); state != last) {
            rows.add(fmt::format(R"({{"t":{},{}}})", jsonText(secondsJson(frame.now)), state));
            last = std::move(state);
        }
    });
    rows.close();
}

void writeCommands(Output& output, const Trace& trace)
{
    // The commands that one line joins make one row.
    std::vector<std::pair<Time, Command>> lines;
    for (const Event& event : trace.events()) {
        const auto* ran = event.as<CommandRan>();
        if (ran != nullptr && !ran->command->continuesLine) {
            lines.emplace_back(event.at, *ran->command);
        } else if (ran != nullptr) {
            Command& whole =
                std::ranges::find_if(lines.rbegin(), lines.rend(), [](const auto& each) {
                    return !each.second.wholeLine.empty();
                })->second;
            whole.ok = ran->command->ok;
            whole.output += whole.output.empty() || ran->command->output.empty() ? "" : "\n";
            whole.output += ran->command->output;
        }
    }
    JsonRows rows(output, "commands");
    for (const auto& [at, command] : lines) {
        rows.add(jsonText({{"t", secondsJson(at)},
                           {"run", command.wholeLine.empty() ? command.line : command.wholeLine},
                           {"ok", command.ok},
                           {"output", command.output}}));
    }
    rows.close();
}

/// Only a run with a PriorityClass, or with a victim, has the list.
void writePreempted(Output& output, const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    if (last.objects.ofKind<PriorityClass>().empty() &&
        last.deletedObjects.ofKind<PriorityClass>().empty() &&
        std::ranges::none_of(last.pods, &Pod::isPreempted)) {
        return;
    }
    JsonRows rows(output, "preempted");
    std::set<PodId> listed;
    for (const Event& event : trace.events()) {
        const auto* failed = event.as<PodUnschedulable>();
        if (failed == nullptr || !failed->preemption) {
            continue;
        }
        for (const PodId victim : failed->preemption->victims) {
            if (listed.insert(victim).second) {
                rows.add(jsonText({{"t", secondsJson(event.at)},
                                   {"pod", last.pods[victim].name},
                                   {"node", last.nodes[*failed->nominatedNode].name()}}));
            }
        }
    }
    rows.close();
}

Json attemptJson(const Frame& frame, const Attempt& attempt)
{
    Json row{{"t", secondsJson(frame.now)}};
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (verdict.parts.empty()) {
            continue;
        }
        Json scores = Json::object();
        for (std::size_t column = 0; column < verdict.parts.size(); ++column) {
            if (verdict.parts[column].points != 0) {
                scores[std::string(attempt.columns[column].name)] = verdict.parts[column].points;
            }
        }
        row["scores"][frame.nodes[verdict.node].name()] = std::move(scores);
    }
    if (attempt.decision.node) {
        row["node"] = frame.nodes[*attempt.decision.node].name();
    } else {
        row["message"] = attempt.decision.failure.message();
    }
    return row;
}

void writeScheduling(Output& output, const Trace& trace)
{
    JsonRows rows(output, "scheduling");
    forEachFirstAttempt(trace, [&](const Frame& frame, const Attempt& attempt) {
        rows.add(jsonText(attemptJson(frame, attempt)));
    });
    rows.close();
}

/// One row for each sync of the focus's autoscaler, also for those that repeat the one before.
void writeAutoscaler(Output& output, const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    if (last.all<Autoscaler>().empty() && last.deletedObjects.ofKind<Autoscaler>().empty()) {
        return;
    }
    JsonRows rows(output, "autoscaler");
    const AutoscalerDecision* decision = trace.firstFrame().focused().autoscaling.get();
    Time sync = 0s;
    const auto writeUntil = [&](Time end) {
        for (; sync <= end; sync += autoscalerPeriod) {
            if (decision != nullptr) {
                rows.add(fmt::format(R"({{"t":{},"utilization":{},"replicas":{}}})", sync / 1s,
                                     decision->utilization ? std::to_string(*decision->utilization)
                                                           : "null",
                                     decision->to));
            }
        }
    };
    for (const Event& event : trace.events()) {
        if (const auto* decided = event.as<AutoscalerDecided>();
            decided != nullptr && decided->workload == last.focus) {
            writeUntil(decided->decision ? event.at - 1ms : event.at);
            decision = decided->decision.get();
        }
    }
    writeUntil(trace.end());
    rows.close();
}

void writeSummaries(Output& output, const PlayedTrack& track)
{
    const Diagnosis diagnosis = diagnose(track.trace.lastFrame());
    const std::string focus = jsonText(summaryJson(track.trace, track.summary, diagnosis));
    JsonRows rows(output, "summaries");
    if (track.summary.isChanged) {
        rows.add(focus);
    }
    for (const Summary& other : track.others) {
        rows.add(jsonText(summaryJson(track.trace, other, diagnosis)));
    }
    rows.close();
    output << ",\n  \"summary\": " << focus;
}

constexpr std::size_t sentenceWidth = 68;
constexpr std::size_t pageWidth = 98;
/// Explaining a step replays a frame, so a long run prints only its first and last steps.
constexpr std::size_t stepsAtEachEnd = 150;

void addStep(std::vector<TextRow>& rows, const Story& story, std::size_t index)
{
    const Step& step = story.steps()[index];
    const Explanation explained = story.explain(index);
    std::vector<std::string> lines = wrappedLines(explained.headline, sentenceWidth);
    for (const std::string& line : wrappedLines(explained.why, sentenceWidth - 2)) {
        lines.push_back("  " + line);
    }
    std::vector<std::string> tracks{explained.tracks};
    if (std::ssize(step.tracks) < story.trackCount()) {
        tracks.clear();
        for (const int track : step.tracks) {
            tracks.push_back(story.track(track).trace.track().name);
        }
    }
    lines.resize(std::max(lines.size(), tracks.size()));
    tracks.resize(lines.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
        TextRow& row = rows.emplace_back(
            line == 0 ? TextRow{std::to_string(index + 1), clockText(step.position.time)}
                      : TextRow(2));
        if (story.trackCount() > 1) {
            row.push_back(tracks[line]);
        }
        row.push_back(lines[line]);
    }
}

std::string stepsTable(const Story& story)
{
    std::vector<TextRow> rows{{"STEP", "TIME", "TRACK", "WHAT HAPPENS"}};
    if (story.trackCount() == 1) {
        std::erase(rows.front(), "TRACK");
    }
    const std::size_t count = story.steps().size();
    for (std::size_t index = 0; index < count; ++index) {
        if (index == stepsAtEachEnd && count > 3 * stepsAtEachEnd) {
            index = count - stepsAtEachEnd;
            rows.emplace_back(rows.front().size()).back() = fmt::format(
                "... {} steps are left out; --json gives every state", index - stepsAtEachEnd);
        }
        addStep(rows, story, index);
    }
    return textTable(rows);
}

/// A row for the focus and for each other workload that is changed, in every track.
std::string figuresTable(const Story& story)
{
    std::vector<TextRow> rows{{"TRACK", "WORKLOAD", "OUTCOME", "TO FINISH", "DOWN", "TWO VERSIONS",
                               "FEWEST READY", "PEAK PODS", "RESTARTS"}};
    for (int index = 0; index < story.trackCount(); ++index) {
        const PlayedTrack& track = story.track(index);
        const auto addRow = [&](const Summary& summary) {
            const Figures& figures = summary.figures;
            rows.push_back(
                {track.trace.track().name, workloadName(track.trace.lastFrame(), summary.workload),
                 std::string(outcomeName(figures.outcome)),
                 figures.duration ? durationText(*figures.duration) : "-", downtimeText(figures),
                 durationText(figures.overlap), std::to_string(figures.minReady),
                 std::to_string(figures.peakPods), std::to_string(figures.restarts)});
        };
        addRow(track.summary);
        std::ranges::for_each(track.others, addRow);
    }
    if (std::ssize(rows) == 1 + story.trackCount()) {
        for (TextRow& row : rows) {
            row.erase(row.begin() + 1);
        }
    }
    return textTable(rows);
}

void writeTranscript(Output& output, const Trace& trace, std::string heading)
{
    for (const Event& event : trace.events()) {
        if (const auto* ran = event.as<CommandRan>()) {
            output << std::exchange(heading, "");
            output << fmt::format("[{}] $ {}\n", clockText(event.at), ran->command->line);
            output << ran->command->output << (ran->command->output.empty() ? "" : "\n");
        }
    }
}

void writeAttempts(Output& output, const Trace& trace)
{
    forEachFirstAttempt(trace, [&](const Frame& frame, const Attempt& attempt) {
        const ScheduleResult& decision = attempt.decision;
        output << fmt::format("[{}] {}: {}\n", clockText(frame.now), frame.pods[attempt.pod].name,
                              decision.node ? "bound to " + frame.nodes[*decision.node].name()
                                            : decision.failure.message());
        std::vector<TextRow> rows;
        for (const NodeVerdict& verdict : attempt.verdicts) {
            const std::string& node = frame.nodes[verdict.node].name();
            if (verdict.filterFailure) {
                rows.push_back({"", node,
                                fmt::format("{}: {}", filterFailureTitle(*verdict.filterFailure),
                                            filterFailureText(frame, *verdict.filterFailure))});
            } else if (!verdict.parts.empty()) {
                rows.push_back(
                    {"", node, fmt::format("{} = {}", scoreSumText(verdict), verdict.total)});
            }
        }
        output << textTable(rows);
    });
}

void writeItem(Output& output, std::string_view bullet, const std::string& text)
{
    for (const std::string& line : wrappedLines(text, pageWidth - 2)) {
        output << std::exchange(bullet, "  ") << line << "\n";
    }
}

void writeFindings(Output& output, const Trace& trace, std::string heading)
{
    const Frame& frame = trace.lastFrame();
    EventLog events(trace, trace.events().size());
    for (const Finding& finding : diagnose(frame).findings) {
        if (!needsAttention(frame, finding)) {
            continue;
        }
        const Advice advice = adviceOn(frame, finding);
        output << std::exchange(heading, "");
        writeItem(output, "- ", advice.message());
        for (const KubectlEvidence& evidence : evidenceOf(frame, finding, events)) {
            output << fmt::format("    $ {}\n    {}\n", evidence.command,
                                  fmt::join(evidence.lines, "\n    "));
        }
        writeItem(output, "  ", "Fix: " + advice.fix);
        if (advice.field) {
            output << "  Field: " << problemText({advice.field->place, advice.field->path}) << "\n";
        }
    }
}

/// Prints the remarks that follow the result table.
void writeRemarks(Output& output, const Story& story)
{
    std::string_view gap = "\n";
    for (int index = 0; index < story.trackCount(); ++index) {
        const PlayedTrack& track = story.track(index);
        std::vector<std::string> remarks = summaryRemarks(track.trace, track.summary);
        for (const Summary& other : track.others) {
            std::ranges::move(summaryRemarks(track.trace, other), std::back_inserter(remarks));
        }
        std::ranges::move(remarksOnTraffic(track.trace, track.summary),
                          std::back_inserter(remarks));
        const std::string prefix = story.trackCount() > 1 ? track.trace.track().name + ": " : "";
        for (const std::string& remark : remarks) {
            output << std::exchange(gap, "");
            writeItem(output, "- ", prefix + remark);
        }
    }
}

std::string inTrack(const Story& story, int index)
{
    return story.trackCount() > 1 ? " in " + story.track(index).trace.track().name : "";
}

constexpr std::string_view csvHeader =
    "track,t,revision,replicaSet,image,desired,pending,starting,ready,available,terminating,"
    "availableCondition,progressingCondition,replicaFailureCondition\r\n";

/// Quotes a cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csvCell(std::string_view text)
{
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const bool isFormula = start != std::string_view::npos && text.find_first_of("=+-@") == start;
    std::string cell = isFormula ? "'" : "";
    for (const char character : text) {
        cell.append(character == '"' ? 2 : 1, character);
    }
    // Some spreadsheets also split at semicolons and tabs.
    return cell.find_first_of("\",;\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string conditionCells(const ConditionReasons& reasons)
{
    const auto reasonOf = [&](std::string_view type) {
        const auto found =
            std::ranges::find_if(reasons, [&](const auto& each) { return each.first == type; });
        return found == reasons.end() ? std::string_view() : found->second;
    };
    return fmt::format("{},{},{}", reasonOf("Available"), reasonOf("Progressing"),
                       reasonOf("ReplicaFailure"));
}

/// The rows of one instant, without their track and time.
std::vector<std::string> csvRowsOf(const Frame& frame)
{
    const std::string conditions = conditionCells(frame.focused().conditions());
    std::vector<std::string> rows;
    std::vector<RevisionId> ids = deletedRevisionsWithPods(frame, frame.focused());
    std::ranges::copy(revisionsByNumber(frame, frame.focused()), std::back_inserter(ids));
    for (const RevisionId id : ids) {
        const Revision& set = frame.revisions[id];
        const PodCounts& counts = set.counts;
        rows.push_back(fmt::format("{},{},{},{},{},{},{},{},{},{}", set.number, csvCell(set.name),
                                   csvCell(set.podTemplate->mainContainer().image), set.desired,
                                   counts.pending, counts.starting, counts.ready, counts.available,
                                   counts.terminating, conditions));
    }
    if (rows.empty()) {
        rows.push_back(",,,0,0,0,0,0,0," + conditions);
    }
    return rows;
}

} // namespace

std::string runJson(const Story& story, bool withScheduling,
                    std::span<const ReportedChapter> chapters)
{
    Output output;
    output << R"({"format": 1)";
    JsonRows notes(output, "notes");
    for (const Json& note : notesJson(withAdvice(story.notes(), story.track(0).trace))) {
        notes.add(jsonText(note));
    }
    notes.close();
    if (!chapters.empty()) {
        JsonRows rows(output, "chapters");
        for (const ReportedChapter& chapter : chapters) {
            rows.add(jsonText({{"t", secondsJson(chapter.time)},
                               {"title", chapter.title},
                               {"text", chapter.text},
                               {"view", viewNames[static_cast<std::size_t>(chapter.view)]}}));
        }
        rows.close();
    }
    output << ",\n  \"tracks\": [";
    for (int index = 0; index < story.trackCount(); ++index) {
        const PlayedTrack& track = story.track(index);
        output << (index == 0 ? "\n" : ",\n")
               << " {\"name\": " << jsonText(track.trace.track().name);
        writeStates(output, track.trace);
        writeCommands(output, track.trace);
        writePreempted(output, track.trace);
        if (withScheduling) {
            writeScheduling(output, track.trace);
        }
        writeAutoscaler(output, track.trace);
        writeSummaries(output, track);
        output << "}";
    }
    output << "\n]}\n";
    return output.take();
}

std::string runTable(const Story& story, bool withScheduling)
{
    const Scenario& scenario = story.scenario();
    Output output;
    output << scenario.title << "\n";
    for (const std::string& line : wrappedLines(scenario.description, pageWidth)) {
        output << line << "\n";
    }
    output << "\n" << figuresTable(story);
    writeRemarks(output, story);
    for (int index = 0; index < story.trackCount(); ++index) {
        writeFindings(output, story.track(index).trace,
                      "\nDiagnosis at the end" + inTrack(story, index) + "\n");
    }
    output << notesText(withAdvice(story.notes(), story.track(0).trace));
    for (int index = 0; index < story.trackCount(); ++index) {
        const Trace& trace = story.track(index).trace;
        writeTranscript(output, trace, "\nkubectl" + inTrack(story, index) + "\n");
        if (withScheduling) {
            output << "\nScheduling" << inTrack(story, index) << "\n";
            writeAttempts(output, trace);
        }
    }
    output << "\n" << stepsTable(story);
    return output.take();
}

std::string statesCsv(const Story& story, const Position& until)
{
    Output output;
    output << csvHeader;
    for (int track = 0; track < story.trackCount(); ++track) {
        const Trace& trace = story.track(track).trace;
        const std::string name = csvCell(trace.track().name);
        std::vector<std::string> last;
        const auto writeIfChanged = [&](const Frame& frame) {
            if (std::vector<std::string> rows = csvRowsOf(frame); rows != last) {
                const std::string time = jsonText(secondsJson(frame.now));
                for (const std::string& row : rows) {
                    output << name << "," << time << "," << row << "\r\n";
                }
                last = std::move(rows);
            }
        };
        forEachInstant(trace, [&](const Frame& frame) {
            if (frame.now < until.time) {
                writeIfChanged(frame);
            }
        });
        // The position may be between two events that have the same time.
        writeIfChanged(story.frame(track, until));
    }
    return output.take();
}

} // namespace rollscope::explanation
