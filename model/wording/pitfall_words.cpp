#include "model/wording/pitfall_words.h"

#include "model/base/text.h"
#include "model/wording/durations.h"
#include "model/wording/words.h"

#include <fmt/format.h>

namespace rollscope {
namespace {

/// "none do", "one does", "1,200 do"
std::string thatManyDo(std::int64_t number)
{
    return number == 0 ? "none do"
                       : groupedDigits(number) + ' ' + std::string(agree(number, "does", "do"));
}

std::string finishingText(const PitfallRun& run)
{
    return "the rollout finishes in " + durationText(run.duration.value_or(0s));
}

Advice readinessPitfallAdvice(const Pitfall& pitfall)
{
    const std::int64_t failed = pitfall.written.harm;
    return {"There is no readiness probe",
            fmt::format("A new Pod gets requests for {} before it can serve, and {} {}.",
                        secondsText(pitfall.start), groupedDigits(failed),
                        agree(failed, "fails", "fail")),
            fmt::format("With a readinessProbe, {}.", thatManyDo(pitfall.fixed.harm))};
}

Advice surgePitfallAdvice(const Pitfall& pitfall)
{
    return {
        "There is no room to surge",
        "New Pods wait for room that only an old Pod could free, so the rollout never finishes.",
        fmt::format("With maxSurge 0 and maxUnavailable {}, {}.",
                    pitfall.fixed.deployment->bounds().unavailable, finishingText(pitfall.fixed))};
}

Advice livenessPitfallAdvice(const Pitfall& pitfall)
{
    return {
        "The liveness probe kills a slow start",
        fmt::format("A container needs {} to start, and the probe gives up sooner: {}.",
                    secondsText(pitfall.start), counted(pitfall.written.harm, "kill")),
        fmt::format("With a startupProbe that waits for it, {}.", finishingText(pitfall.fixed))};
}

Advice gracePitfallAdvice(const Pitfall& pitfall)
{
    const auto grace = [](const PitfallRun& run) {
        return run.deployment->podTemplate->gracePeriod;
    };
    const std::int64_t cut = pitfall.written.harm;
    return {"The grace period is shorter than the drain",
            fmt::format("A Pod needs {} to stop and gets {}, so {} {} by SIGKILL.",
                        secondsText(pitfall.stop), secondsText(grace(pitfall.written)),
                        counted(cut, "container"), agree(cut, "ends", "end")),
            fmt::format("With terminationGracePeriodSeconds {}, {}.",
                        toSeconds(grace(pitfall.fixed)), thatManyDo(pitfall.fixed.harm))};
}

} // namespace

Advice adviceOn(const Pitfall& pitfall)
{
    switch (pitfall.kind) {
    case Pitfall::Kind::NoReadinessProbe: return readinessPitfallAdvice(pitfall);
    case Pitfall::Kind::NoRoomToSurge: return surgePitfallAdvice(pitfall);
    case Pitfall::Kind::LivenessKillsStart: return livenessPitfallAdvice(pitfall);
    case Pitfall::Kind::GraceCutsDrain: return gracePitfallAdvice(pitfall);
    case Pitfall::Kind::SingleWriterVolume:
        return {"RollingUpdate can hang on a volume with one writer",
                "The new Pod waits for the volume, which the old Pod keeps until the new one is "
                "Ready.",
                fmt::format("With Recreate, {}.", finishingText(pitfall.fixed))};
    case Pitfall::Kind::NoHistory:
        return {"There is no history to undo to",
                "With revisionHistoryLimit 0 the old ReplicaSet is deleted after the rollout, and "
                "kubectl rollout undo fails.",
                fmt::format("With a limit of {}, it works.",
                            pitfall.fixed.deployment->revisionHistoryLimit)};
    }
    return {};
}

} // namespace rollscope
