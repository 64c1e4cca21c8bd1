#pragma once

#include "views/inspector/page.h"

#include <functional>
#include <optional>

namespace rollscope::views {

/// A short link, drawn as a button.
struct Chip {
    QString text;
    Destination destination;
    QString tip;
};

/// Builds a Page from top to bottom.
class PageWriter {
public:
    explicit PageWriter(double width);

    Page page() &&;
    double bottom() const { return m_page.height; }

    /// Reserves the next `height` units of the page and returns their rectangle.
    QRectF take(double height);
    void add(Piece piece);
    void link(const QRectF& rect, Destination destination, QString tip);

    void heading(const QString& title);
    /// Adds wrapped text and returns its rectangle.
    QRectF paragraph(const QString& text, const QFont& font, Ink ink = Ink::Normal);
    /// Adds a label with its value beside it.
    QRectF fact(const QString& label, const QString& value, Ink ink = Ink::Normal);
    void chips(const std::vector<Chip>& items);
    /// Adds a field's path, its file and line, and the text of that line.
    void field(const Field& field);

    void indented(double by, const std::function<void()>& write);
    void onPanel(Tone tone, const std::function<void()>& write);

private:
    void sourceLines(const Place& place);

    Page m_page;
    double m_left = 0;
    double m_right;
    int m_section = 0;
};

QFont bodyFont();

/// "slow-start.yaml:46", or a note that the field is not in any file.
QString whereWritten(const Field& field);

} // namespace rollscope::views
