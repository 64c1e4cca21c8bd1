#include "model/kubernetes/kubectl/filter_parts.h"

#include <algorithm>
#include <cstdlib>
#include <list>

namespace rollscope::kubernetes::kubectl {
namespace {

Failure otherAwkProgram()
{
    return notSimulated(
        R"(an awk program other than /PATTERN/, NR>1 or $3=="TEXT" before {print $1})");
}

/// `fields` begin with the whole line. `name` begins with a number or "NF".
std::string awkField(const Lines& fields, const std::string& name)
{
    const std::size_t index =
        name.starts_with("NF") ? fields.size() - 1 : std::strtoul(name.c_str(), nullptr, 10);
    return index < fields.size() ? fields[index] : "";
}

/// What follows `print`: each item is "$" and a field's name, or a quote and a text.
Lines awkPrintItems(std::string_view list)
{
    Lines items;
    while (!list.empty()) {
        std::size_t length = 1;
        if (list.starts_with('"')) {
            length = list.find('"', 1) + 1;
            items.push_back('"' + withEscapesApplied(list.substr(1, length - 2)));
        } else if (list.starts_with('$')) {
            length = std::min(list.find_first_of(" ,\"$", 1), list.size());
            items.emplace_back(list.substr(0, length));
        } else if (list.starts_with(',')) {
            items.emplace_back("\" ");
        }
        list.remove_prefix(length);
    }
    return items;
}

/// `/PATTERN/`, `!/PATTERN/`, or a comparison such as `NR>1`, `$3!="Running"` or `$1~/web/`.
class AwkCondition {
public:
    explicit AwkCondition(const std::string& text)
    {
        const bool isNegated = text.starts_with("!/");
        const Lines parts =
            Regex("awk", R"(^(NR|[$][0-9]+|[$]NF) *([=!<>]=|[<>]|!?~) *("[^"]*"|/.*/|[0-9]+)$)",
                  REG_EXTENDED)
                .groupsIn(text.empty()            ? "NR>0"
                          : isNegated             ? "$0!~" + text.substr(1)
                          : text.starts_with('/') ? "$0~" + text
                                                  : text);
        if (parts.empty() || parts[2].ends_with('~') != parts[3].starts_with('/')) {
            throw otherAwkProgram();
        }
        m_subject = parts[1];
        m_sign = parts[2];
        m_number = wholeNumber(parts[3]);
        m_text = m_number ? parts[3] : parts[3].substr(1, parts[3].size() - 2);
        if (m_sign.ends_with('~')) {
            m_pattern.emplace("awk", m_text, REG_EXTENDED);
        }
    }

    bool holdsFor(const Lines& fields, int lineNumber) const
    {
        const std::string value =
            m_subject == "NR" ? std::to_string(lineNumber) : awkField(fields, m_subject.substr(1));
        if (m_pattern) {
            return m_pattern->find(value).has_value() == (m_sign == "~");
        }
        const std::optional<int> number = wholeNumber(value);
        const auto order = number && m_number ? *number <=> *m_number : value <=> m_text;
        return order == 0 ? isListed("== <= >=", m_sign)
                          : m_sign == "!=" || m_sign.front() == (order < 0 ? '<' : '>');
    }

private:
    std::string m_subject;
    std::string m_sign;
    std::string m_text;
    std::optional<int> m_number;
    std::optional<Regex> m_pattern;
};

} // namespace

FilteredText runAwk(Words words, std::string_view input)
{
    const Arguments arguments = filterArguments(words, "field-separator,F=", 1);
    const Lines parts =
        Regex("awk", R"(^([^{]*)([{] *print(( *,? *([$][0-9]+|[$]NF|"[^"]*"))*) *;? *[}] *)?$)",
              REG_EXTENDED)
            .groupsIn(arguments.operands().empty() ? "{}" : arguments.operands().front());
    if (parts.empty()) {
        throw otherAwkProgram();
    }
    std::list<AwkCondition> conditions;
    for (std::size_t from = 0; from <= parts[1].size();) {
        const std::size_t end = std::min(parts[1].find("&&", from), parts[1].size());
        conditions.emplace_back(std::string(withoutOuterSpaces(parts[1].substr(from, end - from))));
        from = end + 2;
    }
    const Lines printed = awkPrintItems(parts[3].empty() ? "$0" : parts[3]);
    const std::string separator = arguments.text("field-separator");
    std::string text;
    int lineNumber = 0;
    for (const std::string& line : splitAt(input, '\n')) {
        Lines fields = separator.empty() ? splitAtBlanks(line) : splitAt(line, separator[0]);
        fields.insert(fields.begin(), line);
        ++lineNumber;
        if (!std::ranges::all_of(conditions, [&](const AwkCondition& condition) {
                return condition.holdsFor(fields, lineNumber);
            })) {
            continue;
        }
        for (const std::string& item : printed) {
            text += item.starts_with('$') ? awkField(fields, item.substr(1)) : item.substr(1);
        }
        checkOutputSize(text += '\n');
    }
    return {text};
}

} // namespace rollscope::kubernetes::kubectl
