#include "app/teaching/interview/answer_sheet.h"

#include "app/common/document/saving.h"
#include "app/teaching/challenges/exercise_files.h"
#include "app/teaching/interview/exercise_session.h"
#include "views/common/text.h"
#include "views/common/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

namespace rollscope::app {
namespace {

class SheetWriter {
public:
    explicit SheetWriter(QTextDocument& document) : m_document(document), m_cursor(&document) {}

    void writeTitle(const AnswerSheet& sheet)
    {
        write(sheet.title, 26, QFont::Bold, m_theme.ink);
        beginParagraph(2);
        write(sheet.subtitle, 14, QFont::Normal, m_theme.dim);
    }

    void writeItem(int number, const AnswerSheet::Item& item)
    {
        const AnswerSheetEntry& entry = item.entry;
        beginParagraph(22);
        const QTextBlock heading = m_cursor.block();
        write(QString("%1. %2").arg(number).arg(qt(entry.title)), 16, QFont::Bold, m_theme.ink);
        if (!item.remark.isEmpty()) {
            write("   " + item.remark, 12, QFont::DemiBold, m_theme.accent);
        }
        writeParagraph({}, entry.question == entry.title ? "" : entry.question, m_theme.ink);
        writeParagraph("Your answer: ", entry.given, m_theme.ink);
        writeParagraph("Answer: ", entry.answer, m_theme.ink);
        const int answerPage = pageOf(m_cursor.block());
        for (const std::string& note : entry.notes) {
            writeParagraph({}, note, m_theme.dim);
        }
        // A question stays on one page with its answer.
        if (number > 1 && pageOf(heading) != answerPage) {
            QTextBlockFormat onNewPage;
            onNewPage.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(heading).mergeBlockFormat(onNewPage);
        }
    }

private:
    void beginParagraph(int gap)
    {
        QTextBlockFormat format;
        format.setTopMargin(gap);
        m_cursor.insertBlock(format);
    }

    void write(QString text, int size, QFont::Weight weight, const QColor& colour)
    {
        QTextCharFormat format;
        QFont font = textFont(size, weight);
        // Inter's alternative hyphens and colons have no character, so they could not be searched
        // for.
        font.setStyleStrategy(QFont::PreferNoShaping);
        format.setFont(font);
        format.setForeground(colour);
        m_cursor.insertText(text.replace('\n', QChar::LineSeparator), format);
    }

    void writeParagraph(const QString& label, const std::string& text, const QColor& colour)
    {
        if (!text.empty()) {
            beginParagraph(5);
            write(label, 13, QFont::Bold, colour);
            write(qt(text), 13, QFont::Normal, colour);
        }
    }

    /// The page on which the block ends.
    int pageOf(const QTextBlock& block) const
    {
        const QRectF box = m_document.documentLayout()->blockBoundingRect(block);
        return static_cast<int>((box.bottom() - 1) / m_document.pageSize().height());
    }

    const Theme& m_theme = Theme::light();
    QTextDocument& m_document;
    QTextCursor m_cursor;
};

} // namespace

AnswerSheet sheetOfRound(std::span<const RoundExercise> turns)
{
    AnswerSheet sheet{"Interview round: the answers", resultCountsText(turns), {}};
    for (const RoundExercise& turn : turns) {
        sheet.items.push_back(
            {exerciseKindLabel(turn.exercise.kind) + " · " + resultLabel(turn.result), turn.entry});
    }
    return sheet;
}

AnswerSheet revisionSheet()
{
    AnswerSheet sheet{
        "Rollouts: a revision sheet", "What interviewers ask, each answered in thirty seconds", {}};
    for (const Exercise& exercise : listedExercises(ExerciseKind::Walkthrough)) {
        sheet.items.push_back({{}, sheetEntryOf(loadWalkthrough(exercise.id))});
    }
    return sheet;
}

void saveSheet(const AnswerSheet& sheet, const QString& path)
{
    replaceFile(path, [&](QIODevice& file) {
        QPdfWriter pdf(&file);
        pdf.setTitle(sheet.title);
        pdf.setCreator("Rollscope");
        pdf.setResolution(96);
        pdf.setPageSize(QPageSize(QPageSize::A4));
        pdf.setPageMargins({20, 18, 20, 18}, QPageLayout::Millimeter);

        QTextDocument document;
        document.setUseDesignMetrics(true);
        document.documentLayout()->setPaintDevice(&pdf);
        document.setPageSize(QSizeF(pdf.width(), pdf.height()));
        SheetWriter writer(document);
        writer.writeTitle(sheet);
        for (int number = 1; const AnswerSheet::Item& item : sheet.items) {
            writer.writeItem(number++, item);
        }
        document.print(&pdf);
        return true;
    });
}

} // namespace rollscope::app
