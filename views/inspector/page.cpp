#include "views/inspector/page.h"

#include "views/common/boxes.h"
#include "views/common/text.h"

#include <QFileInfo>

#include <algorithm>

namespace rollscope::views {

namespace {

/// The source line at `place` and `after` more lines, with their line numbers.
std::vector<std::pair<int, QString>> linesFrom(const Place& place, int after)
{
    const std::string_view text = place.source->text;
    const std::size_t offset = std::min(static_cast<std::size_t>(place.offset), text.size());
    std::size_t start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
    std::vector<std::pair<int, QString>> lines;
    for (int number = place.line; number <= place.line + after && start < text.size(); ++number) {
        constexpr std::size_t longest = 120;
        const std::size_t end = std::min(text.find('\n', start), text.size());
        // If a long line holds a whole object, start near the value.
        const bool isCut = number == place.line && offset > start + longest / 2;
        const std::size_t from = isCut ? text.find_last_of(",{[", offset - 1) + 1 : start;
        const std::size_t first = std::max(from, start);
        lines.emplace_back(number,
                           (isCut ? "…" : "") +
                               qt(text.substr(first, std::min(end - first, longest))).remove('\r'));
        start = end + 1;
    }
    return lines;
}

qsizetype indentOf(const QString& line)
{
    const auto first = std::ranges::find_if(line, [](QChar letter) { return !letter.isSpace(); });
    return first == line.end() ? std::numeric_limits<qsizetype>::max() : first - line.begin();
}

} // namespace

QFont bodyFont()
{
    return textFont(14);
}

QString fileAndLineText(const Field& field)
{
    const Place& place = field.place;
    if (!place.source) {
        return "in no file: a default, or set by a command";
    }
    return QFileInfo(qt(place.source->name)).fileName() + ":" + QString::number(place.line);
}

PageWriter::PageWriter(double width) : m_right(width) {}

InspectorPage PageWriter::page() &&
{
    return std::move(m_page);
}

QRectF PageWriter::take(double height)
{
    const QRectF strip(m_left, m_page.height, m_right - m_left, height);
    m_page.height += height;
    return strip;
}

void PageWriter::add(PageItem item)
{
    m_page.items.push_back(std::move(item));
}

void PageWriter::link(const QRectF& rect, LinkDestination destination, QString tip)
{
    m_page.links.push_back({rect, std::move(destination), std::move(tip), m_section});
}

void PageWriter::heading(const QString& title)
{
    ++m_section;
    if (bottom() > 0) {
        add({take(24), RuleItem{}});
    }
    paragraph(title.toUpper(), textFont(12, QFont::Bold), TextColour::Dim);
    take(6);
}

QRectF PageWriter::paragraph(const QString& text, const QFont& font, TextColour ink)
{
    QRectF taken = take(0);
    for (const QString& line : wrapText(text, font, taken.width())) {
        add({take(lineHeight(font)), TextItem{line, font, ink}});
    }
    taken.setBottom(bottom());
    return taken;
}

QRectF PageWriter::fact(const QString& label, const QString& value, TextColour ink)
{
    constexpr double labelWidth = 92;
    QRectF row = take(0);
    add({{row.topLeft(), QSizeF(labelWidth - 6, lineHeight(bodyFont()))},
         TextItem{label, bodyFont(), TextColour::Dim}});
    indented(labelWidth, [&] { paragraph(value, bodyFont(), ink); });
    row.setBottom(bottom());
    take(3);
    return row;
}

void PageWriter::chips(const std::vector<LinkChip>& items)
{
    const QFont font = textFont(13, QFont::DemiBold);
    const double whole = m_right - m_left;
    QRectF rest;
    for (const LinkChip& chip : items) {
        const double width = std::min(textWidth(chip.text, font) + 18, whole);
        if (width > rest.width()) {
            take(4);
            rest = take(23);
        }
        const QRectF rect = cutLeft(rest, width);
        cutLeft(rest, 5);
        add({rect, PanelItem{Tone::Accent}});
        add({inset(rect, 6, 0), TextItem{chip.text, font, TextColour::Accent, Qt::AlignHCenter}});
        link(rect, chip.destination, chip.tip);
    }
}

void PageWriter::field(const Field& field)
{
    take(6);
    QRectF rect = take(0);
    onPanel(Tone::Plain, [&] {
        paragraph(qt(field.path), monoFont(12, QFont::DemiBold), TextColour::Accent);
        const QFont font = textFont(12);
        const QRectF line = take(lineHeight(font));
        add({line, TextItem{elidedLeft(fileAndLineText(field), font, line.width()), font,
                            TextColour::Dim}});
        if (field.place.source) {
            sourceLines(field.place);
        }
    });
    rect.setBottom(bottom());
    link(rect, field, "Show it in the editor");
}

void PageWriter::sourceLines(const Place& place)
{
    auto lines = linesFrom(place, 0);
    // If the line is only a key, add the first lines of its block.
    if (lines.size() == 1 && lines.front().second.endsWith(':')) {
        lines = linesFrom(place, 2);
    }
    qsizetype indent = std::numeric_limits<qsizetype>::max();
    for (const auto& [number, text] : lines) {
        indent = std::min(indent, indentOf(text));
    }
    for (const auto& [number, text] : lines) {
        if (lines.size() == 1) {
            paragraph(text.trimmed(), monoFont(12));
        } else {
            add({take(lineHeight(monoFont(12))),
                 TextItem{text.mid(indent), monoFont(12),
                          number == place.line ? TextColour::Normal : TextColour::Dim}});
        }
    }
}

void PageWriter::indented(double by, const std::function<void()>& write)
{
    m_left += by;
    write();
    m_left -= by;
}

void PageWriter::onPanel(Tone tone, const std::function<void()>& write)
{
    constexpr double side = 10;
    constexpr double end = 6;
    const std::size_t panel = m_page.items.size();
    add({take(end), PanelItem{tone}});
    m_right -= side;
    indented(side, write);
    m_right += side;
    take(end);
    m_page.items[panel].rect.setBottom(bottom());
}

} // namespace rollscope::views
