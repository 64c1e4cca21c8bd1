#include "model/report/first_attempts.h"
#include "model/report/output.h"
#include "model/report/run_report.h"
#include "model/report/text_table.h"
#include "model/story/track_comparison.h"
#include "model/wording/diagnosis_words.h"
#include "model/wording/evidence.h"
#include "model/wording/pitfall_words.h"
#include "model/wording/verdict_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rollscope {
namespace {

constexpr std::size_t sentenceWidth = 68;
constexpr std::size_t pageWidth = 98;
/// Each step's sentence replays a frame, so a long run shows its two ends; --json has it all.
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

std::string figuresTable(const Story& story)
{
    std::vector<TextRow> rows{{"TRACK", "OUTCOME", "TO FINISH", "DOWN", "TWO VERSIONS",
                               "FEWEST READY", "PEAK PODS", "RESTARTS"}};
    for (int index = 0; index < story.trackCount(); ++index) {
        const PlayedTrack& track = story.track(index);
        const Figures& figures = track.summary.figures;
        rows.push_back({track.trace.track().name, std::string(outcomeName(figures.outcome)),
                        figures.duration ? secondsText(*figures.duration) : "-",
                        secondsText(figures.downtime), secondsText(figures.overlap),
                        std::to_string(figures.minReady), std::to_string(figures.peakPods),
                        std::to_string(track.summary.restarts)});
    }
    return textTable(rows);
}

std::string comparisonText(const ComparisonTable& table)
{
    std::vector<TextRow> rows{{""}};
    rows.front().insert(rows.front().end(), table.tracks.begin(), table.tracks.end());
    for (const ComparisonTable::Column& column : table.columns) {
        TextRow& row = rows.emplace_back(TextRow{column.title});
        for (const ComparisonTable::Cell& cell : column.cells) {
            row.push_back(cell.text);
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

void writeNotes(Output& output, const Scenario& scenario, Note::Kind kind, std::string_view heading)
{
    for (const Note& note : scenario.notes) {
        if (note.kind != kind) {
            continue;
        }
        output << std::exchange(heading, "");
        std::string_view bullet = "- ";
        for (const std::string& line : wrappedLines(note.text, pageWidth)) {
            output << std::exchange(bullet, "  ") << line << "\n";
        }
    }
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
    output << "\n" << stepsTable(story);
    for (int index = 0; index < story.trackCount(); ++index) {
        const Trace& trace = story.track(index).trace;
        const std::string owner = story.trackCount() > 1 ? " in " + trace.track().name : "";
        writeTranscript(output, trace, "\nkubectl" + owner + "\n");
        if (withScheduling) {
            output << "\nScheduling" << owner << "\n";
            writeAttempts(output, trace);
        }
        writeFindings(output, trace.lastFrame(), "\nDiagnosis at the end" + owner + "\n");
    }
    writeNotes(output, scenario, Note::Kind::Assumed, "\nAssumed\n");
    writeNotes(output, scenario, Note::Kind::NotSimulated, "\nNot simulated\n");
    output << "\n" << figuresTable(story);
    if (story.trackCount() > 1) {
        const ComparisonTable table = compareTracks(story);
        output << "\n" << table.caption << "\n" << comparisonText(table);
    }
    return output.take();
}

std::string adviceReport(const std::vector<Pitfall>& pitfalls)
{
    Output output;
    std::string_view heading = "\nAdvice, each item played as written and with its fix\n";
    for (const Pitfall& pitfall : pitfalls) {
        const Advice advice = adviceOn(pitfall);
        output << std::exchange(heading, "");
        writeItem(output, "- ", advice.message());
        writeItem(output, "  ", advice.fix);
    }
    return output.take();
}

} // namespace rollscope
