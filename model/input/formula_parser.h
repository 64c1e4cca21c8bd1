#pragma once

#include "model/input/read_lesson_text.h"

#include <stdexcept>

namespace rollscope::input {

struct FormulaMistake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads formulas and claims from the front of a text. Throws FormulaMistake.
class FormulaParser {
public:
    /// Warnings about unknown track names are reported on `field`.
    FormulaParser(std::string_view text, const FieldReader& field, TrackNames tracks);

    Formula formula();
    /// Reads a value to compare with `other`: a formula, or a bare word if `other` gives text.
    Formula rivalOf(const Formula& other);
    Condition condition();
    /// Consumes the rest of the text.
    Placeholder placeholder();
    void expectEnd() const;

private:
    void advance(std::size_t bytes);
    std::string_view nextWord() const;
    bool takeWord(std::string_view word);
    std::string writtenSince(std::string_view start) const;
    FormulaTerm term();
    std::optional<FormulaTerm> number();
    std::string trackName();
    Claim claim();

    std::string_view m_rest;
    const FieldReader& m_field;
    TrackNames m_tracks;
};

} // namespace rollscope::input
