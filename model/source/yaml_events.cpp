#include "model/source/yaml_events.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/source/locator.h"
#include "model/source/plain_scalar.h"

#include <fmt/format.h>
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace rollscope {
namespace {

bool isYamlBlank(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

/// How much a value holds once its aliases are expanded.
struct Bulk {
    std::size_t values = 1;
    std::size_t bytes = 0;
    int levels = 0;
};

/// Builds our own tree, since yaml-cpp's has no limits, merge keys, types or lengths.
class YamlEvents final : public YAML::EventHandler {
public:
    YamlEvents(const std::shared_ptr<const SourceText>& source, TextRange leftOut,
               TreeBuilder& builder)
        : m_text(source->text), m_leftOut(leftOut), m_locator(source), m_builder(builder)
    {
    }

    std::size_t lastGoodOffset() const { return m_start; }

    std::size_t offsetOf(const YAML::Mark& mark) const
    {
        const std::size_t at = mark.is_null() ? m_text.size() : mark.pos;
        return std::min(at < m_leftOut.start ? at : at + m_leftOut.length, m_text.size());
    }

    void OnDocumentStart(const YAML::Mark& mark) override
    {
        // On a stray comma the parser takes nothing, and would make empty documents for ever.
        if (mark.pos == m_documentStart) {
            throw YAML::ParserException(mark, "unexpected character");
        }
        m_documentStart = mark.pos;
        m_anchors.clear();
    }

    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        // An empty value is marked at whatever follows it, so look from where the last thing ended.
        const std::size_t start = contentStart(mark);
        const std::size_t length = m_text.substr(start).starts_with('~') ? 1 : 4;
        const std::string word(m_text.substr(start, length));
        const bool isSpelt = !word.empty() && !plainScalar(word).isSet() &&
                             (m_builder.expectsKey() || !isWordOrKey(start + length));
        if (isSpelt) {
            addScalar(Value::null(), word, spanTo(start, start + length), anchor);
            return;
        }
        const std::size_t sign = skipBlanks(m_end);
        const bool hasSign = sign < start && (m_text[sign] == ':' || m_text[sign] == '-');
        const std::size_t gap = hasSign ? sign + 1 : m_end;
        addScalar(Value::null(), "", spanTo(gap, gap), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override
    {
        const std::size_t start = contentStart(mark);
        const bool isPlain = tag == "?";
        const std::size_t end = scalarEnd(start, text);
        if (end == std::string_view::npos) {
            throw YAML::ParserException(mark, "this quote is never closed");
        }
        if (isPlain && text.starts_with(noBreakSpace)) {
            throw YAML::ParserException(mark, "unexpected character");
        }
        Place place = spanTo(start, end);
        if (m_builder.expectsKey() && anchor == YAML::NullAnchor) {
            m_builder.key(text, std::move(place), isPlain && text == "<<");
            count({.values = 0, .bytes = text.size()});
            return;
        }
        const bool isTyped = isPlain || tag.ends_with(":int") || tag.ends_with(":float") ||
                             tag.ends_with(":bool") || tag.ends_with(":null");
        addScalar(isTyped ? plainScalar(text) : Value::string(text), text, place, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        const Place place = spanTo(offsetOf(mark), endOfName(offsetOf(mark)));
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end()) {
            throw InputError(place, "This alias stands inside its own anchor, so it would pass "
                                    "the depth limit and never end.");
        }
        const auto& [value, bulk] = found->second;
        m_builder.checkDepth(bulk.levels, place);
        m_aliased.values += bulk.values;
        m_aliased.bytes += bulk.bytes;
        if (m_aliased.values > limits::aliasValues || m_aliased.bytes > limits::inputBytes) {
            throw InputError(place, fmt::format("YAML aliases expand past the limit of {} values "
                                                "or {} MiB.",
                                                groupedDigits(limits::aliasValues),
                                                limits::inputBytes >> 20));
        }
        if (!m_builder.expectsKey()) {
            m_builder.add(value.placed(place, Origin::Alias));
        } else if (bulk.levels == 0) {
            m_builder.key(value.text(), place);
        } else {
            throw YAML::ParserException(mark, "a key cannot be a list or a map");
        }
        count(bulk);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override
    {
        open(Value::Kind::List, mark, anchor, style);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override
    {
        open(Value::Kind::Map, mark, anchor, style);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Collection {
        YAML::anchor_t anchor = YAML::NullAnchor;
        bool hasBrackets = false;
        Bulk bulk;
    };

    std::size_t skipBlanks(std::size_t at) const
    {
        while (at < m_text.size() && (isYamlBlank(m_text[at]) || m_text[at] == '#')) {
            at = m_text[at] == '#' ? m_text.find_first_of("\r\n", at) : at + 1;
        }
        return std::min(at, m_text.size());
    }

    std::size_t endOfName(std::size_t at) const
    {
        return std::min(m_text.find_first_of(" \t\r\n,]}", at), m_text.size());
    }

    bool isWordOrKey(std::size_t at) const { return endOfName(at) > at; }

    /// Past any anchor and tag, which an edit of the value leaves alone.
    std::size_t contentStart(const YAML::Mark& mark) const
    {
        std::size_t at = offsetOf(mark);
        while (at < m_text.size() && (m_text[at] == '&' || m_text[at] == '!')) {
            at = skipBlanks(endOfName(at));
        }
        return at;
    }

    std::size_t scalarEnd(std::size_t start, const std::string& text) const
    {
        const std::string_view rest = m_text.substr(start);
        if (rest.starts_with('"') || rest.starts_with('\'')) {
            return endOfQuoted(m_text, start);
        }
        const bool isBlock = rest.starts_with('|') || rest.starts_with('>');
        if (!isBlock && rest.starts_with(text)) {
            return start + text.size();
        }
        // Folding and indentation change only blanks, so the other bytes can be counted off.
        std::size_t at =
            isBlock ? std::min(m_text.find_first_of("\r\n", start), m_text.size()) : start;
        for (auto left = std::ssize(text) - std::ranges::count_if(text, isYamlBlank);
             left > 0 && at < m_text.size(); ++at) {
            left -= isYamlBlank(m_text[at]) ? 0 : 1;
        }
        return at;
    }

    /// Places never go backwards, which keeps locating them linear.
    Place spanTo(std::size_t start, std::size_t end)
    {
        m_start = std::max(start, m_start);
        m_end = std::max(end, m_start);
        return m_locator.place(m_start, m_end - m_start);
    }

    void addScalar(const Value& value, const std::string& spelling, const Place& place,
                   YAML::anchor_t anchor)
    {
        const Value placed = value.placed(place, Origin::Written);
        if (m_builder.expectsKey()) {
            m_builder.key(spelling, place);
        } else {
            m_builder.add(placed);
        }
        remember(anchor, placed, {.bytes = spelling.size()});
    }

    void open(Value::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
              YAML::EmitterStyle::value style)
    {
        if (m_builder.expectsKey()) {
            throw YAML::ParserException(mark, "a key cannot be a list or a map");
        }
        const std::size_t start = contentStart(mark);
        const bool hasBrackets =
            style == YAML::EmitterStyle::Flow &&
            m_text.substr(start).starts_with(kind == Value::Kind::Map ? '{' : '[');
        m_builder.open(kind, spanTo(start, hasBrackets ? start + 1 : start));
        m_collections.push_back({anchor, hasBrackets, {.levels = 1}});
    }

    void close()
    {
        const Collection closed = m_collections.back();
        m_collections.pop_back();
        if (closed.hasBrackets) {
            do {
                m_end = std::min(skipBlanks(m_end) + 1, m_text.size());
            } while (m_end < m_text.size() && m_text[m_end - 1] != ']' && m_text[m_end - 1] != '}');
        }
        const Value value = m_builder.close(m_end);
        m_builder.add(value);
        remember(closed.anchor, value, closed.bulk);
    }

    void remember(YAML::anchor_t anchor, const Value& value, const Bulk& bulk)
    {
        if (anchor != YAML::NullAnchor) {
            m_anchors[anchor] = {value, bulk};
        }
        count(bulk);
    }

    void count(const Bulk& child)
    {
        if (!m_collections.empty()) {
            Bulk& parent = m_collections.back().bulk;
            parent.values += child.values;
            parent.bytes += child.bytes;
            parent.levels = std::max(parent.levels, child.levels + 1);
        }
    }

    std::string_view m_text;
    TextRange m_leftOut;
    Locator m_locator;
    TreeBuilder& m_builder;
    std::vector<Collection> m_collections;
    std::map<YAML::anchor_t, std::pair<Value, Bulk>> m_anchors;
    Bulk m_aliased{.values = 0};
    int m_documentStart = -1;
    std::size_t m_start = 0; ///< of the last thing read
    std::size_t m_end = 0;
};

} // namespace

std::optional<SyntaxError> readYaml(const std::shared_ptr<const SourceText>& source,
                                    std::string text, TextRange leftOut, TreeBuilder& builder)
{
    std::istringstream stream(std::move(text));
    YamlEvents events(source, leftOut, builder);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(events)) {
        }
    } catch (const YAML::Exception& error) {
        return SyntaxError{events.offsetOf(error.mark), error.msg, events.lastGoodOffset()};
    }
    return std::nullopt;
}

} // namespace rollscope
