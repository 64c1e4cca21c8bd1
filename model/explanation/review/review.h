#pragma once

#include "model/input/document.h"
#include "model/simulation/analysis/summary.h"

namespace rollscope::explanation {

/// What a change may cost and still pass.
struct ReviewLimits {
    Duration downtime = 0s;
    std::optional<Duration> duration;
    bool allowsUnknown = false; ///< a decisive note does not fail the review
};

struct ReviewFailure {
    /// The worst first.
    enum class Kind {
        Refused,
        EndsDown,
        Stalls,
        MissingObject,
        TooMuchDowntime,
        PassesDeadline,
        TooSlow
    };

    Kind kind = Kind::Refused;
    std::string text; ///< whole sentences
};

/// A workload that the change touches.
struct ReviewedWorkload {
    enum class Change { Added, Removed, Template, Replicas, Settings, Service };

    Summary summary;
    Change change = Change::Template;
    Resources peakRequests;              ///< of all its Pods, Pending and terminating ones too
    std::vector<ReviewFailure> failures; ///< the worst first
    std::vector<Note> notes;             ///< warnings and advice on this workload alone
};

struct Review {
    std::shared_ptr<const Trace> trace;
    std::vector<ReviewedWorkload> workloads; ///< the worst first
    std::vector<ReviewFailure> failures;     ///< of objects other than those
    std::vector<Note> notes;                 ///< likewise, and on the run as a whole
    std::vector<Problem> warnings;           ///< from reading the files
    bool allowsUnknown = false;

    /// Every note, the decisive ones first.
    std::vector<Note> allNotes() const;
    bool hasFailure() const;
    bool passes() const;
};

/// Simulates going from the objects of `before` to those of `after`, with the times and GPUs of
/// the overlay of `before`. Either may be empty. Throws InputError.
Review reviewChange(const Document& before, const Document& after, const ReviewLimits& limits);

} // namespace rollscope::explanation
