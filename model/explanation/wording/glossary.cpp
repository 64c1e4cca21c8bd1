#include "model/explanation/wording/glossary.h"

#include <algorithm>
#include <cctype>

namespace rollscope::explanation {
namespace {

const std::vector<Term> glossaryTerms{
    {"Pod", "One running copy of a program: one or more containers that are placed on a node "
            "together. A Pod is never moved; it is replaced by a new one."},
    {"container", "One program, started from an image. If it exits, the kubelet starts it again "
                  "inside the same Pod."},
    {"image", "A program packaged with everything it needs. A node pulls it from a registry before "
              "it can start a container from it."},
    {"node", "A machine of the cluster. Pods run on nodes."},
    {"ReplicaSet", "Keeps a set number of Pods of one template running. It creates Pods when there "
                   "are too few, and deletes some when there are too many."},
    {"Deployment", "Says which Pods you want, and how many. It owns a ReplicaSet for each "
                   "template, and rolls out by resizing them."},
    {"StatefulSet", "Runs numbered Pods that keep their names and their disks. It replaces them "
                    "one at a time, from the highest number down."},
    {"DaemonSet", "Runs one Pod on every node that it selects, and replaces them node by node."},
    {"ordinal",
     "The number of a StatefulSet's Pod, and the end of its name. A replacement has the same one."},
    {"partition", "The lowest ordinal that a StatefulSet updates. The Pods below it keep the old "
                  "template, even if they are deleted."},
    {"OrderedReady",
     "A StatefulSet's default podManagementPolicy: it does nothing while one of its Pods is not "
     "available. Under Parallel it creates and removes Pods without waiting.",
     {"podManagementPolicy"}},
    {"OnDelete", "The strategy under which a StatefulSet or a DaemonSet replaces a Pod only when "
                 "someone deletes it."},
    {"volumeClaimTemplates", "Gives each Pod of a StatefulSet a PersistentVolumeClaim of its own. "
                             "By default the claim outlives the Pod and the StatefulSet."},
    {"ControllerRevision", "A stored template of a StatefulSet or a DaemonSet, kept for undo. "
                           "Unlike a ReplicaSet, it owns no Pods."},
    {"replica",
     "One of a Deployment's identical Pods. The replicas field says how many are wanted."},
    {"template",
     "The part of a workload that describes its Pods: image, variables, probes and the rest. Any "
     "change to it starts a rollout.",
     {"Pod template"}},
    {"pod-template-hash", "A label computed from the template. It tells one ReplicaSet's Pods from "
                          "another's, and is the middle of their names."},
    {"rollout", "The replacement of a workload's Pods with those of a new template."},
    {"revision", "The number of a template in a workload's history. A template that is used "
                 "again gets the next number, and loses its old one."},
    {"undo",
     "Copies an earlier revision's template into the workload. That starts an ordinary rollout.",
     {"rollout undo", "rollback"}},
    {"revisionHistoryLimit", "How many old revisions are kept for undo. The default is 10."},
    {"RollingUpdate",
     "The default strategy. It replaces Pods a few at a time, within maxSurge and maxUnavailable, "
     "so two versions run together.",
     {"rolling update"}},
    {"Recreate", "The strategy that stops every old Pod before it creates a new one. Versions "
                 "never overlap, and for a while nothing serves."},
    {"maxSurge",
     "How many Pods a rollout may ask for beyond replicas. A percentage rounds up. The default is "
     "25%.",
     {"surge"}},
    {"maxUnavailable", "How far below replicas a rollout may take the number of available Pods. A "
                       "percentage rounds down. The default is 25%."},
    {"ceiling", "replicas + maxSurge: the most Pods that the ReplicaSets can ask for together. "
                "Terminating Pods are not counted."},
    {"floor", "replicas - maxUnavailable: the fewest Pods that a rollout keeps available."},
    {"Pending", "Created, and not yet running. Most often the Pod waits for a node that fits it."},
    {"Ready", "Every container of the Pod runs and passes its readiness probe, if it has one. A "
              "Service sends requests to Ready Pods."},
    {"available", "Ready for at least minReadySeconds. A rollout counts available Pods when it "
                  "decides whether an old one can stop."},
    {"minReadySeconds",
     "How long a Pod must stay Ready before it counts as available. The default is 0."},
    {"terminating", "Deleted, but not yet gone. Its ReplicaSet no longer counts the Pod, but it "
                    "holds its resources on the node until it exits."},
    {"progress deadline",
     "How long a rollout may go without progress before the Deployment reports it; 600 s by "
     "default. Nothing is rolled back.",
     {"progressDeadlineSeconds", "ProgressDeadlineExceeded"}},
    {"controller",
     "A loop that compares the desired state with the actual state, and acts on the difference."},
    {"kubectl", "The command-line program with which you read and change a cluster's objects."},
    {"scheduler", "Chooses a node for each new Pod: it filters out those that do not fit, scores "
                  "the rest, and binds the Pod to the best."},
    {"resource request",
     "The CPU, memory or GPUs that a Pod reserves on its node. The scheduler adds up requests, not "
     "what is really used.",
     {"CPU request"}},
    {"taint",
     "A mark on a node that keeps Pods away unless they tolerate it.",
     {"tainted", "toleration"}},
    {"anti-affinity",
     "A rule that keeps a Pod away from the nodes or zones where certain other Pods run."},
    {"priority",
     "A number that a Pod gets from its PriorityClass when it is created, or else 0. The scheduler "
     "tries the highest first.",
     {"PriorityClass"}},
    {"preemption",
     "The scheduler deletes Pods of lower priority to make room for one that fits no node. It "
     "ignores maxUnavailable.",
     {"preempt", "preempted"}},
    {"nominated node",
     "The node where a Pod has preempted. The room there is kept for it while its victims exit.",
     {"nominated"}},
    {"pod-deletion-cost", "An annotation on a Pod. Of its Ready Pods, a ReplicaSet that scales "
                          "down deletes the cheapest first."},
    {"scheduling gate",
     "An entry in a Pod that keeps the scheduler from trying it, until another controller removes "
     "the entry.",
     {"SchedulingGated"}},
    {"PersistentVolume",
     "The disk behind a claim. If it is in one zone, a Pod that mounts it can run only there."},
    {"quota",
     "A limit on what a namespace can use. A Pod that would exceed it is never created.",
     {"ResourceQuota"}},
    {"disruption budget",
     "How many Pods must stay Ready through evictions, such as those of a node's drain. A rollout "
     "ignores it.",
     {"PodDisruptionBudget"}},
    {"AlwaysAllow", "A disruption budget's unhealthyPodEvictionPolicy that lets a drain evict Pods "
                    "that are not Ready."},
    {"eviction",
     "A request to delete a Pod, which a disruption budget may refuse.",
     {"evict", "evicted"}},
    {"cordon", "Marks a node as unschedulable. Its Pods keep running.", {"cordoned"}},
    {"drain", "To cordon a node and evict its Pods, usually before maintenance.", {"draining"}},
    {"kubelet", "The agent on each node. It pulls images, starts and stops containers, and runs "
                "their probes."},
    {"readiness probe",
     "Asks a container whether it can serve. While it fails the Pod is not Ready, and gets no new "
     "requests. It restarts nothing.",
     {"readiness"}},
    {"liveness probe",
     "Asks a container whether it is stuck. After failureThreshold failures in a row, the kubelet "
     "kills and restarts it.",
     {"liveness"}},
    {"startup probe", "Delays the other two probes until it has passed once. If it reaches its own "
                      "failureThreshold, the container is restarted."},
    {"failureThreshold",
     "How many times in a row a probe must fail before the kubelet acts on it. The default is 3."},
    {"back-off",
     "The wait before another try. For a container that keeps crashing it doubles from 10 s up to "
     "five minutes.",
     {"CrashLoopBackOff", "ImagePullBackOff"}},
    {"OOMKilled",
     "The container was killed for lack of memory, usually because it exceeded its memory limit."},
    {"postStart", "A hook that runs as a container starts. Its probes and the next container wait "
                  "until it returns."},
    {"init container",
     "A container that must finish before the Pod's main containers start.",
     {"initContainers"}},
    {"sidecar",
     "A helper container beside the main one. A native sidecar, an init container with "
     "restartPolicy: Always, starts first and stops last.",
     {"native sidecar"}},
    {"preStop", "A hook that runs in a deleted Pod before SIGTERM. A short sleep there keeps it "
                "serving until requests stop arriving."},
    {"SIGTERM", "The signal that asks a process to finish its work and exit."},
    {"grace period",
     "How long a deleted Pod has to exit, preStop included; 30 s by default. After it comes "
     "SIGKILL.",
     {"terminationGracePeriodSeconds"}},
    {"SIGKILL", "The signal that ends a process at once. Requests still in flight are cut."},
    {"Service", "One address for the Pods that match its selector. It spreads requests over those "
                "that are Ready."},
    {"endpoint", "A Pod's address in a Service's list. A change to the list takes a moment to "
                 "reach every proxy and gateway."},
    {"load balancer", "Sends outside requests to Pods. It keeps its own list of them, and takes "
                      "time to add or drop one."},
    {"readiness gate",
     "A condition that another controller, often a load balancer's, must set on a Pod. Until then "
     "the Pod is not Ready, even if its containers are.",
     {"readinessGates"}},
    {"ConfigMap", "Settings that are kept apart from the template. Editing one starts no rollout, "
                  "and no revision records it."},
    {"ReadWriteOnce",
     "A volume that only one node can have attached at a time. A Pod on another node waits, with a "
     "Multi-Attach error.",
     {"Multi-Attach"}},
    {"autoscaler",
     "A HorizontalPodAutoscaler sets a Deployment's replicas every 15 s, to keep a metric such as "
     "CPU utilization near a "
     "target.",
     {"HorizontalPodAutoscaler", "HPA"}},
    {"utilization",
     "The CPU that Pods use, as a percentage of what they request. It can exceed 100%."},
    {"stabilization window",
     "An autoscaler scales down only to its highest recommendation of this period; 300 s by "
     "default.",
     {"stabilizationWindowSeconds"}},
    {"node autoscaler",
     "Adds a node to a node group when a Pending Pod would fit on one. Rollscope has its own "
     "simple model of it.",
     {"node group", "maxCount"}},
    {"blue/green", "Two full Deployments side by side. Changing the Service's selector moves all "
                   "requests from one to the other."},
    {"canary", "A few Pods of a new version behind the same Service as the old, so that only a "
               "small share of requests reaches it."},
    {"MIG", "Multi-Instance GPU: one card cut into slices. Each size of slice can be a resource of "
            "its own name."},
    {"guard", "A rule that watches a rollout, and pauses or undoes it. A Deployment has none: it "
              "represents a tool that you add."},
};

bool isWithinName(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("-_/=").find(letter) != std::string_view::npos;
}

/// The length of the match if `text` starts with `spelling` as a whole word; else 0.
std::size_t spelledLength(std::string_view text, std::string_view spelling)
{
    const bool startsAlike =
        text.front() == spelling.front() || text.front() == std::toupper(spelling.front());
    if (!startsAlike || !text.substr(1).starts_with(spelling.substr(1))) {
        return 0;
    }
    const std::size_t length =
        spelling.size() + (text.substr(spelling.size()).starts_with('s') ? 1 : 0);
    return length < text.size() && isWithinName(text[length]) ? 0 : length;
}

/// The longest term at an offset, so that "Pod template" is preferred to "Pod".
TermMention mentionAt(std::string_view text, std::size_t offset)
{
    TermMention longest{.offset = offset};
    const auto consider = [&](const Term& term, std::string_view spelling) {
        if (const std::size_t length = spelledLength(text.substr(offset), spelling);
            length > longest.length) {
            longest = {offset, length, &term};
        }
    };
    for (const Term& term : glossary()) {
        consider(term, term.name);
        for (const std::string_view spelling : term.spellings) {
            consider(term, spelling);
        }
    }
    return longest;
}

} // namespace

std::span<const Term> glossary()
{
    return glossaryTerms;
}

std::vector<TermMention> findTerms(std::string_view text)
{
    std::vector<TermMention> mentions;
    for (std::size_t at = 0; at < text.size();) {
        if (text.substr(at).starts_with("“")) {
            at = text.find("”", at);
            continue;
        }
        const bool startsWord = at == 0 || !isWithinName(text[at - 1]);
        const TermMention mention = startsWord ? mentionAt(text, at) : TermMention();
        if (mention.term && std::ranges::count(mentions, mention.term, &TermMention::term) == 0) {
            mentions.push_back(mention);
        }
        at += std::max<std::size_t>(mention.length, 1);
    }
    return mentions;
}

} // namespace rollscope::explanation
