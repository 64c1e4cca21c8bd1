#include "app/stage/editor/highlighter.h"

#include <QRegularExpression>

namespace rollscope::app {

void Highlighter::setTheme(const Theme& theme)
{
    if (std::exchange(m_theme, &theme) != &theme) {
        rehighlight();
    }
}

void Highlighter::highlightBlock(const QString& line)
{
    static const QRegularExpression tokens(
        R"re((?<![^\s{\[,:])(?:(?<comment>(?<!\S)(?:#|//).*|/\*.*?\*/))re"
        R"re(|(?<key>(?:"(?:[^"\\]|\\.)*+"|'[^']*+')(?=\s*:)|[^\s"'{}\[\],#]+(?=:(?:\s|$))))re"
        R"re(|(?<string>"(?:[^"\\]|\\.)*+"|'[^']*+'))re"
        R"re(|(?<literal>(?<!\w:)(?:-?\d[\d.]*|true|false|null|[&*][\w-]+)(?=\s*(?:[,}\]#]|$)))))re");
    static const QRegularExpression blockOpening(R"([:-] +[|>][+-]?\s*(?:#.*)?$)");
    static const QRegularExpression content(R"([^\s-])");
    constexpr qsizetype longestColoured = 2000;

    // The state is the indentation of the key whose block of text this line may belong to.
    const auto indent = static_cast<int>(line.indexOf(content));
    if (previousBlockState() >= 0 && (indent < 0 || indent > previousBlockState())) {
        setCurrentBlockState(previousBlockState());
        setFormat(0, static_cast<int>(line.size()), m_theme->good);
        return;
    }
    setCurrentBlockState(line.contains(blockOpening) ? indent : -1);
    for (const auto& token : tokens.globalMatch(line.left(longestColoured))) {
        QTextCharFormat format;
        format.setForeground(token.hasCaptured(u"comment")  ? m_theme->dim
                             : token.hasCaptured(u"key")    ? m_theme->accent
                             : token.hasCaptured(u"string") ? m_theme->good
                                                            : m_theme->ink);
        format.setFontItalic(token.hasCaptured(u"comment"));
        format.setFontWeight(token.hasCaptured(u"literal") ? QFont::Bold : QFont::Normal);
        setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                  format);
    }
}

} // namespace rollscope::app
