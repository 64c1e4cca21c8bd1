#include "views/inspector/sections.h"

#include "model/explanation/wording/cause_words.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/evidence.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

namespace rollscope::views {
namespace {

constexpr std::size_t mostPodChips = 8;
constexpr std::size_t mostPodRows = 250;

bool isSelectedPod(const Inspected& inspected, PodId pod)
{
    return inspected.scene.selection == inspected.select(pod);
}

void writeLink(PageWriter& writer, const Inspected& inspected, const CauseLink& link,
               const CauseSentence& sentence)
{
    writer.paragraph(qt(sentence.text), bodyFont(),
                     std::holds_alternative<Deadlock>(link) ? Ink::Harm : Ink::Normal);
    std::vector<Chip> chips;
    if (const std::optional<PodId> pod = podOf(link); pod && !isSelectedPod(inspected, *pod)) {
        chips.push_back(inspected.podChip(*pod));
    }
    if (const auto event = eventBehind(link, inspected.frame, inspected.played)) {
        chips.push_back(inspected.stepChip(*event));
    }
    if (sentence.field) {
        const QString path = qt(sentence.field->path);
        chips.push_back({"set by " + path.section('.', -1), *sentence.field,
                         path + "\n" + whereWritten(*sentence.field)});
    }
    writer.chips(chips);
}

void writePodChips(PageWriter& writer, const Inspected& inspected, std::span<const PodId> pods)
{
    std::vector<Chip> chips;
    for (const PodId pod : pods.first(std::min(pods.size(), mostPodChips))) {
        chips.push_back(inspected.podChip(pod));
    }
    if (pods.size() > mostPodChips) {
        chips.push_back({QString("%1 more").arg(pods.size() - mostPodChips),
                         inspected.select(*inspected.frame.pods[pods.front()].owner),
                         "Inspect their ReplicaSet"});
    }
    writer.chips(chips);
}

void writeEvidence(PageWriter& writer, const std::vector<Evidence>& evidence)
{
    if (evidence.empty()) {
        return;
    }
    writer.take(6);
    writer.onPanel(Tone::Plain, [&] {
        for (const Evidence& item : evidence) {
            writer.take(&item == &evidence.front() ? 0 : 6);
            writer.paragraph("$ " + qt(item.command), monoFont(11, QFont::Bold));
            for (const std::string& line : item.lines) {
                // Keep a table row's spacing if the row fits; otherwise wrap it.
                const QRectF room = writer.take(0);
                if (textWidth(qt(line), monoFont(11)) <= room.width()) {
                    writer.add({writer.take(lineHeight(monoFont(11))),
                                TextPiece{qt(line), monoFont(11), Ink::Dim}});
                } else {
                    writer.paragraph(qt(line).simplified(), monoFont(11), Ink::Dim);
                }
            }
        }
    });
}

} // namespace

Inspected::Inspected(const Scene& shown)
    : scene(shown), track(shown.selection ? shown.selection->track : shown.track),
      frame(shown.now->frames[static_cast<std::size_t>(track)]),
      trace(shown.story->track(track).trace),
      played(trace.events().first(shown.now->position.played[static_cast<std::size_t>(track)]))
{
}

Chip Inspected::stepChip(EventId event) const
{
    const std::size_t step = scene.story->stepOf(track, event);
    return {QString("Step %1 · %2").arg(QString::number(step + 1), qt(clockText(trace[event].at))),
            StepNumber{step}, QString("Go to step %1").arg(step + 1)};
}

Chip Inspected::podChip(PodId pod) const
{
    return {qt(frame.pods[pod].shortName()), select(pod), "Inspect " + qt(frame.pods[pod].name)};
}

void writeChain(PageWriter& writer, const Inspected& inspected, const QString& title,
                const std::vector<CauseLink>& chain)
{
    if (chain.empty()) {
        return;
    }
    constexpr double badge = 20;
    writer.heading(title);
    int number = 0;
    for (const CauseLink& link : chain) {
        const CauseSentence sentence = sentenceOf(inspected.frame, link);
        const QRectF mark(writer.take(0).topLeft(), QSizeF(badge, badge));
        writer.add({mark, BadgePiece{++number, sentence.isHarm}});
        writer.indented(badge + 8, [&] { writeLink(writer, inspected, link, sentence); });
        if (&link != &chain.back()) {
            writer.take(12);
            writer.add(
                {{mark.center().x(), mark.bottom() + 3, 0, writer.bottom() - mark.bottom() - 6},
                 RulePiece{}});
        }
    }
}

void writeFinding(PageWriter& writer, const Inspected& inspected, const Finding& finding,
                  bool isOnPodPage)
{
    const Frame& frame = inspected.frame;
    const Advice advice = adviceOn(frame, finding);
    const bool isTrouble = needsAttention(frame, finding);
    if (isTrouble) {
        writer.add({{writer.take(0).topLeft() + QPointF(0, 2), QSizeF(17, 17)}, WarningPiece{}});
    }
    writer.indented(isTrouble ? 25 : 0,
                    [&] { writer.paragraph(qt(advice.headline), textFont(15, QFont::Bold)); });
    if (!isOnPodPage || finding.areReady ||
        sentenceOf(frame, finding).text.find(advice.why) == std::string::npos) {
        writer.take(4);
        writer.paragraph(qt(advice.why), bodyFont());
    }
    if (!isOnPodPage) {
        writePodChips(writer, inspected, finding.pods);
    }
    if (!isTrouble) {
        return;
    }
    writer.take(8);
    writer.onPanel(Tone::Good, [&] { writer.paragraph("Fix: " + qt(advice.fix), bodyFont()); });
    if (advice.field) {
        writer.field(*advice.field);
    }
    writeEvidence(writer, evidenceOf(frame, finding));
}

void writePodList(PageWriter& writer, const Inspected& inspected, std::span<const PodId> pods)
{
    const Frame& frame = inspected.frame;
    writer.heading(pods.empty() ? "No Pods" : "Pods");
    for (const PodId id : pods.first(std::min(pods.size(), mostPodRows))) {
        const Pod& pod = frame.pods[id];
        const PodLook look = lookOf(frame, pod, frame.now);
        QRectF row = writer.take(25);
        writer.link(row, inspected.select(id), describePod(frame, pod));
        writer.add({centred(cutLeft(row, 14), 14, 14), look.style});
        cutLeft(row, 8);
        const QFont small = textFont(13);
        const QString status = firstThatFits(look.status, small, row.width() * 0.4);
        writer.add(
            {cutRight(row, textWidth(status, small) + 8),
             TextPiece{status, small, look.style.isHarm ? Ink::Harm : Ink::Dim, Qt::AlignRight}});
        writer.add({row, TextPiece{elidedLeft(qt(pod.name), monoFont(13), row.width()),
                                   monoFont(13), Ink::Accent}});
    }
    if (pods.size() > mostPodRows) {
        writer.paragraph(QString("and %1 more").arg(pods.size() - mostPodRows), bodyFont(),
                         Ink::Dim);
    }
}

} // namespace rollscope::views
