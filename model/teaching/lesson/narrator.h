#pragma once

#include "model/input/lesson_text.h"
#include "model/teaching/lesson/figure_source.h"

namespace rollscope::teaching {

/// The value of a formula in one run.
struct FigureValue {
    Figure::Unit unit = Figure::Unit::Count;
    double number = 0; ///< seconds, or whole units of the resource
    std::string words; ///< the text value, or the name of a Resource

    /// "4", "14 s", "0:25", "12 GPUs", "stalled"
    std::string text() const;
    /// In the form that a placeholder asks for: "4 Pods".
    std::string text(const Placeholder& form) const;
};

/// A lesson text with its placeholders filled in from a run, as plain text.
struct FilledText {
    std::string text;  ///< empty if it no longer applies
    std::string lapse; ///< why it does not apply, as a clause: "the rollout does not complete"
    /// The text without the sentences that reveal how the run ends.
    std::string veiled;

    bool applies() const { return lapse.empty(); }
    /// The text, or "This no longer applies: the rollout does not complete."
    std::string shown() const;
};

struct ClaimResult {
    bool holds = false;
    std::string finding; ///< "the downtime in “Recreate” is 14 s, not 0"
};

/// Fills in lesson texts and checks their claims against a story, which must outlive it.
class Narrator {
public:
    explicit Narrator(const Story& story, const std::stop_token& stop = {}) : m_story(story)
    {
        m_cache.stop = stop;
    }

    const Story& story() const { return m_story; }

    /// Throws NoFigure.
    FigureValue value(const Formula& formula, const CueSpot& resolved);
    /// A claim about a figure that has no value does not hold.
    ClaimResult judge(const Claim& claim, const CueSpot& resolved);
    FilledText fill(const LessonText& text, const CueSpot& resolved);
    /// Fills the text at a position. If that is not in the run, the text does not apply.
    FilledText fill(const LessonText& text, const Cue& cue);

private:
    FigureValue value(const FormulaTerm& term, CueSpot resolved);

    const Story& m_story;
    FigureCache m_cache;
};

/// Whether it uses a figure of the whole run, and so reveals the ending.
bool revealsEnding(const Formula& formula);
bool revealsEnding(const Condition& condition);

} // namespace rollscope::teaching
