#include "model/base/yaml/parse_json.h"

#include "model/base/yaml/locator.h"
#include "model/base/yaml/syntax_error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace rollscope {
namespace {

/// The next offset that is not a blank, a comment or one of `alsoSkipped`.
std::size_t nextJsonToken(std::string_view text, std::size_t at, std::string_view alsoSkipped = "")
{
    const char* const bytes = text.data();
    const std::size_t size = text.size();
    while (at < size) {
        const char byte = bytes[at];
        if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' ||
            alsoSkipped.find(byte) != std::string_view::npos) {
            ++at;
        } else if (byte == '/' && text.substr(at).starts_with("//")) {
            at = text.find_first_of("\r\n", at);
        } else if (byte == '/' && text.substr(at).starts_with("/*")) {
            at = std::min(text.find("*/", at + 2), size) + 2;
        } else if (byte == '\xEF' && text.substr(at).starts_with(byteOrderMark)) {
            at += byteOrderMark.size();
        } else {
            break;
        }
    }
    return std::min(at, size);
}

/// nlohmann/json reports no positions, so this handler scans one token of the text per SAX event.
class JsonEvents final : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonEvents(const std::shared_ptr<const SourceText>& source, TreeBuilder& builder)
        : m_text(source->text), m_locator(source), m_builder(builder)
    {
    }

    /// Returns the first syntax error, or nullopt if every document was read.
    std::optional<SyntaxError> readAll(const std::function<void()>& afterEach = [] {})
    {
        while (!m_error && (m_start = nextJsonToken(m_text, m_end)) < m_text.size()) {
            nlohmann::json::sax_parse(m_text.begin() + m_start, m_text.end(), this,
                                      nlohmann::json::input_format_t::json, /*strict=*/false,
                                      /*ignore_comments=*/true);

            afterEach();
        }
        return m_error;
    }

    bool null() override { return add(Value::null(), nextToken()); }
    bool boolean(bool value) override { return add(Value::boolean(value), nextToken()); }
    bool number_integer(number_integer_t /*value*/) override { return addNumber(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return addNumber(); }
    bool number_float(double /*value*/, const string_t& /*text*/) override { return addNumber(); }
    bool string(string_t& text) override { return add(Value::string(text), nextToken()); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Value::Kind::Map); }
    bool start_array(std::size_t /*size*/) override { return open(Value::Kind::List); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        m_builder.key(name, nextToken());
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override
    {
        const std::size_t lastRead = m_start + position - 1;
        m_error = {std::min(lastRead, nextJsonToken(m_text, m_end, ",:")), error.what()};
        return false;
    }

private:
    Place nextToken()
    {
        const std::size_t start = nextJsonToken(m_text, m_end, ",:");
        switch (m_text[start]) {
        case '"': m_end = endOfQuoted(m_text, start); break;
        case '{':
        case '}':
        case '[':
        case ']': m_end = start + 1; break;
        case 'n':
        case 't': m_end = start + std::string_view("true").size(); break;
        case 'f': m_end = start + std::string_view("false").size(); break;
        default:
            m_end = std::min(m_text.find_first_not_of("0123456789+-.eE", start), m_text.size());
        }
        return m_locator.place(start, m_end - start);
    }

    bool add(Value value, Place place)
    {
        m_builder.add(std::move(value).withPlace(std::move(place), Origin::Written));
        return true;
    }

    bool addNumber()
    {
        const Place place = nextToken();
        return add(Value::decimal(std::string(m_text.substr(place.offset, place.length))), place);
    }

    bool open(Value::Kind kind)
    {
        m_builder.open(kind, nextToken());
        return true;
    }

    bool close()
    {
        nextToken();
        m_builder.add(m_builder.close(m_end));
        return true;
    }

    std::string_view m_text;
    LineLocator m_locator;
    TreeBuilder& m_builder;
    std::size_t m_start = 0; ///< of the document being read
    std::size_t m_end = 0;   ///< of the last token
    std::optional<SyntaxError> m_error;
};

} // namespace

bool startsLikeJson(std::string_view text)
{
    text.remove_prefix(nextJsonToken(text, 0));
    return text.starts_with('[') || (text.starts_with('{') && !text.starts_with("{{"));
}

std::optional<Problem> streamJson(const std::shared_ptr<const SourceText>& source,
                                  Problems& problems, const std::function<void(const Value&)>& take)
{
    TreeBuilder builder(problems);
    const auto error = JsonEvents(source, builder).readAll([&] {
        std::ranges::for_each(builder.takeDocuments(), take);
    });
    return error ? std::optional(explainJsonError(source, *error)) : std::nullopt;
}

ParseResult parseJson(const std::shared_ptr<const SourceText>& source, Problems& problems)
{
    Problems found;
    TreeBuilder builder(found);
    if (const auto error = JsonEvents(source, builder).readAll()) {
        return explainJsonError(source, *error);
    }
    problems.add(std::move(found));
    return builder.takeDocuments();
}

} // namespace rollscope
