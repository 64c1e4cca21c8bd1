#pragma once

#include "model/explanation/story/caption.h"
#include "model/explanation/story/resolved_position.h"
#include "model/input/lesson.h"
#include "model/simulation/lesson/figure_source.h"

namespace rollscope::teaching {

/// The value of a formula in one run.
struct FigureValue {
    FigurePlaceholder::Unit unit = FigurePlaceholder::Unit::Count;
    double number = 0; ///< seconds, or whole units of the resource
    std::string words; ///< the text value, or the name of a Resource

    /// "4", "14 s", "0:25", "12 GPUs", "stalled"
    std::string text() const;
    /// In the form that a placeholder asks for: "4 Pods".
    std::string text(const Placeholder& form) const;
};

/// A lesson text with its placeholders filled in from a run.
struct FilledText {
    std::string text; ///< without markup; empty if it does not apply
    std::string
        whyInapplicable; ///< why it does not apply, as a clause: "the rollout does not complete"
    StyledText styled;   ///< `text` with its bold and code

    bool applies() const { return whyInapplicable.empty(); }
};

struct AssertionResult {
    bool holds = false;
    std::string finding; ///< "the downtime in “Recreate” is 14 s, not 0"
};

/// Fills in lesson texts and checks their claims against a story, which must outlive it.
class LessonEvaluator {
public:
    explicit LessonEvaluator(const Story& story, const std::stop_token& stop = {});

    const Story& story() const { return m_story; }

    /// Throws NoFigure.
    FigureValue value(const LessonFormula& formula, const ResolvedPosition& resolved);
    /// A claim about a figure that has no value does not hold.
    AssertionResult checkAssertion(const Assertion& claim, const ResolvedPosition& resolved);
    FilledText fill(const LessonText& text, const ResolvedPosition& resolved);
    /// Fills the text at a position. If that is not in the run, the text does not apply.
    FilledText fill(const LessonText& text, const LessonPosition& lessonPosition);

private:
    FigureValue value(const FormulaTerm& term, ResolvedPosition resolved);

    const Story& m_story;
    FigureContext m_context;
};

/// Whether it uses a figure of the whole run, and so reveals the ending.
bool revealsEnding(const LessonFormula& formula);

} // namespace rollscope::teaching
