#include "model/kubernetes/kubectl/json_path.h"

#include "model/base/limits.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

using Matches = std::vector<Value>;

/// The position of the first of these characters that is outside quotes and square brackets.
std::size_t findUnnested(std::string_view text, std::string_view wanted)
{
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (character == '\\') {
            ++at;
        } else if (quote != 0) {
            quote = character == quote ? '\0' : quote;
        } else if (depth == 0 && wanted.find(character) != std::string_view::npos) {
            return at;
        } else if (character == '"' || character == '\'') {
            quote = character;
        } else {
            depth += character == '[' ? 1 : character == ']' ? -1 : 0;
        }
    }
    return std::string_view::npos;
}

bool isQuotedText(std::string_view text)
{
    return text.size() >= 2 && (text.front() == '"' || text.front() == '\'') &&
           text.back() == text.front();
}

std::string keyWithoutBackslashes(std::string_view text)
{
    std::string key(text);
    std::erase(key, '\\');
    return key;
}

Matches childrenOf(const Value& value)
{
    Matches children(value.items().begin(), value.items().end());
    for (const Member* member : sortedMembers(value)) {
        children.push_back(member->value);
    }
    return children;
}

bool compares(const Value& left, std::string_view sign, const Value& right)
{
    const std::partial_ordering order = left.isNumber() && right.isNumber()
                                            ? left.asNumber() <=> right.asNumber()
                                            : left.text() <=> right.text();
    return sign == "!=" ? std::is_neq(order)
                        : (std::is_lt(order) && sign.starts_with('<')) ||
                              (std::is_gt(order) && sign.starts_with('>')) ||
                              (std::is_eq(order) && sign.ends_with('='));
}

/// Evaluates the paths of one expression, within limits on their work and their depth.
class PathEvaluator {
public:
    PathEvaluator(const Value& root, std::string_view source) : m_root(root), m_source(source) {}

    Matches find(const Value& start, std::string_view path, int depth = 0)
    {
        if (depth > limits::depth) {
            throw malformed("it is nested too deeply");
        }
        path = withoutOuterSpaces(path);
        Matches matches{path.starts_with('$') ? m_root : start};
        path.remove_prefix(path.starts_with('$') || path.starts_with('@') ? 1 : 0);
        while (!path.empty()) {
            const std::string_view step = takeStep(path);
            Matches next;
            for (const Value& value : matches) {
                addMatches(next, value, step, depth);
            }
            matches = std::move(next);
        }
        return matches;
    }

    std::string fill(std::string_view pattern)
    {
        std::vector<Piece> pieces;
        while (!pattern.empty()) {
            const std::size_t open = std::min(pattern.find('{'), pattern.size());
            pieces.push_back({pattern.substr(0, open), false});
            if (open == pattern.size()) {
                break;
            }
            pattern.remove_prefix(open + 1);
            const std::size_t close = findUnnested(pattern, "}");
            if (close == std::string_view::npos) {
                throw malformed("unclosed action");
            }
            pieces.push_back({withoutOuterSpaces(pattern.substr(0, close)), true});
            pattern.remove_prefix(close + 1);
        }
        std::string text;
        write(text, pieces, m_root, 0);
        return text;
    }

private:
    /// Literal text, or what is between a pair of braces.
    struct Piece {
        std::string_view text;
        bool isAction = false;

        bool opensRange() const { return isAction && text.starts_with("range"); }
        bool closesRange() const { return isAction && text == "end"; }
    };

    Failure malformed(std::string_view why) const
    {
        return Failure(fmt::format("error: error parsing jsonpath {}, {}", m_source, why));
    }

    void charge()
    {
        if (++m_work > 20 * limits::aliasValues) {
            throw malformed("it matches too much");
        }
    }

    void add(Matches& matches, const Value& value)
    {
        charge();
        if (value.kind() != Value::Kind::Absent) {
            matches.push_back(value);
        }
    }

    /// Removes "..", "[...]" or a key from the front of a path.
    std::string_view takeStep(std::string_view& path) const
    {
        std::size_t length = 2;
        if (path.starts_with('[')) {
            const std::size_t close = findUnnested(path.substr(1), "]");
            if (close == std::string_view::npos) {
                throw malformed("unterminated array");
            }
            length = close + 2;
        } else if (!path.starts_with("..")) {
            path.remove_prefix(path.starts_with('.') ? 1 : 0);
            length = std::min(findUnnested(path, ".["), path.size());
        }
        return std::exchange(path, path.substr(length)).substr(0, length);
    }

    void addMatches(Matches& matches, const Value& value, std::string_view step, int depth)
    {
        const bool hasBrackets = step.starts_with('[');
        const std::string_view inner =
            hasBrackets ? withoutOuterSpaces(step.substr(1, step.size() - 2)) : step;
        if (step.empty()) {
            add(matches, value);
        } else if (step == "..") {
            add(matches, value);
            for (const Value& child : childrenOf(value)) {
                addMatches(matches, child, step, depth);
            }
        } else if (inner == "*" || inner.empty()) {
            std::ranges::for_each(childrenOf(value),
                                  [&](const Value& each) { add(matches, each); });
        } else if (!hasBrackets) {
            add(matches, value[keyWithoutBackslashes(step)]);
        } else if (inner.starts_with("?(") && inner.ends_with(')')) {
            for (const Value& item : value.items()) {
                const bool passes = holds(item, inner.substr(2, inner.size() - 3), depth + 1);
                add(matches, passes ? item : Value());
            }
        } else {
            for (const std::string& choice : splitAt(inner, ',')) {
                addChoice(matches, value, withoutOuterSpaces(choice));
            }
        }
    }

    /// A quoted key, an index or a slice.
    void addChoice(Matches& matches, const Value& value, std::string_view choice)
    {
        if (isQuotedText(choice)) {
            add(matches, value[keyWithoutBackslashes(choice.substr(1, choice.size() - 2))]);
            return;
        }
        const std::vector<std::string> bounds = splitAt(std::string(choice) + ':', ':');
        const std::int64_t size = std::ssize(value.items());
        const auto bound = [&](std::size_t index, std::int64_t fallback) {
            if (index >= bounds.size() || bounds[index].empty()) {
                return fallback;
            }
            const std::optional<int> number = wholeNumber(bounds[index]);
            if (!number || (index == 2 && *number <= 0)) {
                throw malformed(fmt::format("invalid array index {}", choice));
            }
            return *number < 0 ? size + *number : std::int64_t{*number};
        };
        const std::int64_t first = bound(0, 0);
        const std::int64_t end = std::min(bounds.size() == 1 ? first + 1 : bound(1, size), size);
        for (std::int64_t at = std::max<std::int64_t>(first, 0); at < end; at += bound(2, 1)) {
            add(matches, value.items()[static_cast<std::size_t>(at)]);
        }
    }

    bool holds(const Value& item, std::string_view test, int depth)
    {
        const std::size_t start = findUnnested(test, "=!<>");
        const Matches left = find(item, test.substr(0, start), depth);
        if (start == std::string_view::npos) {
            return !left.empty();
        }
        const std::size_t end = std::min(test.find_first_not_of("=!<>", start), test.size());
        const std::string_view sign = test.substr(start, end - start);
        if (!isListed("== != < <= > >=", sign)) {
            throw malformed(fmt::format("unrecognized filter operator {}", sign));
        }
        const std::string_view text = withoutOuterSpaces(test.substr(end));
        const Matches right =
            text.starts_with('@') ? find(item, text, depth)
            : isQuotedText(text)
                ? Matches{Value::string(std::string(text.substr(1, text.size() - 2)))}
                : Matches{plainScalar(std::string(text))};
        return !left.empty() && !right.empty() && compares(left.front(), sign, right.front());
    }

    void write(std::string& text, std::span<const Piece> pieces, const Value& current, int depth)
    {
        for (std::size_t at = 0; at < pieces.size(); ++at) {
            const Piece& piece = pieces[at];
            charge();
            if (piece.opensRange()) {
                const std::size_t first = ++at;
                for (int open = 1; at < pieces.size(); ++at) {
                    open += pieces[at].opensRange() ? 1 : pieces[at].closesRange() ? -1 : 0;
                    if (open == 0) {
                        break;
                    }
                }
                for (const Value& item : find(current, piece.text.substr(5), depth)) {
                    write(text, pieces.subspan(first, at - first), item, depth + 1);
                }
            } else if (piece.closesRange()) {
                throw malformed("not in range, nothing to end");
            } else if (!piece.isAction) {
                text += piece.text;
            } else if (isQuotedText(piece.text)) {
                text += withEscapesApplied(piece.text.substr(1, piece.text.size() - 2));
            } else {
                std::string_view separator;
                for (const Value& match : find(current, piece.text, depth)) {
                    text.append(std::exchange(separator, " ")) += plainText(match);
                    checkOutputSize(text);
                }
            }
            checkOutputSize(text);
        }
    }

    const Value& m_root;
    std::string_view m_source;
    int m_work = 0;
};

} // namespace

std::vector<Value> valuesAtPath(const Value& root, std::string_view path)
{
    const bool hasBraces = path.starts_with('{') && path.ends_with('}');
    return PathEvaluator(root, path).find(root, hasBraces ? path.substr(1, path.size() - 2) : path);
}

std::string jsonPathText(const Value& root, std::string_view pattern)
{
    return PathEvaluator(root, pattern).fill(pattern);
}

std::string plainText(const Value& value)
{
    return value.isMap() || value.isList() || !value.isSet() ? canonicalJson(value) : value.text();
}

} // namespace rollscope::kubernetes::kubectl
