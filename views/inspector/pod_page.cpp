#include "model/explanation/wording/pod_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/inspector/pages.h"
#include "views/inspector/probe_timeline.h"
#include "views/inspector/stop_ruler.h"

#include <deque>

namespace rollscope::views {
namespace {

constexpr std::size_t mostPastLines = 120;
constexpr std::size_t mostFutureLines = 15;

PillPiece statePill(const Frame& frame, const Pod& pod)
{
    if (pod.gone) {
        return {"Gone"};
    }
    if (pod.stage() == PodStage::Ready) {
        return isServing(frame, pod) ? PillPiece{"Ready and serving", Tone::Good}
                                     : PillPiece{"Ready, not serving", Tone::Harm};
    }
    const QString status = qt(podStatusText(pod, frame.now));
    return {status == "Running" ? "Running, not Ready" : status,
            pod.isFailing() ? Tone::Harm : Tone::Plain};
}

void writePodHead(PageWriter& writer, const Inspected& inspected, const Pod& pod)
{
    const Frame& frame = inspected.frame;
    writer.paragraph(qt(pod.name), monoFont(15, QFont::Bold));
    writer.take(6);
    QRectF row = writer.take(pillHeight);
    if (!pod.gone) {
        writer.add({cutLeft(row, pillHeight), styleOf(frame, pod)});
        cutLeft(row, 8);
    }
    const PillPiece pill = statePill(frame, pod);
    writer.add({cutLeft(row, pillWidth(pill.text)), pill});
    if (pod.restarts() > 0) {
        writer.add({row, TextPiece{QString("%1 %2")
                                       .arg(pod.restarts())
                                       .arg(qt(agree(pod.restarts(), "restart", "restarts"))),
                                   textFont(13), Ink::Dim, Qt::AlignRight}});
    }
    writer.take(2);
    std::vector<Chip> chips;
    if (const ReplicaSet* owner = frame.ownerOf(pod)) {
        chips.push_back({"ReplicaSet " + qt(owner->version.label), inspected.select(owner->id),
                         "Inspect " + qt(owner->name)});
    }
    if (pod.node) {
        const QString name = qt(frame.nodes[*pod.node].name());
        chips.push_back({"on " + name, inspected.select(*pod.node), "Inspect " + name});
    }
    writer.chips(chips);
}

void writeTermination(PageWriter& writer, const Inspected& inspected, const Pod& pod,
                      const Termination& termination)
{
    writer.heading("Termination");
    writer.add({writer.take(stopRulerHeight(termination)), RulerPiece{}});
    writer.paragraph(qt(terminationText(termination.plan, termination.deleted, termination.lag)),
                     bodyFont());
    const TrafficLog* traffic = inspected.trace.traffic();
    if (traffic == nullptr) {
        return;
    }
    const bool runs = pod.mainContainer().isRunning();
    const int requests = runs ? traffic->activeOn(pod.id, inspected.frame.now)
                              : traffic->interruptedOn(pod.id, termination.plan.exit());
    writer.take(4);
    writer.fact("Requests",
                QString(runs ? "%1 still active" : "%1 cut when it exited").arg(requests),
                !runs && requests > 0 ? Ink::Harm : Ink::Normal);
}

void writeHistoryLine(PageWriter& writer, const Inspected& inspected, const Event& event,
                      const HistoryLine& line)
{
    const QFont font = textFont(13);
    const bool isPast = indexOf(event.id) < inspected.played.size();
    const Time latest = inspected.scene.hideFuture ? inspected.frame.now : inspected.trace.end();
    const double timeWidth = textWidth(qt(clockText(latest)), monoFont(12)) + 24;
    QRectF row = writer.take(2);
    writer.add({{row.bottomLeft(), QSizeF(timeWidth, lineHeight(font))},
                TextPiece{qt(clockText(event.at)), monoFont(12), Ink::Accent}});
    const Ink pastInk = line.isHarm ? Ink::Harm : Ink::Normal;
    writer.indented(timeWidth,
                    [&] { writer.paragraph(qt(line.text), font, isPast ? pastInk : Ink::Dim); });
    row.setBottom(writer.take(2).bottom());
    const Chip step = inspected.stepChip(event.id);
    writer.link(row, step.destination, qt(line.text) + "\n" + step.tip);
}

void writeHistory(PageWriter& writer, const Inspected& inspected, const Pod& pod)
{
    using Entries = std::deque<std::pair<const Event*, HistoryLine>>;
    Entries past;
    Entries future;
    std::size_t dropped = 0;
    const Frame& last = inspected.trace.lastFrame();
    for (const Event& event :
         inspected.scene.hideFuture ? inspected.played : inspected.trace.events()) {
        const auto line = podOf(event) == pod.id ? historyLineOf(event, last, pod) : std::nullopt;
        if (line) {
            (indexOf(event.id) < inspected.played.size() ? past : future)
                .emplace_back(&event, *line);
        }
        if (past.size() > mostPastLines) {
            past.pop_front();
            ++dropped;
        }
        if (future.size() == mostFutureLines) {
            break;
        }
    }
    writer.heading("History");
    if (dropped > 0) {
        writer.paragraph(QString("%1 earlier events").arg(dropped), textFont(13), Ink::Dim);
    } else if (pod.created < 0s) {
        writer.paragraph("It was created before 0:00.", textFont(13), Ink::Dim);
    }
    for (const Entries* entries : {&past, &future}) {
        if (entries == &future && !future.empty()) {
            writer.heading("Still to come");
        }
        for (const auto& [event, line] : *entries) {
            writeHistoryLine(writer, inspected, *event, line);
        }
    }
}

QString chainTitle(const Pod& pod)
{
    if (pod.deleted) {
        return "Why it is still terminating";
    }
    return pod.ready && pod.available ? "Why it stays" : "Why it waits";
}

} // namespace

void writePodPage(PageWriter& writer, const Inspected& inspected, const Pod& pod,
                  std::span<const ContainerLife> lives)
{
    const Frame& frame = inspected.frame;
    writePodHead(writer, inspected, pod);
    // The timers would reveal how and when a running Pod ends.
    const bool isEndHidden = inspected.scene.hideFuture && pod.mainContainer().isRunning();
    const auto termination = isEndHidden ? std::nullopt : terminationOf(frame, pod, lives);
    if (termination) {
        writeTermination(writer, inspected, pod, *termination);
    }
    const auto writeTimeline = [&] {
        writer.heading("Containers and probes");
        writer.add({writer.take(probeTimelineHeight(*pod.podTemplate)), TimelinePiece{}});
    };
    // Put the timeline first for a running Pod, and the cause chain first for one that waits for
    // others.
    const std::vector<CauseLink> chain = causeChain(frame, pod.id);
    const bool leadsWithTimeline = pod.node && (chain.size() < 2 || pod.ready);
    if (leadsWithTimeline) {
        writeTimeline();
    }
    writeChain(writer, inspected, chainTitle(pod), chain);
    for (const Finding& finding : diagnose(frame, pod)) {
        if (needsAttention(frame, finding)) {
            writer.heading("Diagnosis");
            writeFinding(writer, inspected, finding, true);
        }
    }
    if (pod.node && !leadsWithTimeline) {
        writeTimeline();
    }
    writeHistory(writer, inspected, pod);
}

} // namespace rollscope::views
