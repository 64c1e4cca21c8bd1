#include "model/explanation/report/first_attempts.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/report/output.h"
#include "model/explanation/report/run_report.h"
#include "model/explanation/report/summary_json.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/kubernetes/cluster/queries.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace rollscope::explanation {
namespace {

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

std::string replicaSetRows(const Frame& frame, const std::vector<ReplicaSetId>& ids)
{
    std::vector<std::string> rows;
    for (const ReplicaSetId id : ids) {
        const ReplicaSet& set = frame.replicaSets[id];
        const PodCounts& counts = set.counts;
        rows.push_back(fmt::format(
            R"({{"revision":{},"image":{},"desired":{},"pending":{},"starting":{},"ready":{},)"
            R"("available":{},"terminating":{}}})",
            set.revision, jsonText(set.podTemplate->mainContainer().image), set.desired,
            counts.pending, counts.starting, counts.ready, counts.available, counts.terminating));
    }
    return fmt::format("[{}]", fmt::join(rows, ","));
}

/// A row of `states` without its time. Formatted directly, as a JSON tree would be too slow.
std::string stateText(const Frame& frame)
{
    const DeploymentState& deployment = frame.focused();
    std::string text =
        R"("replicaSets":)" + replicaSetRows(frame, replicaSetsByRevision(frame, deployment));
    if (const auto deleted = deletedReplicaSetsWithPods(frame, deployment); !deleted.empty()) {
        text += R"(,"deletedReplicaSets":)" + replicaSetRows(frame, deleted);
    }
    std::vector<std::string> conditions;
    for (const auto& [type, reason] : deployment.conditions.reasons()) {
        conditions.push_back(fmt::format(R"("{}":"{}")", type, reason));
    }
    return fmt::format(R"({},"terminating":{},"conditions":{{{}}})", text,
                       deployment.counts.terminating, fmt::join(conditions, ","));
}

void writeStates(Output& output, const Trace& trace)
{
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
    JsonRows rows(output, "commands");
    for (const Event& event : trace.events()) {
        if (const auto* ran = event.as<CommandRan>()) {
            const Command& command = *ran->command;
            rows.add(jsonText({{"t", secondsJson(event.at)},
                               {"run", command.line},
                               {"ok", command.ok},
                               {"output", command.output}}));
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

} // namespace

std::string runJson(const Story& story, bool withScheduling)
{
    Output output;
    output << R"({"format": 1)";
    JsonRows notes(output, "notes");
    for (const Json& note : notesJson(withAdvice(story.notes(), story.track(0).trace))) {
        notes.add(jsonText(note));
    }
    notes.close();
    output << ",\n  \"tracks\": [";
    for (int index = 0; index < story.trackCount(); ++index) {
        const PlayedTrack& track = story.track(index);
        output << (index == 0 ? "\n" : ",\n")
               << " {\"name\": " << jsonText(track.trace.track().name);
        writeStates(output, track.trace);
        writeCommands(output, track.trace);
        if (withScheduling) {
            writeScheduling(output, track.trace);
        }
        writeSummaries(output, track);
        output << "}";
    }
    output << "\n]}\n";
    return output.take();
}

} // namespace rollscope::explanation
