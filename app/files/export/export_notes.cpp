#include "app/files/export/export_notes.h"

#include "model/explanation/report/notes_report.h"
#include "model/explanation/wording/settings_words.h"
#include "views/common/text.h"

#include <QPainter>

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

QString settingsOf(const Deck& deck)
{
    const Scene& scene = deck.slides.front().scene;
    if (!scene.story || scene.hideCause) {
        return {};
    }
    // A track that a lesson shows only later could give away an answer.
    const std::vector<int> tracks = scene.drawnTracks();
    std::vector<const Trace*> traces(tracks.size());
    std::ranges::transform(tracks, traces.begin(),
                           [&](int track) { return &scene.story->track(track).trace; });
    const QString text = qt(settingsText(traces));
    return traces.size() == 1 && scene.story->trackCount() > 1
               ? QString("Track “%1”: %2").arg(qt(traces.front()->track().name), text)
               : text;
}

NotesFooter::NotesFooter(const QString& settings, std::span<const Note> notes, double width)
{
    std::vector<NoteGroup> groups = groupedNotes(notes);
    if (!settings.isEmpty()) {
        groups.insert(groups.begin(),
                      NoteGroup{"Settings", {Note{.text = settings.toStdString()}}});
    }
    for (const NoteGroup& group : groups) {
        m_headingWidth =
            std::max(m_headingWidth, textWidth(qt(group.heading), footerHeadingFont()) + footerGap);
    }
    for (const NoteGroup& group : groups) {
        const Note& first = group.notes.front();
        QString lead = qt(group.heading);
        for (const QString& line :
             footerParagraph(group.notes, width - 2 * footerMargin - m_headingWidth)) {
            m_lines.push_back({std::exchange(lead, {}), line,
                               first.decisive || first.kind == Note::Kind::Warning});
        }
    }
}

double NotesFooter::height() const
{
    const double lines = m_lines.size() * lineHeight(textFont(footerFontSize));
    return m_lines.empty() ? 0 : lines + 2 * footerPadding;
}

void NotesFooter::draw(const Canvas& canvas, const QRectF& area) const
{
    if (m_lines.empty()) {
        return;
    }
    const Theme& theme = canvas.theme;
    canvas.painter.fillRect(area, theme.card);
    canvas.painter.fillRect(QRectF(area.topLeft(), QSizeF(area.width(), 1)), theme.line);
    const QFont font = textFont(footerFontSize);
    QRectF row(footerMargin, area.top() + footerPadding, area.width() - footerMargin,
               lineHeight(font));
    for (const Line& line : m_lines) {
        drawText(canvas, row, line.heading,
                 {footerHeadingFont(), line.isAlert ? theme.harm : theme.dim});
        drawText(canvas, row.adjusted(m_headingWidth, 0, 0, 0), line.text,
                 {font, line.isAlert ? theme.ink : theme.dim});
        row.translate(0, row.height());
    }
}

} // namespace rollscope::app
