#include "model/explanation/report/states_csv.h"

#include "model/explanation/report/output.h"
#include "model/explanation/report/summary_json.h"
#include "model/kubernetes/cluster/queries.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rollscope::explanation {
namespace {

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

std::string conditionCells(const Conditions& conditions)
{
    const auto reasons = conditions.reasons();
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
    const std::string conditions = conditionCells(frame.focused().conditions);
    std::vector<std::string> rows;
    std::vector<ReplicaSetId> ids = deletedReplicaSetsWithPods(frame, frame.focused());
    std::ranges::copy(replicaSetsByRevision(frame, frame.focused()), std::back_inserter(ids));
    for (const ReplicaSetId id : ids) {
        const ReplicaSet& set = frame.replicaSets[id];
        const PodCounts& counts = set.counts;
        rows.push_back(fmt::format("{},{},{},{},{},{},{},{},{},{}", set.revision, csvCell(set.name),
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
