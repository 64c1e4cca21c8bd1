#include "app/teaching/interview/progress_meters.h"

#include "app/common/widgets/look_painter.h"
#include "app/teaching/interview/exercise_words.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::app {

QString ProgressMeters::Meter::text() const
{
    if (tried == 0) {
        return all == 0 ? "none tried yet" : QString("none of %1 tried yet").arg(all);
    }
    const QString score = QString("%1 of %2 right").arg(right).arg(all);
    return tried == right ? score : score + QString(" · %1 to revisit").arg(tried - right);
}

void ProgressMeters::setProgress(std::span<const Exercise> listed,
                                 const InterviewProgress& progress)
{
    m_meters = {};
    const auto count = [this](ExerciseKind kind, const ExerciseRecord* record) {
        Meter& meter = m_meters[static_cast<std::size_t>(kind)];
        ++meter.all;
        meter.tried += record ? 1 : 0;
        meter.right += record && record->last == ExerciseResult::Right ? 1 : 0;
    };
    for (const Exercise& exercise : listed) {
        count(exercise.kind, progress.find(exercise.kind, exercise.id));
    }
    for (const ExerciseRecord& record : progress.records()) {
        if (record.kind == ExerciseKind::Drill) {
            count(record.kind, &record);
        }
    }
    QStringList spoken;
    for (int kind = 0; const Meter& meter : m_meters) {
        spoken << kindWord(static_cast<ExerciseKind>(kind++)) + "s: " + meter.text();
    }
    setAccessibleName("Progress");
    setAccessibleDescription(spoken.join(". "));
    update();
}

void ProgressMeters::setLook(const Look& look)
{
    m_look = look;
    setMinimumHeight(look.px(144));
    update();
}

void ProgressMeters::paintEvent(QPaintEvent* /*event*/)
{
    const LookPainter painter(*this, m_look);
    const Theme& theme = *m_look.theme;
    const Canvas& canvas = painter.canvas();
    const QRectF& panel = painter.area();
    drawPanel(canvas, panel);
    QRectF rest = centred(panel, panel.width() - 40, 126);
    for (int kind = 0; const Meter& meter : m_meters) {
        const QRectF words = cutTop(rest, 26);
        drawText(canvas, words, kindWord(static_cast<ExerciseKind>(kind++)) + "s",
                 {textFont(14, QFont::DemiBold), theme.ink});
        drawText(canvas, words, meter.text(), {textFont(14), theme.dim, Qt::AlignRight});
        const QRectF bar = cutTop(rest, 8);
        const auto fill = [&](int count, const QColor& colour) {
            const double share = static_cast<double>(count) / std::max(1, meter.all);
            fillRounded(canvas, {bar.topLeft(), QSizeF(bar.width() * share, bar.height())}, 4,
                        colour);
        };
        fillRounded(canvas, bar, 4, theme.line);
        fill(meter.tried, theme.tint(theme.harm, 0.55));
        fill(meter.right, theme.good);
        cutTop(rest, 8);
    }
}

} // namespace rollscope::app
