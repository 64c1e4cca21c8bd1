#pragma once

#include "model/base/problem.h"
#include "model/input/figure.h"
#include "model/input/view_kind.h"
#include "model/kubernetes/trace/event.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::input {

/// One operand of a formula (a figure, a number or a word) and the operator before it.
struct FormulaTerm {
    char operation = '+';
    const FigurePlaceholder* figure = nullptr;
    std::string detail; ///< a version or a resource; without a figure, the word itself
    std::string track;  ///< empty for the track that is being shown
    double number = 0;
    FigurePlaceholder::Unit unit = FigurePlaceholder::Unit::Count;
};

/// `peakPods of Recreate - replicas`. Products bind more tightly than sums.
struct LessonFormula {
    std::string written;
    std::vector<FormulaTerm> terms;
};

/// `{ready}`, `{ready|Pod}`, `{ready|Pod is|Pods are}`, `{ready?is|are}` or `{duration|}`.
struct Placeholder {
    enum class Form { Value, NumberAndWords, WordsAlone };

    LessonFormula formula;
    Form form = Form::Value;
    std::string one;
    std::string many;
};

/// `downtime of RollingUpdate = 0`
struct Assertion {
    enum class Relation { Equal, Unequal, AtMost, AtLeast, Less, Greater };

    LessonFormula left;
    Relation relation = Relation::Equal;
    LessonFormula right;
};

/// True if all its claims are true. An empty condition is true.
using Condition = std::vector<Assertion>;

/// Text with placeholders that are filled in from a run.
struct LessonText {
    std::string written;
    std::vector<std::variant<std::string, Placeholder>> pieces;
    Condition when;
    Place place;
};

/// A position in a run, and the view to show there. It names an event instead of a time, so it
/// stays valid when the scenario is edited.
struct LessonPosition {
    enum class Anchor { Start, Event, LastEvent, End };

    Anchor anchor = Anchor::Start;
    EventKey event;         ///< with LastEvent, its occurrence is ignored
    std::string eventTrack; ///< the track that has the event; empty means `track`
    std::string track;      ///< the track to show and to take figures from; may be empty
    std::optional<ViewKind> view;
    Duration after = 0s; ///< how long after the anchor
    std::optional<SchedulingPhase> phase;
};

/// Something in the picture, as a lesson names it: `pods v1 terminating of Recreate`.
struct PictureObjectQuery {
    enum class Kind {
        Deployment,
        Image,
        Bounds,
        Scheduler,
        Service,
        Autoscaler,
        NodeAutoscaler,
        ReplicaSet,
        Node,
        Pods,
        Pod
    };
    enum class State { Pending, Starting, Ready, Terminating, Failing };

    Kind kind = Kind::Deployment;
    std::string name;           ///< a version, a node or a Pod; may be empty
    std::optional<State> state; ///< of Pods
    std::string track;          ///< empty for every track that is drawn
    std::string written;
    Place place;
};

/// Words that a chapter puts in the picture, beside their subject.
struct ChapterLabel {
    PictureObjectQuery on;
    LessonText text;
    LessonText note; ///< a second, quieter line
};

struct Chapter {
    LessonText title;
    LessonPosition lessonPosition;
    LessonText text; ///< the caption; its `when` applies to the whole chapter
    /// Both are kept from the chapter before if not set. An empty list restores the default.
    std::optional<std::vector<std::string>> tracks;
    std::optional<std::vector<ViewPart>> show;
    std::optional<std::vector<PictureObjectQuery>>
        highlight; ///< an empty list lights and dims nothing
    std::vector<ChapterLabel> labels;
    LessonText notes; ///< for the speaker
};

inline constexpr std::size_t mostChoices = 4;

/// A question for the learner. Its answer is computed from the run, or is the author's own.
struct LessonQuestion {
    struct NextStep {};
    struct OwnAnswer {
        LessonText right;
        std::vector<LessonText> wrong; ///< never empty
    };

    LessonPosition lessonPosition; ///< the question is asked just before this position
    LessonText ask;                ///< its `when` applies to the whole question
    std::variant<NextStep, Placeholder, Condition, OwnAnswer> answer;
    std::vector<LessonFormula> wrong; ///< plausible wrong answers, for a Placeholder
    LessonText why;
};

/// A knob that a reader of the lesson's web page may set, and its values as they are written.
struct LessonKnob {
    std::string name;
    std::vector<std::string> values;
    std::string track; ///< empty for all tracks
    Place place;
};

struct Lesson {
    std::string question;
    std::vector<Chapter> chapters;
    std::vector<LessonQuestion> predict;
    std::vector<LessonText> remember;
    std::vector<LessonKnob> knobs;
};

} // namespace rollscope::input
