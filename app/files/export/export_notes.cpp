#include "app/files/export/export_notes.h"

#include "model/explanation/report/notes_report.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/input/lesson.h"
#include "views/common/text.h"

#include <QPainter>
#include <QtMath>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

// In design units.
constexpr int footerFontSize = 14;
constexpr double footerMargin = 24;
constexpr double footerPadding = 7;
constexpr double footerGap = 12;

QFont footerHeadingFont()
{
    return textFont(footerFontSize, QFont::DemiBold);
}

QStringList footerParagraph(std::span<const Note> notes, double width)
{
    constexpr qsizetype mostLines = 3;
    constexpr qsizetype mostCharacters = 4000;
    QStringList texts;
    for (const Note& note : notes) {
        texts << qt(note.text);
    }
    const QFont font = textFont(footerFontSize);
    QStringList lines = wrapText(texts.join(' ').left(mostCharacters).simplified(), font, width);
    if (lines.size() > mostLines) {
        lines.resize(mostLines);
        constexpr double pointerWidth = 260;
        lines.back() = wrapText(lines.back(), font, width - pointerWidth).value(0) +
                       " … (rollscope check lists them all)";
    }
    return lines;
}

} // namespace

std::vector<Note> notesToExport(const Scene& scene)
{
    std::vector<Note> notes = scene.story->notes();
    // Advice would give away the end of a run that is hidden, or the point of a lesson.
    const bool givesAdvice = !scene.hideFuture && scene.story->scenario().lesson->chapters.empty();
    return givesAdvice ? withAdvice(std::move(notes), scene.story->track(0).trace) : notes;
}

NotesFooter::NotesFooter(const Scene& scene, int width, double scale)
    : m_theme(*scene.theme), m_scale(scale)
{
    const std::vector<NoteGroup> groups = groupedNotes(notesToExport(scene));
    for (const NoteGroup& group : groups) {
        m_headingWidth =
            std::max(m_headingWidth, textWidth(qt(group.heading), footerHeadingFont()) + footerGap);
    }
    for (const auto& [heading, notes] : groups) {
        const bool isAlert = notes.front().decisive || notes.front().kind == Note::Kind::Warning;
        QString lead = qt(heading);
        for (const QString& line :
             footerParagraph(notes, width / scale - 2 * footerMargin - m_headingWidth)) {
            m_lines.push_back({std::exchange(lead, {}), line, isAlert});
        }
    }
    const double height = m_lines.size() * lineHeight(textFont(footerFontSize)) + 2 * footerPadding;
    setFixedHeight(m_lines.empty() ? 0 : qCeil(height * scale));
}

void NotesFooter::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), m_theme.card);
    painter.fillRect(0, 0, width(), 1, m_theme.line);
    painter.scale(m_scale, m_scale);
    const Canvas canvas{painter, m_theme};
    const QFont font = textFont(footerFontSize);
    QRectF row(footerMargin, footerPadding, width() / m_scale - footerMargin, lineHeight(font));
    for (const Line& line : m_lines) {
        drawText(canvas, row, line.heading,
                 {footerHeadingFont(), line.isAlert ? m_theme.harm : m_theme.dim});
        drawText(canvas, row.adjusted(m_headingWidth, 0, 0, 0), line.text,
                 {font, line.isAlert ? m_theme.ink : m_theme.dim});
        row.translate(0, row.height());
    }
}

} // namespace rollscope::app
