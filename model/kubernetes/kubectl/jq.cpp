#include "model/base/parse_number.h"
#include "model/base/text.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/filter_parts.h"
#include "model/kubernetes/kubectl/jq_pattern.h"
#include "model/kubernetes/kubectl/jq_syntax.h"
#include "model/kubernetes/kubectl/manifests.h"
#include "model/kubernetes/kubectl/output_format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <sstream>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

using JqValues = std::vector<Value>;

/// A mistake in the values, which `?` and `//` ignore.
struct JqError : Failure {
    explicit JqError(const std::string& message) : Failure("jq: error: " + message) {}
};

std::string jqTypeOf(const Value& value)
{
    constexpr std::array names{"null", "null", "boolean", "number", "string", "array", "object"};
    return names.at(static_cast<std::size_t>(value.kind()));
}

bool isJqTrue(const Value& value)
{
    return value.kind() == Value::Kind::Bool ? value.asBool() : value.isSet();
}

/// JSON with the keys in their own order. Without a margin, it is on one line.
std::string jqJson(const Value& value, const std::optional<std::string>& margin = std::nullopt)
{
    if (!hasEntries(value)) {
        return canonicalJson(value);
    }
    const std::optional<std::string> inner = margin ? std::optional(*margin + "  ") : std::nullopt;
    Lines entries;
    entries.reserve(value.items().size() + value.members().size());
    for (const Value& item : value.items()) {
        entries.push_back(jqJson(item, inner));
    }
    for (const Member& member : value.members()) {
        entries.push_back(canonicalJson(Value::string(member.key)) + (margin ? ": " : ":") +
                          jqJson(member.value, inner));
    }
    return fmt::format("{}{}{}{}{}", value.isMap() ? '{' : '[', inner.value_or(""),
                       fmt::join(entries, ',' + inner.value_or("")), margin.value_or(""),
                       value.isMap() ? '}' : ']');
}

std::string jqRawText(const Value& value)
{
    return value.isString() ? value.text() : jqJson(value);
}

/// Null comes first, then booleans, numbers, strings, arrays and objects.
bool isJqLess(const Value& left, const Value& right)
{
    if (left.kind() != right.kind()) {
        return left.kind() < right.kind();
    }
    if (left.isList()) {
        // Not lexicographical_compare, which would compare nested arrays twice at each level.
        const auto [one, other] = std::ranges::mismatch(left.items(), right.items());
        return other != right.items().end() &&
               (one == left.items().end() || isJqLess(*one, *other));
    }
    if (left.isMap()) {
        // By their sorted keys, and then by the values of those.
        const auto partsOf = [](const Value& map) {
            JqValues keys;
            JqValues values;
            for (const Member* member : sortedMembers(map)) {
                keys.push_back(Value::string(member->key));
                values.push_back(member->value);
            }
            return Value::list({Value::list(std::move(keys)), Value::list(std::move(values))});
        };
        return isJqLess(partsOf(left), partsOf(right));
    }
    return left.isNumber() ? left.asNumber() < right.asNumber() : left.text() < right.text();
}

JqValues jqEntriesOf(const Value& value)
{
    if (!value.isList() && !value.isMap()) {
        throw JqError("Cannot iterate over " + jqTypeOf(value));
    }
    JqValues entries(value.items().begin(), value.items().end());
    std::ranges::transform(value.members(), std::back_inserter(entries), &Member::value);
    return entries;
}

Value jqIndexed(const Value& value, const Value& key)
{
    if (key.isString() && (value.isMap() || !value.isSet())) {
        return value[key.text()].isSet() ? value[key.text()] : Value::null();
    }
    if (key.isNumber() && (value.isList() || !value.isSet())) {
        const auto size = static_cast<double>(value.items().size());
        const double index = key.asNumber() + (key.asNumber() < 0 ? size : 0);
        return index >= 0 && index < size ? value.items()[static_cast<std::size_t>(index)]
                                          : Value::null();
    }
    throw JqError(fmt::format("Cannot index {} with {}", jqTypeOf(value),
                              key.isString() ? excerpt(jqJson(key)) : jqTypeOf(key)));
}

/// The parent with the value at a path of keys set. An absent value is removed.
Value jqWithPath(const Value& parent, std::span<const Value> path, const Value& value)
{
    if (path.empty()) {
        return value;
    }
    const bool removes = value.kind() == Value::Kind::Absent;
    if (removes && !parent.isSet()) {
        return parent;
    }
    const Value& key = path.front();
    const Value old = jqIndexed(parent, key);
    if (removes && path.size() > 1 && !old.isSet()) {
        return parent;
    }
    const Value entry = jqWithPath(old, path.subspan(1), value);
    if (key.isString()) {
        return (parent.isMap() ? parent : Value::map({})).with(key.text(), entry);
    }
    JqValues items(parent.items().begin(), parent.items().end());
    const auto size = static_cast<double>(items.size());
    if (key.asNumber() < 0 || key.asNumber() >= size + (removes ? 0 : 1)) {
        return removes ? parent : throw notSimulated("an assignment far outside an array in jq");
    }
    const auto index = static_cast<std::size_t>(key.asNumber());
    if (entry.kind() == Value::Kind::Absent) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
        items.resize(std::max(items.size(), index + 1));
        items[index] = entry;
    }
    return Value::list(std::move(items));
}

Value jqSum(const Value& left, const Value& right)
{
    if (!left.isSet() || !right.isSet()) {
        return left.isSet() ? left : right;
    }
    if (left.kind() != right.kind() || left.kind() == Value::Kind::Bool) {
        throw JqError(fmt::format("{} and {} cannot be added", jqTypeOf(left), jqTypeOf(right)));
    }
    if (left.isString()) {
        return Value::string(left.text() + right.text());
    }
    if (left.isList()) {
        JqValues items = jqEntriesOf(left);
        items.insert(items.end(), right.items().begin(), right.items().end());
        return Value::list(std::move(items));
    }
    Value merged = left;
    for (const Member& member : right.members()) {
        merged = merged.with(member.key, member.value);
    }
    return merged;
}

Value jqOperation(const std::string& sign, const Value& left, const Value& right)
{
    if (sign == "==" || sign == "!=") {
        return Value::boolean((left == right) == (sign == "=="));
    }
    if (sign == "<" || sign == ">=") {
        return Value::boolean(isJqLess(left, right) == (sign == "<"));
    }
    if (sign == ">" || sign == "<=") {
        return Value::boolean(isJqLess(right, left) == (sign == ">"));
    }
    const bool areNumbers = left.isNumber() && right.isNumber();
    if (sign == "+" && !areNumbers) {
        return jqSum(left, right);
    }
    const double one = left.asNumber();
    const double other = right.asNumber();
    const double result = sign == "+"   ? one + other
                          : sign == "-" ? one - other
                          : sign == "*" ? one * other
                          : other == 0  ? NAN
                                        : one / other;
    if (!areNumbers || !std::isfinite(result)) {
        throw JqError(fmt::format("cannot compute {} {} {}", excerpt(jqJson(left)), sign,
                                  excerpt(jqJson(right))));
    }
    return Value::number(result);
}

/// A string as a cell of `@csv` or `@tsv`. For `join` it stays as it is.
std::string jqCell(const std::string& function, const std::string& text)
{
    std::string cell;
    for (const char character : text) {
        const std::size_t escape = std::string_view("\t\n\r\\").find(character);
        if (function == "@tsv" && escape != std::string_view::npos) {
            cell += {'\\', std::string_view("tnr\\")[escape]};
        } else {
            cell.append(function == "@csv" && character == '"' ? 2 : 1, character);
        }
    }
    return function == "@csv" ? '"' + cell + '"' : cell;
}

/// `join`, `@tsv` and `@csv`.
Value jqJoined(const std::string& function, const Value& list, const std::string& separator)
{
    std::string text;
    std::string_view gap;
    for (const Value& item : jqEntriesOf(list)) {
        if (item.isList() || item.isMap()) {
            throw JqError(fmt::format("{} is not valid in {}", jqTypeOf(item), function));
        }
        text.append(std::exchange(gap, separator));
        checkOutputSize(text += !item.isSet()     ? ""
                                : item.isString() ? jqCell(function, item.text())
                                                  : jqJson(item));
    }
    return Value::string(std::move(text));
}

/// `keys` and `to_entries`.
Value jqKeys(const Value& input, bool withValues)
{
    JqValues keys;
    for (const Value& entry : jqEntriesOf(input)) {
        const Value key = input.isMap() ? Value::string(input.members()[keys.size()].key)
                                        : Value::number(static_cast<double>(keys.size()));
        keys.push_back(withValues ? Value::map({{"key", key}, {"value", entry}}) : key);
    }
    if (!withValues) {
        std::ranges::sort(keys, isJqLess);
    }
    return Value::list(std::move(keys));
}

/// A function without an argument that gives one value.
Value jqFunction(const std::string& name, const Value& input)
{
    if (name == "length") {
        const std::size_t size = input.isString() ? charactersIn(input.text())
                                                  : input.items().size() + input.members().size();
        return Value::number(input.isNumber() ? std::abs(input.asNumber())
                                              : static_cast<double>(size));
    }
    if (name == "keys" || name == "to_entries") {
        return jqKeys(input, name == "to_entries");
    }
    if (name == "not") {
        return Value::boolean(!isJqTrue(input));
    }
    if (name == "first" || name == "last") {
        return jqIndexed(input, Value::number(name == "first" ? 0 : -1));
    }
    if (name == "type" || name == "tostring") {
        return Value::string(name == "type" ? jqTypeOf(input) : jqRawText(input));
    }
    if (name == "tonumber") {
        const std::optional<double> number = parsedNumber<double>(input.text());
        if (!number || !std::isfinite(*number)) {
            throw JqError(excerpt(jqJson(input)) + " cannot be parsed as a number");
        }
        return Value::number(*number);
    }
    if (name == "@tsv" || name == "@csv") {
        return jqJoined(name, input, name == "@tsv" ? "\t" : ",");
    }
    if (name == "@base64d") {
        return Value::string(filterText(Lines{"base64", "-d"}, jqRawText(input)).text);
    }
    if (name == "@base64") {
        const std::string line = filterText(Lines{"base64"}, jqRawText(input)).text;
        return Value::string(line.substr(0, line.find('\n')));
    }
    if (name == "reverse") {
        const JqValues entries = jqEntriesOf(input);
        return Value::list({entries.rbegin(), entries.rend()});
    }
    throw notSimulated(fmt::format("jq's function {}/0", name));
}

/// A function whose one argument is a string.
Value jqFunction(const std::string& name, const Value& input, const Value& argument)
{
    if (!isListed("has join contains startswith endswith test split", name)) {
        throw notSimulated(fmt::format("jq's function {}/1", name));
    }
    if (!argument.isString() || (name == "contains" && input.isList())) {
        throw notSimulated(fmt::format("jq's {} of anything but a string", name));
    }
    const std::string& part = argument.text();
    if (name == "has") {
        return Value::boolean(input[part].kind() != Value::Kind::Absent);
    }
    if (name == "join") {
        return jqJoined(name, input, part);
    }
    if (!input.isString()) {
        throw JqError(fmt::format("{} needs a string, not {}", name, jqTypeOf(input)));
    }
    const std::string& text = input.text();
    if (name == "split") {
        JqValues parts;
        for (std::size_t from = 0; from <= text.size() && !part.empty();) {
            const std::size_t end = std::min(text.find(part, from), text.size());
            parts.push_back(Value::string(text.substr(from, end - from)));
            from = end + part.size();
        }
        return Value::list(std::move(parts));
    }
    return Value::boolean(name == "test"         ? matchesJqPattern(text, part, "")
                          : name == "startswith" ? text.starts_with(part)
                          : name == "endswith"   ? text.ends_with(part)
                                                 : text.find(part) != text.npos);
}

/// Gives all the results of an expression for one input, within a limit on the work.
class JqEvaluator {
public:
    using Variables = std::map<std::string, Value>;

    explicit JqEvaluator(Variables variables) : m_variables(std::move(variables)) {}

    JqValues evaluate(const JqExpression& expression, const Value& input)
    {
        JqValues results = resultsOf(expression, input);
        charge(1 + results.size());
        return results;
    }

    /// Counts a value's size as work, since shared parts can make it far larger than it was to
    /// build.
    Value measured(Value value)
    {
        measure(value);
        return value;
    }

private:
    using Kind = JqExpression::Kind;

    static constexpr std::size_t mostWork = 4'000'000;

    void charge(std::size_t work)
    {
        m_work += work;
        if (m_work > mostWork) {
            throw notSimulated("a jq program with this much work");
        }
    }

    void measure(const Value& value)
    {
        charge(1 + value.text().size() / 8);
        for (const Value& item : value.items()) {
            measure(item);
        }
        for (const Member& member : value.members()) {
            charge(member.key.size() / 8);
            measure(member.value);
        }
    }

    /// All that `next` gives for each of the values.
    template <typename Next>
    JqValues forEach(const JqValues& values, const Next& next)
    {
        JqValues results;
        for (const Value& value : values) {
            const JqValues more = next(value);
            charge(more.size());
            results.insert(results.end(), more.begin(), more.end());
        }
        return results;
    }

    /// Combines each of the values with each result of an expression.
    template <typename Combine>
    JqValues forEachPair(const JqValues& values, const JqExpression& expression, const Value& input,
                         const Combine& combine)
    {
        return forEach(evaluate(expression, input), [&](const Value& second) {
            return forEach(values,
                           [&](const Value& first) { return JqValues{combine(first, second)}; });
        });
    }

    JqValues evaluateQuietly(const JqExpression& expression, const Value& input)
    {
        try {
            return evaluate(expression, input);
        } catch (const JqError&) {
            return {};
        }
    }

    JqValues resultsOf(const JqExpression& expression, const Value& input)
    {
        const std::vector<JqExpression>& operands = expression.operands;
        switch (expression.kind) {
        case Kind::Identity: return {input};
        case Kind::Literal: return {expression.literal};
        case Kind::Index:
            return forEachPair(evaluate(operands[0], input), operands[1], input, jqIndexed);
        case Kind::Iterate: return forEach(evaluate(operands[0], input), jqEntriesOf);
        case Kind::Try: return tried(operands[0], input);
        case Kind::Array:
            return {measured(
                Value::list(operands.empty() ? JqValues() : evaluate(operands[0], input)))};
        case Kind::Object: return objectsOf(operands, input);
        case Kind::String: return stringsOf(operands, input);
        case Kind::Condition:
            return forEach(evaluate(operands[0], input), [&](const Value& holds) {
                return evaluate(operands[isJqTrue(holds) ? 1 : 2], input);
            });
        case Kind::Variable: return {valueOf(expression.name)};
        case Kind::Binding:
            return forEach(evaluate(operands[0], input), [&](const Value& value) {
                return evaluateWith(expression.name, value, operands[1], input);
            });
        case Kind::Operator: return operate(expression.name, operands[0], operands[1], input);
        case Kind::Function: break;
        }
        return call(expression.name, operands, input);
    }

    Value valueOf(const std::string& variable) const
    {
        const auto found = m_variables.find(variable);
        if (found == m_variables.end()) {
            throw Failure(
                fmt::format("jq: error: ${} is not defined\njq: 1 compile error", variable));
        }
        return found->second;
    }

    JqValues evaluateWith(const std::string& variable, const Value& value,
                          const JqExpression& expression, const Value& input)
    {
        charge(m_variables.size());
        Variables outer = m_variables;
        m_variables[variable] = value;
        try {
            JqValues results = evaluate(expression, input);
            m_variables = std::move(outer);
            return results;
        } catch (const JqError&) {
            m_variables = std::move(outer);
            throw;
        }
    }

    /// After a path, `?` covers only its last step.
    JqValues tried(const JqExpression& expression, const Value& input)
    {
        if (expression.kind != Kind::Iterate && expression.kind != Kind::Index) {
            return evaluateQuietly(expression, input);
        }
        return forEach(evaluate(expression.operands[0], input), [&](const Value& value) {
            try {
                return expression.kind == Kind::Iterate
                           ? jqEntriesOf(value)
                           : forEachPair({value}, expression.operands[1], input, jqIndexed);
            } catch (const JqError&) {
                return JqValues();
            }
        });
    }

    JqValues objectsOf(const std::vector<JqExpression>& operands, const Value& input)
    {
        JqValues objects{Value::map({})};
        for (std::size_t at = 0; at < operands.size(); at += 2) {
            objects = forEach(objects, [&](const Value& object) {
                return forEachPair(evaluate(operands[at], input), operands[at + 1], input,
                                   [&](const Value& key, const Value& value) {
                                       if (!key.isString()) {
                                           throw JqError("Object keys must be strings");
                                       }
                                       return measured(object.with(key.text(), value));
                                   });
            });
        }
        return objects;
    }

    JqValues stringsOf(const std::vector<JqExpression>& parts, const Value& input)
    {
        JqValues strings{Value::string("")};
        for (const JqExpression& part : parts) {
            strings = forEachPair(strings, part, input, [&](const Value& start, const Value& more) {
                return measured(Value::string(start.text() + jqRawText(more)));
            });
        }
        return strings;
    }

    static Value valueAt(const Value& path, Value value)
    {
        for (const Value& key : path.items()) {
            value = jqIndexed(value, key);
        }
        return value;
    }

    /// Where an expression leads from the path `start` in `root`. Each path is a list of keys.
    JqValues pathsOf(const JqExpression& expression, const Value& root, const Value& start)
    {
        const std::vector<JqExpression>& operands = expression.operands;
        const Value input = valueAt(start, root);
        charge(1 + start.items().size());
        if (expression.kind == Kind::Identity) {
            return {start};
        }
        if (expression.kind == Kind::Index || expression.kind == Kind::Iterate) {
            return forEach(pathsOf(operands[0], root, start), [&](const Value& path) {
                const Value parent = valueAt(path, root);
                const JqValues keys = expression.kind == Kind::Index
                                          ? evaluate(operands[1], input)
                                          : jqEntriesOf(jqKeys(parent, false));
                return forEach(keys, [&](const Value& key) {
                    const auto size = static_cast<double>(parent.items().size());
                    const double index =
                        std::floor(key.asNumber()) + (key.asNumber() < 0 ? size : 0);
                    return JqValues{
                        jqSum(path, Value::list({key.isNumber() ? Value::number(index) : key}))};
                });
            });
        }
        if (expression.kind == Kind::Operator && isListed(", |", expression.name)) {
            JqValues paths = pathsOf(operands[0], root, start);
            if (expression.name == "|") {
                return forEach(paths,
                               [&](const Value& path) { return pathsOf(operands[1], root, path); });
            }
            std::ranges::move(pathsOf(operands[1], root, start), std::back_inserter(paths));
            return paths;
        }
        if (expression.kind != Kind::Function || expression.name != "select") {
            throw notSimulated("changing anything but a plain path in jq");
        }
        return evaluate(expression, input).empty() ? JqValues() : JqValues{start};
    }

    /// The input with a value at each of an expression's paths. An absent value removes them.
    Value changedAt(const JqExpression& expression, const Value& input, const Value& value)
    {
        JqValues paths = pathsOf(expression, input, Value::list({}));
        if (value.kind() == Value::Kind::Absent) {
            // From the end, since removing an item moves those after it.
            std::ranges::sort(paths, isJqLess);
            paths.erase(std::ranges::unique(paths).begin(), paths.end());
            std::ranges::reverse(paths);
        }
        Value result = input;
        for (const Value& path : paths) {
            Value parent = result;
            for (const Value& key : path.items()) {
                charge(1 + parent.items().size() + parent.members().size());
                parent = jqIndexed(parent, key);
            }
            result = jqWithPath(result, path.items(), value);
        }
        return result;
    }

    JqValues operate(const std::string& sign, const JqExpression& left, const JqExpression& right,
                     const Value& input)
    {
        if (sign == "=") {
            return forEach(evaluate(right, input), [&](const Value& value) {
                return JqValues{measured(changedAt(left, input, value))};
            });
        }
        JqValues values = sign == "//" ? evaluateQuietly(left, input) : evaluate(left, input);
        if (sign == "//") {
            std::erase_if(values, [](const Value& value) { return !isJqTrue(value); });
            return values.empty() ? evaluate(right, input) : values;
        }
        if (sign == "|") {
            return forEach(values, [&](const Value& value) { return evaluate(right, value); });
        }
        if (sign == ",") {
            std::ranges::move(evaluate(right, input), std::back_inserter(values));
            return values;
        }
        if (sign == "and" || sign == "or") {
            const auto truthOf = [](const Value& value) {
                return JqValues{Value::boolean(isJqTrue(value))};
            };
            return forEach(values, [&](const Value& value) {
                return isJqTrue(value) == (sign == "or") ? truthOf(value)
                                                         : forEach(evaluate(right, input), truthOf);
            });
        }
        return forEachPair(values, right, input, [&](const Value& one, const Value& other) {
            return jqOperation(sign, measured(one), measured(other));
        });
    }

    /// `sort`, `unique` and `group`, each by a key.
    Value sorted(const std::string& name, const JqExpression& key, const Value& input)
    {
        std::vector<std::pair<Value, Value>> keyed;
        for (const Value& entry : jqEntriesOf(input)) {
            keyed.emplace_back(measured(Value::list(evaluate(key, entry))), entry);
        }
        std::ranges::stable_sort(keyed, isJqLess, &std::pair<Value, Value>::first);
        std::vector<JqValues> groups;
        for (std::size_t at = 0; at < keyed.size(); ++at) {
            if (at == 0 || keyed[at].first != keyed[at - 1].first) {
                groups.emplace_back();
            }
            groups.back().push_back(keyed[at].second);
        }
        JqValues items;
        for (const JqValues& group : groups) {
            if (name.starts_with("sort")) {
                items.insert(items.end(), group.begin(), group.end());
            } else {
                items.push_back(name == "group_by" ? Value::list(group) : group.front());
            }
        }
        return Value::list(std::move(items));
    }

    JqValues call(const std::string& name, const std::vector<JqExpression>& arguments,
                  const Value& input)
    {
        static const JqExpression identity;
        if (name == "test" && arguments.size() == 2) {
            return forEachPair(evaluate(arguments[0], input), arguments[1], input,
                               [&](const Value& pattern, const Value& flags) {
                                   if (!input.isString() || !pattern.isString()) {
                                       throw JqError("test needs a string and a pattern");
                                   }
                                   return Value::boolean(matchesJqPattern(
                                       measured(input).text(), pattern.text(), flags.text()));
                               });
        }
        if (arguments.size() > 1) {
            throw notSimulated(fmt::format("jq's function {}/{}", name, arguments.size()));
        }
        const JqExpression& argument = arguments.empty() ? identity : arguments.front();
        if (isListed(arguments.empty() ? "sort unique" : "sort_by unique_by group_by", name)) {
            return {sorted(name, argument, input)};
        }
        if (isListed(arguments.empty() ? "min max" : "min_by max_by", name)) {
            return {jqFunction(name.starts_with("min") ? "first" : "last",
                               sorted("sort", argument, input))};
        }
        if (name == "any" || name == "all" || (name == "map" && !arguments.empty())) {
            const JqValues mapped = forEach(
                jqEntriesOf(input), [&](const Value& entry) { return evaluate(argument, entry); });
            return {name == "map"   ? measured(Value::list(mapped))
                    : name == "any" ? Value::boolean(std::ranges::any_of(mapped, isJqTrue))
                                    : Value::boolean(std::ranges::all_of(mapped, isJqTrue))};
        }
        if (name == "del") {
            const Value rest = changedAt(argument, input, Value());
            return {rest.isSet() ? rest : Value::null()};
        }
        if (!arguments.empty()) {
            return forEach(evaluate(argument, input), [&](const Value& value) {
                return name != "select"
                           ? JqValues{measured(jqFunction(name, measured(input), measured(value)))}
                       : isJqTrue(value) ? JqValues{input}
                                         : JqValues();
            });
        }
        if (name == "add") {
            Value sum = Value::null();
            for (const Value& entry : jqEntriesOf(input)) {
                sum = measured(jqOperation("+", sum, entry));
            }
            return {sum};
        }
        return name == "empty" ? JqValues() : JqValues{measured(jqFunction(name, input))};
    }

    Variables m_variables;
    std::size_t m_work = 0;
};

std::string jqOutput(const Value& value, const Arguments& arguments, bool isYaml)
{
    if (isYaml && hasEntries(value)) {
        return yamlText(value);
    }
    if (value.isString() && (isYaml || arguments.isOn("raw-output"))) {
        return value.text() + '\n';
    }
    const bool isCompact = arguments.isOn("compact-output");
    if (arguments.isOn("sort-keys")) {
        return (isCompact ? canonicalJson(value) : expandedJson(value, 2)) + '\n';
    }
    return (isCompact ? jqJson(value) : jqJson(value, "\n")) + '\n';
}

/// One JSON value after another. Throws Failure for anything else.
JqValues jqInputs(const std::string& text)
{
    JqValues inputs;
    std::istringstream stream(text);
    const auto offset = [&] {
        return static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    };
    try {
        for (std::size_t start = 0; text.find_first_not_of(" \t\r\n", start) != text.npos;
             start = offset()) {
            nlohmann::json value;
            stream >> value;
            // In a list, since a document that is null would be left out.
            const std::vector<Value> trees =
                parseManifests('[' + text.substr(start, offset() - start) + ']', "STDIN");
            inputs.push_back(trees.at(0).items().front());
        }
    } catch (const nlohmann::json::exception&) {
        throw Failure("jq: parse error: the input is not JSON; with kubectl, add -o json");
    }
    return inputs;
}

/// Removes each `--arg NAME TEXT` and `--argjson NAME JSON`.
JqEvaluator::Variables takeJqVariables(Lines& words)
{
    JqEvaluator::Variables variables;
    for (auto word = words.begin(); word != words.end();) {
        if (!isListed("--arg --argjson", *word)) {
            ++word;
            continue;
        }
        if (words.end() - word < 3) {
            throw Failure(fmt::format("jq: {} takes a name and a value", *word));
        }
        const JqValues values =
            *word == "--arg" ? JqValues{Value::string(word[2])} : jqInputs(word[2]);
        if (values.size() != 1) {
            throw Failure("jq: invalid JSON text passed to --argjson");
        }
        variables[word[1]] = values.front();
        word = words.erase(word, word + 3);
    }
    return variables;
}

} // namespace

FilteredText runJq(Words words, std::string_view input)
{
    const bool isYaml = words.front() == "yq";
    const bool namesEval = isYaml && words.size() > 1 && isListed("e eval", words[1]);
    Lines command(words.begin(), words.end());
    if (namesEval) {
        command.erase(command.begin() + 1);
    }
    JqEvaluator evaluator(takeJqVariables(command));
    std::erase(command, "-");
    const Arguments arguments =
        filterArguments(command,
                        "raw-output,r compact-output,c slurp,s exit-status,e sort-keys,S "
                        "color-output,C monochrome-output,M null-input,n",
                        1);
    const JqExpression program =
        parseJq(arguments.operands().empty() ? "." : arguments.operands().front());
    JqValues inputs = arguments.isOn("null-input") ? JqValues{Value::null()}
                      : isYaml                     ? parseManifests(std::string(input), "STDIN")
                                                   : jqInputs(std::string(input));
    if (arguments.isOn("slurp")) {
        inputs = {Value::list(inputs)};
    }
    std::string text;
    bool isLastTrue = false;
    for (const Value& document : inputs) {
        for (const Value& each : evaluator.evaluate(program, document)) {
            const Value result = evaluator.measured(each);
            checkOutputSize(text += jqOutput(result, arguments, isYaml));
            isLastTrue = isJqTrue(result);
        }
    }
    return {text, isLastTrue || !arguments.isOn("exit-status"), true};
}

} // namespace rollscope::kubernetes::kubectl
