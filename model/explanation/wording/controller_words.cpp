#include "model/explanation/wording/admission_advice.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

namespace rollscope::explanation {

Explanation explainHistoryCleanup(const StepFacts& facts)
{
    const auto trimmed = facts.all<RevisionDeleted>();
    const RevisionDeleted& first = *trimmed.front();
    std::vector<std::string> revisions;
    revisions.reserve(trimmed.size());
    for (const RevisionDeleted* deleted : trimmed) {
        revisions.push_back(std::to_string(facts.after.revisions[deleted->revision].number));
    }
    const std::string_view kind = facts.after.revisions[first.revision].kind();
    const auto count = std::ssize(trimmed);
    return {
        .headline =
            fmt::format("{} {} {} deleted from the history", agree(count, "Revision", "Revisions"),
                        listed(revisions), agree(count, "is", "are")),
        .why = fmt::format("The history is the old, empty {}s, and revisionHistoryLimit keeps {}. "
                           "Undo cannot go back to a deleted one.",
                           kind, first.limit == 0 ? "none" : numberWord(first.limit)),
        .arithmetic = {countLine(fmt::format("old {}s", kind), "", first.oldRevisions),
                       countLine("revisionHistoryLimit", "", first.limit),
                       countLine("too many",
                                 fmt::format("{} - {}", first.oldRevisions, first.limit),
                                 first.oldRevisions - first.limit)},
    };
}

Explanation explainDeadline(const StepFacts& facts)
{
    const Time last = facts.subject.as<ConditionsChanged>()->from.lastProgress;
    const Duration limit = *facts.workload().object->progressDeadline;
    return {
        .headline = fmt::format("No progress for {}: Kubernetes only reports it",
                                secondsText(facts.subject.at - last)),
        .why = stallText(facts.after, facts.workload().id) +
               "The condition becomes ProgressDeadlineExceeded, but nothing is rolled back. The "
               "rollout keeps trying.",
        .arithmetic = {{"last progress", "", clockText(last)}, timeLine("deadline", last, limit)},
        .isHarm = true,
    };
}

Explanation explainComplete(const StepFacts& facts)
{
    const Workload& workload = facts.workload();
    const int replicas = workload.desired();
    const std::string label = newVersionName(facts.after, workload);
    Explanation result{.headline = fmt::format("The rollout to {} is complete", label)};
    if (replicas == 0) {
        result.why =
            fmt::format("The {} {}, so there is no new Pod to wait for.", workload.object->kind(),
                        workload.object->isScalable() ? "has zero replicas" : "selects no node");
    } else if (!workload.object->isScalable()) {
        result.why = fmt::format("Every node that it selects has an available {} Pod.", label);
    } else {
        result.why = replicas == 1 ? fmt::format("The one replica runs {} and is available.", label)
                                   : fmt::format("{} replicas run {} and are available.",
                                                 sentenceCase(bothOrAll(replicas)), label);
    }
    if (const int leaving = workload.counts.terminating; leaving > 0) {
        result.why += fmt::format(" Kubernetes does not wait for the {} that {} still terminating.",
                                  counted(leaving, "Pod"), agree(leaving, "is", "are"));
    }
    if (facts.first<ReadinessChanged>() != nullptr) {
        result.headline = sentenceCase(
            fmt::format("{} {} Ready, and the rollout is complete",
                        podsPhrase(facts.after, facts.podsOf<ReadinessChanged>()),
                        agree(std::ssize(facts.all<ReadinessChanged>()), "becomes", "become")));
    }
    if (const std::optional<Time> began = workload.templateChanged) {
        result.arithmetic = {
            {"template changed", "", clockText(*began)},
            {"took", fmt::format("{} - {}", clockText(facts.subject.at), clockText(*began)),
             durationText(facts.subject.at - *began)}};
    }
    return result;
}

Explanation explainReplacement(const StepFacts& facts)
{
    const Revision& was = facts.before.revisions[*facts.pod().owner];
    const std::vector<CalculationLine> arithmetic{
        countLine("desired", "", was.desired),
        countLine("has", "not terminating", was.counts.active()),
        countLine("missing", fmt::format("{} - {}", was.desired, was.counts.active()),
                  was.desired - was.counts.active())};
    if (was.refusal) {
        return {.headline = fmt::format("{}, so {} {} created",
                                        was.refusal->exceeded.empty() ? "Creation is allowed again"
                                                                      : "The quota has room again",
                                        facts.podsText(), facts.verb("is", "are")),
                .why = "Here the ReplicaSet tries again at once. A real one backs off after each "
                       "refusal, up to 1000 s, and freed quota does not wake it.",
                .arithmetic = arithmetic};
    }
    return {.headline = fmt::format("The ReplicaSet replaces the loss with {}", facts.podsText()),
            .why = "A Pod stops counting as soon as it is deleted, so its replacement is created "
                   "at once, from the ReplicaSet's own template.",
            .arithmetic = arithmetic};
}

Explanation explainRefusal(const StepFacts& facts)
{
    if (const auto* changed = facts.subject.as<ConditionsChanged>()) {
        const Advice advice = adviceOnReplicaSetQuota(facts.after, facts.workload().object->meta,
                                                      *changed->to.revisionRefusal);
        return {
            .headline = advice.headline, .why = advice.why, .field = advice.field, .isHarm = true};
    }
    const auto& refused = *facts.subject.as<PodCreationRefused>();
    const CreationRefusal& refusal = *refused.refusal;
    const Revision& revision = facts.after.revisions[refused.revision];
    Explanation result{.headline = fmt::format("The {} refuses the next {} Pod", refusal.source(),
                                               revision.version.label),
                       .isHarm = true};
    if (!refusal.violations.empty()) {
        const Advice advice = adviceOnLimitRange(facts.after, *revision.podTemplate, refusal);
        result.why = fmt::format("{} Only the {} reports it, as FailedCreate.", advice.why,
                                 facts.workload().object->podOwnerKind());
        result.field = advice.field;
        return result;
    }
    const auto* quota =
        facts.after.find<ResourceQuota>(refusal.quota, revision.podTemplate->namespaceName);
    result.field = Field{"spec.hard", quota->tree.at({"spec", "hard"}).place()};
    if (!refusal.unspecified.empty()) {
        result.why = fmt::format("Under this quota every container must set its resources, and the "
                                 "template does not: “must specify {}”.",
                                 refusal.unspecified.front());
        return result;
    }
    const CreationRefusal::Excess& excess = refusal.exceeded.front();
    const auto text = [&](Amount amount) { return quantityText(excess.resource, amount); };
    result.why = fmt::format(
        "The Pod is never created, so kubectl get pods shows nothing wrong: only the {} "
        "reports FailedCreate.{}",
        facts.workload().object->podOwnerKind(),
        facts.workload().counts.terminating > 0 ? " Terminating Pods still use the quota." : "");
    result.arithmetic = {
        {"limit", excess.key, text(excess.hard)},
        {"used", "", text(excess.used)},
        {"with this Pod", fmt::format("{} + {}", text(excess.used), text(excess.requested)),
         fmt::format("{} > {}", text(excess.used + excess.requested), text(excess.hard))}};
    return result;
}

Explanation explainAvailable(const StepFacts& facts)
{
    const Pod& pod = facts.pod();
    const Duration minReady = facts.after.ownerOf(pod)->minReady;
    return {
        .headline = sentenceCase(fmt::format("{} {} stayed Ready for {}, and now {} as available",
                                             facts.podsText(), facts.verb("has", "have"),
                                             secondsText(facts.subject.at - pod.readySince),
                                             facts.verb("counts", "count"))),
        .why = "Ready decides who gets requests; available decides when the rollout moves on. "
               "minReadySeconds is how long a new Pod must stay Ready first.",
        .arithmetic = {{"Ready", "", clockText(pod.readySince)},
                       timeLine("available", pod.readySince, minReady)},
    };
}

} // namespace rollscope::explanation
