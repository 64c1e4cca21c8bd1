#include "model/input/read_lesson_text.h"

#include "model/base/text.h"
#include "model/input/formula_parser.h"
#include "model/input/read_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace rollscope::input {
namespace {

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
auto parsedWhole(std::string_view text, const FieldReader& field, TrackNames tracks, Parse parse)
    -> std::optional<std::invoke_result_t<Parse, FormulaParser&>>
{
    const bool isBraced = text.size() > 1 && text.starts_with('{') && text.ends_with('}');
    try {
        FormulaParser parser(isBraced ? text.substr(1, text.size() - 2) : text, field, tracks);
        auto read = std::invoke(parse, parser);
        parser.expectEnd();
        return read;
    } catch (const FormulaMistake& mistake) {
        field.error(fmt::format("in \"{}\", {}", excerpt(text), mistake.what()));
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

std::vector<FieldReader> oneOrMore(const FieldReader& field)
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
        if (auto placeholder = parsedWhole(rest.substr(0, close + 1), field, tracks,
                                           &FormulaParser::placeholder)) {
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
    for (const FieldReader& line : oneOrMore(field)) {
        const auto text = writtenText(line);
        if (const auto claims =
                text ? parsedWhole(*text, line, tracks, &FormulaParser::condition) : std::nullopt) {
            all.insert(all.end(), claims->begin(), claims->end());
        }
    }
    return all;
}

std::optional<Placeholder> readPlaceholder(const FieldReader& field, TrackNames tracks)
{
    const auto text = writtenText(field);
    auto read =
        text ? parsedWhole(*text, field, tracks, &FormulaParser::placeholder) : std::nullopt;
    if (read && std::ranges::none_of(read->formula.terms, &FormulaTerm::figure)) {
        field.error("must name a figure, such as peakPods, so that it stays true after an edit");
        return std::nullopt;
    }
    return read;
}

std::optional<Formula> readRivalOf(const Formula& other, const FieldReader& field,
                                   TrackNames tracks)
{
    const auto text = writtenText(field);
    const auto parse = [&](FormulaParser& parser) { return parser.rivalOf(other); };
    return text ? parsedWhole(*text, field, tracks, parse) : std::nullopt;
}

} // namespace rollscope::input
