#pragma once

#include "model/base/problem.h"
#include "model/base/yaml/value.h"

#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace rollscope {

/// The documents of a text, or what is wrong with its syntax.
using ParseResult = std::variant<std::vector<Value>, Problem>;

/// Builds documents from a parser's events, within the limit of depth.
class TreeBuilder {
public:
    explicit TreeBuilder(Problems& problems) : m_problems(problems) {}

    void open(Value::Kind kind, Place place);
    /// Ends the innermost list or map at this offset and returns it. The caller must add() it.
    Value close(std::size_t end);
    /// A merge key is YAML's `<<`: its value supplies the members that the map lacks.
    void key(std::string name, Place place, bool isMergeKey = false);
    void add(Value value);

    bool expectsKey() const;
    /// Throws InputError if a value with this many levels would exceed the depth limit here.
    void checkDepth(int levels, const Place& place) const;
    /// The limit on values counts anew from here.
    std::vector<Value> takeDocuments()
    {
        m_added = 0;
        return std::exchange(m_documents, {});
    }

private:
    struct Open {
        Value::Kind kind = Value::Kind::Map;
        Place place;
        std::size_t first = 0; ///< its first entry in m_items or m_members
        std::vector<Member> merged;
        bool awaitsValue = false;
        bool isMerging = false;
    };

    static void merge(Open& map, const Value& source);
    void checkIsOneObject(std::span<const Member> members);
    std::vector<Member> distinctMembers(std::vector<Member> members, std::vector<Member> merged);

    Problems& m_problems;
    std::vector<Open> m_open;
    // The entries of all open lists and maps, so that each is allocated once, at its final size.
    std::vector<Value> m_items;
    std::vector<Member> m_members;
    std::vector<Value> m_documents;
    int m_added = 0;
};

} // namespace rollscope
