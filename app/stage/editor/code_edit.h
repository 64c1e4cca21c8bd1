#pragma once

#include "model/base/problem.h"
#include "views/common/theme.h"

#include <QPlainTextEdit>
#include <QSyntaxHighlighter>

namespace rollscope::app {

/// Colours the keys, strings, literals and comments of YAML and of JSON, a line at a time.
class Highlighter : public QSyntaxHighlighter {
public:
    explicit Highlighter(QObject* parent) : QSyntaxHighlighter(parent) {}

    void setTheme(const Theme& theme);

protected:
    void highlightBlock(const QString& line) override;

private:
    const Theme* m_theme = &Theme::light();
};

/// Edits one source, with line numbers and marked problems. It has no undo of its own, and the
/// line ends of what is not touched stay as they were.
class CodeEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeEdit();

    /// With `follows`, replaces only the part that differs and scrolls to it. Otherwise replaces
    /// all the text.
    void setSource(const std::string& text, bool follows);
    void markProblems(const std::vector<Problem>& errors, const std::vector<Problem>& warnings);
    void select(const Place& place);

signals:
    void typed(const std::string& text);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void copyEditToSource();
    void indentLines(bool isDeeper);
    QTextCursor cursorOn(const Place& place) const;
    void layOutGutter();
    void paintGutter();

    QString m_source; ///< with its own line ends
    bool m_isShowing = false;
    QList<int> m_markedLines;
    QWidget* m_gutter = new QWidget(this);
    Highlighter* m_highlighter;
};

} // namespace rollscope::app
