#include "model/kubernetes/kubectl/go_words.h"

#include "model/base/yaml/print.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <tuple>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The examples and regular expression that the API server appends to an invalid-name error. Errors
/// about files omit them.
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
    try {
        std::ignore = nlohmann::json::parse(text);
        return std::nullopt;
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte > text.size()) {
            return "unexpected end of JSON input";
        }
        // The library stops at the end of a word, and Go names its first letter.
        const auto isInWord = [&](std::size_t at) { return std::isalnum(text[at] & 0xFF) != 0; };
        std::size_t at = error.byte - 1;
        while (at > 0 && isInWord(at) && isInWord(at - 1)) {
            --at;
        }
        const auto says = [&](std::string_view words) {
            return std::string_view(error.what()).find(words) != std::string_view::npos;
        };
        return fmt::format("invalid character {:?} {}", text[at],
                           says("parsing object key") ? "looking for beginning of object key string"
                           : says("object separator") ? "after object key"
                           : says("parsing object")   ? "after object key:value pair"
                           : says("parsing array")    ? "after array element"
                           : says("expected end of input") ? "after top-level value"
                                                           : "looking for beginning of value");
    } catch (const nlohmann::json::out_of_range&) {
        return "a number is too large";
    }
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

} // namespace rollscope::kubernetes::kubectl
