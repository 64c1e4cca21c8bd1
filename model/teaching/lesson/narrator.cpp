#include "model/teaching/lesson/narrator.h"

#include "model/base/text.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/lesson/figure_source.h"
#include "model/simulation/lesson/figures.h"
#include "model/teaching/lesson/position_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rollscope::teaching {
namespace {

std::string termText(const FormulaTerm& term)
{
    if (!term.figure) {
        return fmt::format("{}{}", term.number,
                           term.unit == FigurePlaceholder::Unit::Seconds ? " s" : "");
    }
    return fmt::format(fmt::runtime(term.figure->spoken),
                       term.detail.empty() ? "" : term.detail + ' ') +
           (term.track.empty() ? "" : " in “" + term.track + "”");
}

const char* operationText(char operation)
{
    switch (operation) {
    case '+': return " plus ";
    case '-': return " minus ";
    case '*': return " times ";
    default: return " divided by ";
    }
}

/// A formula in words: `ready v2 of Recreate` is "the number of Ready v2 Pods in “Recreate”".
std::string formulaText(const LessonFormula& formula)
{
    if (std::ranges::none_of(formula.terms, &FormulaTerm::figure)) {
        return formula.written;
    }
    std::string words;
    for (const FormulaTerm& term : formula.terms) {
        words += (words.empty() ? "" : operationText(term.operation)) + termText(term);
    }
    return words;
}

/// What follows "… is 3" when a claim fails: ", which is less than the replicas (4)". `wanted` is
/// the value of the claim's right side.
std::string shortfallText(const Assertion& claim, const std::string& wanted)
{
    const bool isNamed = std::ranges::any_of(claim.right.terms, &FormulaTerm::figure);
    const std::string right =
        isNamed ? fmt::format("{} ({})", formulaText(claim.right), wanted) : claim.right.written;
    using enum Assertion::Relation;
    switch (claim.relation) {
    case Equal: return ", not " + right;
    case Unequal: return isNamed ? ", the same as " + formulaText(claim.right) : "";
    case AtMost: return ", which is more than " + right;
    case AtLeast: return ", which is less than " + right;
    case Less: return ", which is not less than " + right;
    case Greater: return right == "0" || right == "0 s" ? "" : ", which is not more than " + right;
    }
    return {};
}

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
    using enum FigurePlaceholder::Unit;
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

bool satisfies(const FigureValue& left, Assertion::Relation relation, const FigureValue& right)
{
    using enum Assertion::Relation;
    if (left.unit == FigurePlaceholder::Unit::Words) {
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

/// Splits a text at the author's `**` and backticks. `marks` is the same text with the figures'
/// values blanked out, since those are never markup. A mark without a partner stays as it is.
StyledText styledRuns(std::string_view text, std::string_view marks)
{
    StyledText runs;
    const auto append = [&](std::string_view words, TextRun::Style style) {
        if (runs.empty() || runs.back().style != style) {
            runs.push_back({"", style});
        }
        runs.back().text += words;
    };
    std::size_t boldEnd = std::string_view::npos;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const std::string_view rest = marks.substr(index);
        const bool isBold = boldEnd != std::string_view::npos;
        const std::size_t codeLength = rest.starts_with('`') ? rest.find('`', 1) : 0;
        const std::size_t boldLength = !isBold && rest.starts_with("**") ? rest.find("**", 2) : 0;
        if (index == boldEnd) {
            boldEnd = std::string_view::npos;
            ++index;
        } else if (codeLength > 1 && codeLength < std::min(rest.size(), boldEnd - index)) {
            append(text.substr(index + 1, codeLength - 1), TextRun::Style::Code);
            index += codeLength;
        } else if (boldLength > 2 && boldLength < rest.size() && rest[2] != ' ') {
            boldEnd = index + boldLength;
            ++index;
        } else {
            append(text.substr(index, 1), isBold ? TextRun::Style::Bold : TextRun::Style::Plain);
        }
    }
    return runs;
}

} // namespace

std::string FigureValue::text() const
{
    switch (unit) {
    case FigurePlaceholder::Unit::Count: return figureDigits(number);
    case FigurePlaceholder::Unit::Seconds: return durationText(fromSeconds(number));
    case FigurePlaceholder::Unit::Clock: return clockText(fromSeconds(std::max(number, 0.0)));
    case FigurePlaceholder::Unit::Resource:
        return amountText(words, std::llround(number / inWholeUnits(words, 1)));
    case FigurePlaceholder::Unit::Words: return words;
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

LessonEvaluator::LessonEvaluator(const Story& story, const std::stop_token& stop)
    : m_story(story), m_context{&story.scenario(), stop}
{
    for (int track = 0; track < story.trackCount(); ++track) {
        m_context.tracks.push_back({&story.track(track).trace, &story.track(track).summary});
    }
}

FigureValue LessonEvaluator::value(const FormulaTerm& term, ResolvedPosition resolved)
{
    if (!term.figure) {
        return {term.unit, term.number, term.detail};
    }
    if (!term.track.empty()) {
        const std::optional<int> track = trackNamed(m_story, term.track);
        if (!track) {
            throw NoFigure(missingTrackText(term.track));
        }
        resolved.track = *track;
    }
    const Position position = positionOf(m_story, resolved);
    const auto index = static_cast<std::size_t>(resolved.track);
    const auto event = resolved.eventTrack == resolved.track ? resolved.event : std::nullopt;
    try {
        const FigureSource source(m_context, {index, position.played[index], position.time, event},
                                  term.detail);
        const FigureReading read = readFigure(*term.figure, source);
        if (term.unit != FigurePlaceholder::Unit::Resource) {
            return {term.unit, read.number, read.words};
        }
        const std::string resource = source.resource();
        return {term.unit, inWholeUnits(resource, std::llround(read.number)), resource};
    } catch (const NoFigure& none) {
        throw NoFigure(none.what() + inTrackText(m_story, resolved.track));
    }
}

FigureValue LessonEvaluator::value(const LessonFormula& formula, const ResolvedPosition& resolved)
{
    std::vector<std::pair<char, FigureValue>> products;
    for (const FormulaTerm& term : formula.terms) {
        if (term.operation == '*' || term.operation == '/') {
            FigureValue& product = products.back().second;
            product = combined(product, term.operation, value(term, resolved));
        } else {
            products.emplace_back(term.operation, value(term, resolved));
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

AssertionResult LessonEvaluator::checkAssertion(const Assertion& claim,
                                                const ResolvedPosition& resolved)
{
    try {
        const FigureValue left = value(claim.left, resolved);
        const FigureValue right = value(claim.right, resolved);
        AssertionResult result{satisfies(left, claim.relation, right),
                               fmt::format("{} is {}", formulaText(claim.left), left.text())};
        if (!result.holds) {
            result.finding += shortfallText(claim, right.text());
        }
        return result;
    } catch (const NoFigure& none) {
        return {false, none.what()};
    }
}

FilledText LessonEvaluator::fill(const LessonText& text, const ResolvedPosition& resolved)
{
    for (const Assertion& claim : text.when) {
        if (const AssertionResult result = checkAssertion(claim, resolved); !result.holds) {
            return {.whyInapplicable = result.finding};
        }
    }
    std::string words;
    std::string marks;
    for (const auto& piece : text.pieces) {
        if (const auto* written = std::get_if<std::string>(&piece)) {
            words += *written;
            marks += *written;
            continue;
        }
        try {
            const auto& placeholder = std::get<Placeholder>(piece);
            words += value(placeholder.formula, resolved).text(placeholder);
            marks.resize(words.size(), '_');
        } catch (const NoFigure& none) {
            return {.whyInapplicable = none.what()};
        }
    }
    StyledText styled = styledRuns(words, marks);
    return {.text = plainText(styled), .styled = std::move(styled)};
}

FilledText LessonEvaluator::fill(const LessonText& text, const LessonPosition& lessonPosition)
{
    const std::optional<ResolvedPosition> resolved = resolvePosition(m_story, lessonPosition);
    return resolved ? fill(text, *resolved)
                    : FilledText{.whyInapplicable = missingPositionText(m_story, lessonPosition)};
}

bool revealsEnding(const LessonFormula& formula)
{
    return std::ranges::any_of(formula.terms, [](const FormulaTerm& term) {
        return term.figure && (term.figure->scope == FigurePlaceholder::Scope::Run ||
                               term.figure->scope == FigurePlaceholder::Scope::Budget);
    });
}

} // namespace rollscope::teaching
