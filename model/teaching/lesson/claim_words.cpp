#include "model/teaching/lesson/claim_words.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

std::string spokenTerm(const FormulaTerm& term)
{
    if (!term.figure) {
        return fmt::format("{}{}", term.number, term.unit == Figure::Unit::Seconds ? " s" : "");
    }
    return fmt::format(fmt::runtime(term.figure->spoken),
                       term.detail.empty() ? "" : term.detail + ' ') +
           (term.track.empty() ? "" : " in “" + term.track + "”");
}

const char* spokenOperation(char operation)
{
    switch (operation) {
    case '+': return " plus ";
    case '-': return " minus ";
    case '*': return " times ";
    default: return " divided by ";
    }
}

} // namespace

std::string spokenFormula(const Formula& formula)
{
    if (std::ranges::none_of(formula.terms, &FormulaTerm::figure)) {
        return formula.written;
    }
    std::string said;
    for (const FormulaTerm& term : formula.terms) {
        said += (said.empty() ? "" : spokenOperation(term.operation)) + spokenTerm(term);
    }
    return said;
}

std::string shortfallText(const Claim& claim, const std::string& wanted)
{
    const bool isNamed = std::ranges::any_of(claim.right.terms, &FormulaTerm::figure);
    const std::string right =
        isNamed ? fmt::format("{} ({})", spokenFormula(claim.right), wanted) : claim.right.written;
    using enum Claim::Relation;
    switch (claim.relation) {
    case Equal: return ", not " + right;
    case Unequal: return isNamed ? ", the same as " + spokenFormula(claim.right) : "";
    case AtMost: return ", which is more than " + right;
    case AtLeast: return ", which is less than " + right;
    case Less: return ", which is not less than " + right;
    case Greater: return right == "0" || right == "0 s" ? "" : ", which is not more than " + right;
    }
    return {};
}

} // namespace rollscope::teaching
