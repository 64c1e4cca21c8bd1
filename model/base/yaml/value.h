#pragma once

#include "model/base/problem.h"

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope {

/// How a value came to be in its tree.
enum class Origin : std::uint8_t { Written, Alias, Patch, Command, Default };

struct Member;

/// A node of a JSON or YAML tree that knows where it was written.
/// It never changes: copies are cheap, and an edited tree shares what it kept.
class Value {
public:
    enum class Kind : std::uint8_t { Absent, Null, Bool, Number, String, List, Map };

    /// The value of a key that is not there.
    Value() = default;

    static Value null();
    static Value boolean(bool value);
    static Value number(double value);
    /// A number that remembers how it was spelt, as "0.50" or "1e3".
    static Value number(double value, std::string spelling);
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

    // Each gives its empty value for another kind.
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
    /// Likewise at depth, making the maps on the way.
    Value withAt(std::initializer_list<std::string_view> path, Value value) const;

    const Place& place() const;
    Origin origin() const;
    /// A copy that stands elsewhere; its children keep their own places.
    Value placed(Place place, Origin origin) const&;
    Value placed(Place place, Origin origin) &&;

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

/// A setting by name, and where it was written, if it was.
struct Field {
    std::string path; ///< "spec.strategy.rollingUpdate.maxSurge", "images.api:v2.drainSeconds"
    Place place;
};

} // namespace rollscope
