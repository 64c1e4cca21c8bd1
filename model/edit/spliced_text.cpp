#include "model/edit/spliced_text.h"

#include "model/edit/gaps.h"
#include "model/source/parse_json.h"

#include <algorithm>
#include <utility>

namespace rollscope {

std::size_t startOf(const Value& value)
{
    return value.place().offset;
}

std::size_t endOf(const Value& value)
{
    return startOf(value) + value.place().length;
}

SplicedText::SplicedText(const Value& document) : m_text(document.place().source->text)
{
    const auto members = document.members();
    const bool quotesKeys = members.empty() || m_text[members.front().keyPlace.offset] == '"';
    m_syntax = opensLikeJson(m_text) && quotesKeys ? Syntax::Json : Syntax::Yaml;
}

bool SplicedText::hasBrackets(const Value& value) const
{
    return (value.isMap() || value.isList()) && isAt(startOf(value), "[{");
}

bool SplicedText::isAt(std::size_t at, std::string_view anyOf) const
{
    return at < m_text.size() && anyOf.find(m_text[at]) != std::string_view::npos;
}

std::string_view SplicedText::between(std::size_t start, std::size_t end) const
{
    return m_text.substr(start, std::max(start, end) - start);
}

std::string_view SplicedText::inside(const Value& bracketed) const
{
    return between(startOf(bracketed) + 1, endOf(bracketed) - 1);
}

std::size_t SplicedText::columnOf(std::size_t at) const
{
    return at - lineStart(m_text, at);
}

std::string SplicedText::marginOf(std::size_t at) const
{
    return std::string(between(lineStart(m_text, at), at));
}

void SplicedText::splice(std::size_t start, std::size_t end, std::string text)
{
    m_splices.push_back({start, end, std::move(text)});
}

void SplicedText::addLineAfter(std::size_t at, std::size_t indent, const std::string& text)
{
    const std::size_t next = nextLineStart(m_text, at);
    const std::string line = std::string(indent, ' ') + text;
    splice(next, next, next == lineEnd(m_text, at) ? '\n' + line : line + '\n');
}

std::vector<Splice> SplicedText::splices() const
{
    std::vector<Splice> ordered = m_splices;
    std::ranges::stable_sort(ordered, {}, &Splice::start);
    return ordered;
}

} // namespace rollscope
