#include "model/explanation/review/review_report.h"

#include "model/base/text.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/report/summary_json.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/run_notes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rollscope::explanation {
namespace {

struct ReviewSection {
    std::string heading;
    std::vector<std::string> items;
};

std::string_view reviewedChangeName(ReviewedWorkload::Change change)
{
    using Change = ReviewedWorkload::Change;
    switch (change) {
    case Change::Added: return "added";
    case Change::Removed: return "removed";
    case Change::Template: return "template";
    case Change::Replicas: return "replicas";
    case Change::Settings: return "settings";
    case Change::Service: return "service";
    }
    return {};
}

std::string_view reviewFailureLabel(ReviewFailure::Kind kind)
{
    using Kind = ReviewFailure::Kind;
    switch (kind) {
    case Kind::Refused: return "refused";
    case Kind::EndsDown: return "ends down";
    case Kind::Stalls: return "stalls";
    case Kind::MissingObject: return "missing object";
    case Kind::TooMuchDowntime: return "downtime";
    case Kind::PassesDeadline: return "deadline";
    case Kind::TooSlow: return "too slow";
    }
    return {};
}

/// "Deployment shop/web", without the default namespace.
std::string reviewedName(const Review& review, const ReviewedWorkload& workload)
{
    const WorkloadObject& object =
        *review.trace->lastFrame().workloads[workload.summary.workload].object;
    const Metadata& meta = object.meta;
    return fmt::format("{} {}", object.kind(),
                       meta.namespaceName == "default" ? meta.name : qualifiedName(meta));
}

std::string reviewVerdict(const Review& review)
{
    const auto failing = std::ranges::count_if(
        review.workloads, [](const ReviewedWorkload& each) { return !each.failures.empty(); });
    const auto unknown = std::ranges::count_if(review.allNotes(), &Note::decisive);
    std::string text = review.passes() ? "Passed. " : "Failed. ";
    text += fmt::format("The change touches {}", counted(std::ssize(review.workloads), "workload"));
    if (failing > 0) {
        text += fmt::format(", and {} {}", numberWord(failing), agree(failing, "fails", "fail"));
    }
    text += '.';
    if (!review.failures.empty()) {
        text += fmt::format(" {} {} elsewhere.",
                            sentenceCase(counted(std::ssize(review.failures), "failure")),
                            agree(std::ssize(review.failures), "is", "are"));
    }
    if (unknown > 0 && !review.hasFailure()) {
        text += fmt::format(" {} could change the result{}", sentenceCase(counted(unknown, "note")),
                            review.allowsUnknown ? ", which --allow-unknown accepts."
                                                 : ". To accept that, add --allow-unknown.");
    }
    return text;
}

std::string peakRoomText(const ReviewedWorkload& workload)
{
    const int pods = workload.summary.figures.peakPods;
    std::string text = fmt::format("{} Pod{}", groupedDigits(pods), agree(pods, "", "s"));
    for (const auto& [resource, amount] : workload.peakRequests) {
        if (amount > 0) {
            text += ", " + amountText(resource, amount);
        }
    }
    return text;
}

std::vector<TextRow> reviewRows(const Review& review)
{
    const bool isUnknown = hasDecisiveNote(review.notes);
    std::vector<TextRow> rows{
        {"Workload", "Change", "Result", "Outcome", "Downtime", "Duration", "Peak room"}};
    rows.reserve(review.workloads.size() + 1);
    for (const ReviewedWorkload& workload : review.workloads) {
        const Figures& figures = workload.summary.figures;
        const bool isRemoved = workload.change == ReviewedWorkload::Change::Removed;
        const auto failsWith = [&](ReviewFailure::Kind kind) {
            return std::ranges::count(workload.failures, kind, &ReviewFailure::kind) > 0;
        };
        const std::string result =
            !workload.failures.empty()
                ? fmt::format("FAILS: {}", reviewFailureLabel(workload.failures.front().kind))
            : (isUnknown && !isRemoved) || hasDecisiveNote(workload.notes) ? "unknown"
                                                                           : "passes";
        TextRow& row =
            rows.emplace_back(TextRow{reviewedName(review, workload),
                                      std::string(reviewedChangeName(workload.change)), result});
        if (failsWith(ReviewFailure::Kind::MissingObject) && figures.outcome == Outcome::Complete) {
            // The run takes the object to exist, so its figures are not those of this change.
            row.insert(row.end(), 4, "unknown");
            continue;
        }
        row.insert(row.end(),
                   {isRemoved ? "deleted" : std::string(outcomeName(figures.outcome)),
                    failsWith(ReviewFailure::Kind::EndsDown) ? "ends down" : downtimeText(figures),
                    figures.duration ? durationText(*figures.duration) : "-",
                    peakRoomText(workload)});
    }
    return rows;
}

std::string placedMessage(const Note& note)
{
    return note.decisive || note.kind == Note::Kind::Warning
               ? problemText({note.field.place, note.message()})
               : note.message();
}

std::vector<std::string> failureTexts(const std::vector<ReviewFailure>& failures)
{
    std::vector<std::string> texts(failures.size());
    std::ranges::transform(failures, texts.begin(), &ReviewFailure::text);
    return texts;
}

std::vector<ReviewSection> reviewSections(const Review& review)
{
    std::vector<ReviewSection> sections{{"Failures elsewhere", failureTexts(review.failures)}};
    for (const ReviewedWorkload& workload : review.workloads) {
        ReviewSection& section =
            sections.emplace_back(ReviewSection{reviewedName(review, workload)});
        for (const ReviewFailure& failure : workload.failures) {
            section.items.push_back("Fails: " + failure.text);
        }
        for (const NoteGroup& group : groupedNotes(workload.notes)) {
            for (const Note& note : group.notes) {
                section.items.push_back(fmt::format("{}: {}", group.heading, placedMessage(note)));
            }
        }
    }
    std::vector<Note> notes = review.notes;
    std::erase_if(notes, [&](const Note& note) {
        return !note.decisive &&
               std::ranges::count(review.warnings, note.text, &Problem::message) > 0;
    });
    for (const NoteGroup& group : groupedNotes(notes)) {
        ReviewSection& section = sections.emplace_back(ReviewSection{std::string(group.heading)});
        std::ranges::transform(group.notes, std::back_inserter(section.items), placedMessage);
    }
    std::erase_if(sections, [](const ReviewSection& section) { return section.items.empty(); });
    return sections;
}

/// A line break in a name must not start a line that looks like part of the report.
std::string onOneLine(std::string text)
{
    std::ranges::replace_if(
        text, [](char each) { return each == '\n' || each == '\r' || each == '\t'; }, ' ');
    return text;
}

std::string markdownText(const std::string& raw)
{
    const std::string text = onOneLine(raw);
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char each = text[at];
        const bool startsLink = text.compare(at, 3, "://") == 0 ||
                                (each == '.' && at >= 3 && text.compare(at - 3, 3, "www") == 0);
        if (each == '<' || each == '>' || each == '&') {
            escaped += each == '<' ? "&lt;" : each == '>' ? "&gt;" : "&amp;";
        } else if (each == '@' || startsLink) {
            // A space of no width keeps it from becoming a mention or a link.
            escaped += fmt::format("{}&#8203;", each);
        } else if (std::string_view("\\`*_[]|~#!$").find(each) != std::string_view::npos) {
            escaped += {'\\', each};
        } else {
            escaped += each;
        }
    }
    return escaped;
}

} // namespace

std::string reviewText(const Review& review)
{
    constexpr std::size_t width = 98;
    std::string text = reviewVerdict(review) + '\n';
    if (!review.workloads.empty()) {
        std::vector<TextRow> rows = reviewRows(review);
        for (TextRow& row : rows) {
            std::ranges::transform(row, row.begin(), onOneLine);
        }
        text += '\n' + textTable(std::move(rows));
    }
    for (const ReviewSection& section : reviewSections(review)) {
        text += fmt::format("\n{}\n", onOneLine(section.heading));
        for (const std::string& item : section.items) {
            text += fmt::format("- {}\n", fmt::join(wrappedLines(onOneLine(item), width), "\n  "));
        }
    }
    return text;
}

std::string reviewMarkdown(const Review& review)
{
    std::string text = fmt::format("## Rollout review\n\n**{}**\n", reviewVerdict(review));
    if (!review.workloads.empty()) {
        text += '\n';
        for (bool isHeader = true; TextRow & row : reviewRows(review)) {
            std::ranges::transform(row, row.begin(), markdownText);
            text += fmt::format("| {} |\n", fmt::join(row, " | "));
            if (std::exchange(isHeader, false)) {
                text += fmt::format("|{}|\n", fmt::join(TextRow(row.size(), "---"), "|"));
            }
        }
    }
    for (const ReviewSection& section : reviewSections(review)) {
        text += fmt::format("\n### {}\n\n", markdownText(section.heading));
        for (const std::string& item : section.items) {
            text += fmt::format("- {}\n", markdownText(item));
        }
    }
    return text;
}

std::string reviewJson(const Review& review)
{
    const Diagnosis diagnosis = diagnose(review.trace->lastFrame());
    auto summaries = nlohmann::ordered_json::array();
    for (const ReviewedWorkload& workload : review.workloads) {
        nlohmann::ordered_json summary = summaryJson(*review.trace, workload.summary, diagnosis);
        summary["change"] = reviewedChangeName(workload.change);
        summary["failures"] = failureTexts(workload.failures);
        summary["peakRequests"] = nlohmann::ordered_json::object();
        for (const auto& [resource, amount] : workload.peakRequests) {
            summary["peakRequests"][resource] = numberJson(inWholeUnits(resource, amount));
        }
        summaries.push_back(std::move(summary));
    }
    return jsonText({{"format", 1},
                     {"passed", review.passes()},
                     {"message", reviewVerdict(review)},
                     {"failures", failureTexts(review.failures)},
                     {"notes", notesJson(review.allNotes())},
                     {"summaries", std::move(summaries)}}) +
           '\n';
}

} // namespace rollscope::explanation
