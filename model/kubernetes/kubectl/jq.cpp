#include "model/base/parse_number.h"
#include "model/base/text.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/filter_parts.h"
#include "model/kubernetes/kubectl/jq_syntax.h"
#include "model/kubernetes/kubectl/manifests.h"
#include "model/kubernetes/kubectl/output_format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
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
    return left.isNumber() ? left.asNumber() < right.asNumber()
           : left.isMap()  ? canonicalJson(left) < canonicalJson(right)
                           : left.text() < right.text();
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

/// An absent entry is removed.
Value jqWithEntry(const Value& parent, const Value& key, const Value& entry)
{
    const bool removes = entry.kind() == Value::Kind::Absent;
    if (!entry.isSet() && !jqIndexed(parent, key).isSet() && (removes || !parent.isSet())) {
        return parent.isMap() ? parent.with(key.text(), {}) : parent.isList() ? parent : Value();
    }
    if (key.isString()) {
        return (parent.isMap() ? parent : Value::map({})).with(key.text(), entry);
    }
    JqValues items(parent.items().begin(), parent.items().end());
    if (key.asNumber() >= static_cast<double>(items.size())) {
        throw notSimulated("an assignment past the end of an array in jq");
    }
    const auto item = items.begin() + static_cast<std::ptrdiff_t>(key.asNumber());
    if (removes) {
        items.erase(item);
    } else {
        *item = entry;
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

/// `join`, `@tsv` and `@csv`.
Value jqJoined(const Value& list, const std::string& separator, bool quotesStrings = false)
{
    std::string text;
    std::string_view gap;
    for (const Value& item : jqEntriesOf(list)) {
        text.append(std::exchange(gap, separator));
        checkOutputSize(text += !item.isSet()   ? ""
                                : quotesStrings ? jqJson(item)
                                                : jqRawText(item));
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
        return jqJoined(input, name == "@tsv" ? "\t" : ",", name == "@csv");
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
        return jqJoined(input, part);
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
    return Value::boolean(name == "test" ? Regex("jq", part, REG_EXTENDED).find(text).has_value()
                          : name == "startswith" ? text.starts_with(part)
                          : name == "endswith"   ? text.ends_with(part)
                                                 : text.find(part) != text.npos);
}

/// Gives all the results of an expression for one input, within a limit on the work.
class JqEvaluator {
public:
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
        case Kind::Operator: return operate(expression.name, operands[0], operands[1], input);
        case Kind::Function: break;
        }
        return call(expression.name, operands, input);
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

    /// The input with each value at a path changed. A value that becomes absent is removed.
    Value changedAt(const JqExpression& path, const Value& input,
                    const std::function<Value(const Value&)>& change)
    {
        if (path.kind == Kind::Identity) {
            return change(input);
        }
        if (path.kind == Kind::Operator && path.name == ",") {
            return changedAt(path.operands[1], changedAt(path.operands[0], input, change), change);
        }
        if (path.kind != Kind::Iterate &&
            (path.kind != Kind::Index || path.operands[1].kind != Kind::Literal)) {
            throw notSimulated("changing anything but a plain path in jq");
        }
        return changedAt(path.operands[0], input, [&](const Value& parent) {
            Value result = parent;
            const Value keys = path.kind == Kind::Iterate ? jqKeys(parent, false)
                                                          : Value::list({path.operands[1].literal});
            // From the end, since removing an item moves those after it.
            for (const Value& key : std::views::reverse(keys.items())) {
                charge(1 + result.items().size() + result.members().size());
                result = jqWithEntry(result, key, change(jqIndexed(result, key)));
            }
            return result;
        });
    }

    JqValues operate(const std::string& sign, const JqExpression& left, const JqExpression& right,
                     const Value& input)
    {
        if (sign == "=") {
            return forEach(evaluate(right, input), [&](const Value& value) {
                return JqValues{
                    measured(changedAt(left, input, [&](const Value&) { return value; }))};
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
        if (arguments.size() > 1) {
            throw notSimulated(fmt::format("jq's function {}/{}", name, arguments.size()));
        }
        const JqExpression& argument = arguments.empty() ? identity : arguments.front();
        if (isListed(arguments.empty() ? "sort unique" : "sort_by unique_by group_by", name)) {
            return {sorted(name, argument, input)};
        }
        if (name == "any" || name == "all" || (name == "map" && !arguments.empty())) {
            const JqValues mapped = forEach(
                jqEntriesOf(input), [&](const Value& entry) { return evaluate(argument, entry); });
            return {name == "map"   ? measured(Value::list(mapped))
                    : name == "any" ? Value::boolean(std::ranges::any_of(mapped, isJqTrue))
                                    : Value::boolean(std::ranges::all_of(mapped, isJqTrue))};
        }
        if (name == "del") {
            const Value rest = changedAt(argument, input, [](const Value&) { return Value(); });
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

/// jq reads one JSON value after another, each of which begins a line, as it prints them.
JqValues jqInputs(std::string_view text)
{
    const bool isJson = text.starts_with('{') || text.starts_with('[');
    JqValues inputs;
    while (!text.empty()) {
        const std::size_t end =
            isJson ? std::min(text.find("}\n{"), text.size() - 1) + 1 : text.size();
        std::ranges::move(parseManifests(std::string(text.substr(0, end)), "STDIN"),
                          std::back_inserter(inputs));
        text.remove_prefix(end);
    }
    return inputs;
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
    std::erase(command, "-");
    const Arguments arguments =
        filterArguments(command,
                        "raw-output,r compact-output,c slurp,s exit-status,e sort-keys,S "
                        "color-output,C monochrome-output,M",
                        1);
    const JqExpression program =
        parseJq(arguments.operands().empty() ? "." : arguments.operands().front());
    JqValues inputs = jqInputs(input);
    if (arguments.isOn("slurp")) {
        inputs = {Value::list(inputs)};
    }
    JqEvaluator evaluator;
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
