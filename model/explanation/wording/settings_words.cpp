#include "model/explanation/wording/settings_words.h"

#include "model/base/text.h"
#include "model/explanation/wording/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

/// The focus as its first release leaves it, since that may bring another strategy.
const WorkloadObject& focusOnceReleased(const Trace& trace)
{
    for (const Event& event : trace.events()) {
        const auto* written = event.as<WorkloadWritten>();
        if (written != nullptr && written->templateChanged &&
            written->workload == trace.firstFrame().focus) {
            return *written->object;
        }
    }
    return *trace.firstFrame().focused().object;
}

std::string givenNodesText(const Track& track)
{
    Resources total;
    for (const auto& node : track.nodes) {
        total += node->allocatable;
    }
    std::string text =
        fmt::format("{} node{}", track.nodes.size(), agree(std::ssize(track.nodes), "", "s"));
    for (std::string_view joint = " with "; const auto& [resource, amount] : total) {
        if (isExtendedResource(resource)) {
            text +=
                fmt::format("{}{}", std::exchange(joint, " and "), amountText(resource, amount));
        }
    }
    return text;
}

std::vector<std::string> settingPhrases(const Trace& trace)
{
    const Track& track = trace.track();
    const WorkloadObject& workload = focusOnceReleased(trace);
    const Container& main = workload.podTemplate->mainContainer();
    const PodTemplate& old = *trace.firstFrame().focused().object->podTemplate;
    const ImageBehaviour& oldImage = track.image(old.mainContainer().image);
    const int replicas = trace.firstFrame().focused().desired();
    std::vector<std::string> phrases{
        fmt::format("{} {}{}", replicas, workload.isScalable() ? "replica" : "eligible node",
                    agree(replicas, "", "s")),
        std::string(workload.strategyType())};
    if (const auto rolling = workload.rollingUpdate()) {
        phrases.push_back("maxSurge " + rolling->maxSurge.text());
        phrases.push_back("maxUnavailable " + rolling->maxUnavailable.text());
    }
    if (const auto* set = workload.as<StatefulSet>()) {
        phrases.emplace_back(set->isParallel ? "Parallel" : "OrderedReady");
        if (set->partition > 0) {
            phrases.push_back(fmt::format("partition {}", *set->partition));
        }
    }
    const auto addTime = [&](std::string_view name, Duration time, bool isStated) {
        if (isStated) {
            phrases.push_back(fmt::format("{} {}", name, secondsText(time)));
        }
    };
    const ImageBehaviour& image = track.image(main.image);
    addTime("minReadySeconds", workload.minReady, workload.minReady > 0s);
    addTime("image pull", image.pull, image.pull > 0s);
    addTime("start", image.startOf(main), true);
    const Duration preStop = oldImage.preStopOf(old.mainContainer());
    addTime("preStop", preStop, preStop > 0s);
    addTime("shutdown", oldImage.drain, true);
    addTime("grace period", old.gracePeriod, true);
    if (!track.nodesAreGenerated) {
        phrases.push_back(givenNodesText(track));
    }
    if (const auto& traffic = track.traffic) {
        phrases.push_back(fmt::format("{:g} requests a second", traffic->requestsPerSecond));
        addTime("endpoint lag", traffic->endpointLag, traffic->endpointLag > 0s);
    }
    return phrases;
}

} // namespace

std::string settingsText(std::span<const Trace* const> traces)
{
    std::vector<std::vector<std::string>> own(traces.size());
    std::ranges::transform(traces, own.begin(),
                           [](const Trace* trace) { return settingPhrases(*trace); });
    std::vector<std::string> shared = own.front();
    for (const std::vector<std::string>& phrases : own) {
        std::erase_if(shared,
                      [&](const auto& phrase) { return std::ranges::count(phrases, phrase) == 0; });
    }
    std::vector<std::string> sentences;
    if (!shared.empty()) {
        sentences.push_back(fmt::format("{}.", fmt::join(shared, ", ")));
    }
    for (std::size_t index = 0; index < traces.size(); ++index) {
        const std::string& name = traces[index]->track().name;
        std::erase_if(own[index], [&](const std::string& phrase) {
            return std::ranges::count(shared, phrase) > 0 || name.starts_with(phrase);
        });
        if (!own[index].empty()) {
            sentences.push_back(
                fmt::format("Track “{}”: {}.", excerpt(name), fmt::join(own[index], ", ")));
        }
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

} // namespace rollscope::explanation
