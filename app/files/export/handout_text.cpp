#include "app/files/export/handout_text.h"

#include "app/files/export/export_notes.h"
#include "app/stage/playback/pacing.h"
#include "model/explanation/report/notes_report.h"
#include "model/input/lesson.h"

namespace rollscope::app {
namespace {

/// Sets paragraphs one under another, and turns the page when it is full.
class TextFlow {
public:
    explicit TextFlow(const QRectF& area) : m_area(area), m_top(area.top()) {}

    void skip(double height) { m_top += height; }

    /// `paragraph` has all of the text, and no box.
    void add(HandoutLine paragraph)
    {
        constexpr qsizetype longest = 4000;
        constexpr double bulletWidth = 36;
        constexpr double numberWidth = 90;
        const double pitch = lineHeight(paragraph.style.font);
        const QRectF column = m_area.adjusted(paragraph.hasBullet ? bulletWidth : 0, 0,
                                              paragraph.leadsTo ? -numberWidth : 0, 0);
        QString text = paragraph.text.trimmed();
        text = text.size() > longest ? text.left(longest) + "…" : text;
        for (const QString& line : wrapText(text, paragraph.style.font, column.width())) {
            if (m_top + pitch > m_area.bottom()) {
                m_pages.emplace_back();
                m_top = m_area.top();
            }
            paragraph.text = line;
            // A line that just fits must not be elided for a rounding.
            paragraph.box = {column.left(), m_top, column.width() + 1, pitch};
            m_pages.back().push_back(paragraph);
            paragraph.hasBullet = false;
            paragraph.leadsTo.reset();
            m_top += pitch;
        }
    }

    const std::vector<HandoutPage>& pages() const { return m_pages; }

private:
    QRectF m_area;
    double m_top;
    std::vector<HandoutPage> m_pages{1};
};

void addContents(TextFlow& flow, const ExportRequest& request, const LessonWords& lesson)
{
    const Story& story = *request.scene.story;
    const Theme& theme = *request.scene.theme;
    const ChapterStart* listed = nullptr;
    for (std::size_t step = request.firstStep; step <= request.lastStep(); ++step) {
        const ChapterStart* chapter = chapterAt(story, step);
        if (chapter == listed) {
            continue;
        }
        if (!listed) {
            flow.skip(40);
            flow.add({.text = "Chapters", .style = {textFont(20, QFont::Bold), theme.dim}});
        }
        listed = chapter;
        flow.skip(12);
        flow.add({.text = lesson.chapterOf(step)->title,
                  .style = {textFont(24), theme.ink},
                  .leadsTo = step});
    }
}

void addHandoutNotes(TextFlow& flow, const Scene& scene)
{
    const Theme& theme = *scene.theme;
    for (const auto& [heading, notes] : groupedNotes(notesToExport(scene))) {
        flow.skip(28);
        flow.add({.text = qt(heading),
                  .style = {textFont(20, QFont::Bold),
                            notes.front().decisive ? theme.harm : theme.dim}});
        for (const Note& note : notes) {
            flow.skip(6);
            flow.add({.text = qt(note.message()),
                      .style = {textFont(20), theme.ink},
                      .hasBullet = true});
        }
    }
}

} // namespace

std::vector<HandoutPage> openingPages(const ExportRequest& request, const LessonWords& lesson,
                                      const QRectF& area)
{
    const Scene& scene = request.scene;
    const Scenario& scenario = scene.story->scenario();
    const Theme& theme = *scene.theme;
    TextFlow flow(area);
    flow.add({.text = qt(scenario.title), .style = {textFont(58, QFont::Bold), theme.ink}});
    if (!scenario.lesson->question.empty()) {
        flow.skip(16);
        flow.add({.text = qt(scenario.lesson->question),
                  .style = {textFont(32, QFont::DemiBold), theme.accent}});
    }
    // A description often says how it all ends, and why.
    if (!scenario.description.empty() && !scene.hideFuture && !scene.hideCause) {
        flow.skip(24);
        flow.add({.text = qt(scenario.description), .style = {textFont(22), theme.dim}});
    }
    if (lesson.hasChapters()) {
        addContents(flow, request, lesson);
    }
    addHandoutNotes(flow, scene);
    return flow.pages();
}

std::vector<HandoutPage> closingPages(const QStringList& toRemember, const Theme& theme,
                                      const QRectF& area)
{
    if (toRemember.isEmpty()) {
        return {};
    }
    TextFlow flow(area);
    flow.add({.text = "What to remember", .style = {textFont(46, QFont::Bold), theme.ink}});
    for (const QString& point : toRemember) {
        flow.skip(28);
        flow.add({.text = point, .style = {textFont(30), theme.ink}, .hasBullet = true});
    }
    return flow.pages();
}

} // namespace rollscope::app
