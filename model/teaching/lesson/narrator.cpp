#include "model/teaching/lesson/narrator.h"

#include "model/base/text.h"
#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/words.h"
#include "model/teaching/lesson/claim_words.h"
#include "model/teaching/lesson/cue_words.h"
#include "model/teaching/lesson/figure_readers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace rollscope::teaching {
namespace {

/// Rounds to the model's precision, so that sums of fractions compare as displayed.
double toThousandths(double number)
{
    return std::round(number * 1000) / 1000 + 0.0;
}

std::string figureDigits(double number)
{
    constexpr double groupedFrom = 10'000;
    return std::abs(number) >= groupedFrom && number == std::floor(number)
               ? groupedDigits(std::llround(number))
               : fmt::format("{}", number);
}

FigureValue combined(FigureValue left, char operation, const FigureValue& right)
{
    using enum Figure::Unit;
    if (operation == '/' && right.number == 0) {
        throw NoFigure("it would divide by zero");
    }
    switch (operation) {
    case '+': left.number += right.number; break;
    case '-': left.number -= right.number; break;
    case '*': left.number *= right.number; break;
    default: left.number /= right.number; break;
    }
    if (operation == '/' && left.unit == right.unit) {
        return {Count, left.number};
    }
    if (operation == '-' && left.unit == Clock && right.unit == Clock) {
        return {Seconds, left.number};
    }
    return left.unit == Count && operation != '/'
               ? FigureValue{right.unit, left.number, right.words}
               : left;
}

bool relates(const FigureValue& left, Claim::Relation relation, const FigureValue& right)
{
    using enum Claim::Relation;
    if (left.unit == Figure::Unit::Words) {
        return (left.words == right.words) == (relation == Equal);
    }
    switch (relation) {
    case Equal: return left.number == right.number;
    case Unequal: return left.number != right.number;
    case AtMost: return left.number <= right.number;
    case AtLeast: return left.number >= right.number;
    case Less: return left.number < right.number;
    case Greater: return left.number > right.number;
    }
    return false;
}

/// The sentences of a text that hold none of these offsets.
std::string withoutSentencesAt(const std::string& text, const std::vector<std::size_t>& offsets)
{
    std::string kept;
    auto next = offsets.begin();
    for (std::size_t begin = 0, end = 0; end < text.size(); ++end) {
        const bool endsSentence = end > 0 && std::isspace(static_cast<unsigned char>(text[end])) &&
                                  std::string_view(".?!").find(text[end - 1]) != std::string::npos;
        if (endsSentence || end + 1 == text.size()) {
            if (next == offsets.end() || *next > end) {
                kept.append(text, begin, end + 1 - begin);
            }
            next = std::upper_bound(next, offsets.end(), end);
            begin = end + 1;
        }
    }
    return kept.erase(kept.find_last_not_of(" \n") + 1);
}

} // namespace

std::string FigureValue::text() const
{
    switch (unit) {
    case Figure::Unit::Count: return figureDigits(number);
    case Figure::Unit::Seconds: return durationText(fromSeconds(number));
    case Figure::Unit::Clock: return clockText(fromSeconds(std::max(number, 0.0)));
    case Figure::Unit::Resource:
        return amountText(words, std::llround(number / inWholeUnits(words, 1)));
    case Figure::Unit::Words: return words;
    }
    return {};
}

std::string FigureValue::text(const Placeholder& form) const
{
    const std::string& agreeing = number == 1 ? form.one : form.many;
    switch (form.form) {
    case Placeholder::Form::Value: return text();
    case Placeholder::Form::WordsAlone: return agreeing;
    case Placeholder::Form::NumberAndWords:
        return figureDigits(number) + (agreeing.empty() ? "" : " ") + agreeing;
    }
    return {};
}

std::string FilledText::shown() const
{
    return applies() ? text : fmt::format("This no longer applies: {}.", lapse);
}

FigureValue Narrator::value(const FormulaTerm& term, CueSpot spot)
{
    if (!term.figure) {
        return {term.unit, term.number, term.detail};
    }
    if (!term.track.empty()) {
        const std::optional<int> track = trackNamed(m_story, term.track);
        if (!track) {
            throw NoFigure(missingTrackText(term.track));
        }
        spot.track = *track;
    }
    try {
        const FigureSource source(m_story, spot, term.detail, m_cache);
        const FigureReading read = readFigure(*term.figure, source);
        if (term.unit != Figure::Unit::Resource) {
            return {term.unit, read.number, read.words};
        }
        const std::string resource = source.resource();
        return {term.unit, inWholeUnits(resource, std::llround(read.number)), resource};
    } catch (const NoFigure& none) {
        throw NoFigure(none.what() + inTrackText(m_story, spot.track));
    }
}

FigureValue Narrator::value(const Formula& formula, const CueSpot& spot)
{
    std::vector<std::pair<char, FigureValue>> products;
    for (const FormulaTerm& term : formula.terms) {
        if (term.operation == '*' || term.operation == '/') {
            FigureValue& product = products.back().second;
            product = combined(product, term.operation, value(term, spot));
        } else {
            products.emplace_back(term.operation, value(term, spot));
        }
    }
    FigureValue sum = products.front().second;
    for (const auto& [operation, product] : std::span(products).subspan(1)) {
        sum = combined(sum, operation, product);
    }
    if (constexpr double largest = 1e15; !(std::abs(sum.number) < largest)) {
        throw NoFigure(formula.written + " is too large");
    }
    sum.number = toThousandths(sum.number);
    return sum;
}

ClaimResult Narrator::judge(const Claim& claim, const CueSpot& spot)
{
    try {
        const FigureValue left = value(claim.left, spot);
        const FigureValue right = value(claim.right, spot);
        ClaimResult result{relates(left, claim.relation, right),
                           fmt::format("{} is {}", spokenFormula(claim.left), left.text())};
        if (!result.holds) {
            result.finding += shortfallText(claim, right.text());
        }
        return result;
    } catch (const NoFigure& none) {
        return {false, none.what()};
    }
}

FilledText Narrator::fill(const LessonText& text, const CueSpot& spot)
{
    const bool hasFuture = spot.step + 1 < m_story.steps().size();
    FilledText filled;
    bool isLapseForetold = false;
    const auto lapse = [&](const std::string& why, bool isForetold) {
        if (filled.applies() || (isLapseForetold && !isForetold)) {
            filled.lapse = why;
            isLapseForetold = isForetold;
        }
    };
    for (const Claim& claim : text.when) {
        if (const ClaimResult result = judge(claim, spot); !result.holds) {
            lapse(result.finding, hasFuture && foretells(Condition{claim}));
        }
    }
    std::string words;
    std::vector<std::size_t> foretellings;
    for (const auto& piece : text.pieces) {
        const auto* placeholder = std::get_if<Placeholder>(&piece);
        const bool isForetold = placeholder && hasFuture && foretells(placeholder->formula);
        if (isForetold) {
            foretellings.push_back(words.size());
        }
        try {
            words += placeholder ? value(placeholder->formula, spot).text(*placeholder)
                                 : std::get<std::string>(piece);
        } catch (const NoFigure& none) {
            words += "…";
            lapse(none.what(), isForetold);
        }
    }
    // Saying that the text does not apply can itself reveal the ending.
    if (!filled.applies() && !isLapseForetold) {
        filled.veiled = filled.shown();
    } else if (!hasFuture || !foretells(text.when)) {
        filled.veiled = withoutSentencesAt(words, foretellings);
    }
    filled.text = filled.applies() ? words : "";
    return filled;
}

FilledText Narrator::fill(const LessonText& text, const Cue& cue)
{
    const std::optional<CueSpot> spot = findCue(m_story, cue);
    return spot ? fill(text, *spot) : FilledText{.lapse = missingCueText(m_story, cue)};
}

bool foretells(const Formula& formula)
{
    return std::ranges::any_of(formula.terms, [](const FormulaTerm& term) {
        return term.figure && (term.figure->scope == Figure::Scope::Run ||
                               term.figure->scope == Figure::Scope::Budget);
    });
}

bool foretells(const Condition& condition)
{
    return std::ranges::any_of(condition, [](const Claim& claim) {
        return foretells(claim.left) || foretells(claim.right);
    });
}

} // namespace rollscope::teaching
