#include "model/kubernetes/kubectl/jq_syntax.h"

#include "model/base/parse_number.h"
#include "model/base/text.h"
#include "model/kubernetes/kubectl/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

class JqParser {
public:
    explicit JqParser(std::string_view program) : m_rest(program) {}

    JqExpression parse()
    {
        JqExpression program = isNext("") && m_rest.empty() ? JqExpression() : readOperators();
        if (!m_rest.empty()) {
            throw syntaxError();
        }
        return program;
    }

private:
    using Kind = JqExpression::Kind;

    /// From the loosest to the tightest.
    static constexpr std::array operatorLevels{
        "|", ",", "//", "=", "or", "and", "== != <= >= < >", "+ -", "* /"};
    static constexpr std::size_t levelAfterComma = 2;
    /// Bounds the depth of the tree, and so of all recursion over it.
    static constexpr int mostTerms = 200;

    static JqExpression literal(Value value) { return {Kind::Literal, {}, {}, std::move(value)}; }

    static JqExpression combined(Kind kind, JqExpression first, std::string name = {})
    {
        JqExpression whole{kind, std::move(name)};
        whole.operands.push_back(std::move(first));
        return whole;
    }

    static JqExpression combined(Kind kind, JqExpression first, std::string name,
                                 JqExpression second)
    {
        JqExpression whole = combined(kind, std::move(first), std::move(name));
        whole.operands.push_back(std::move(second));
        return whole;
    }

    Failure syntaxError() const
    {
        return Failure(fmt::format("jq: error: syntax error, unexpected {}\njq: 1 compile error",
                                   m_rest.empty() ? "end of file" : '\'' + excerpt(m_rest) + '\''));
    }

    void countTerm()
    {
        if (++m_terms > mostTerms) {
            throw notSimulated("a jq program this long");
        }
    }

    bool isNext(std::string_view text)
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n"), m_rest.size()));
        return m_rest.starts_with(text);
    }

    bool take(std::string_view text)
    {
        const bool isThere = isNext(text);
        m_rest.remove_prefix(isThere ? text.size() : 0);
        return isThere;
    }

    std::string_view nextName() const
    {
        const auto end = std::ranges::find_if(
            m_rest, [](unsigned char each) { return std::isalnum(each) == 0 && each != '_'; });
        return m_rest.substr(0, end - m_rest.begin());
    }

    std::string takeName()
    {
        std::string name(nextName());
        m_rest.remove_prefix(name.size());
        return name;
    }

    bool takeWord(std::string_view word)
    {
        return isNext(word) && nextName() == word && take(word);
    }

    void expect(std::string_view text)
    {
        if (!take(text)) {
            throw syntaxError();
        }
    }

    /// Empty if no operator of that level comes next.
    std::string takeOperator(std::size_t level)
    {
        for (const std::string& sign : splitAtBlanks(operatorLevels.at(level))) {
            if (isListed("or and", sign) ? takeWord(sign)
                                         : !(sign == "/" && isNext("//")) && take(sign)) {
                return sign;
            }
        }
        return {};
    }

    JqExpression readOperators(std::size_t level = 0)
    {
        if (level == operatorLevels.size()) {
            JqExpression term = readSuffixes(readTerm());
            return takeWord("as") ? readBinding(std::move(term)) : term;
        }
        JqExpression left = readOperators(level + 1);
        for (std::string sign = takeOperator(level); !sign.empty(); sign = takeOperator(level)) {
            left = combined(Kind::Operator, std::move(left), sign, readOperators(level + 1));
        }
        return left;
    }

    /// From after `as`.
    JqExpression readBinding(JqExpression source)
    {
        if (isNext("[") || isNext("{")) {
            throw notSimulated("a pattern after \"as\" in jq");
        }
        std::string name = readVariable().name;
        expect("|");
        return combined(Kind::Binding, std::move(source), std::move(name), readOperators());
    }

    JqExpression readVariable()
    {
        expect("$");
        if (nextName().empty()) {
            throw syntaxError();
        }
        return {Kind::Variable, takeName()};
    }

    /// A name or a string, as after a dot.
    JqExpression readKey()
    {
        if (take("\"")) {
            return readString();
        }
        if (nextName().empty()) {
            throw syntaxError();
        }
        return literal(Value::string(takeName()));
    }

    JqExpression readSuffixes(JqExpression term)
    {
        while (isNext(".") || isNext("[") || isNext("?")) {
            countTerm();
            if (take("?")) {
                term = combined(Kind::Try, std::move(term));
            } else if (!take(".[") && !take("[")) {
                expect(".");
                term = combined(Kind::Index, std::move(term), {}, readKey());
            } else if (take("]")) {
                term = combined(Kind::Iterate, std::move(term));
            } else {
                JqExpression index = isNext(":") ? JqExpression() : readOperators();
                if (isNext(":")) {
                    throw notSimulated("a slice in jq");
                }
                term = combined(Kind::Index, std::move(term), {}, std::move(index));
                expect("]");
            }
        }
        return term;
    }

    JqExpression readTerm()
    {
        countTerm();
        if (isNext("..") || isNext("=")) {
            throw notSimulated(R"("..", "|=" or "+=" in jq)");
        }
        if (isNext("$")) {
            return readVariable();
        }
        if (take(".")) {
            return nextName().empty() && !m_rest.starts_with('"')
                       ? JqExpression()
                       : combined(Kind::Index, {}, {}, readKey());
        }
        if (take("\"")) {
            return readString();
        }
        if (take("{")) {
            return readObject();
        }
        if (take("-")) {
            return combined(Kind::Operator, literal(Value::number(0)), "-",
                            readSuffixes(readTerm()));
        }
        if (take("(")) {
            JqExpression inner = readOperators();
            expect(")");
            return inner;
        }
        if (take("[")) {
            JqExpression array =
                isNext("]") ? JqExpression{Kind::Array} : combined(Kind::Array, readOperators());
            expect("]");
            return array;
        }
        const std::string_view digits = m_rest.substr(0, m_rest.find_first_not_of("0123456789."));
        if (const std::optional<double> number = parsedNumber<double>(digits)) {
            m_rest.remove_prefix(digits.size());
            return literal(Value::number(*number));
        }
        return takeWord("if") ? readCondition() : readNamed();
    }

    /// A constant, or a function with its argument.
    JqExpression readNamed()
    {
        std::string name = take("@") ? "@" : "";
        name += takeName();
        if (name.empty()) {
            throw syntaxError();
        }
        if (isListed("true false null", name)) {
            return literal(name == "null" ? Value::null() : Value::boolean(name == "true"));
        }
        if (isListed("def reduce foreach try", name)) {
            throw notSimulated(fmt::format("jq's \"{}\"", name));
        }
        JqExpression function{Kind::Function, name};
        if (take("(")) {
            do {
                function.operands.push_back(readOperators());
            } while (take(";"));
            expect(")");
        }
        return function;
    }

    JqExpression readCondition()
    {
        JqExpression condition = combined(Kind::Condition, readOperators());
        expect("then");
        condition.operands.push_back(readOperators());
        if (takeWord("elif")) {
            condition.operands.push_back(readCondition());
            return condition;
        }
        condition.operands.push_back(takeWord("else") ? readOperators() : JqExpression());
        expect("end");
        return condition;
    }

    JqExpression readObject()
    {
        JqExpression object{Kind::Object};
        while (!take("}")) {
            countTerm();
            std::optional<JqExpression> variable;
            if (isNext("$")) {
                variable = readVariable();
            }
            object.operands.push_back(variable ? *variable : isNext("(") ? readTerm() : readKey());
            if (take(":")) {
                JqExpression value = readOperators(levelAfterComma);
                while (take("|")) {
                    value = combined(Kind::Operator, std::move(value), "|",
                                     readOperators(levelAfterComma));
                }
                object.operands.push_back(std::move(value));
            } else if (variable) {
                object.operands.back() = literal(Value::string(variable->name));
                object.operands.push_back(*variable);
            } else if (object.operands.back().kind == Kind::Literal) {
                object.operands.push_back(combined(Kind::Index, {}, {}, object.operands.back()));
            } else {
                throw syntaxError();
            }
            if (!isNext("}")) {
                expect(",");
            }
        }
        return object;
    }

    char takeEscape()
    {
        if (m_rest[1] == 'u') {
            throw notSimulated("\\u in a string of jq");
        }
        const std::size_t index = std::string_view("\"\\/bfnrt").find(m_rest[1]);
        if (index == std::string_view::npos) {
            throw syntaxError();
        }
        m_rest.remove_prefix(2);
        return std::string_view("\"\\/\b\f\n\r\t")[index];
    }

    /// From after its opening quote.
    JqExpression readString()
    {
        JqExpression string{Kind::String};
        std::string text;
        while (!m_rest.starts_with('"')) {
            if (m_rest.size() < 2) {
                throw syntaxError();
            }
            if (m_rest.starts_with("\\(")) {
                m_rest.remove_prefix(1);
                string.operands.push_back(literal(Value::string(std::exchange(text, {}))));
                string.operands.push_back(readTerm());
            } else if (m_rest.starts_with('\\')) {
                text += takeEscape();
            } else {
                text += m_rest.front();
                m_rest.remove_prefix(1);
            }
        }
        m_rest.remove_prefix(1);
        string.operands.push_back(literal(Value::string(std::move(text))));
        return string.operands.size() == 1 ? string.operands.front() : string;
    }

    std::string_view m_rest;
    int m_terms = 0;
};

} // namespace

JqExpression parseJq(std::string_view program)
{
    return JqParser(program).parse();
}

} // namespace rollscope::kubernetes::kubectl
