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

using WordList = std::initializer_list<std::string_view>;

/// The state of checking one object.
struct ValidationState {
    struct Step {
        const Value* value = nullptr;
        std::size_t parent = 0;
        std::string_view key;
        int index = -1; ///< in a list, in place of a key
    };

    std::vector<Step> steps; ///< every field visited so far; the first is the object
    std::vector<Problem> warnings;

    /// Whether the limit on warnings per object has been reached.
    bool isFull() const;
    /// Adds a warning that ends with "kubectl would refuse this."
    void add(const Place& place, std::string_view text);
};

/// Points at a field of an object, present or not, and offers common validation rules. Unlike
/// FieldReader it builds the path only for a warning, which keeps large dumps fast. The object and
/// the keys passed to it must outlive it.
class Cursor {
public:
    Cursor(const Value& object, ValidationState& state);

    const Value& value() const { return *step().value; }
    const std::string& text() const { return value().text(); }
    double number() const { return value().asNumber(); }
    bool isSet() const { return value().isSet(); }
    /// Set, and neither "" nor an empty list.
    bool isGiven() const;
    bool isTrue() const { return value().asBool(); }
    bool isFalse() const { return isSet() && !isTrue(); }
    /// Whether the text is one of these words. An unset field has the text "".
    bool is(WordList words) const;

    Cursor operator[](std::string_view key) const;
    std::vector<Cursor> items() const;
    std::vector<Cursor> members() const;
    Cursor parent() const { return {m_state, step().parent}; }
    std::string_view key() const { return step().key; }
    std::string path() const;
    ValidationState& state() const { return *m_state; }

    void refuse(std::string_view rule) const;
    /// Like refuse(), but points at the key instead of the value.
    void refuseKey(std::string_view rule) const;
    /// Quotes the value before the rule: `"x" is not a path`.
    void refuseValue(std::string_view rule) const;

    /// Warns unless isGiven(), and returns isGiven().
    bool require(std::string_view when = {}) const;
    void forbid(std::string_view when) const;
    /// Required where the condition holds, and forbidden elsewhere.
    void requireExactlyIf(bool holds, std::string_view condition) const;
    /// Warns unless exactly one of these keys of a map is set.
    void requireOneKeyOf(WordList keys) const;
    /// Warns of duplicates in a list, comparing the items or, if given, their `itemKey`.
    void requireUnique(std::string_view itemKey = {}) const;

    // These checks accept an unset field.
    void oneOf(WordList supported) const;
    void between(double least, double most) const;
    void atLeast(double least) const;
    void name(NameRule rule) const;
    void keyName(NameRule rule) const;
    /// A path that stays inside the folder that it starts from.
    void relativePath() const;
    void forbidParentFolder() const;
    void ipAddress() const;
    void cidr() const;

private:
    Cursor(ValidationState* state, std::size_t step) : m_state(state), m_step(step) {}
    const ValidationState::Step& step() const { return m_state->steps[m_step]; }
    Cursor child(const Value& value, std::string_view key, int index) const;
    void warnAt(const Place& place, std::string_view rule) const;

    ValidationState* m_state;
    std::size_t m_step = 0;
};

bool isAmong(std::string_view text, WordList words);
/// Not empty, and only letters, digits and these other characters.
bool isAlphanumericOr(std::string_view text, std::string_view others);

/// 4 or 6, if the text is an IP address.
std::optional<int> ipVersion(std::string_view text);
bool isCidr(std::string_view text);

/// A quantity of any size and sign, in whole units.
std::optional<double> quantityOf(const Value& value);
/// Whether both are quantities and the first is larger.
bool isLargerQuantity(const Cursor& left, const Cursor& right);

} // namespace rollscope::kubernetes::validation
