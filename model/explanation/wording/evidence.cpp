#include "model/explanation/wording/evidence.h"

#include "model/base/text.h"
#include "model/explanation/wording/finding_context.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/kubectl/kubectl.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace rollscope::explanation {
namespace {

constexpr std::size_t evidenceLines = 3;

class EvidenceList {
public:
    explicit EvidenceList(const FindingContext& context) : m_context(context) {}

    /// One object's row, without the name that the command already gives.
    void addRow(std::string_view kind, const std::string& name)
    {
        KubectlEvidence row = run(fmt::format("get {} {}", kind, name));
        if (row.lines.size() == 2) {
            const std::string& heading = row.lines.front();
            const std::size_t second = heading.find_first_not_of(' ', heading.find(' '));
            for (std::string& line : row.lines) {
                line.erase(0, second);
            }
        }
        keep(std::move(row));
    }

    void addOutput(const std::string& words) { keep(run(words)); }

    void addWarnings(std::string_view kind, const std::string& name,
                     const std::vector<ApiEvent>& events)
    {
        KubectlEvidence warnings{m_context.command(fmt::format("describe {} {}", kind, name))};
        for (const ApiEvent& event : events) {
            if (event.isWarning) {
                warnings.lines.push_back(
                    fmt::format("Warning {}: {}", event.reason, event.message));
            }
        }
        keep(std::move(warnings));
    }

    std::vector<KubectlEvidence> items() && { return std::move(m_items); }

private:
    KubectlEvidence run(const std::string& words) const
    {
        KubectlEvidence evidence{m_context.command(words)};
        const Command command = runKubectl(evidence.command, m_context.frame).command;
        std::istringstream output(command.ok ? command.output : std::string());
        for (std::string line; std::getline(output, line);) {
            evidence.lines.push_back(line);
        }
        return evidence;
    }

    void keep(KubectlEvidence evidence)
    {
        std::vector<std::string>& lines = evidence.lines;
        if (!lines.empty()) {
            lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(
                                                         std::min(lines.size(), evidenceLines)));
            m_items.push_back(std::move(evidence));
        }
    }

    const FindingContext& m_context;
    std::vector<KubectlEvidence> m_items;
};

/// The Pod's Events, without those of a start that has since succeeded. Earlier ones still explain
/// a container that keeps restarting.
std::vector<ApiEvent> currentEvents(const FindingContext& context, EventLog& log)
{
    const Pod& pod = context.pod();
    std::vector<ApiEvent> events = log.eventsOf(context.frame, pod.id);
    if (pod.ready && context.status().restarts == 0) {
        std::erase_if(events, [&](const ApiEvent& event) { return event.last <= pod.readySince; });
    }
    return events;
}

void addPodEvidence(EvidenceList& list, const FindingContext& context, EventLog& events)
{
    const Pod& pod = context.pod();
    list.addRow("pod", pod.name);
    if (context.finding.kind == FindingKind::EvictionBlocked) {
        list.addRow("pdb", *pod.evictionBlocker);
        return;
    }
    list.addWarnings("pod", pod.name, currentEvents(context, events));
    const std::string logs =
        "logs " + pod.name + (pod.containers.size() > 1 ? " -c " + context.spec().name : "");
    switch (context.finding.kind) {
    case FindingKind::NodeLost: list.addRow("node", context.frame.nodes[*pod.node].name()); break;
    case FindingKind::WrongPort:
        list.addRow("endpoints", serviceOf(context.frame, context.pod())->meta.name);
        break;
    case FindingKind::OutOfMemory:
    case FindingKind::Crashes:
    case FindingKind::RejectsConfig:
    case FindingKind::KilledByProbe:
        list.addOutput(context.status().restarts > 0 ? logs + " --previous" : logs);
        break;
    default: list.addOutput(logs); break;
    }
}

} // namespace

std::vector<KubectlEvidence> evidenceOf(const Frame& frame, const Finding& finding,
                                        EventLog& events)
{
    const FindingContext context{frame, finding};
    const WorkloadObject* workload = context.workload();
    EvidenceList list(context);
    if (!finding.pods.empty()) {
        addPodEvidence(list, context, events);
    } else if (finding.revision && !workload->hasReplicaSets()) {
        list.addRow(lowerCase(workload->kind()), workload->meta.name);
        list.addWarnings(lowerCase(workload->kind()), workload->meta.name,
                         events.eventsOf(frame, *finding.workload));
    } else if (finding.revision) {
        const Revision& revision = frame.revisions[*finding.revision];
        list.addRow("replicaset", revision.name);
        list.addWarnings("replicaset", revision.name, events.eventsOf(frame, revision.id));
    } else if (finding.kind == FindingKind::NothingSelected) {
        list.addRow("endpoints", finding.service->meta.name);
    } else if (workload != nullptr) {
        list.addRow(lowerCase(workload->kind()), workload->meta.name);
        list.addOutput("rollout status " + workload->reference());
    }
    return std::move(list).items();
}

} // namespace rollscope::explanation
