#include "model/input/formula_parser.h"

#include "model/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace rollscope::input {
namespace {

constexpr std::string_view formulaBlanks = " \t\r\n";
constexpr std::string_view formulaWordEnds = " \t\r\n=!<>|?";

std::string_view withoutBlanks(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(formulaBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(formulaBlanks) + 1);
}

const Figure* figureNamed(std::string_view name)
{
    const std::span<const Figure> figures = figureTable();
    const auto found = std::ranges::find(figures, name, &Figure::name);
    return found == figures.end() ? nullptr : &*found;
}

std::string unknownFigureText(std::string_view name, std::string_view nextWord)
{
    std::vector<std::string_view> names;
    names.reserve(figureTable().size());
    for (const Figure& figure : figureTable()) {
        names.push_back(figure.name);
    }
    auto meant = closestName(name, names);
    if (!meant) {
        meant = closestName(std::string(name).append(nextWord), names);
    }
    if (meant) {
        return fmt::format("there is no figure \"{}\"; did you mean \"{}\"?", name, *meant);
    }
    if (name.find_first_of("+-*/") != std::string_view::npos) {
        return fmt::format("there is no figure \"{}\"; put spaces around +, -, * and /",
                           excerpt(name));
    }
    return fmt::format("there is no figure \"{}\"; there are {}", excerpt(name),
                       fmt::join(names, ", "));
}

bool isOperation(std::string_view word)
{
    return word.size() == 1 && std::string_view("+-*/").find(word) != std::string_view::npos;
}

bool readsWords(const Formula& formula)
{
    return formula.terms.front().unit == Figure::Unit::Words;
}

void checkWordOf(const Figure& figure, std::string_view word)
{
    if (figure.words.empty() || std::ranges::count(figure.words, word) > 0) {
        return;
    }
    const auto meant = closestName(word, figure.words);
    throw FormulaMistake(
        fmt::format("{} is never \"{}\"; {}", figure.name, excerpt(word),
                    meant ? fmt::format("did you mean \"{}\"?", *meant)
                          : fmt::format("it is one of {}", fmt::join(figure.words, ", "))));
}

} // namespace

FormulaParser::FormulaParser(std::string_view text, const FieldReader& field, TrackNames tracks)
    : m_rest(withoutBlanks(text)), m_field(field), m_tracks(tracks)
{
}

Formula FormulaParser::formula()
{
    const std::string_view start = m_rest;
    Formula read{.terms = {term()}};
    while (isOperation(nextWord())) {
        const char operation = m_rest.front();
        advance(1);
        read.terms.push_back(term());
        read.terms.back().operation = operation;
        if (readsWords(read) || read.terms.back().unit == Figure::Unit::Words) {
            throw FormulaMistake(fmt::format("{} needs a number on each side", operation));
        }
    }
    read.written = writtenSince(start);
    return read;
}

Formula FormulaParser::rivalOf(const Formula& other)
{
    const Figure* named = figureNamed(nextWord());
    if (!readsWords(other) || (named && named->unit == Figure::Unit::Words)) {
        Formula read = formula();
        if (readsWords(read) != readsWords(other)) {
            throw FormulaMistake(
                fmt::format("{} is no number, as {} is", read.written, excerpt(other.written)));
        }
        return read;
    }
    const std::string word(withoutBlanks(m_rest.substr(0, m_rest.find(" and "))));
    if (word.empty()) {
        throw FormulaMistake("a word is missing");
    }
    checkWordOf(*other.terms.front().figure, word);
    advance(word.size());
    return {word, {{.detail = word, .unit = Figure::Unit::Words}}};
}

Condition FormulaParser::condition()
{
    Condition claims{claim()};
    while (takeWord("and")) {
        claims.push_back(claim());
    }
    return claims;
}

Placeholder FormulaParser::placeholder()
{
    Placeholder read{formula()};
    if (!m_rest.starts_with('|') && !m_rest.starts_with('?')) {
        expectEnd();
        return read;
    }
    if (readsWords(read.formula)) {
        throw FormulaMistake(
            fmt::format("{} is no number, so no word can agree with it", read.formula.written));
    }
    const bool hasNumber = m_rest.starts_with('|');
    read.form = hasNumber ? Placeholder::Form::NumberAndWords : Placeholder::Form::WordsAlone;
    advance(1);
    const std::size_t bar = m_rest.find('|');
    read.one = withoutBlanks(m_rest.substr(0, bar));
    if (bar != std::string_view::npos) {
        read.many = withoutBlanks(m_rest.substr(bar + 1));
    } else if (!read.one.empty()) {
        read.many = read.one + 's';
    }
    advance(m_rest.size());
    return read;
}

void FormulaParser::expectEnd() const
{
    if (!m_rest.empty()) {
        throw FormulaMistake(fmt::format("\"{}\" is not expected here", excerpt(m_rest)));
    }
}

void FormulaParser::advance(std::size_t bytes)
{
    m_rest = withoutBlanks(m_rest.substr(bytes));
}

std::string_view FormulaParser::nextWord() const
{
    return m_rest.substr(0, m_rest.find_first_of(formulaWordEnds));
}

bool FormulaParser::takeWord(std::string_view word)
{
    const bool isNext = nextWord() == word;
    advance(isNext ? word.size() : 0);
    return isNext;
}

std::string FormulaParser::writtenSince(std::string_view start) const
{
    return std::string(withoutBlanks(start.substr(0, start.size() - m_rest.size())));
}

FormulaTerm FormulaParser::term()
{
    if (std::optional<FormulaTerm> literal = number()) {
        return std::move(*literal);
    }
    const std::string_view name = nextWord();
    if (name.empty()) {
        throw FormulaMistake("a figure or a number is missing");
    }
    advance(name.size());
    FormulaTerm read{.figure = figureNamed(name)};
    if (!read.figure) {
        throw FormulaMistake(unknownFigureText(name, nextWord()));
    }
    read.unit = read.figure->unit;
    const std::string_view word = nextWord();
    if (read.figure->detail != Figure::Detail::None && word != "of" && word != "and" &&
        !isOperation(word)) {
        read.detail = word;
        advance(word.size());
    }
    if (takeWord("of")) {
        read.track = trackName();
    }
    return read;
}

std::optional<FormulaTerm> FormulaParser::number()
{
    FormulaTerm read;
    const auto [end, error] =
        std::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), read.number);
    if (error != std::errc() || !std::isfinite(read.number)) {
        return std::nullopt;
    }
    advance(static_cast<std::size_t>(end - m_rest.data()));
    if (const bool isMinutes = takeWord("min"); isMinutes || takeWord("s")) {
        read.number *= isMinutes ? toSeconds(1min) : 1;
        read.unit = Figure::Unit::Seconds;
    }
    return read;
}

/// A track's name may contain operators, so the longest known name is matched first.
std::string FormulaParser::trackName()
{
    std::string_view name;
    for (const std::string& known : m_tracks) {
        const bool isWhole =
            m_rest.starts_with(known) &&
            m_rest.substr(known.size()).substr(0, 1).find_first_not_of(formulaWordEnds) ==
                std::string_view::npos;
        if (isWhole && known.size() > name.size()) {
            name = known;
        }
    }
    if (name.empty()) {
        name = m_rest.substr(0, m_rest.find_first_of("=!<>|?"));
        for (const std::string_view stop : {" and ", " + ", " - ", " * ", " / "}) {
            name = withoutBlanks(name.substr(0, name.find(stop)));
        }
        if (name.empty()) {
            throw FormulaMistake("the name of a track is missing after \"of\"");
        }
        checkTrackName(name, m_field, m_tracks);
    }
    advance(name.size());
    return std::string(name);
}

Claim FormulaParser::claim()
{
    using enum Claim::Relation;
    static constexpr auto relations =
        std::to_array<std::pair<std::string_view, Claim::Relation>>({{"==", Equal},
                                                                     {"=", Equal},
                                                                     {"!=", Unequal},
                                                                     {"<=", AtMost},
                                                                     {">=", AtLeast},
                                                                     {"<", Less},
                                                                     {">", Greater}});
    Claim read{formula()};
    const auto* const relation = std::ranges::find_if(
        relations, [&](const auto& each) { return m_rest.starts_with(each.first); });
    if (relation == relations.end()) {
        throw FormulaMistake(fmt::format("one of =, !=, <, <=, > and >= must follow \"{}\"",
                                         excerpt(read.left.written)));
    }
    read.relation = relation->second;
    if (readsWords(read.left) && read.relation != Equal && read.relation != Unequal) {
        throw FormulaMistake(
            fmt::format("{} is no number: compare it with = or !=", read.left.written));
    }
    advance(relation->first.size());
    read.right = rivalOf(read.left);
    return read;
}

} // namespace rollscope::input
