#include "model/base/yaml/parse_yaml.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/yaml/locator.h"
#include "model/base/yaml/terminal_text.h"
#include "model/base/yaml/value.h"
#include "model/base/yaml/yaml_input.h"

#include <fmt/format.h>
#include <yaml.h>

#include <algorithm>
#include <map>
#include <new>

namespace rollscope {
namespace {

/// The most recoverable mistakes in one file; the next is an error. Each restarts the parser.
constexpr int maxSyntaxWarnings = 1000;

std::string_view fromLibyaml(const void* text)
{
    return text ? static_cast<const char*>(text) : "";
}

/// Owns libyaml's parser and its latest event.
class LibyamlParser {
public:
    explicit LibyamlParser(std::string_view text)
    {
        if (yaml_parser_initialize(&m_parser) == 0) {
            throw std::bad_alloc();
        }
        yaml_parser_set_encoding(&m_parser, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(text.data()),
                                     text.size());
    }
    ~LibyamlParser()
    {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }
    LibyamlParser(const LibyamlParser&) = delete;
    LibyamlParser& operator=(const LibyamlParser&) = delete;

    /// Null at the end of the text, and after an error.
    const yaml_event_t* next()
    {
        yaml_event_delete(&m_event);
        const bool isRead = yaml_parser_parse(&m_parser, &m_event) != 0;
        if (m_parser.error == YAML_MEMORY_ERROR) {
            throw std::bad_alloc();
        }
        return isRead && m_event.type != YAML_STREAM_END_EVENT ? &m_event : nullptr;
    }
    const yaml_parser_t& state() const { return m_parser; }

private:
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
};

/// How much a value holds once its aliases are expanded.
struct ExpandedSize {
    std::size_t values = 1;
    std::size_t bytes = 0;
    int levels = 0;
};

/// Builds trees from libyaml's events, and adds what it leaves out: types, aliases and limits.
class YamlReader {
public:
    YamlReader(const std::shared_ptr<const SourceText>& source, const YamlInput& input,
               Problems& problems)
        : m_text(source->text), m_input(input), m_problems(problems), m_offsets(m_text),
          m_locator(source), m_builder(problems)
    {
    }

    /// Returns the first syntax error, or nullopt if every document was read.
    std::optional<SyntaxError> readAll()
    {
        ByteOffsets inputOffsets(m_input.text());
        for (int restarts = 0;; ++restarts) {
            LibyamlParser parser(m_input.text().substr(inputOffsets.of(m_firstCharacter)));
            while (const yaml_event_t* event = parser.next()) {
                if (take(*event); m_error) {
                    return m_error;
                }
            }
            const yaml_parser_t& state = parser.state();
            if (state.error == YAML_NO_ERROR) {
                return std::nullopt;
            }
            if (restarts == maxSyntaxWarnings || !startsNewDocument(state)) {
                return errorIn(state);
            }
            m_problems.warn(m_locator.place(offsetOf(state.problem_mark)),
                            "This is read as a new document. If it is one, put a line with --- "
                            "before it. If not, check the indentation of the lines above.");
            m_firstCharacter += state.problem_mark.index - state.problem_mark.column;
        }
    }

    bool isInBrackets() const { return m_isInBrackets; }
    std::vector<Value> takeDocuments() { return m_builder.takeDocuments(); }

private:
    struct Collection {
        std::string anchor;
        bool hasBrackets = false;
        ExpandedSize size;
    };

    std::size_t offsetOf(const yaml_mark_t& mark)
    {
        const std::size_t character = m_firstCharacter + mark.index;
        return m_input.isAscii() ? std::min(character, m_text.size()) : m_offsets.of(character);
    }

    /// Whether the error is only a line that follows a complete document without a `---`.
    bool startsNewDocument(const yaml_parser_t& state)
    {
        const yaml_mark_t& mark = state.problem_mark;
        if (!fromLibyaml(state.problem).ends_with("<document start>") || mark.line == 0) {
            return false;
        }
        const std::size_t at = offsetOf(mark);
        return m_text.substr(at - mark.column, mark.column).find_first_not_of(' ') == m_text.npos;
    }

    SyntaxError errorIn(const yaml_parser_t& state)
    {
        m_isInBrackets = state.flow_level > 0;
        const std::string_view problem = fromLibyaml(state.problem);
        const std::string_view context = fromLibyaml(state.context);
        // libyaml notices these only at the next line or the end of the text.
        const bool isAtContext =
            context.ends_with("simple key") ||
            (context.ends_with("quoted scalar") && problem.starts_with("found unexpected"));
        const std::size_t offset =
            state.error == YAML_READER_ERROR
                ? std::min(state.problem_offset, m_text.size())
                : offsetOf(isAtContext ? state.context_mark : state.problem_mark);
        return {offset, std::string(problem), m_start, std::string(context)};
    }

    void take(const yaml_event_t& event)
    {
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT: m_anchors.clear(); break;
        case YAML_SCALAR_EVENT: takeScalar(event); break;
        case YAML_ALIAS_EVENT: takeAlias(event); break;
        case YAML_SEQUENCE_START_EVENT:
            open(Value::Kind::List, event, event.data.sequence_start.anchor,
                 event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
            break;
        case YAML_MAPPING_START_EVENT:
            open(Value::Kind::Map, event, event.data.mapping_start.anchor,
                 event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
            break;
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT: close(event); break;
        default: break;
        }
    }

    void takeScalar(const yaml_event_t& event)
    {
        const auto& scalar = event.data.scalar;
        std::string text =
            m_input.restored({reinterpret_cast<const char*>(scalar.value), scalar.length});
        const std::string_view tag = fromLibyaml(scalar.tag);
        const bool isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE && tag.empty();
        if (isPlain && text.starts_with(noBreakSpace)) {
            m_error = {offsetOf(event.start_mark), "unexpected character", m_start};
            return;
        }
        Place place = scalarPlace(event);
        const ExpandedSize size{.values = m_builder.expectsKey() ? 0U : 1U, .bytes = text.size()};
        const bool isTyped = isPlain || tag.ends_with(":int") || tag.ends_with(":float") ||
                             tag.ends_with(":bool") || tag.ends_with(":null");
        const auto valueOf = [isTyped](std::string spelling, Place where) {
            return (isTyped ? plainScalar(std::move(spelling)) : Value::string(std::move(spelling)))
                .withPlace(std::move(where), Origin::Written);
        };
        if (scalar.anchor) {
            m_anchors[std::string(fromLibyaml(scalar.anchor))] = {valueOf(text, place),
                                                                  {.bytes = text.size()}};
        }
        if (m_builder.expectsKey()) {
            const bool isMergeKey = isPlain && text == "<<";
            m_builder.key(std::move(text), std::move(place), isMergeKey);
        } else {
            m_builder.add(valueOf(std::move(text), std::move(place)));
        }
        count(size);
    }

    Place scalarPlace(const yaml_event_t& event)
    {
        const auto& scalar = event.data.scalar;
        const std::size_t start = offsetOf(event.start_mark);
        if (scalar.length == 0 && scalar.style == YAML_PLAIN_SCALAR_STYLE) {
            // Locate an empty value right after its colon or dash, where an edit would insert it.
            const std::size_t sign = skipYamlBlanks(m_text, m_end);
            const bool hasSign = sign <= start && sign < m_text.size() &&
                                 (m_text[sign] == ':' || m_text[sign] == '-');
            const std::size_t gap = hasSign ? sign + 1 : m_end;
            return spanTo(gap, gap);
        }
        std::size_t end = offsetOf(event.end_mark);
        if (scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE) {
            end = m_text.substr(0, end).find_last_not_of(" \t\r\n") + 1;
        }
        return spanTo(skipAnchorAndTag(start), end);
    }

    void takeAlias(const yaml_event_t& event)
    {
        const std::size_t start = offsetOf(event.start_mark);
        const Place place = spanTo(start, offsetOf(event.end_mark));
        const std::string name(fromLibyaml(event.data.alias.anchor));
        if (std::ranges::count(m_collections, name, &Collection::anchor) > 0) {
            throw InputError(place, "This alias is inside its own anchor, so it would exceed "
                                    "the depth limit.");
        }
        const auto found = m_anchors.find(name);
        if (found == m_anchors.end()) {
            m_error = {start, "no anchor comes before this alias", m_start};
            return;
        }
        const auto& [value, size] = found->second;
        m_builder.checkDepth(size.levels, place);
        m_aliased.values += size.values;
        m_aliased.bytes += size.bytes;
        if (m_aliased.values > limits::aliasValues || m_aliased.bytes > limits::inputBytes) {
            throw InputError(place, fmt::format("YAML aliases expand past the limit of {} values "
                                                "or {} MiB.",
                                                groupedDigits(limits::aliasValues),
                                                limits::inputBytes >> 20));
        }
        if (!m_builder.expectsKey()) {
            m_builder.add(value.withPlace(place, Origin::Alias));
        } else if (size.levels == 0) {
            m_builder.key(value.text(), place);
        } else {
            m_error = {start, "a key cannot be a list or a map", m_start};
        }
        count(size);
    }

    void open(Value::Kind kind, const yaml_event_t& event, const yaml_char_t* anchor, bool isFlow)
    {
        const std::size_t start = skipAnchorAndTag(offsetOf(event.start_mark));
        if (m_builder.expectsKey()) {
            m_error = {start, "a key cannot be a list or a map", m_start};
            return;
        }
        // The map in `[a: 1]` is in flow style too.
        const bool hasBrackets =
            isFlow && m_text.substr(start).starts_with(kind == Value::Kind::Map ? '{' : '[');
        m_builder.open(kind, spanTo(start, hasBrackets ? start + 1 : start));
        m_collections.push_back({std::string(fromLibyaml(anchor)), hasBrackets, {.levels = 1}});
    }

    /// Without brackets, a collection ends with its last value, before any comments.
    void close(const yaml_event_t& event)
    {
        const Collection closed = std::move(m_collections.back());
        m_collections.pop_back();
        if (closed.hasBrackets) {
            m_end = offsetOf(event.end_mark);
        }
        Value value = m_builder.close(m_end);
        if (!closed.anchor.empty()) {
            m_anchors[closed.anchor] = {value, closed.size};
        }
        m_builder.add(std::move(value));
        count(closed.size);
    }

    void count(const ExpandedSize& child)
    {
        if (!m_collections.empty()) {
            ExpandedSize& parent = m_collections.back().size;
            parent.values += child.values;
            parent.bytes += child.bytes;
            parent.levels = std::max(parent.levels, child.levels + 1);
        }
    }

    /// libyaml includes anchors and tags in a value's range, but editing the value must keep them.
    std::size_t skipAnchorAndTag(std::size_t at) const
    {
        while (at < m_text.size() && (m_text[at] == '&' || m_text[at] == '!')) {
            at = skipYamlBlanks(m_text, m_text.find_first_of(" \t\r\n,]}", at));
        }
        return at;
    }

    /// Keeps source locations in ascending order, so that the Locator takes linear time.
    Place spanTo(std::size_t start, std::size_t end)
    {
        m_start = std::max(start, m_start);
        m_end = std::max(end, m_start);
        return m_locator.place(m_start, m_end - m_start);
    }

    std::string_view m_text;
    const YamlInput& m_input;
    Problems& m_problems;
    ByteOffsets m_offsets;
    LineLocator m_locator;
    TreeBuilder m_builder;
    std::vector<Collection> m_collections;
    std::map<std::string, std::pair<Value, ExpandedSize>> m_anchors;
    ExpandedSize m_aliased{.values = 0};
    std::optional<SyntaxError> m_error;
    bool m_isInBrackets = false;      ///< at the error
    std::size_t m_firstCharacter = 0; ///< of the text that the present parser was given
    std::size_t m_start = 0;          ///< of the last token read
    std::size_t m_end = 0;
};

} // namespace

ParseResult parseYaml(const std::shared_ptr<const SourceText>& source,
                      std::span<const std::string_view> ignoredLines, Problems& problems)
{
    // Each correction means parsing again from the start, so their cost is bounded in bytes.
    constexpr std::size_t maxBytesReparsed = limits::inputBytes / 2;
    constexpr std::size_t minParseCost = maxBytesReparsed / maxSyntaxWarnings;
    YamlInput input(source->text, ignoredLines);
    Problems corrections;
    for (std::size_t parsedAgain = 0;;) {
        Problems found = corrections;
        YamlReader reader(source, input, found);
        const std::optional<SyntaxError> error = reader.readAll();
        if (!error) {
            problems.add(std::move(found));
            return reader.takeDocuments();
        }
        parsedAgain += error->offset + minParseCost;
        const auto warning = parsedAgain > maxBytesReparsed
                                 ? std::nullopt
                                 : input.correct(*error, reader.isInBrackets());
        if (!warning) {
            return explainYamlError(source, *error, ignoredLines);
        }
        if (auto prompt = findShellPrompt(source, error->offset, error->offset)) {
            corrections.errors.push_back(std::move(*prompt));
        } else if (std::ranges::count(corrections.warnings, *warning, &Problem::message) == 0) {
            corrections.warn(LineLocator(source).place(error->offset), *warning);
        }
    }
}

} // namespace rollscope
