#include "model/kubernetes/api/validation/schema.h"

#include "model/base/text.h"
#include "model/kubernetes/api/validation/api_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <ranges>

namespace rollscope::kubernetes::validation {
namespace {

struct Type;
using Fields = std::map<std::string_view, Type>;
using Table = std::map<std::string_view, Fields>;

struct Type {
    enum class Holds { One, List, Map };

    Holds holds = Holds::One;
    std::string_view name;
    const Fields* fields = nullptr; ///< unless it is a scalar
};

Table parseTable(std::string_view text)
{
    Table table;
    Fields* row = nullptr;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \n", at)) != text.npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(" \n", at) - at);
        at += word.size();
        const std::size_t colon = word.find(':');
        if (colon == word.npos) {
            row = &table[word];
            continue;
        }
        Type type{.name = word.substr(colon + 1)};
        if (type.name.starts_with("[]") || type.name.starts_with("{}")) {
            type.holds = type.name.starts_with("[]") ? Type::Holds::List : Type::Holds::Map;
            type.name.remove_prefix(2);
        }
        row->emplace(word.substr(0, colon), type);
    }
    return table;
}

struct Schema {
    Table kinds = parseTable(apiKinds);
    Table types = parseTable(apiTypes);

    Schema()
    {
        for (Table* table : {&kinds, &types}) {
            for (auto& [rowName, row] : *table) {
                for (auto& [key, type] : row) {
                    const auto found = types.find(type.name);
                    type.fields = found == types.end() ? nullptr : &found->second;
                }
            }
        }
    }
};

const Table& servedKinds()
{
    static const Schema schema;
    return schema.kinds;
}

std::vector<std::string_view> namesIn(const Fields& fields)
{
    std::vector<std::string_view> names;
    for (const auto& [name, type] : fields) {
        names.push_back(name);
    }
    return names;
}

std::string_view groupOf(std::string_view version)
{
    return version.substr(0, version.find('/'));
}

/// The newest apiVersion that has this kind; empty if none has.
std::string_view currentVersionOf(std::string_view kind)
{
    for (const auto& [version, kinds] : std::views::reverse(servedKinds())) {
        if (kinds.contains(kind)) {
            return version;
        }
    }
    return {};
}

/// A retired version is checked as the current one.
const Fields* fieldsOfKind(const Value& object)
{
    const std::string& kind = object["kind"].text();
    const std::string& written = object["apiVersion"].text();
    auto version = servedKinds().find(written);
    if (version == servedKinds().end() || !version->second.contains(kind)) {
        const std::string_view current = currentVersionOf(kind);
        const bool isExtension =
            written.find('.') != written.npos && groupOf(written) != groupOf(current);
        if (current.empty() || isExtension) {
            return nullptr;
        }
        version = servedKinds().find(current);
    }
    return version->second.at(kind).fields;
}

bool isWhole(const Value& value, int bits)
{
    const double number = value.asNumber();
    const double limit = std::ldexp(1, bits - 1);
    // The largest int64 is rounded up to the limit.
    return value.isNumber() && number == std::floor(number) && number >= -limit &&
           number <= limit - 1;
}

bool isBase64(std::string text)
{
    std::erase_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view body = std::string_view(text).substr(0, text.find_last_not_of('=') + 1);
    return text.empty() ||
           (text.size() % 4 == 0 && text.size() - body.size() <= 2 && isAlphanumericOr(body, "+/"));
}

bool isTime(std::string_view text)
{
    constexpr std::string_view start = "0000-00-00T00:00:00";
    const auto fits = [](char c, char wanted) {
        return wanted == '0' ? c >= '0' && c <= '9' : c == wanted;
    };
    return std::ranges::equal(text.substr(0, start.size()), start, fits) &&
           text.find_first_of("Z+-", start.size()) != text.npos;
}

/// Describes the expected type if the scalar does not have it. Empty otherwise.
std::string_view expectedTypeIfWrong(const Value& value, std::string_view type)
{
    const auto unless = [](bool fits, std::string_view wanted) { return fits ? "" : wanted; };
    if (type == "string") {
        return unless(value.isString(), "a string");
    }
    if (type == "int32" || type == "int64") {
        return unless(isWhole(value, type == "int32" ? 32 : 64),
                      type == "int32" && isWhole(value, 64) ? "a whole number of at most 32 bits"
                                                            : "a whole number");
    }
    if (type == "boolean") {
        return unless(value.kind() == Value::Kind::Bool, "true or false");
    }
    if (type == "quantity") {
        return unless(quantityOf(value).has_value(), "a quantity such as 500m, 2 or 512Mi");
    }
    if (type == "intOrString") {
        return unless(value.isString() || isWhole(value, 32), "a whole number or a string");
    }
    if (type == "time") {
        return unless(isTime(value.text()), "a time such as 2025-01-31T12:00:00Z");
    }
    return unless(type != "byte" || (value.isString() && isBase64(value.text())), "base64 text");
}

bool hasShapeOf(const Value& value, const Type& type)
{
    const bool isList = type.holds == Type::Holds::List;
    return !value.isSet() ||
           (value.isList() == isList &&
            value.isMap() == (!isList && (type.fields || type.holds == Type::Holds::Map)));
}

/// Finds where a misplaced field belongs: the nearest map in the schema that has a field of that
/// name.
class MisplacedFieldSearch {
public:
    static constexpr int adjacent = 3;

    explicit MisplacedFieldSearch(const Cursor& field) : m_key(field.key()), m_value(&field.value())
    {
    }

    void lookIn(const Fields& fields, const Value& map, const std::string& path, int distance)
    {
        if (const auto found = fields.find(m_key);
            found != fields.end() && hasShapeOf(*m_value, found->second)) {
            if (const int own = distance + (map[m_key].isSet() ? adjacent : 0); own < m_distance) {
                m_distance = own;
                m_path = path;
            }
        }
        for (const auto& [key, type] : fields) {
            if (!type.fields || key == "status" || key == "ephemeralContainers") {
                continue;
            }
            // Prefer a map that the manifest already has.
            const Value& inner = map[key];
            if (const int next = distance + (inner.isSet() ? 2 : adjacent); next < m_distance) {
                lookIn(*type.fields, inner.items().empty() ? inner : inner.items().front(),
                       fmt::format("{}{}{}{}", path, path.empty() ? "" : ".", key,
                                   type.holds == Type::Holds::List ? "[]" : ""),
                       next);
            }
        }
    }

    int distance() const { return m_distance; }
    const std::optional<std::string>& path() const { return m_path; }

private:
    std::string_view m_key;
    const Value* m_value;
    int m_distance = 12;
    std::optional<std::string> m_path;
};

/// "secretName" for "name", and "readinessProbe" for "readiness".
std::optional<std::string_view> longerName(const Cursor& field, const Fields& fields)
{
    std::string ending(field.key());
    if (ending.size() < 4) {
        return std::nullopt;
    }
    ending.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(ending.front())));
    for (const auto& [name, type] : fields) {
        if ((name.ends_with(ending) || name.starts_with(field.key())) &&
            hasShapeOf(field.value(), type) && !field.parent().value()[name].isSet()) {
            return name;
        }
    }
    return std::nullopt;
}

class FieldWalk {
public:
    FieldCheck result{.isTyped = true};

    void checkObject(const Cursor& map, const Fields& fields)
    {
        // The status in a dump is the cluster's own, and that cluster may be newer than the table.
        const bool skipsStatus = m_open.empty() && map.value().at({"metadata", "uid"}).isSet();
        m_open.push_back({map, &fields});
        for (const Cursor& field : map.members()) {
            if (const auto found = fields.find(field.key()); found == fields.end()) {
                result.unknownFields.push_back(field.path());
                if (!field.state().isFull()) {
                    field.refuseKey("unknown field" + suggestion(field, fields));
                }
            } else if (field.isSet() && !(skipsStatus && field.key() == "status")) {
                checkField(field, found->second);
            }
        }
        m_open.pop_back();
    }

private:
    struct OpenMap {
        Cursor map;
        const Fields* fields = nullptr;
    };

    void checkField(const Cursor& field, const Type& type)
    {
        const bool isList = type.holds == Type::Holds::List;
        if (type.holds == Type::Holds::One) {
            checkOne(field, type);
        } else if (!hasShapeOf(field.value(), type)) {
            refuseType(field, isList ? "a list" : "a map");
        } else {
            for (const Cursor& each : isList ? field.items() : field.members()) {
                checkOne(each, type);
            }
        }
    }

    void checkOne(const Cursor& field, const Type& type)
    {
        const Value& value = field.value();
        if (type.fields && value.isMap()) {
            checkObject(field, *type.fields);
        } else if (const auto wanted =
                       type.fields ? "a map" : expectedTypeIfWrong(value, type.name);
                   !wanted.empty() && value.isSet()) {
            refuseType(field, wanted);
        }
    }

    void refuseType(const Cursor& field, std::string_view wanted)
    {
        result.isTyped = false;
        const Value& value = field.value();
        if (value.isList() || value.isMap()) {
            field.refuse(
                fmt::format("must be {}, not a {}", wanted, value.isMap() ? "map" : "list"));
        } else if (wanted.starts_with("base64")) {
            field.refuse("is not base64 text"); // it may be a password, so it is not quoted
        } else if (wanted == "a string") {
            field.refuse("must be a string (put it in quotes)");
        } else {
            field.refuseValue(fmt::format("is {}not {}", value.isString() ? "text, " : "", wanted));
        }
    }

    std::string suggestion(const Cursor& field, const Fields& fields) const
    {
        MisplacedFieldSearch search(field);
        int distance = 0;
        for (const auto& [map, known] : std::views::reverse(m_open)) {
            search.lookIn(*known, map.value(), map.path(), distance);
            distance += 2;
        }
        auto meant = closestName(field.key(), namesIn(fields));
        if (!meant && search.distance() > MisplacedFieldSearch::adjacent) {
            meant = longerName(field, fields);
        }
        if (meant) {
            return fmt::format("; did you mean \"{}\"?", *meant);
        }
        const auto& path = search.path();
        return !path           ? ""
               : path->empty() ? "; it belongs at the top level"
                               : "; it belongs in " + *path;
    }

    std::vector<OpenMap> m_open; ///< from the object down to the map that is being checked
};

} // namespace

void checkKind(const Cursor& object)
{
    const Cursor version = object["apiVersion"];
    const Cursor kind = object["kind"];
    const auto served = servedKinds().find(version.text());
    if (!version.require() ||
        (served != servedKinds().end() && served->second.contains(kind.text()))) {
        return;
    }
    // A group with a domain may be an extension's, which has kinds of its own.
    const bool isBuiltIn = version.text().find('.') == std::string::npos;
    const std::string_view current = currentVersionOf(kind.text());
    if (!current.empty() && (isBuiltIn || groupOf(current) == groupOf(version.text()))) {
        version.refuse(fmt::format("Kubernetes {} serves {} as {}, not as {}", apiRelease,
                                   kind.text(), current, excerpt(version.text())));
    } else if (isBuiltIn) {
        const auto meant = served == servedKinds().end()
                               ? std::nullopt
                               : closestName(kind.text(), namesIn(served->second));
        kind.refuse(fmt::format("Kubernetes {} has no {} in {}{}", apiRelease, excerpt(kind.text()),
                                excerpt(version.text()),
                                meant ? fmt::format("; did you mean \"{}\"?", *meant) : ""));
    }
}

FieldCheck checkFields(const Cursor& object)
{
    const Fields* fields = fieldsOfKind(object.value());
    if (!fields) {
        return {};
    }
    FieldWalk walk;
    walk.checkObject(object, *fields);
    return std::move(walk.result);
}

} // namespace rollscope::kubernetes::validation
