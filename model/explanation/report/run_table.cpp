#include "model/explanation/report/first_attempts.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/report/output.h"
#include "model/explanation/report/run_report.h"
#include "model/explanation/report/text_table.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/evidence.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/verdict_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

constexpr std::size_t sentenceWidth = 68;
constexpr std::size_t pageWidth = 98;
/// Explaining a step replays a frame, so a long run prints only its first and last steps.
constexpr std::size_t stepsAtEachEnd = 150;

void addStep(std::vector<TextRow>& rows, const Story& story, std::size_t index)
{
    const Step& step = story.steps()[index];
    const Explanation said = story.explain(index);
    std::vector<std::string> lines = wrappedLines(said.headline, sentenceWidth);
    for (const std::string& line : wrappedLines(said.why, sentenceWidth - 2)) {
        lines.push_back("  " + line);
    }
    std::vector<std::string> tracks{said.tracks};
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

/// A row for the focus and for each other Deployment that is changed, in every track.
std::string figuresTable(const Story& story)
{
    std::vector<TextRow> rows{{"TRACK", "DEPLOYMENT", "OUTCOME", "TO FINISH", "DOWN",
                               "TWO VERSIONS", "FEWEST READY", "PEAK PODS", "RESTARTS"}};
    for (int index = 0; index < story.trackCount(); ++index) {
        const PlayedTrack& track = story.track(index);
        const auto addRow = [&](const Summary& summary) {
            const Figures& figures = summary.figures;
            rows.push_back({track.trace.track().name,
                            workloadName(track.trace.lastFrame(), summary.deployment),
                            std::string(outcomeName(figures.outcome)),
                            figures.duration ? durationText(*figures.duration) : "-",
                            downtimeText(figures), durationText(figures.overlap),
                            std::to_string(figures.minReady), std::to_string(figures.peakPods),
                            std::to_string(figures.restarts)});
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
        const Decision& decision = attempt.decision;
        output << fmt::format("[{}] {}: {}\n", clockText(frame.now), frame.pods[attempt.pod].name,
                              decision.node ? "bound to " + frame.nodes[*decision.node].name()
                                            : decision.failure.message());
        std::vector<TextRow> rows;
        for (const NodeVerdict& verdict : attempt.verdicts) {
            const std::string& node = frame.nodes[verdict.node].name();
            if (verdict.objection) {
                rows.push_back({"", node,
                                fmt::format("{}: {}", objectionTitle(*verdict.objection),
                                            objectionText(frame, *verdict.objection))});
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

void writeFindings(Output& output, const Frame& frame, std::string heading)
{
    for (const Finding& finding : diagnose(frame).findings) {
        if (!needsAttention(frame, finding)) {
            continue;
        }
        const Advice advice = adviceOn(frame, finding);
        output << std::exchange(heading, "");
        writeItem(output, "- ", advice.message());
        for (const Evidence& evidence : evidenceOf(frame, finding)) {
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
        std::vector<std::string> remarks = remarksOn(track.trace, track.summary);
        for (const Summary& other : track.others) {
            std::ranges::move(remarksOn(track.trace, other), std::back_inserter(remarks));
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

} // namespace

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
        writeFindings(output, story.track(index).trace.lastFrame(),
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

} // namespace rollscope::explanation
