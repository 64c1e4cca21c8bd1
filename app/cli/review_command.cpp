#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/common/document/sources.h"
#include "model/explanation/review/compared_input.h"
#include "model/explanation/review/review_report.h"
#include "model/input/manifest_errors.h"

#include <QFileInfo>

namespace rollscope::app {

namespace {

/// A file, or a folder with its subfolders. An empty folder or file stands for no objects.
Document readReviewedSide(const QString& name)
{
    if (name != "-" && QFileInfo(name).isDir()) {
        return isEmptyFolder(name) ? Document() : readDocument(withSubfolders({name}));
    }
    // Beside manifests, other YAML is skipped. Alone, it would look like the removal of them all.
    Document document = readDocument({name});
    if (const ComparedInput side = readComparedInput(document);
        side.objects.empty() && !side.documents.empty() && !side.scenario.isSet()) {
        throw InputError({explainNoWorkload(side.documents, {})});
    }
    return document;
}

void checkReviewUsage(const Arguments& arguments)
{
    const QStringList& files = arguments.files();
    if (files.size() != 2) {
        throw UsageError("review takes two files or folders: OLD and NEW.");
    }
    if (files.count("-") == 2) {
        throw UsageError("Only one of OLD and NEW can be standard input.");
    }
    if (arguments.has("json") && arguments.has("markdown")) {
        throw UsageError("Choose either --json or --markdown.");
    }
    if (arguments.has("to")) {
        throw UsageError("review takes no --to: its second operand is the new version.");
    }
}

ExitStatus printReview(const Arguments& arguments)
{
    checkReviewUsage(arguments);
    const ReviewLimits allowed{.downtime = arguments.seconds("max-downtime").value_or(0s),
                               .duration = arguments.seconds("max-duration"),
                               .allowsUnknown = arguments.has("allow-unknown")};
    const Overlay overlay = arguments.overlay();
    Document before = readReviewedSide(arguments.files().front());
    before.overlay = overlay;
    const Review review = reviewChange(before, readReviewedSide(arguments.files().back()), allowed);
    printWarnings(review.warnings);
    printOutput(arguments.has("json")       ? reviewJson(review)
                : arguments.has("markdown") ? reviewMarkdown(review)
                                            : reviewText(review));
    return review.passes() ? ExitStatus::Done : ExitStatus::DoesNotFit;
}

} // namespace

Subcommand reviewSubcommand()
{
    return {.name = "review",
            .operands = "OLD NEW",
            .summary = "Check every workload that a change touches.",
            .options = {{"json", "Print the result, the notes and the summaries as JSON."},
                        {"markdown", "Print Markdown, for a pull request."},
                        {"max-downtime", "The longest downtime that passes (0).", "SECONDS"},
                        {"max-duration", "The longest rollout that passes.", "SECONDS"},
                        {"allow-unknown", "Pass even if a note could change the result."}},
            .run = printReview};
}

} // namespace rollscope::app
