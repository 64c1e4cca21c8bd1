#pragma once

#include "views/common/pod_look.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"

#include <QFont>
#include <QRectF>

#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace rollscope::views {

enum class TextColour { Normal, Dim, Accent, Harm };

/// One line of text.
struct TextItem {
    QString text;
    QFont font;
    TextColour ink = TextColour::Normal;
    Qt::Alignment align = Qt::AlignLeft;
};

struct PanelItem {
    Tone tone = Tone::Plain;
};

struct PillItem {
    QString text;
    Tone tone = Tone::Plain;
};

/// The number of a link in a chain, in a circle.
struct BadgeItem {
    int number = 1;
    bool isHarm = false;
};

/// A line along the longer side of its rectangle.
struct RuleItem {};
struct WarningItem {};
struct TimelineItem {};
struct RulerItem {};

struct PageItem {
    QRectF rect;
    std::variant<TextItem, PanelItem, PillItem, BadgeItem, RuleItem, WarningItem, PodStyle,
                 TimelineItem, RulerItem>
        content;
};

struct StepNumber {
    std::size_t step = 0;
};

using LinkDestination = std::variant<Selection, StepNumber, Field>;

struct PageLink {
    QRectF rect;
    LinkDestination destination;
    QString tip;
    int section = 0;
};

/// The inspector's content as one tall column, with its top left corner at the origin.
struct InspectorPage {
    std::vector<PageItem> items;
    std::vector<PageLink> links;
    double height = 0;
};

/// A short link, drawn as a button.
struct LinkChip {
    QString text;
    LinkDestination destination;
    QString tip;
};

/// Builds a Page from top to bottom.
class PageWriter {
public:
    explicit PageWriter(double width);

    InspectorPage page() &&;
    double bottom() const { return m_page.height; }

    /// Reserves the next `height` units of the page and returns their rectangle.
    QRectF take(double height);
    void add(PageItem item);
    void link(const QRectF& rect, LinkDestination destination, QString tip);

    void heading(const QString& title);
    /// Adds wrapped text and returns its rectangle.
    QRectF paragraph(const QString& text, const QFont& font, TextColour ink = TextColour::Normal);
    /// Adds a label with its value beside it.
    QRectF fact(const QString& label, const QString& value, TextColour ink = TextColour::Normal);
    void chips(const std::vector<LinkChip>& items);
    /// Adds a field's path, its file and line, and the text of that line.
    void field(const Field& field);

    void indented(double by, const std::function<void()>& write);
    void onPanel(Tone tone, const std::function<void()>& write);

private:
    void sourceLines(const Place& place);

    InspectorPage m_page;
    double m_left = 0;
    double m_right;
    int m_section = 0;
};

QFont bodyFont();

/// "slow-start.yaml:46", or a note that the field is not in any file.
QString fileAndLineText(const Field& field);

} // namespace rollscope::views
