#pragma once

#include "model/base/problem.h"
#include "model/base/yaml/value.h"
#include "model/kubernetes/api/field_rules.h"

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::validation {

using Words = std::initializer_list<std::string_view>;

/// The state of checking one object.
struct Findings {
    struct Step {
        const Value* value = nullptr;
        std::size_t parent = 0;
        std::string_view key;
        int index = -1; ///< in a list, in place of a key
    };

    std::vector<Step> steps; ///< every field that a cursor has stood on; the first is the object
    std::vector<Problem> warnings;

    /// One object gets only so many warnings.
    bool isFull() const;
    /// Adds that kubectl would refuse it.
    void add(const Place& place, std::string_view text);
};

/// A field of an object, written or not, and the rules that many fields share.
/// Unlike a FieldReader it builds its path only for a warning, as a large dump passes through it.
/// The object and the keys that are asked for must outlive it.
class Cursor {
public:
    Cursor(const Value& object, Findings& findings);

    const Value& value() const { return *step().value; }
    const std::string& text() const { return value().text(); }
    double number() const { return value().asNumber(); }
    bool isSet() const { return value().isSet(); }
    /// Set, and neither "" nor an empty list.
    bool isGiven() const;
    bool isTrue() const { return value().asBool(); }
    bool isFalse() const { return isSet() && !isTrue(); }
    /// Whether the text is one of these. That of an unset field is "".
    bool is(Words words) const;

    Cursor operator[](std::string_view key) const;
    std::vector<Cursor> items() const;
    std::vector<Cursor> members() const;
    Cursor parent() const { return {m_findings, step().parent}; }
    std::string_view key() const { return step().key; }
    std::string path() const;
    Findings& findings() const { return *m_findings; }

    void refuse(std::string_view rule) const;
    /// Likewise, at the place of the key.
    void refuseKey(std::string_view rule) const;
    /// Quotes the value before the rule: `"x" is not a path`.
    void refuseValue(std::string_view rule) const;

    /// Whether it is given, after a warning if it is not.
    bool require(std::string_view when = {}) const;
    void forbid(std::string_view when) const;
    /// Required where the condition holds, and forbidden elsewhere.
    void requireExactlyIf(bool holds, std::string_view condition) const;
    /// Of a map: that exactly one of these keys is set.
    void requireOneKeyOf(Words keys) const;
    /// Of a list: that no text, or none under this key of its items, comes twice.
    void requireUnique(std::string_view itemKey = {}) const;

    // These pass a field that is unset.
    void oneOf(Words supported) const;
    void between(double least, double most) const;
    void atLeast(double least) const;
    void name(NameRule rule) const;
    void keyName(NameRule rule) const;
    /// A path that stays inside the folder that it starts from.
    void relativePath() const;
    void noParentFolder() const;
    void ipAddress() const;
    void cidr() const;

private:
    Cursor(Findings* findings, std::size_t step) : m_findings(findings), m_step(step) {}
    const Findings::Step& step() const { return m_findings->steps[m_step]; }
    Cursor child(const Value& value, std::string_view key, int index) const;
    void warnAt(const Place& place, std::string_view rule) const;

    Findings* m_findings;
    std::size_t m_step = 0;
};

bool isAmong(std::string_view text, Words words);
/// Not empty, and only letters, digits and these other characters.
bool isAlphanumericOr(std::string_view text, std::string_view others);
std::string lowerCase(std::string text);
/// 4 or 6, if the text is an IP address.
std::optional<int> ipVersion(std::string_view text);
bool isCidr(std::string_view text);

/// A quantity of any size and sign, in whole units.
std::optional<double> quantityOf(const Value& value);
/// Whether both are quantities and the first is larger.
bool exceeds(const Cursor& left, const Cursor& right);

} // namespace rollscope::kubernetes::validation
