#include "model/report/plan_report.h"

#include "model/report/summary_json.h"
#include "model/report/text_table.h"
#include "model/sim/simulate.h"
#include "model/wording/capacity_words.h"
#include "model/wording/common_unit.h"
#include "model/wording/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rollscope {
namespace {

constexpr std::size_t planWidth = 96;
constexpr double budgetBarWidth = 52;

nlohmann::ordered_json budgetJson(const Budget& budget)
{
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
    if (budget.room) {
        json["schedulable"] = units(budget.room->usable);
        json["fits"] = budget.shortfall() <= 0;
    }
    return json;
}

nlohmann::ordered_json boundsJson(const Bounds& bounds)
{
    return {{"maxSurge", bounds.surge}, {"maxUnavailable", bounds.unavailable}};
}

std::string planJson(const Track& track, const Preflight& preflight, int fewestReady)
{
    std::vector<nlohmann::ordered_json> summaries(sweepGrid(track).cells.size());
    const Sweep sweep =
        sweepOf(track, {}, [&](std::size_t cell, const Trace& trace, const Summary& summary) {
            summaries[cell] = summaryJson(trace, summary);
        });
    nlohmann::ordered_json json{{"format", 1},        {"budget", budgetJson(preflight.budget)},
                                {"verdict", nullptr}, {"message", verdictText(preflight)},
                                {"best", nullptr},    {"sweep", nlohmann::ordered_json::array()}};
    if (const std::optional<Verdict> verdict = preflight.verdict()) {
        json["verdict"] = verdictName(*verdict);
    }
    if (const SweepCell* best = sweep.best(fewestReady, preflight.budget.resource)) {
        json["best"] = boundsJson(best->bounds);
        json["best"]["patch"] = patchCommand(*track.focus, best->bounds);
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

/// The terms one under the other, each bar starting where the last one ended.
std::string budgetTable(const Preflight& preflight)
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

std::string sweepTable(const Sweep& sweep, const Track& track, const std::string& resource,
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
            std::string text = cell == nullptr ? "-" : failureWord(*cell);
            if (cell != nullptr && cell->figures.duration) {
                text =
                    fmt::format("{}/{}/{}", toSeconds(*cell->figures.duration),
                                unit.quantity(cell->peakDemand(resource)), cell->figures.minReady);
            }
            if (cell != nullptr && cell->bounds == track.focus->bounds()) {
                text = fmt::format("[{}]", text);
            }
            row.push_back(cell != nullptr && cell == best ? text + '*' : text);
        }
    }
    return textTable(rows);
}

std::string questionsText(const Scenario& scenario, const Preflight& preflight)
{
    std::string text;
    const auto ask = [&](std::string_view what, std::string_view how) {
        text += planParagraph(fmt::format("{} {}", what, how));
    };
    for (const Note& note : scenario.notes) {
        if (note.topic == Note::Topic::StartTime) {
            ask(note.text, "How long does it really take to load? Give --start SECONDS.");
        } else if (note.topic == Note::Topic::DrainTime) {
            ask(note.text, "How long does it really take to drain? Give --drain SECONDS.");
        }
    }
    if (!preflight.budget.room) {
        ask("For a verdict,", isExtendedResource(preflight.budget.resource)
                                  ? "say how many GPUs you have with --gpus N, or add a file of "
                                    "your nodes from `kubectl get nodes -o yaml`."
                                  : "add a file of your nodes from `kubectl get nodes -o yaml`.");
    }
    return text.empty() ? text : '\n' + text;
}

std::string planText(const Scenario& scenario, const Preflight& preflight, int fewestReady)
{
    const Track& track = *scenario.tracks.front();
    const Budget& budget = preflight.budget;
    const Sweep sweep = sweepOf(track);
    const SweepCell* best = sweep.best(fewestReady, budget.resource);

    std::string text = fmt::format("Preflight budget of {}: {}\n\n{}\n", track.focus->meta.name,
                                   resourceTitle(budget.resource), budgetTable(preflight));
    text += planParagraph(budgetText(budget));
    if (budget.room && !budget.room->stranded.empty()) {
        text += planParagraph(fmt::format("Not counted: {}.", strandedText(*budget.room)));
    }
    const std::optional<Verdict> verdict = preflight.verdict();
    text += fmt::format("\nVerdict: {}\n", verdict ? verdictName(*verdict) : "none");
    text += planParagraph(verdictText(preflight));
    text += planParagraph(remedyText(preflight, &sweep));
    text += planParagraph(unprobedText(track));

    text += fmt::format("\nSweep: seconds / peak demand for {} / fewest Ready   [as written]  "
                        "best*\n\n{}\n",
                        resourceTitle(budget.resource),
                        sweepTable(sweep, track, budget.resource, best));
    text += planParagraph(spanText(preflight));
    text += planParagraph(bestText(sweep, fewestReady, budget.resource));
    if (const SweepCell* named = sweep.advised(fewestReady, budget.resource)) {
        text += planParagraph(fmt::format("It {}.", cellText(*named, budget.resource)));
        text += fmt::format("  {}\n", patchCommand(*track.focus, named->bounds));
    }
    return text + questionsText(scenario, preflight);
}

} // namespace

PlanReport planReport(const Scenario& scenario, const PlanRequest& request)
{
    const Trace trace = simulate(scenario.tracks.front());
    Preflight preflight = preflightOf(trace, summarize(trace));
    preflight.budget.recoveryPods = request.recoveryPods;
    const int fewestReady = request.fewestReady.value_or(acceptedReady(*trace.track().focus));
    return {request.isJson ? planJson(trace.track(), preflight, fewestReady)
                           : planText(scenario, preflight, fewestReady),
            preflight.verdict().value_or(Verdict::Fits) == Verdict::Fits};
}

} // namespace rollscope
