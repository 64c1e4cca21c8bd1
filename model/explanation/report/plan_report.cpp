#include "model/explanation/report/plan_report.h"

#include "model/base/text.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/report/summary_json.h"
#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rollscope::explanation {
namespace {

constexpr std::size_t planWidth = 96;
constexpr double budgetBarWidth = 52;

/// The contents of a plan, except for the sweep.
struct Plan {
    std::shared_ptr<const Track> track;
    CapacityCheck preflight;
    std::vector<Note> notes;
    std::string message;
    int fewestReady = 0;
};

nlohmann::ordered_json budgetJson(const CapacityCheck& preflight)
{
    const Budget& budget = preflight.budget;
    const auto units = [&](Amount amount) {
        return numberJson(inWholeUnits(budget.resource, amount));
    };
    nlohmann::ordered_json json{{"resource", budget.resource},
                                {"steady", units(budget.steady)},
                                {"surge", units(budget.surge)},
                                {"terminating", units(budget.terminating)},
                                {"recovery", units(budget.recovery())},
                                {"needed", units(budget.needed())},
                                {"schedulable", nullptr},
                                {"fits", nullptr}};
    if (const AddedNodes& added = preflight.addedNodes; added.count > 0) {
        json["addedNodes"] = added.count;
        json["nodeWaitSeconds"] = secondsJson(preflight.waits.longest);
        json["extraNodeMinutes"] = numberJson(std::round(toSeconds(added.nodeTime) / 6) / 10);
    }
    if (budget.room) {
        json["schedulable"] = units(budget.room->usable);
    }
    if (const std::optional<Verdict> verdict = preflight.verdict()) {
        json["fits"] = verdict == Verdict::Fits;
    }
    return json;
}

nlohmann::ordered_json boundsJson(const Bounds& bounds)
{
    return {{"maxSurge", bounds.surge}, {"maxUnavailable", bounds.unavailable}};
}

nlohmann::ordered_json bestJson(const WorkloadObject& workload, const SweepCell& best)
{
    nlohmann::ordered_json json = boundsJson(best.bounds);
    json["progressDeadlineSeconds"] =
        best.raisedDeadline ? secondsJson(*best.raisedDeadline) : nlohmann::ordered_json();
    json["downtimeSeconds"] = secondsJson(best.figures.downtime);
    json["downAtEnd"] = best.figures.downAtEnd;
    json["patch"] = patchCommand(workload, best);
    return json;
}

std::string planJson(const Plan& plan)
{
    const Track& track = *plan.track;
    const CapacityCheck& preflight = plan.preflight;
    std::vector<nlohmann::ordered_json> summaries(sweepGrid(track).cells.size());
    const BoundsSweep sweep =
        sweepOf(track, {}, [&](std::size_t cell, const Trace& trace, const Summary& summary) {
            summaries[cell] = summaryJson(trace, summary, diagnose(trace.lastFrame()));
        });
    nlohmann::ordered_json json{{"format", 1},
                                {"notes", notesJson(plan.notes)},
                                {"budget", budgetJson(preflight)},
                                {"verdict", nullptr},
                                {"message", plan.message},
                                {"passed", !preflight.findsProblem()},
                                {"best", nullptr},
                                {"sweep", nlohmann::ordered_json::array()}};
    if (const std::optional<Verdict> verdict = preflight.verdict()) {
        json["verdict"] = verdictName(*verdict);
    }
    if (const SweepCell* best = sweep.best(plan.fewestReady, preflight.budget.resource)) {
        json["best"] = bestJson(*track.focus, *best);
    }
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        json["sweep"].emplace_back(boundsJson(sweep.cells[cell].bounds))["summary"] =
            std::move(summaries[cell]);
    }
    return jsonText(json);
}

std::string planParagraph(std::string_view text)
{
    return text.empty() ? "" : fmt::format("{}\n", fmt::join(wrappedLines(text, planWidth), "\n"));
}

/// The capacity budget as a waterfall chart: each bar starts where the previous one ended.
std::string budgetTable(const CapacityCheck& preflight)
{
    const Budget& budget = preflight.budget;
    const CommonUnit unit = unitOf(budget);
    const Amount schedulable = budget.room ? budget.room->usable : 0;
    const auto whole = static_cast<double>(std::max<Amount>({budget.needed(), schedulable, 1}));
    const auto column = [&](Amount amount) {
        return static_cast<std::size_t>(
            std::lround(static_cast<double>(amount) / whole * budgetBarWidth));
    };
    std::string table;
    const auto addRow = [&](std::string_view label, std::string_view sign, Amount from, Amount to) {
        std::string bar(column(from), ' ');
        bar.resize(std::max(bar.size(), column(budget.room ? std::min(to, schedulable) : to)), '#');
        bar.resize(column(to), '!');
        std::string row =
            fmt::format("  {:<28}{}{:>7}  {}", label, sign, unit.quantity(to - from), bar);
        table += row.erase(row.find_last_not_of(' ') + 1) + '\n';
    };
    Amount sum = 0;
    for (const BudgetTerm& term : budgetTerms(preflight)) {
        addRow(term.label, table.empty() ? " " : "+", sum, sum + term.amount);
        sum += term.amount;
    }
    addRow("Needed", "=", 0, sum);
    if (budget.room) {
        addRow("Schedulable", " ", 0, schedulable);
    }
    return table;
}

std::string sweepTable(const BoundsSweep& sweep, const Track& track, const std::string& resource,
                       const SweepCell* best)
{
    const CommonUnit unit = peakUnit(sweep, resource);
    std::vector<std::vector<std::string>> rows{{"maxSurge \\ maxUnavailable"}};
    for (const int unavailable : sweep.unavailables) {
        rows.front().push_back(std::to_string(unavailable));
    }
    for (const int surge : sweep.surges) {
        std::vector<std::string>& row = rows.emplace_back(1, std::to_string(surge));
        for (const int unavailable : sweep.unavailables) {
            const SweepCell* cell = sweep.find(surge, unavailable);
            std::string text = cell == nullptr ? "-" : sweepFailureLabel(*cell);
            if (cell != nullptr && cell->figures.duration) {
                text =
                    fmt::format("{}/{}/{}{}", toSeconds(*cell->figures.duration),
                                unit.quantity(cell->peakDemand(resource)), cell->figures.minReady,
                                cell->figures.deadlineExceeded ? "!" : "");
            }
            if (cell != nullptr && cell->bounds == track.focus->bounds()) {
                text = fmt::format("[{}]", text);
            }
            row.push_back(cell != nullptr && cell == best ? text + '*' : text);
        }
    }
    return textTable(rows);
}

std::string questionsText(std::span<const Note> notes)
{
    std::string text;
    if (std::ranges::count(notes, Note::Topic::StartTime, &Note::topic) > 0) {
        text += "How long does it really take to start? Give --start SECONDS.\n";
    }
    if (std::ranges::count(notes, Note::Topic::ShutdownTime, &Note::topic) > 0) {
        text += "How long does it really take to shut down? Give --drain SECONDS.\n";
    }
    return text.empty() ? text : '\n' + text;
}

std::string sweepText(const Plan& plan, const BoundsSweep& sweep)
{
    const Track& track = *plan.track;
    const std::string& resource = plan.preflight.budget.resource;
    std::string text = fmt::format(
        "\nSweep: seconds / peak demand for {} / fewest Ready   [as written]  best*\n\n{}\n",
        resourceTitle(resource),
        sweepTable(sweep, track, resource, sweep.best(plan.fewestReady, resource)));
    if (std::ranges::any_of(sweep.cells, [](const SweepCell& cell) {
            return cell.completes() && cell.figures.deadlineExceeded;
        })) {
        text += "! marks a rollout that passes its progress deadline.\n";
    }
    text += planParagraph(sweepScopeText(plan.preflight));
    text += planParagraph(bestSettingsText(sweep, plan.fewestReady, resource));
    if (const SweepCell* named = sweep.advised(plan.fewestReady, resource)) {
        text += planParagraph(bestFiguresText(*named, resource));
        text += fmt::format("  {}\n", patchCommand(*track.focus, *named));
    }
    return text;
}

std::string planText(const Plan& plan)
{
    const Track& track = *plan.track;
    const CapacityCheck& preflight = plan.preflight;
    const Budget& budget = preflight.budget;

    std::string text = fmt::format("Preflight budget of {}: {}\n\n{}\n", track.focus->meta.name,
                                   resourceTitle(budget.resource), budgetTable(preflight));
    text += planParagraph(budgetText(budget));
    if (budget.room && !budget.room->unusable.empty()) {
        text += planParagraph(fmt::format("Not counted: {}.", unusableCapacityText(*budget.room)));
    }
    text += fmt::format("\nVerdict: {}\n", preflight.verdict() ? verdictLabel(preflight) : "none");
    text += planParagraph(plan.message);
    if (preflight.hasRelease && hasBounds(*track.focus)) {
        const BoundsSweep sweep = sweepOf(track);
        text += planParagraph(remedyText(preflight, &sweep)) + sweepText(plan, sweep);
    } else {
        text += planParagraph(remedyText(preflight, nullptr));
    }
    return text + notesText(plan.notes) + questionsText(plan.notes);
}

/// The verdict, followed by any caveats about the figures.
std::string planMessage(const Trace& trace, const CapacityCheck& preflight,
                        std::span<const Summary> summaries)
{
    const Frame& last = trace.lastFrame();
    std::vector<std::string> sentences{verdictText(preflight)};
    if (preflight.failure() == ReleaseFailure::Refused) {
        sentences.push_back(refusalText(last, last.focus));
    } else if (preflight.hasRelease) {
        sentences.push_back(missingProbeText(last, last.focus));
    }
    sentences.push_back(otherWorkloadsText(last, summaries.subspan(1)));
    std::erase(sentences, "");
    return fmt::format("{}", fmt::join(sentences, " "));
}

} // namespace

PlanReport planReport(const Scenario& scenario, const PlanRequest& request)
{
    const Trace trace = simulate(scenario.tracks.front());
    const std::vector<Summary> summaries = summarizeAll(trace);
    const std::vector<Note> notes = withAdvice(notesOf(scenario, trace), trace);
    CapacityCheck preflight = checkCapacity(trace, summaries.front(), notes);
    // A DaemonSet's Pod is not made up for on another node.
    preflight.budget.recoveryPods = preflight.workload->isScalable() ? request.recoveryPods : 0;
    const Plan plan{.track = scenario.tracks.front(),
                    .preflight = preflight,
                    .notes = notes,
                    .message = planMessage(trace, preflight, summaries),
                    .fewestReady =
                        request.fewestReady.value_or(minReadyAllowed(*trace.track().focus))};
    return {request.isJson ? planJson(plan) : planText(plan), !preflight.findsProblem()};
}

} // namespace rollscope::explanation
