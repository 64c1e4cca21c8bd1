#pragma once

#include "model/kubernetes/cluster/track.h"

#include <memory>
#include <string>
#include <vector>

namespace rollscope::input {

/// A remark on the results: an assumption, something not simulated, advice, or a warning.
struct Note {
    enum class Kind {
        Assumed,
        NotSimulated,
        Advice,
        Warning,
        Inferred, ///< an assumption that a dump or a log suggests
        Measured, ///< a time that replaces an assumed one
        Analysis, ///< of a real rollout
    };
    enum class Topic { Cluster, StartTime, ShutdownTime, Release, Reference, Other };

    Kind kind = Kind::Assumed;
    Topic topic = Topic::Other;
    std::string text; ///< whole sentences
    Field field;
    bool decisive = false; ///< what was left out could change the outcome or the verdict
    std::string remedy;    ///< for a decisive note, a sentence that says what would give a verdict

    /// The text, followed by the remedy.
    std::string message() const { return remedy.empty() ? text : text + ' ' + remedy; }
};

struct Lesson;

struct Scenario {
    std::string title;
    std::string description;
    std::vector<std::shared_ptr<const Track>> tracks;
    std::vector<std::string> workloads;   ///< the names that could be the focus
    std::shared_ptr<const Lesson> lesson; ///< never null once read
    std::vector<Note> notes; ///< from reading the input; notesOf() has all those of a run
    std::vector<Problem> warnings;
    /// For plain manifests or a log, the name of the track that is added for comparison, even if
    /// the document omits it. Otherwise empty.
    std::string otherStrategy;
};

} // namespace rollscope::input
