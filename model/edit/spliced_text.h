#pragma once

#include "model/edit/splices.h"
#include "model/source/print.h"

#include <string_view>

namespace rollscope {

std::size_t startOf(const Value& value);
std::size_t endOf(const Value& value);

/// The text of a parsed document, with the splices planned for it so far. Every position is one of
/// the text as it was parsed.
class SplicedText {
public:
    explicit SplicedText(const Value& document);

    std::string_view bytes() const { return m_text; }
    Syntax syntax() const { return m_syntax; }

    bool hasBrackets(const Value& value) const;
    /// Whether the byte there is one of these.
    bool isAt(std::size_t at, std::string_view anyOf) const;
    std::string_view between(std::size_t start, std::size_t end) const;
    std::string_view inside(const Value& bracketed) const;
    std::size_t columnOf(std::size_t at) const;
    /// What comes before it on its line.
    std::string marginOf(std::size_t at) const;

    void splice(std::size_t start, std::size_t end, std::string text = "");
    void addLineAfter(std::size_t at, std::size_t indent, const std::string& text);
    /// In the order of the text.
    std::vector<Splice> splices() const;

private:
    std::string_view m_text;
    Syntax m_syntax = Syntax::Yaml;
    std::vector<Splice> m_splices;
};

} // namespace rollscope
