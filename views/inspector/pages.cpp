#include "views/inspector/pages.h"

#include "model/explanation/wording/cause_words.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/evidence.h"
#include "model/explanation/wording/needed_container_words.h"
#include "model/explanation/wording/pod_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"
#include "views/inspector/probe_timeline.h"
#include "views/inspector/stop_ruler.h"

#include <deque>

namespace rollscope::views {

namespace {

constexpr std::size_t maxPodChips = 8;
constexpr std::size_t maxPodRows = 250;

bool isSelectedPod(const PageContext& context, PodId pod)
{
    return context.scene.selection == context.select(pod);
}

void writeLink(PageWriter& writer, const PageContext& context, const CauseLink& link,
               const CauseSentence& sentence)
{
    writer.paragraph(qt(sentence.text), bodyFont(),
                     std::holds_alternative<Deadlock>(link) ? TextColour::Harm
                                                            : TextColour::Normal);
    std::vector<LinkChip> chips;
    if (const std::optional<PodId> pod = podOf(link); pod && !isSelectedPod(context, *pod)) {
        chips.push_back(context.podChip(*pod));
    }
    if (const auto event = causingEvent(link, context.frame)) {
        chips.push_back(context.stepChip(*event));
    }
    if (sentence.field) {
        const QString path = qt(sentence.field->path);
        chips.push_back({"set by " + path.section('.', -1), *sentence.field,
                         path + "\n" + fileAndLineText(*sentence.field)});
    }
    writer.chips(chips);
}

void writePodChips(PageWriter& writer, const PageContext& context, std::span<const PodId> pods)
{
    std::vector<LinkChip> chips;
    for (const PodId pod : pods.first(std::min(pods.size(), maxPodChips))) {
        chips.push_back(context.podChip(pod));
    }
    if (pods.size() > maxPodChips) {
        chips.push_back({QString("%1 more").arg(pods.size() - maxPodChips),
                         context.select(*context.frame.pods[pods.front()].owner),
                         "Inspect their revision"});
    }
    writer.chips(chips);
}

void writeEvidence(PageWriter& writer, const std::vector<KubectlEvidence>& evidence)
{
    if (evidence.empty()) {
        return;
    }
    writer.take(6);
    writer.onPanel(Tone::Plain, [&] {
        for (const KubectlEvidence& item : evidence) {
            writer.take(&item == &evidence.front() ? 0 : 6);
            writer.paragraph("$ " + qt(item.command), monoFont(11, QFont::Bold));
            for (const std::string& line : item.lines) {
                // Keep a table row's spacing if the row fits; otherwise wrap it.
                const QRectF room = writer.take(0);
                if (textWidth(qt(line), monoFont(11)) <= room.width()) {
                    writer.add({writer.take(lineHeight(monoFont(11))),
                                TextItem{qt(line), monoFont(11), TextColour::Dim}});
                } else {
                    writer.paragraph(qt(line).simplified(), monoFont(11), TextColour::Dim);
                }
            }
        }
    });
}

/// Nothing is written for an empty chain.
void writeChain(PageWriter& writer, const PageContext& context, const QString& title,
                const std::vector<CauseLink>& chain)
{
    if (chain.empty()) {
        return;
    }
    constexpr double badge = 20;
    writer.heading(title);
    int number = 0;
    for (const CauseLink& link : chain) {
        const CauseSentence sentence = sentenceOf(context.frame, link);
        const QRectF mark(writer.take(0).topLeft(), QSizeF(badge, badge));
        writer.add({mark, BadgeItem{++number, sentence.isHarm}});
        writer.indented(badge + 8, [&] { writeLink(writer, context, link, sentence); });
        if (&link != &chain.back()) {
            writer.take(12);
            writer.add(
                {{mark.center().x(), mark.bottom() + 3, 0, writer.bottom() - mark.bottom() - 6},
                 RuleItem{}});
        }
    }
}

void writeHeadline(PageWriter& writer, const Advice& advice, bool isTrouble)
{
    if (isTrouble) {
        writer.add({{writer.take(0).topLeft() + QPointF(0, 2), QSizeF(17, 17)}, WarningItem{}});
    }
    writer.indented(isTrouble ? 25 : 0,
                    [&] { writer.paragraph(qt(advice.headline), textFont(15, QFont::Bold)); });
}

void writeFix(PageWriter& writer, const Advice& advice)
{
    writer.take(8);
    writer.onPanel(Tone::Good, [&] { writer.paragraph("Fix: " + qt(advice.fix), bodyFont()); });
    if (advice.field) {
        writer.field(*advice.field);
    }
}

/// Returns whether the Pod has lost a container that it needs, and says so if it has.
bool writeExitedContainer(PageWriter& writer, const Frame& frame, const Pod& pod)
{
    const std::optional<Advice> advice = adviceOnExitedContainer(frame, pod);
    if (advice) {
        writer.add({writer.take(24), RuleItem{}});
        writeHeadline(writer, *advice, true);
        writer.take(4);
        writer.paragraph(qt(advice->why), bodyFont());
        writeFix(writer, *advice);
    }
    return advice.has_value();
}

/// With `isOnPodPage`, omits the list of Pods, and the reason if the cause chain already gives it.
void writeFinding(PageWriter& writer, const PageContext& context, const Finding& finding,
                  bool isOnPodPage = false)
{
    const Frame& frame = context.frame;
    const Advice advice = adviceOn(frame, finding);
    const bool isTrouble = needsAttention(frame, finding);
    writeHeadline(writer, advice, isTrouble);
    if (!isOnPodPage || finding.areReady ||
        sentenceOf(frame, finding).text.find(advice.why) == std::string::npos) {
        writer.take(4);
        writer.paragraph(qt(advice.why), bodyFont());
    }
    if (!isOnPodPage) {
        writePodChips(writer, context, finding.pods);
    }
    if (!isTrouble) {
        return;
    }
    writeFix(writer, advice);
    EventLog events(context.trace, context.played.size());
    writeEvidence(writer, evidenceOf(frame, finding, events));
}

/// Writes a row for each Pod, up to a limit.
void writePodList(PageWriter& writer, const PageContext& context, std::span<const PodId> pods)
{
    const Frame& frame = context.frame;
    writer.heading(pods.empty() ? "No Pods" : "Pods");
    for (const PodId id : pods.first(std::min(pods.size(), maxPodRows))) {
        const Pod& pod = frame.pods[id];
        const PodLook look = lookOf(frame, pod, frame.now);
        QRectF row = writer.take(25);
        writer.link(row, context.select(id), describePod(frame, pod));
        writer.add({centred(cutLeft(row, 14), 14, 14), look.style});
        cutLeft(row, 8);
        const QFont small = textFont(13);
        const QString status = firstThatFits(look.status, small, row.width() * 0.4);
        writer.add({cutRight(row, textWidth(status, small) + 8),
                    TextItem{status, small, look.style.isHarm ? TextColour::Harm : TextColour::Dim,
                             Qt::AlignRight}});
        writer.add({row, TextItem{elidedLeft(qt(pod.name), monoFont(13), row.width()), monoFont(13),
                                  TextColour::Accent}});
    }
    if (pods.size() > maxPodRows) {
        writer.paragraph(QString("and %1 more").arg(pods.size() - maxPodRows), bodyFont(),
                         TextColour::Dim);
    }
}

constexpr std::size_t maxFindings = 30;

/// Whether it could serve, but a load balancer that registers Pods late sends it nothing yet.
bool awaitsRegistration(const Frame& frame, const Pod& pod)
{
    const std::optional<TrafficSettings>& traffic = frame.track().traffic;
    return frame.isSimulated() && traffic && traffic->registersLate() && !frame.isRouted(pod) &&
           isServing(frame, pod) && isTrafficTarget(frame, pod);
}

void writePodCounts(PageWriter& writer, const Frame& frame)
{
    const Workload& focus = frame.focused();
    const int desired = focus.desired();
    const auto unregistered =
        static_cast<int>(std::ranges::count_if(frame.pods, [&](const Pod& pod) {
            return awaitsRegistration(frame, pod) && belongsTo(frame, pod, focus.id);
        }));
    const std::array<std::pair<const char*, int>, 3> numbers{
        {{"desired", desired},
         {"ready", focus.counts.ready},
         {"serving", std::max(servicePodCounts(frame, focus.id).serving - unregistered, 0)}}};
    if (frame.workloads.size() > 1) {
        writer.paragraph(qt(focus.object->kind()) + ' ' + qt(focus.name()), textFont(13),
                         TextColour::Dim);
        writer.take(4);
    }
    constexpr double gap = 8;
    QRectF row = writer.take(52);
    const double width = (row.width() - 2 * gap) / 3;
    for (const auto& [label, number] : numbers) {
        QRectF cell = cutLeft(row, width);
        cutLeft(row, gap);
        const bool isShort = number < focus.bounds().floor();
        writer.add({cell, PanelItem{}});
        cell = inset(cell, 4, 4);
        writer.add({cutTop(cell, 27),
                    TextItem{QString::number(number), textFont(22, QFont::Bold),
                             isShort ? TextColour::Harm : TextColour::Normal, Qt::AlignHCenter}});
        writer.add({cell, TextItem{label, textFont(12), TextColour::Dim, Qt::AlignHCenter}});
    }
    if (unregistered > 0) {
        writer.take(6);
        writer.paragraph(qt("The load balancer has not registered " +
                            counted(unregistered, "Ready Pod") + " yet."),
                         textFont(13), TextColour::Dim);
    }
}

QString countsText(const PodCounts& counts)
{
    QStringList parts;
    for (const auto& [word, number] : {std::pair("ready", counts.ready),
                                       {"starting", counts.starting},
                                       {"pending", counts.pending},
                                       {"terminating", counts.terminating}}) {
        if (number > 0) {
            parts << QString("%1 %2").arg(number).arg(word);
        }
    }
    return parts.isEmpty() ? "none" : parts.join(", ");
}

QString nodeStateText(const Frame& frame, const NodeState& node)
{
    if (node.unreachable) {
        return "unreachable since " + qt(clockText(node.healthSince));
    }
    if (frame.isDown(node.id)) {
        return QString("no heartbeat since %1, and still counted as Ready")
            .arg(qt(clockText(frame.simulator.silentSince.at(node.id))));
    }
    if (node.draining) {
        return "being drained";
    }
    return node.object->unschedulable ? "cordoned: it takes no new Pods" : "Ready";
}

constexpr std::size_t maxPastLines = 120;
constexpr std::size_t maxFutureLines = 15;

PillItem statePill(const Frame& frame, const Pod& pod)
{
    if (pod.gone) {
        return {"Gone"};
    }
    if (awaitsRegistration(frame, pod)) {
        return {"Ready, not registered"};
    }
    if (pod.stage() == PodStage::Ready) {
        return isServing(frame, pod) ? PillItem{"Ready and serving", Tone::Good}
                                     : PillItem{"Ready, not serving", Tone::Harm};
    }
    const QString status = qt(podStatusText(pod, frame.now));
    return {status == "Running" ? "Running, not Ready" : status,
            isFailing(frame, pod) ? Tone::Harm : Tone::Plain};
}

void writePodHead(PageWriter& writer, const PageContext& context, const Pod& pod)
{
    const Frame& frame = context.frame;
    writer.paragraph(qt(pod.name), monoFont(15, QFont::Bold));
    writer.take(6);
    QRectF row = writer.take(pillHeight);
    if (!pod.gone) {
        writer.add({cutLeft(row, pillHeight), styleOf(frame, pod)});
        cutLeft(row, 8);
    }
    const PillItem pill = statePill(frame, pod);
    writer.add({cutLeft(row, pillWidth(pill.text)), pill});
    if (pod.restarts() > 0) {
        writer.add({row, TextItem{QString("%1 %2")
                                      .arg(pod.restarts())
                                      .arg(qt(agree(pod.restarts(), "restart", "restarts"))),
                                  textFont(13), TextColour::Dim, Qt::AlignRight}});
    }
    writer.take(2);
    std::vector<LinkChip> chips;
    if (const Revision* owner = frame.ownerOf(pod)) {
        chips.push_back(
            {(owner->isReplicaSet ? "ReplicaSet " : "Revision ") + qt(owner->version.label),
             context.select(owner->id), "Inspect " + qt(owner->name)});
    }
    if (pod.node) {
        const QString name = qt(frame.nodes[*pod.node].name());
        chips.push_back({"on " + name, context.select(*pod.node), "Inspect " + name});
    }
    writer.chips(chips);
}

void writeTermination(PageWriter& writer, const PageContext& context, const Pod& pod,
                      const StopTimers& termination)
{
    writer.heading("Termination");
    writer.add({writer.take(stopRulerHeight(termination)), RulerItem{}});
    writer.paragraph(qt(terminationText(termination.plan, termination.deleted, termination.lag)),
                     bodyFont());
    const TrafficLog* traffic = context.trace.traffic();
    if (traffic == nullptr) {
        return;
    }
    const bool runs = pod.mainContainer().isRunning();
    const int requests = runs ? traffic->activeOn(pod.id, context.frame.now)
                              : traffic->interruptedOn(pod.id, termination.plan.exit());
    writer.take(4);
    writer.fact("Requests",
                QString(runs ? "%1 still active" : "%1 cut when it exited").arg(requests),
                !runs && requests > 0 ? TextColour::Harm : TextColour::Normal);
}

void writeHistoryLine(PageWriter& writer, const PageContext& context, const Event& event,
                      const HistoryLine& line)
{
    const QFont font = textFont(13);
    const bool isPast = indexOf(event.id) < context.played.size();
    const Time latest = context.scene.hideFuture ? context.frame.now : context.trace.end();
    const double timeWidth = textWidth(qt(clockText(latest)), monoFont(12)) + 24;
    QRectF row = writer.take(2);
    writer.add({{row.bottomLeft(), QSizeF(timeWidth, lineHeight(font))},
                TextItem{qt(clockText(event.at)), monoFont(12), TextColour::Accent}});
    const TextColour pastInk = line.isHarm ? TextColour::Harm : TextColour::Normal;
    writer.indented(timeWidth, [&] {
        writer.paragraph(qt(line.text), font, isPast ? pastInk : TextColour::Dim);
    });
    row.setBottom(writer.take(2).bottom());
    const LinkChip step = context.stepChip(event.id);
    writer.link(row, step.destination, qt(line.text) + "\n" + step.tip);
}

void writeHistory(PageWriter& writer, const PageContext& context, const Pod& pod)
{
    using Entries = std::deque<std::pair<const Event*, HistoryLine>>;
    Entries past;
    Entries future;
    std::size_t dropped = 0;
    const Frame& last = context.trace.lastFrame();
    for (const Event& event : context.scene.hideFuture ? context.played : context.trace.events()) {
        const auto line = podOf(event) == pod.id ? historyLineOf(event, last, pod) : std::nullopt;
        if (line) {
            (indexOf(event.id) < context.played.size() ? past : future).emplace_back(&event, *line);
        }
        if (past.size() > maxPastLines) {
            past.pop_front();
            ++dropped;
        }
        if (future.size() == maxFutureLines) {
            break;
        }
    }
    writer.heading("History");
    if (dropped > 0) {
        writer.paragraph(QString("%1 earlier events").arg(dropped), textFont(13), TextColour::Dim);
    } else if (pod.created < 0s) {
        writer.paragraph("It was created before 0:00.", textFont(13), TextColour::Dim);
    }
    for (const Entries* entries : {&past, &future}) {
        if (entries == &future && !future.empty()) {
            writer.heading("Still to come");
        }
        for (const auto& [event, line] : *entries) {
            writeHistoryLine(writer, context, *event, line);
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

PageContext::PageContext(const Scene& shown)
    : scene(shown), track(shown.selection ? shown.selection->track : shown.track),
      frame(shown.now->frames[track]), trace(shown.story->track(track).trace),
      played(trace.events().first(shown.now->position.played[track]))
{
}

LinkChip PageContext::stepChip(EventId event) const
{
    const std::size_t step = scene.story->stepOf(track, event);
    return {QString("Step %1 · %2").arg(QString::number(step + 1), qt(clockText(trace[event].at))),
            StepNumber{step}, QString("Go to step %1").arg(step + 1)};
}

LinkChip PageContext::podChip(PodId pod) const
{
    return {qt(frame.pods[pod].shortName()), select(pod), "Inspect " + qt(frame.pods[pod].name)};
}

void writeDiagnosisPage(PageWriter& writer, const PageContext& context)
{
    const Frame& frame = context.frame;
    writePodCounts(writer, frame);
    const std::vector<Finding> findings = diagnose(frame).findings;
    // The first such Pod stands for the others.
    const bool hasExitedContainer = std::ranges::any_of(
        frame.pods, [&](const Pod& pod) { return writeExitedContainer(writer, frame, pod); });
    if (findings.empty() && !hasExitedContainer) {
        writer.take(14);
        writer.paragraph("Nothing is wrong at this step", textFont(15, QFont::Bold));
        writer.take(4);
        writer.paragraph("Click a Pod, a revision or a node in any view to inspect it.", bodyFont(),
                         TextColour::Dim);
    }
    for (const Finding& finding :
         std::span(findings).first(std::min(findings.size(), maxFindings))) {
        writer.add({writer.take(24), RuleItem{}});
        writeFinding(writer, context, finding);
    }
    if (findings.size() > maxFindings) {
        writer.heading(QString("And %1 more").arg(findings.size() - maxFindings));
    }
    if (!frame.focused().rolledOut) {
        writeChain(writer, context, "What the rollout waits for", causeChain(frame, frame.focus));
    }
}

void writeRevisionPage(PageWriter& writer, const PageContext& context, const Revision& revision)
{
    const Frame& frame = context.frame;
    const Workload& owner = frame.workloads[revision.owner];
    const bool isCurrent = owner.current == revision.id;
    writer.paragraph(qt(revision.name), monoFont(15, QFont::Bold));
    writer.take(8);
    const char* role = isCurrent ? "the current template" : "an earlier template";
    writer.fact("Revision", QString("%1, %2")
                                .arg(revision.number)
                                .arg(revision.deleted ? "deleted from the history" : role));
    writer.fact(qt(owner.object->kind()), qt(owner.name()));
    writer.fact("Image", qt(revision.podTemplate->mainContainer().image));
    if (const std::string cause = revision.changeCause(); !cause.empty()) {
        writer.fact("Cause", qt(cause));
    }
    if (revision.isReplicaSet) {
        writer.fact("Desired", qt(counted(revision.desired, "Pod")));
    }
    writer.fact("Current", countsText(revision.counts));

    for (const Finding& finding : diagnose(frame).findings) {
        if (finding.revision == revision.id && needsAttention(frame, finding)) {
            writer.add({writer.take(24), RuleItem{}});
            writeFinding(writer, context, finding);
        }
    }
    writePodList(writer, context, revision.pods);
    if (isCurrent || revision.desired > 0) {
        writeChain(writer, context, "What its " + qt(owner.object->kind()) + " waits for",
                   causeChain(frame, owner.id));
    }
}

void writeNodePage(PageWriter& writer, const PageContext& context, const NodeState& node)
{
    writer.paragraph(qt(node.name()), monoFont(15, QFont::Bold));
    writer.take(8);
    writer.fact("State", nodeStateText(context.frame, node),
                !context.frame.isDown(node.id) ? TextColour::Normal : TextColour::Harm);
    for (const Resources::Entry& resource : node.object->allocatable) {
        const Amount used = node.used(resource.name);
        const CommonUnit unit(resource.name, {used, resource.amount});
        writer.fact(qt(sentenceCase(resourceNoun(resource.name))),
                    qt(unit.number(used) + " of " + unit.quantity(resource.amount) + " taken"));
    }
    for (const Taint& taint : node.object->taints) {
        writer.fact("Taint", qt(taint.text()));
    }
    for (const auto& [key, value] : node.object->meta.labels) {
        if (key != hostnameLabel) {
            writer.fact("Label", qt(key) + "=" + qt(value));
        }
    }
    writePodList(writer, context, node.pods);
}

void writePodPage(PageWriter& writer, const PageContext& context, const Pod& pod,
                  std::span<const ContainerLife> lives)
{
    const Frame& frame = context.frame;
    writePodHead(writer, context, pod);
    writeExitedContainer(writer, frame, pod);
    // The timers would reveal how and when a running Pod ends.
    const bool isEndHidden = context.scene.hideFuture && pod.mainContainer().isRunning();
    const auto termination = isEndHidden ? std::nullopt : stopTimersOf(frame, pod, lives);
    if (termination) {
        writeTermination(writer, context, pod, *termination);
    }
    const auto writeTimeline = [&] {
        writer.heading("Containers and probes");
        writer.add({writer.take(probeTimelineHeight(*pod.podTemplate)), TimelineItem{}});
    };
    // Put the timeline first for a running Pod, and the cause chain first for one that waits for
    // others.
    const std::vector<CauseLink> chain = causeChain(frame, pod.id);
    const bool leadsWithTimeline = pod.node && (chain.size() < 2 || pod.ready);
    if (leadsWithTimeline) {
        writeTimeline();
    }
    writeChain(writer, context, chainTitle(pod), chain);
    for (const Finding& finding : diagnose(frame, pod)) {
        if (needsAttention(frame, finding)) {
            writer.heading("Diagnosis");
            writeFinding(writer, context, finding, true);
        }
    }
    if (pod.node && !leadsWithTimeline) {
        writeTimeline();
    }
    writeHistory(writer, context, pod);
}

} // namespace rollscope::views
