#include "model/simulation/lesson/read_lesson_text.h"

#include "model/base/text.h"
#include "model/input/read_settings.h"
#include "model/simulation/lesson/figures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <stdexcept>

namespace rollscope::simulation {
namespace {

struct FormulaError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads formulas and claims from the front of a text. Throws FormulaError.
class FormulaParser {
public:
    /// Warnings about unknown track names are reported on `field`.
    FormulaParser(std::string_view text, const FieldReader& field, TrackNames tracks);

    LessonFormula formula();
    /// Reads a value to compare with `other`: a formula, or a bare word if `other` gives text.
    LessonFormula operandLike(const LessonFormula& other);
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
    Assertion claim();

    std::string_view m_rest;
    const FieldReader& m_field;
    TrackNames m_tracks;
};

constexpr std::string_view formulaBlanks = " \t\r\n";
constexpr std::string_view formulaWordEnds = " \t\r\n=!<>|?";

std::string_view trimFormulaBlanks(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(formulaBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(formulaBlanks) + 1);
}

const FigurePlaceholder* figureNamed(std::string_view name)
{
    const std::span<const FigurePlaceholder> figures = figureTable();
    const auto found = std::ranges::find(figures, name, &FigurePlaceholder::name);
    return found == figures.end() ? nullptr : &*found;
}

std::vector<std::string_view> figureNames()
{
    std::vector<std::string_view> names;
    names.reserve(figureTable().size());
    for (const FigurePlaceholder& figure : figureTable()) {
        names.push_back(figure.name);
    }
    return names;
}

std::string unknownFigureText(std::string_view name, std::string_view nextWord)
{
    const std::vector<std::string_view> names = figureNames();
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

bool givesText(const LessonFormula& formula)
{
    return formula.terms.front().unit == FigurePlaceholder::Unit::Words;
}

void checkWordOf(const FigurePlaceholder& figure, std::string_view word)
{
    if (figure.words.empty() || std::ranges::count(figure.words, word) > 0) {
        return;
    }
    const auto meant = closestName(word, figure.words);
    throw FormulaError(
        fmt::format("{} is never \"{}\"; {}", figure.name, excerpt(word),
                    meant ? fmt::format("did you mean \"{}\"?", *meant)
                          : fmt::format("it is one of {}", fmt::join(figure.words, ", "))));
}

FormulaParser::FormulaParser(std::string_view text, const FieldReader& field, TrackNames tracks)
    : m_rest(trimFormulaBlanks(text)), m_field(field), m_tracks(tracks)
{
}

LessonFormula FormulaParser::formula()
{
    const std::string_view start = m_rest;
    LessonFormula read{.terms = {term()}};
    while (isOperation(nextWord())) {
        const char operation = m_rest.front();
        advance(1);
        read.terms.push_back(term());
        read.terms.back().operation = operation;
        if (givesText(read) || read.terms.back().unit == FigurePlaceholder::Unit::Words) {
            throw FormulaError(fmt::format("{} needs a number on each side", operation));
        }
    }
    read.written = writtenSince(start);
    return read;
}

LessonFormula FormulaParser::operandLike(const LessonFormula& other)
{
    const FigurePlaceholder* named = figureNamed(nextWord());
    if (!givesText(other) || (named && named->unit == FigurePlaceholder::Unit::Words)) {
        LessonFormula read = formula();
        if (givesText(read) != givesText(other)) {
            throw FormulaError(
                fmt::format("{} is not a number, but {} is", read.written, excerpt(other.written)));
        }
        return read;
    }
    const std::string word(trimFormulaBlanks(m_rest.substr(0, m_rest.find(" and "))));
    if (word.empty()) {
        throw FormulaError("a word is missing");
    }
    checkWordOf(*other.terms.front().figure, word);
    advance(word.size());
    return {word, {{.detail = word, .unit = FigurePlaceholder::Unit::Words}}};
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
    if (givesText(read.formula)) {
        throw FormulaError(
            fmt::format("{} is not a number, so it has no plural", read.formula.written));
    }
    const bool hasNumber = m_rest.starts_with('|');
    read.form = hasNumber ? Placeholder::Form::NumberAndWords : Placeholder::Form::WordsAlone;
    advance(1);
    const std::size_t bar = m_rest.find('|');
    read.one = trimFormulaBlanks(m_rest.substr(0, bar));
    if (bar != std::string_view::npos) {
        read.many = trimFormulaBlanks(m_rest.substr(bar + 1));
    } else if (!read.one.empty()) {
        read.many = read.one + 's';
    }
    advance(m_rest.size());
    return read;
}

void FormulaParser::expectEnd() const
{
    if (!m_rest.empty()) {
        throw FormulaError(fmt::format("\"{}\" is not expected here", excerpt(m_rest)));
    }
}

void FormulaParser::advance(std::size_t bytes)
{
    m_rest = trimFormulaBlanks(m_rest.substr(bytes));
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
    return std::string(trimFormulaBlanks(start.substr(0, start.size() - m_rest.size())));
}

FormulaTerm FormulaParser::term()
{
    if (std::optional<FormulaTerm> literal = number()) {
        return std::move(*literal);
    }
    const std::string_view name = nextWord();
    if (name.empty()) {
        throw FormulaError("a figure or a number is missing");
    }
    advance(name.size());
    FormulaTerm read{.figure = figureNamed(name)};
    if (!read.figure) {
        throw FormulaError(unknownFigureText(name, nextWord()));
    }
    read.unit = read.figure->unit;
    const std::string_view word = nextWord();
    if (read.figure->detail != FigurePlaceholder::Detail::None && word != "of" && word != "and" &&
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
        read.unit = FigurePlaceholder::Unit::Seconds;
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
            name = trimFormulaBlanks(name.substr(0, name.find(stop)));
        }
        if (name.empty()) {
            throw FormulaError("the name of a track is missing after \"of\"");
        }
        checkTrackName(name, m_field, m_tracks);
    }
    advance(name.size());
    return std::string(name);
}

Assertion FormulaParser::claim()
{
    using enum Assertion::Relation;
    static constexpr auto relations =
        std::to_array<std::pair<std::string_view, Assertion::Relation>>({{"==", Equal},
                                                                         {"=", Equal},
                                                                         {"!=", Unequal},
                                                                         {"<=", AtMost},
                                                                         {">=", AtLeast},
                                                                         {"<", Less},
                                                                         {">", Greater}});
    Assertion read{formula()};
    const auto* const relation = std::ranges::find_if(
        relations, [&](const auto& each) { return m_rest.starts_with(each.first); });
    if (relation == relations.end()) {
        throw FormulaError(fmt::format("one of =, !=, <, <=, > and >= must follow \"{}\"",
                                       excerpt(read.left.written)));
    }
    read.relation = relation->second;
    if (givesText(read.left) && read.relation != Equal && read.relation != Unequal) {
        throw FormulaError(
            fmt::format("{} is not a number: compare it with = or !=", read.left.written));
    }
    advance(relation->first.size());
    read.right = operandLike(read.left);
    return read;
}

/// YAML reads an unquoted `{duration}` as a map with one key and no value.
bool isBarePlaceholder(const Value& value)
{
    return value.members().size() == 1 && value.members().front().value.kind() == Value::Kind::Null;
}

std::optional<std::string> writtenText(const FieldReader& field)
{
    if (isBarePlaceholder(field.value())) {
        return '{' + field.value().members().front().key + '}';
    }
    if (field.value().isMap()) {
        field.error("must be a text; put it in quotes if it starts with { or holds a colon");
        return std::nullopt;
    }
    return readText(field);
}

/// Parses a whole text with `parse`. On failure, reports an error that quotes it and returns
/// nothing.
template <typename Parse>
auto parseAll(std::string_view text, const FieldReader& field, TrackNames tracks, Parse parse)
    -> std::optional<std::invoke_result_t<Parse, FormulaParser&>>
{
    const bool isBraced = text.size() > 1 && text.starts_with('{') && text.ends_with('}');
    try {
        FormulaParser parser(isBraced ? text.substr(1, text.size() - 2) : text, field, tracks);
        auto read = std::invoke(parse, parser);
        parser.expectEnd();
        return read;
    } catch (const FormulaError& error) {
        field.error(fmt::format("in \"{}\", {}", excerpt(text), error.what()));
        return std::nullopt;
    }
}

} // namespace

void checkTrackName(std::string_view name, const FieldReader& field, TrackNames tracks)
{
    if (tracks.empty() || std::ranges::count(tracks, name) > 0) {
        return;
    }
    const std::vector<std::string_view> names(tracks.begin(), tracks.end());
    const auto meant = closestName(name, names);
    field.warn(fmt::format("there is no track \"{}\"{}", excerpt(name),
                           meant ? fmt::format("; did you mean \"{}\"?", *meant)
                                 : fmt::format(", only \"{}\"", fmt::join(names, "\", \""))));
}

std::vector<FieldReader> itemsOrSelf(const FieldReader& field)
{
    return field.isSet() && !field.value().isList() ? std::vector{field} : field.items();
}

LessonText readLessonText(const FieldReader& field, TrackNames tracks)
{
    LessonText text{.written = writtenText(field).value_or(""), .place = field.place()};
    text.written.erase(text.written.find_last_not_of(" \r\n") + 1);
    std::string words;
    for (std::string_view rest = text.written; !rest.empty();) {
        const bool isDoubled = rest.starts_with("{{") || rest.starts_with("}}");
        if (isDoubled || rest.front() != '{') {
            words += rest.front();
            rest.remove_prefix(isDoubled ? 2 : 1);
            continue;
        }
        const std::size_t close = rest.find('}');
        if (close == std::string_view::npos) {
            field.error(fmt::format("\"{}\" has no closing }}. For a brace itself, write {{{{",
                                    excerpt(rest)));
            break;
        }
        text.pieces.emplace_back(std::exchange(words, {}));
        if (auto placeholder =
                parseAll(rest.substr(0, close + 1), field, tracks, &FormulaParser::placeholder)) {
            text.pieces.emplace_back(std::move(*placeholder));
        }
        rest.remove_prefix(close + 1);
    }
    text.pieces.emplace_back(std::move(words));
    return text;
}

LessonText readConditionalText(const FieldReader& field, TrackNames tracks)
{
    // YAML also reads a sentence with a colon as a map, but its key contains a space.
    const std::span<const Member> keys = field.value().members();
    if (keys.empty() || isBarePlaceholder(field.value()) ||
        keys.front().key.find(' ') != std::string::npos) {
        return readLessonText(field, tracks);
    }
    field.checkKeys({"text", "when"});
    LessonText text = readLessonText(field["text"].required(), tracks);
    text.when = readCondition(field["when"], tracks);
    return text;
}

Condition readCondition(const FieldReader& field, TrackNames tracks)
{
    Condition all;
    for (const FieldReader& line : itemsOrSelf(field)) {
        const auto text = writtenText(line);
        if (const auto claims =
                text ? parseAll(*text, line, tracks, &FormulaParser::condition) : std::nullopt) {
            all.insert(all.end(), claims->begin(), claims->end());
        }
    }
    return all;
}

bool isFormula(const FieldReader& field, TrackNames tracks)
{
    if (!field.value().isString()) {
        return isBarePlaceholder(field.value());
    }
    const std::string_view text = trimFormulaBlanks(field.value().text());
    if (text.starts_with('{')) {
        return text.find('}') == text.size() - 1;
    }
    Problems problems;
    const FieldReader trial(field.value(), "", problems);
    if (text.find_first_of("=<>") == std::string_view::npos) {
        readPlaceholder(trial, tracks);
    } else {
        readCondition(trial, tracks);
    }
    // Figures start in lower case. One such word, or one before an operator, is a misspelt figure.
    const bool startsLikeFigure = !text.empty() && text.front() >= 'a' && text.front() <= 'z';
    const bool hasOperator = text.find_first_of("=<>|+*") != std::string_view::npos;
    const std::string_view first = text.substr(0, text.find_first_of(formulaWordEnds));
    const bool isAlone = first == text || text.substr(first.size()).starts_with(" of ");
    return problems.errors.empty() ||
           (startsLikeFigure && (hasOperator || (isAlone && closestName(first, figureNames()))));
}

std::optional<Placeholder> readPlaceholder(const FieldReader& field, TrackNames tracks)
{
    const auto text = writtenText(field);
    auto read = text ? parseAll(*text, field, tracks, &FormulaParser::placeholder) : std::nullopt;
    if (read && std::ranges::none_of(read->formula.terms, &FormulaTerm::figure)) {
        field.error("must name a figure, such as peakPods, so that it stays true after an edit");
        return std::nullopt;
    }
    return read;
}

std::optional<LessonFormula> readAlternative(const LessonFormula& other, const FieldReader& field,
                                             TrackNames tracks)
{
    const auto text = writtenText(field);
    const auto parse = [&](FormulaParser& parser) { return parser.operandLike(other); };
    return text ? parseAll(*text, field, tracks, parse) : std::nullopt;
}

} // namespace rollscope::simulation
