#pragma once

#include "views/common/theme.h"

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

} // namespace rollscope::app
