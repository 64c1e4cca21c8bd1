#include "model/kubectl/go_words.h"

#include "model/source/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rollscope::kubectl {
namespace {

/// Follows the structure only. What is wrong inside a string or a number is left to the parser.
class GoJsonScanner {
public:
    explicit GoJsonScanner(std::string_view text) : m_rest(text) {}

    std::optional<std::string> firstError()
    {
        do {
            if (m_open.ends_with('{') && !takeKey()) {
                return m_error;
            }
            const std::size_t depth = m_open.size();
            if (!takeValue() || (m_open.size() == depth && !takeEndsAndComma())) {
                return m_error;
            }
        } while (!m_open.empty());
        skipBlanks();
        expect(m_rest.empty(), "after top-level value");
        return m_error;
    }

private:
    void skipBlanks() { skipTo(m_rest.find_first_not_of(" \t\r\n")); }
    void skipTo(std::size_t at) { m_rest.remove_prefix(std::min(at, m_rest.size())); }

    bool take(std::string_view token)
    {
        skipBlanks();
        const bool isThere = m_rest.starts_with(token);
        skipTo(isThere ? token.size() : 0);
        return isThere;
    }

    bool expect(bool holds, std::string_view where)
    {
        if (!holds) {
            m_error = m_rest.empty() ? "unexpected end of JSON input"
                                     : fmt::format("invalid character {:?} {}", m_rest[0], where);
        }
        return holds;
    }

    bool takeString()
    {
        if (!take("\"")) {
            return false;
        }
        while (!m_rest.empty() && !take("\"")) {
            skipTo(m_rest.starts_with('\\') ? 2 : 1);
        }
        return true;
    }

    bool takeKey()
    {
        return expect(takeString(), "looking for beginning of object key string") &&
               expect(take(":"), "after object key");
    }

    /// Of a collection that is not empty, only its opening bracket.
    bool takeValue()
    {
        for (const std::string_view brackets : {"{}", "[]"}) {
            if (take(brackets.substr(0, 1))) {
                m_open.append(take(brackets.substr(1)) ? 0 : 1, brackets.front());
                return true;
            }
        }
        if (m_rest.find_first_of("-0123456789") == 0) {
            skipTo(m_rest.find_first_not_of("-+.eE0123456789"));
            return true;
        }
        return expect(takeString() || take("true") || take("false") || take("null"),
                      "looking for beginning of value");
    }

    bool takeEndsAndComma()
    {
        for (; !m_open.empty() && !take(","); m_open.pop_back()) {
            const bool isObject = m_open.back() == '{';
            if (!expect(take(isObject ? "}" : "]"),
                        isObject ? "after object key:value pair" : "after array element")) {
                return false;
            }
        }
        return true;
    }

    std::string_view m_rest;
    std::string m_open; ///< the brackets that are not closed yet
    std::optional<std::string> m_error;
};

/// The server ends each rule for names with examples and a pattern, which a file's author is
/// spared.
std::string examplesFor(std::string_view problem)
{
    struct NameExamples {
        std::string_view rule, examples, pattern;
    };
    static constexpr auto all = std::to_array<NameExamples>({
        {"a valid label must", "'MyValue',  or 'my_value',  or '12345'",
         "(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?"},
        {"name part must consist", "'MyName',  or 'my.name',  or '123-abc'",
         "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]"},
        {"RFC 1123 subdomain must", "'example.com'",
         R"([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)"},
        {"RFC 1123 label must", "'my-name',  or '123-abc'", "[a-z0-9]([-a-z0-9]*[a-z0-9])?"},
    });
    for (const auto& [rule, examples, pattern] : all) {
        if (problem.find(rule) != problem.npos) {
            return fmt::format(" (e.g. {}, regex used for validation is '{}')", examples, pattern);
        }
    }
    return {};
}

/// The server quotes the whole strategy, under the names of its Go fields.
std::string unknownStrategy(const Value& strategy)
{
    const Value& rolling = strategy["rollingUpdate"];
    const auto bound = [&](std::string_view key) {
        return rolling[key].isSet() ? canonicalJson(rolling[key]) : "0";
    };
    return fmt::format(R"(spec.strategy: Unsupported value: {{"Type":{},"RollingUpdate":{}}}: )"
                       R"(supported values: "Recreate", "RollingUpdate")",
                       canonicalJson(strategy["type"]),
                       rolling.isSet() ? fmt::format(R"({{"MaxUnavailable":{},"MaxSurge":{}}})",
                                                     bound("maxUnavailable"), bound("maxSurge"))
                                       : "null");
}

} // namespace

std::optional<std::string> goJsonError(std::string_view text)
{
    return GoJsonScanner(text).firstError();
}

std::string_view goJsonKind(const Value& value)
{
    return value.isMap()      ? "object"
           : value.isList()   ? "array"
           : value.isString() ? "string"
           : value.isNumber() ? "number"
                              : "bool";
}

std::string serverWords(const std::string& problem, const Value& object)
{
    if (problem.starts_with("spec.strategy.type: Unsupported value")) {
        return unknownStrategy(object.at({"spec", "strategy"}));
    }
    // A bad label or annotation is reported at its map, and a template's without "metadata".
    const std::size_t cause = problem.find(": Invalid value");
    for (const std::string_view owner : {"", "spec.template."}) {
        for (const std::string_view map : {"labels", "annotations"}) {
            if (cause != problem.npos &&
                problem.starts_with(fmt::format("{}metadata.{}.", owner, map))) {
                return fmt::format("{}{}{}{}", owner.empty() ? "metadata." : owner, map,
                                   problem.substr(cause), examplesFor(problem));
            }
        }
    }
    return problem + examplesFor(problem);
}

} // namespace rollscope::kubectl
