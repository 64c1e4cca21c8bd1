#pragma once

#include "views/inspector/page.h"

#include <functional>
#include <optional>

namespace rollscope::views {

/// A word that leads somewhere.
struct Chip {
    QString text;
    Destination destination;
    QString tip;
};

/// Lays a page out from the top down.
class PageWriter {
public:
    explicit PageWriter(double width);

    Page page() &&;
    double bottom() const { return m_page.height; }

    /// The next strip of the column.
    QRectF take(double height);
    void add(Piece piece);
    void link(const QRectF& rect, Destination destination, QString tip);

    void heading(const QString& title);
    /// Wrapped. Gives the room that it took.
    QRectF paragraph(const QString& text, const QFont& font, Ink ink = Ink::Normal);
    /// A label with its value beside it.
    QRectF fact(const QString& label, const QString& value, Ink ink = Ink::Normal);
    void chips(const std::vector<Chip>& items);
    /// A setting's path, its file and line, and what is written there.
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

/// "slow-start.yaml:46", or that it is not written anywhere.
QString whereWritten(const Field& field);

} // namespace rollscope::views
