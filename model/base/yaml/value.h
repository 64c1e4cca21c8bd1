#pragma once

#include "model/base/problem.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope {

/// Where a value came from.
enum class Origin : std::uint8_t { Written, Alias, Patch, Command, Default };

struct Member;

/// An immutable node of a JSON or YAML tree, with its source location. Copies are cheap, and an
/// edited tree shares its unchanged nodes with the original.
class Value {
public:
    enum class Kind : std::uint8_t { Absent, Null, Bool, Number, String, List, Map };

    /// The value of a key that is not there.
    Value() = default;

    static Value null();
    static Value boolean(bool value);
    static Value number(double value);
    /// A number that keeps its spelling, which must be a valid one: "0.50", "+5" or "1e3".
    static Value decimal(std::string spelling);
    static Value string(std::string text);
    static Value list(std::vector<Value> items);
    static Value map(std::vector<Member> members);

    Kind kind() const;
    /// Neither absent nor null: Kubernetes takes a null field as unset.
    bool isSet() const;
    bool isMap() const { return kind() == Kind::Map; }
    bool isList() const { return kind() == Kind::List; }
    bool isString() const { return kind() == Kind::String; }
    bool isNumber() const { return kind() == Kind::Number; }

    // Each returns false, 0 or an empty result if the value is of another kind.
    bool asBool() const;
    double asNumber() const;
    /// A string's content, or the spelling of a number or a boolean.
    const std::string& text() const;
    std::span<const Value> items() const;
    std::span<const Member> members() const;

    /// Absent unless this is a map with that key.
    const Value& operator[](std::string_view key) const;
    const Value& at(std::initializer_list<std::string_view> path) const;

    /// A copy with one key set, in its old position if it had one. An absent value removes it.
    Value with(std::string_view key, Value value) const;
    /// Like with(), for a nested key. Missing maps on the path are created.
    Value withAt(std::initializer_list<std::string_view> path, Value value) const;

    const Place& place() const;
    Origin origin() const;
    /// A copy with another source location and origin. Its children keep theirs.
    Value withPlace(Place place, Origin origin) const&;
    Value withPlace(Place place, Origin origin) &&;

    /// Equal content, whatever the places and the order of keys.
    friend bool operator==(const Value& left, const Value& right);

private:
    struct Node;
    std::shared_ptr<Node> m_node; ///< changed only while no other value shares it
};

struct Member {
    std::string key;
    Value value;
    Place keyPlace;
};

/// The path of a setting, and its source location if it has one.
struct Field {
    std::string path; ///< "spec.strategy.rollingUpdate.maxSurge", "images.api:v2.drainSeconds"
    Place place;
};

/// A map's members, sorted by key. The pointers are valid as long as the map is.
inline std::vector<const Member*> sortedMembers(const Value& map)
{
    std::vector<const Member*> members;
    members.reserve(map.members().size());
    for (const Member& member : map.members()) {
        members.push_back(&member);
    }
    std::ranges::sort(members, {}, &Member::key);
    return members;
}

/// Types an unquoted YAML scalar as Kubernetes does (YAML 1.1): `yes` is true and `010` is 8.
Value plainScalar(std::string text);

} // namespace rollscope
