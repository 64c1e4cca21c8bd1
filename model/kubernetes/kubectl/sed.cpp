#include "model/kubernetes/kubectl/filter_parts.h"

#include <list>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string substituted(const std::string& line, const Regex& pattern, std::string_view replacement,
                        bool isGlobal)
{
    std::string text;
    std::size_t from = 0;
    while (const std::optional<Regex::Match> match = pattern.find(line, from)) {
        const auto group = [&](int number) {
            const auto [begin, end] = match->at(number);
            return begin < 0 ? "" : line.substr(from + begin, end - begin);
        };
        text.append(line, from, match->front().rm_so);
        for (std::size_t at = 0; at < replacement.size(); ++at) {
            const bool isEscaped = replacement[at] == '\\' && at + 1 < replacement.size();
            const char character = replacement[isEscaped ? ++at : at];
            text += !isEscaped && character == '&'                      ? group(0)
                    : isEscaped && character >= '0' && character <= '9' ? group(character - '0')
                    : isEscaped && character == 'n'                     ? "\n"
                                                                        : std::string(1, character);
            checkOutputSize(text);
        }
        from += match->front().rm_eo;
        if (!isGlobal || match->front().rm_eo == 0) {
            break;
        }
    }
    return text.append(line, from);
}

/// Selects lines by number, by `/PATTERN/`, or the last by `$`. An empty one selects all.
class SedAddress {
public:
    SedAddress(const std::string& text, int regexFlags)
        : m_number(wholeNumber(text)), m_isLast(text == "$")
    {
        if (text.starts_with('/')) {
            m_pattern.emplace("sed", text.substr(1, text.size() - 2), regexFlags);
        }
    }

    bool selects(const std::string& line, int number, bool isLast) const
    {
        return m_pattern  ? m_pattern->find(line).has_value()
               : m_number ? number == *m_number
                          : isLast || !m_isLast;
    }

    bool isReachedBy(int number) const { return m_number && number >= *m_number; }

private:
    std::optional<int> m_number;
    bool m_isLast = false;
    std::optional<Regex> m_pattern;
};

class SedCommand {
public:
    SedCommand(const std::string& script, int regexFlags)
    {
        const Lines groups =
            Regex("sed", R"(^([0-9]+|[$]|/[^/]*/)?(,([0-9]+|[$]|/[^/]*/))? *(.*)$)", REG_EXTENDED)
                .groupsIn(script);
        m_first.emplace(groups.at(1), regexFlags);
        if (!groups[3].empty()) {
            m_last.emplace(groups[3], regexFlags);
        }
        m_action = groups[4];
        if (m_action != "p" && m_action != "d") {
            readSubstitution(regexFlags);
        }
    }

    /// Returns false if it deletes the line.
    bool run(std::string& line, int number, bool isLast, std::string& output)
    {
        if (m_isInRange) {
            m_isInRange = !m_last->selects(line, number, isLast) && !m_last->isReachedBy(number);
        } else if (m_first->selects(line, number, isLast)) {
            m_isInRange = m_last && !m_last->isReachedBy(number);
        } else {
            return true;
        }
        if (m_pattern) {
            line = substituted(line, *m_pattern, m_replacement, m_isGlobal);
        } else if (m_action == "p") {
            checkOutputSize(output.append(line) += '\n');
        }
        return m_action != "d";
    }

private:
    void readSubstitution(int regexFlags)
    {
        const std::string& script = m_action;
        Lines parts(1);
        for (std::size_t at = 2; script.starts_with('s') && at < script.size(); ++at) {
            if (script[at] == script[1]) {
                parts.emplace_back();
            } else {
                parts.back() +=
                    script[at] == '\\' && script[at + 1] == script[1] ? script[++at] : script[at];
            }
        }
        if (parts.size() != 3 || (!parts[2].empty() && parts[2] != "g")) {
            throw notSimulated("a sed command other than s/OLD/NEW/, p and d");
        }
        m_pattern.emplace("sed", parts[0], regexFlags);
        m_replacement = parts[1];
        m_isGlobal = parts[2] == "g";
    }

    std::optional<SedAddress> m_first;
    std::optional<SedAddress> m_last;
    bool m_isInRange = false;
    std::string m_action;
    std::optional<Regex> m_pattern;
    std::string m_replacement;
    bool m_isGlobal = false;
};

} // namespace

FilteredText runSed(Words words, std::string_view input)
{
    const Arguments arguments =
        filterArguments(words, "regexp-extended,E r,r quiet,n expression,e=", 1);
    const bool isExtended = arguments.isOn("regexp-extended") || arguments.isOn("r");
    std::list<SedCommand> commands;
    for (const std::string& script :
         arguments.has("expression") ? arguments.every("expression") : arguments.operands()) {
        commands.emplace_back(script, isExtended ? REG_EXTENDED : 0);
    }
    Lines lines = splitAt(input, '\n');
    std::string text;
    for (int number = 1; std::string & line : lines) {
        bool isKept = true;
        for (SedCommand& command : commands) {
            isKept = isKept && command.run(line, number, &line == &lines.back(), text);
        }
        if (isKept && !arguments.isOn("quiet")) {
            checkOutputSize(text.append(line) += '\n');
        }
        ++number;
    }
    return {text};
}

} // namespace rollscope::kubernetes::kubectl
