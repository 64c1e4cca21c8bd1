#include "model/explanation/review/review.h"

#include "model/base/text.h"
#include "model/explanation/review/change_scenario.h"
#include "model/explanation/review/change_warnings.h"
#include "model/explanation/review/missing_references.h"
#include "model/explanation/review/review_failures.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace rollscope::explanation {
namespace {

using WorkloadsByKey = std::map<ObjectKey, ReviewedWorkload*>;

ReviewedWorkload::Change changeTo(const Trace& trace, const ChangeSet& change, WorkloadId id)
{
    using Change = ReviewedWorkload::Change;
    const Workload& last = trace.lastFrame().workloads[id];
    if (last.deleted || !trace.firstFrame().workloads.contains(id)) {
        return last.deleted ? Change::Removed : Change::Added;
    }
    const Workload& first = trace.firstFrame().workloads[id];
    const WrittenObject* written = change.after.find(objectKeyOf(*last.object));
    if (last.refusedRelease ||
        (written != nullptr && startsRollout(change, *workloadIn(written->object)))) {
        return Change::Template;
    }
    return first.desired() != last.desired()                                ? Change::Replicas
           : first.services != last.services || first.object == last.object ? Change::Service
                                                                            : Change::Settings;
}

std::map<WorkloadId, Resources> peakRequestsIn(const Trace& trace)
{
    std::map<WorkloadId, Resources> peaks;
    std::map<RevisionId, int> counted;
    std::map<WorkloadId, Resources> requested;
    forEachInstant(trace, [&](const Frame& frame) {
        std::vector<WorkloadId> changed;
        for (const Revision& revision : frame.revisions) {
            const int pods = revision.counts.existing();
            if (const int added = pods - std::exchange(counted[revision.id], pods); added != 0) {
                Resources& total = requested[revision.owner];
                for (const auto& [resource, amount] : revision.podTemplate->requests) {
                    total.set(resource, total.of(resource) + amount * added);
                }
                changed.push_back(revision.owner);
            }
        }
        for (const WorkloadId id : changed) {
            peaks[id].raiseTo(requested[id]);
        }
    });
    return peaks;
}

std::vector<ReviewedWorkload> touchedWorkloads(const Trace& trace, const ChangeSet& change,
                                               const ReviewLimits& limits)
{
    const Diagnosis diagnosis = diagnose(trace.lastFrame());
    std::map<WorkloadId, Resources> peaks = peakRequestsIn(trace);
    std::vector<ReviewedWorkload> workloads;
    for (const Summary& summary : summarizeAll(trace)) {
        if (!summary.isChanged) {
            continue;
        }
        const WorkloadId id = summary.workload;
        ReviewedWorkload& reviewed =
            workloads.emplace_back(ReviewedWorkload{summary, changeTo(trace, change, id), peaks[id],
                                                    failuresOf(trace, summary, diagnosis, limits)});
        if (trace.firstFrame().workloads.contains(id)) {
            const WorkloadObject& running = *trace.firstFrame().workloads[id].object;
            if (const WrittenObject* applied = change.after.find(objectKeyOf(running))) {
                reviewed.notes = droppedFieldWarnings(running, *applied);
            }
        }
    }
    return workloads;
}

std::vector<Note> notesOfExtent(const ChangeSet& change, const Overlay& options,
                                ChangeExtent extent)
{
    const Scenario scenario = scenarioOfChange(change, options, extent);
    return notesOf(scenario, simulate(scenario.tracks.front()));
}

bool hasChange(const Review& review, std::initializer_list<ReviewedWorkload::Change> changes)
{
    return std::ranges::any_of(review.workloads, [&](const ReviewedWorkload& each) {
        return std::ranges::count(changes, each.change) > 0;
    });
}

/// What is not simulated about a removed workload cannot change the verdict. If the change alters
/// the Pods or Services of no other workload, neither can what was already unknown without it.
void keepOnlyDecisiveOfChange(Review& review, const ChangeSet& change, const Overlay& options)
{
    if (!hasDecisiveNote(review.notes)) {
        return;
    }
    using Change = ReviewedWorkload::Change;
    if (hasChange(review, {Change::Removed})) {
        std::erase_if(review.notes, [](const Note& note) { return note.decisive; });
        std::ranges::copy_if(notesOfExtent(change, options, ChangeExtent::WithoutRemovingWorkloads),
                             std::back_inserter(review.notes), &Note::decisive);
    }
    if (!hasChange(review, {Change::Added, Change::Template, Change::Replicas, Change::Service})) {
        const std::vector<Note> known = notesOfExtent(change, options, ChangeExtent::Nothing);
        for (Note& note : review.notes) {
            if (std::ranges::count(known, note.text, &Note::text) > 0) {
                note.decisive = false;
                note.remedy.clear();
            }
        }
    }
}

void addMissingReferences(Review& review, const ChangeSet& change, const WorkloadsByKey& touched)
{
    for (const MissingReference& missing : missingReferences(change)) {
        const auto found = touched.find(missing.workload);
        ReviewedWorkload* workload = found == touched.end() ? nullptr : found->second;
        (workload != nullptr ? workload->notes : review.notes).push_back(missing.note);
        if (missing.stopsPods && workload != nullptr &&
            workload->summary.figures.outcome == Outcome::Complete) {
            // The run takes the object to exist, so its times are not those of this change.
            std::erase_if(workload->failures, [](const ReviewFailure& failure) {
                using Kind = ReviewFailure::Kind;
                return failure.kind == Kind::TooMuchDowntime ||
                       failure.kind == Kind::PassesDeadline || failure.kind == Kind::TooSlow;
            });
        }
        if (missing.stopsPods) {
            (workload != nullptr ? workload->failures : review.failures)
                .push_back({ReviewFailure::Kind::MissingObject,
                            fmt::format("New Pods of {} cannot start without the {} {}.",
                                        excerpt(std::get<2>(missing.workload)), missing.kind,
                                        excerpt(missing.name))});
        }
        // The run's own note takes the object to exist.
        const std::string assumed = fmt::format("The {} {} exists ", missing.kind, missing.name);
        std::erase_if(review.notes, [&](const Note& note) {
            return note.kind == Note::Kind::Assumed && note.text.starts_with(assumed);
        });
    }
}

void sortWorstFirst(std::vector<ReviewedWorkload>& workloads)
{
    for (ReviewedWorkload& workload : workloads) {
        std::ranges::stable_sort(workload.failures, {}, &ReviewFailure::kind);
    }
    std::ranges::stable_sort(workloads, {}, [](const ReviewedWorkload& workload) {
        const Figures& figures = workload.summary.figures;
        return std::tuple(workload.failures.empty()
                              ? std::numeric_limits<int>::max()
                              : static_cast<int>(workload.failures.front().kind),
                          !hasDecisiveNote(workload.notes), -figures.downtime,
                          -std::ranges::count(workload.notes, Note::Kind::Warning, &Note::kind),
                          -figures.duration.value_or(0s));
    });
}

} // namespace

std::vector<Note> Review::allNotes() const
{
    std::vector<Note> all;
    for (const ReviewedWorkload& workload : workloads) {
        all.insert(all.end(), workload.notes.begin(), workload.notes.end());
    }
    all.insert(all.end(), notes.begin(), notes.end());
    std::ranges::stable_partition(all, &Note::decisive);
    return all;
}

bool Review::hasFailure() const
{
    return !failures.empty() || std::ranges::any_of(workloads, [](const ReviewedWorkload& each) {
        return !each.failures.empty();
    });
}

bool Review::passes() const
{
    return !hasFailure() && (allowsUnknown || !hasDecisiveNote(allNotes()));
}

Review reviewChange(const Document& before, const Document& after, const ReviewLimits& limits)
{
    ComparedInput old = readComparedInput(before);
    const ChangeSet change = changeBetween(std::move(old), readComparedInput(after));
    const Scenario scenario = scenarioOfChange(change, before.overlay, ChangeExtent::Whole);
    const auto trace = std::make_shared<const Trace>(simulate(scenario.tracks.front()));
    Review review{.trace = trace,
                  .workloads = touchedWorkloads(*trace, change, limits),
                  .failures = refusedWriteFailures(*trace),
                  .notes = notesOf(scenario, *trace),
                  .warnings = scenario.warnings,
                  .allowsUnknown = limits.allowsUnknown};
    keepOnlyDecisiveOfChange(review, change, before.overlay);
    using Change = ReviewedWorkload::Change;
    if (!hasChange(review, {Change::Added, Change::Template, Change::Replicas})) {
        // No Pod starts, so the assumed times, cluster and references play no part.
        std::erase_if(review.notes, [](const Note& note) {
            return !note.decisive && note.topic != Note::Topic::Other &&
                   note.kind == Note::Kind::Assumed;
        });
    }
    std::ranges::move(unseenChangeNotes(change), std::back_inserter(review.notes));

    WorkloadsByKey touched;
    for (ReviewedWorkload& workload : review.workloads) {
        touched[objectKeyOf(*trace->lastFrame().workloads[workload.summary.workload].object)] =
            &workload;
    }
    addMissingReferences(review, change, touched);
    for (const Pitfall& pitfall : pitfallsOf(*trace)) {
        if (const auto found = touched.find(objectKeyOf(*pitfall.workload));
            found != touched.end()) {
            found->second->notes.push_back(adviceNote(pitfall));
        }
    }
    sortWorstFirst(review.workloads);
    return review;
}

} // namespace rollscope::explanation
