#include "views/history/transcript.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

namespace rollscope::views {

namespace {

using LineKind = TranscriptLine::Kind;

constexpr double clockColumn = 76;
constexpr double promptColumn = 22;

/// Wraps after a space in the second half of a line, or else at the last column, but never inside
/// a UTF-8 character.
void addWrapped(std::vector<TranscriptLine>& lines, TranscriptLine line, std::size_t columns)
{
    std::string_view rest = line.text;
    do {
        std::size_t length = std::min(rest.size(), columns);
        if (const std::size_t space = rest.rfind(' ', columns - 1);
            length < rest.size() && space != std::string_view::npos && space > columns / 2) {
            length = space + 1;
        }
        while (length > 1 && length < rest.size() && (rest[length] & 0xC0) == 0x80) {
            --length;
        }
        line.text = rest.substr(0, length);
        lines.push_back(line);
        line.at.reset();
        rest.remove_prefix(length);
    } while (!rest.empty());
}

/// The offset at which a failed command's error message starts; npos if it succeeded.
std::size_t errorStart(const Command& command)
{
    if (command.ok) {
        return std::string::npos;
    }
    const std::size_t found = command.output.find("\nerror:");
    return found == std::string::npos || command.output.starts_with("error:") ? 0 : found + 1;
}

QColor lineColour(const Theme& theme, const TranscriptLine& line)
{
    if (line.kind == LineKind::Error) {
        return theme.harm;
    }
    return line.kind == LineKind::Command || line.isOfThisStep ? theme.ink : theme.dim;
}

} // namespace

std::vector<TranscriptLine> transcriptOf(const TrackSnapshot& state, double width,
                                         const QFont& font)
{
    const double room = (width - clockColumn - promptColumn) / textWidth("m", font);
    const auto columns = static_cast<std::size_t>(std::max(room, 20.0));
    std::vector<TranscriptLine> lines;
    for (const Event& event : state.past) {
        const auto* ran = event.as<CommandRan>();
        if (!ran) {
            continue;
        }
        const bool isNow = !state.stepEvents.empty() && event.id >= state.stepEvents.front().id;
        addWrapped(lines, {LineKind::Command, ran->command->line, event.at, isNow}, columns);
        const std::string_view output = ran->command->output;
        const std::size_t error = errorStart(*ran->command);
        for (std::size_t start = 0; start < output.size();) {
            const std::size_t end = std::min(output.find('\n', start), output.size());
            addWrapped(lines,
                       {start >= error ? LineKind::Error : LineKind::Output,
                        output.substr(start, end - start), std::nullopt, isNow},
                       columns);
            start = end + 1;
        }
    }
    lines.push_back(
        {LineKind::Prompt, lines.empty() ? "# No command has run yet." : "", state.frame.now});
    return lines;
}

void drawTranscript(const Canvas& canvas, std::span<const TranscriptLine> lines,
                    const ScrollRegion& region, const QFont& font)
{
    const Theme& theme = canvas.theme;
    for (int index = region.first(); index < region.end(); ++index) {
        const TranscriptLine& line = lines[index];
        QRectF row = region.itemRect(index);
        if (line.isOfThisStep) {
            canvas.painter.fillRect(QRectF(row.left() - 10, row.top(), 3, row.height()),
                                    theme.accent);
        }
        const QRectF clock = cutLeft(row, clockColumn).adjusted(0, 0, -14, 0);
        const QRectF prompt = cutLeft(row, promptColumn);
        if (line.at) {
            drawText(canvas, clock, qt(clockText(*line.at)),
                     {textFont(16), theme.dim, Qt::AlignRight});
            drawText(canvas, prompt, "$", {font, theme.accent});
        }
        drawText(canvas, row, qt(line.text), {font, lineColour(theme, line)});
    }
    region.drawBar(canvas);
}

} // namespace rollscope::views
