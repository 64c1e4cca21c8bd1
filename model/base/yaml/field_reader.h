#pragma once

#include "model/base/problem.h"
#include "model/base/time.h"
#include "model/base/yaml/value.h"

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rollscope {

/// Converts a Value to C++ types, and reports errors as "path: rule" with their source location.
/// Each accessor returns nullopt if the value is unset (no error) or invalid (an error), so
/// `spec["replicas"].integer().value_or(1)` both applies a default and validates.
class FieldReader {
public:
    /// The root of an object has an empty path.
    FieldReader(Value value, std::string path, Problems& problems);

    const Value& value() const { return m_value; }
    const std::string& path() const { return m_path; }
    /// The value's source location, or that of its nearest ancestor that has one.
    const Place& place() const { return m_place; }
    Field field() const { return {m_path, m_place}; }
    Problems& problems() const { return *m_problems; }
    bool isSet() const { return m_value.isSet(); }

    void error(std::string_view rule) const;
    void warn(std::string_view remark) const;
    /// Reports an error if the value is unset. Returns this reader, for chaining.
    FieldReader required() const;
    /// Reports "must be `wanted`, not ...", or what to do about a `${PLACEHOLDER}`.
    void refuse(std::string_view wanted) const;

    /// The reader for a key. Reports an error, once, if this value is set and is not a map.
    FieldReader operator[](std::string_view key) const;
    /// Whether this is a map. An error if it is set and is not.
    bool expectMap() const;
    bool expectList() const;
    std::vector<FieldReader> items() const;
    FieldReader item(std::size_t index) const;
    std::vector<std::pair<std::string, FieldReader>> members() const;

    std::optional<bool> boolean() const;
    std::optional<std::string> string() const;
    /// An integer from `least` to `most`.
    std::optional<int> integer(int least = 0, int most = std::numeric_limits<int>::max()) const;
    std::optional<std::int64_t> integer64(std::int64_t least, std::int64_t most) const;
    std::optional<double> number(double least, double most) const;
    /// Whole or fractional, from 0 to the limit of simulated time, rounded to milliseconds.
    std::optional<Duration> seconds() const;
    std::vector<std::string> strings() const;
    std::map<std::string, std::string, std::less<>> stringMap() const;

    /// The position of the string among `names`.
    std::optional<std::size_t> oneOf(std::span<const std::string_view> names) const;

    /// `choice<Strategy>({{"Recreate", Strategy::Recreate}, ...})`
    template <typename Enum>
    std::optional<Enum>
    choice(std::initializer_list<std::pair<std::string_view, Enum>> choices) const
    {
        std::vector<std::string_view> names;
        for (const auto& each : choices) {
            names.push_back(each.first);
        }
        const auto index = oneOf(names);
        return index ? std::optional(choices.begin()[*index].second) : std::nullopt;
    }

    /// Warns of each key that is not `known`; one that is close to a known key is an error.
    void checkKeys(std::span<const std::string_view> known) const;
    void checkKeys(std::initializer_list<std::string_view> known) const;

private:
    FieldReader child(const Value& value, std::string path) const;
    std::string pathTo(std::string_view key) const;
    std::string message(std::string_view rule) const;

    Value m_value;
    std::string m_path;
    Place m_place;
    Problems* m_problems;
};

/// Whether a text holds `${NAME}`, `$(NAME)`, `$NAME` or the like, for some tool to fill in.
bool isPlaceholder(std::string_view text);

} // namespace rollscope
