#include "model/explanation/wording/common_unit.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "views/common/boxes.h"
#include "views/common/text.h"
#include "views/inspector/pages.h"

namespace rollscope::views {
namespace {

constexpr std::size_t mostFindings = 30;

void writeThreeNumbers(PageWriter& writer, const Frame& frame)
{
    const DeploymentState& focus = frame.focused();
    const int desired = focus.object->replicas;
    const std::array<std::pair<const char*, int>, 3> numbers{
        {{"desired", desired},
         {"ready", focus.counts.ready},
         {"serving", serviceLevel(frame, focus.id).serving}}};
    if (frame.deployments.size() > 1) {
        writer.paragraph("Deployment " + qt(focus.object->meta.name), textFont(13), Ink::Dim);
        writer.take(4);
    }
    constexpr double gap = 8;
    QRectF row = writer.take(52);
    const double width = (row.width() - 2 * gap) / 3;
    for (const auto& [label, number] : numbers) {
        QRectF cell = cutLeft(row, width);
        cutLeft(row, gap);
        const bool isShort = number < focus.object->bounds().floor();
        writer.add({cell, PanelPiece{}});
        cell = inset(cell, 4, 4);
        writer.add(
            {cutTop(cell, 27), TextPiece{QString::number(number), textFont(22, QFont::Bold),
                                         isShort ? Ink::Harm : Ink::Normal, Qt::AlignHCenter}});
        writer.add({cell, TextPiece{label, textFont(12), Ink::Dim, Qt::AlignHCenter}});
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

QString nodeStateText(const NodeState& node)
{
    if (node.health != NodeHealth::Healthy) {
        return QString(node.health == NodeHealth::Silent
                           ? "no heartbeat since %1, and still counted as Ready"
                           : "unreachable since %1")
            .arg(qt(clockText(node.healthSince)));
    }
    if (node.draining) {
        return "being drained";
    }
    return node.object->unschedulable ? "cordoned: it takes no new Pods" : "Ready";
}

} // namespace

void writeDiagnosisPage(PageWriter& writer, const Inspected& inspected)
{
    const Frame& frame = inspected.frame;
    writeThreeNumbers(writer, frame);
    const std::vector<Finding> findings = diagnose(frame).findings;
    if (findings.empty()) {
        writer.take(14);
        writer.paragraph("Nothing is wrong at this step", textFont(15, QFont::Bold));
        writer.take(4);
        writer.paragraph("Click a Pod, a ReplicaSet or a node in any view to inspect it.",
                         bodyFont(), Ink::Dim);
    }
    for (const Finding& finding :
         std::span(findings).first(std::min(findings.size(), mostFindings))) {
        writer.add({writer.take(24), RulePiece{}});
        writeFinding(writer, inspected, finding);
    }
    if (findings.size() > mostFindings) {
        writer.heading(QString("And %1 more").arg(findings.size() - mostFindings));
    }
    if (!frame.focused().rolledOut) {
        writeChain(writer, inspected, "What the rollout waits for", causeChain(frame, frame.focus));
    }
}

void writeReplicaSetPage(PageWriter& writer, const Inspected& inspected,
                         const ReplicaSet& replicaSet)
{
    const Frame& frame = inspected.frame;
    const DeploymentState& owner = frame.deployments[replicaSet.owner];
    const bool isCurrent = owner.current == replicaSet.id;
    writer.paragraph(qt(replicaSet.name), monoFont(15, QFont::Bold));
    writer.take(8);
    const char* role = isCurrent ? "the current template" : "an earlier template";
    writer.fact("Revision", QString("%1, %2")
                                .arg(replicaSet.revision)
                                .arg(replicaSet.deleted ? "deleted from the history" : role));
    writer.fact("Deployment", qt(owner.object->meta.name));
    writer.fact("Image", qt(replicaSet.podTemplate->mainContainer().image));
    if (const std::string cause = replicaSet.changeCause(); !cause.empty()) {
        writer.fact("Cause", qt(cause));
    }
    writer.fact("Desired", qt(counted(replicaSet.desired, "Pod")));
    writer.fact("Current", countsText(replicaSet.counts));

    for (const Finding& finding : diagnose(frame).findings) {
        if (finding.replicaSet == replicaSet.id && needsAttention(frame, finding)) {
            writer.add({writer.take(24), RulePiece{}});
            writeFinding(writer, inspected, finding);
        }
    }
    writePodList(writer, inspected, replicaSet.pods);
    if (isCurrent || replicaSet.desired > 0) {
        writeChain(writer, inspected, "What its Deployment waits for", causeChain(frame, owner.id));
    }
}

void writeNodePage(PageWriter& writer, const Inspected& inspected, const NodeState& node)
{
    writer.paragraph(qt(node.name()), monoFont(15, QFont::Bold));
    writer.take(8);
    writer.fact("State", nodeStateText(node),
                node.health == NodeHealth::Healthy ? Ink::Normal : Ink::Harm);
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
    writePodList(writer, inspected, node.pods);
}

} // namespace rollscope::views
