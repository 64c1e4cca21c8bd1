#include "model/editing/knob_table.h"

#include "model/base/limits.h"
#include "model/input/fitted_cluster.h"
#include "model/input/read_nodes.h"
#include "model/input/read_settings.h"
#include "model/input/starting_objects.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/pre_stop.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace rollscope::editing {
namespace {

using NodeEntries = std::vector<Value>;

Value amountValue(Amount amount)
{
    return Value::number(static_cast<double>(amount));
}

Amount nodesIn(const Value& entry)
{
    return entry["count"].isSet() ? static_cast<Amount>(entry["count"].asNumber()) : 1;
}

Value entryOfNode(const Node& node)
{
    const Value entry = nodeEntry(node);
    std::vector<Member> members{{"name", Value::string(node.meta.name)}};
    members.insert(members.end(), entry.members().begin(), entry.members().end());
    return Value::map(std::move(members));
}

NodeEntries nodeEntriesOf(const KnobInputs& inputs)
{
    const auto written = inputs.keys["nodes"].items();
    NodeEntries entries(written.begin(), written.end());
    if (entries.empty()) {
        for (const auto& node : inputs.track.nodes) {
            entries.push_back(entryOfNode(*node));
        }
    }
    return entries;
}

/// The last entry with GPUs, apart from the smaller node that this knob may have put after it.
struct GpuPool {
    NodeEntries entries; ///< without that node
    std::string resource;
    std::size_t position = 0;
    Amount elsewhere = 0;

    Amount gpusEach(const Value& entry) const
    {
        return parseQuantity(resource, entry["allocatable"][resource].text()).value_or(0);
    }
};

std::string nameAfterPool(const Value& pool)
{
    return fmt::format("{}-{}", pool["name"].text(), nodesIn(pool) + 1);
}

std::optional<GpuPool> gpuPoolOf(const KnobInputs& inputs)
{
    if (inputs.overlay.gpus || inputs.keys["nodes"].items().empty()) {
        return std::nullopt;
    }
    GpuPool pool{nodeEntriesOf(inputs), acceleratorOf(*inputs.track.focus)};
    NodeEntries& entries = pool.entries;
    const auto last = std::find_if(entries.rbegin(), entries.rend(), [&](const Value& entry) {
        return entry["allocatable"][pool.resource].isSet();
    });
    if (last == entries.rend()) {
        return std::nullopt;
    }
    pool.position = entries.rend() - last - 1;
    if (pool.position > 0 && last[1]["count"].isSet() &&
        last[0]["name"].text() == nameAfterPool(last[1]) &&
        pool.gpusEach(last[0]) < pool.gpusEach(last[1])) {
        entries.erase(last.base() - 1);
        --pool.position;
    }
    for (const Value& entry : std::span(entries).first(pool.position)) {
        pool.elsewhere += nodesIn(entry) * pool.gpusEach(entry);
    }
    return pool;
}

std::optional<KnobState> readNodeCount(const KnobInputs& inputs)
{
    if (inputs.overlay.gpus) {
        return std::nullopt; // the GPUs decide it
    }
    return KnobState{{static_cast<double>(inputs.track.nodes.size())}, 1, limits::nodes, 16};
}

/// If the scenario has no `nodes` key, the current cluster is first written there.
KnobSettings nodeCountSettings(const KnobInputs& inputs, const KnobValue& value)
{
    NodeEntries entries = nodeEntriesOf(inputs);
    Amount change = static_cast<Amount>(value.number) - std::ssize(inputs.track.nodes);
    while (entries.size() > 1 && nodesIn(entries.back()) <= -change) {
        change += nodesIn(entries.back());
        entries.pop_back();
    }
    if (const Value last = entries.back(); last["count"].isSet()) {
        entries.back() = last.with("count", amountValue(nodesIn(last) + change));
    } else if (change > 0) {
        entries.push_back(last.with("name", Value::string("added"))
                              .with("labels", last["labels"].with(hostnameLabel, {}))
                              .with("count", amountValue(change)));
    }
    return {{{}, Value::list(std::move(entries))}};
}

std::optional<KnobState> readGpuCount(const KnobInputs& inputs)
{
    const Track& track = inputs.track;
    const std::string resource = acceleratorOf(*track.focus);
    const Amount wanted = track.focus->podTemplate->requests.of(resource) * track.focus->replicas;
    if (!track.focus->podTemplate->requests.has(resource)) {
        return std::nullopt;
    }
    Amount total = 0;
    for (const auto& node : track.nodes) {
        total += node->allocatable.of(resource);
    }
    const std::optional<GpuPool> pool = gpuPoolOf(inputs);
    const auto hasOwnNodes = [](const Value& keys) { return keys["nodes"].isSet(); };
    if (!pool && !inputs.overlay.gpus &&
        std::ranges::any_of(inputs.keys["tracks"].items(), hasOwnNodes)) {
        return std::nullopt; // the overlay would overrule those tracks
    }
    return KnobState{.value = {static_cast<double>(total)},
                     .least = static_cast<double>(std::max<Amount>(pool ? pool->elsewhere : 0, 1)),
                     .most = limits::nodes,
                     .sliderMax = static_cast<double>(std::max<Amount>(3 * wanted, 8)),
                     .isOverlaid = !pool};
}

/// The last pool of GPU nodes grows or shrinks, and one smaller node takes what is left over.
KnobSettings gpuCountSettings(const KnobInputs& inputs, const KnobValue& value)
{
    std::optional<GpuPool> pool = gpuPoolOf(inputs);
    if (!pool) {
        return {};
    }
    const Amount wanted = static_cast<Amount>(value.number) - pool->elsewhere;
    const Value entry = pool->entries[pool->position];
    const auto sized = [&](const Value& node, Amount gpus) {
        return node.withAt({"allocatable", pool->resource}, amountValue(gpus));
    };
    Value list = Value::list(pool->entries);
    if (const Amount each = pool->gpusEach(entry); entry["count"].isSet() && each > 0) {
        const Value full = entry.with("count", amountValue(wanted / each));
        list = withValueAt(list, ValuePath{pool->position}, full);
        if (wanted % each > 0) {
            const Value rest = full.with("name", Value::string(nameAfterPool(full)));
            list = withItemInserted(list, pool->position + 1,
                                    sized(rest.with("count", {}), wanted % each));
        }
    } else {
        list = withValueAt(list, ValuePath{pool->position}, sized(entry, wanted));
    }
    return {{{}, list}};
}

using KnobUnit = KnobSpec::Unit;
using OptionalReading = std::optional<KnobState>;

constexpr double dayInSeconds = 86'400;
constexpr std::string_view rolloutGroup = "Rollout";
constexpr std::string_view applicationGroup = "Application";
constexpr std::string_view probesGroup = "Probes";
constexpr std::string_view clusterGroup = "Cluster";
constexpr std::string_view autoscalerGroup = "Autoscaler";
constexpr std::string_view trafficGroup = "Traffic";

KnobState wholeReading(double value, double least, double most, double sliderMax)
{
    return {{value}, least, most, sliderMax};
}

KnobState timeReading(Duration value, double sliderMax)
{
    return {{toSeconds(value)}, 0, dayInSeconds, sliderMax};
}

KnobState choiceReading(int position, int last)
{
    return wholeReading(position, 0, last, last);
}

auto numberAt(ValuePath path)
{
    return [path = std::move(path)](const KnobInputs&, const KnobValue& value) {
        return KnobSettings{{path, Value::number(value.number)}};
    };
}

KnobSpec replicasRule()
{
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        const WorkloadObject& focus = *inputs.track.focus;
        if (!focus.isScalable()) {
            return std::nullopt;
        }
        // An autoscaler would undo any count outside its bounds.
        const auto bounds = autoscalerBoundsOf(focus, inputs.track.objects);
        if (bounds && focus.replicas >= bounds->least) {
            const int most = std::min(bounds->most, limits::replicas);
            return wholeReading(focus.replicas, bounds->least, most, most);
        }
        return wholeReading(focus.replicas, 0, limits::replicas, 24);
    };
    return {Knob::Replicas,
            rolloutGroup,
            "Replicas",
            KnobUnit::Count,
            "",
            read,
            numberAt({"spec", "replicas"})};
}

/// A Deployment's `strategy`, or another kind's `updateStrategy`.
KnobSpec strategyRule(Knob knob)
{
    const Strategy other = knob == Knob::Strategy ? Strategy::Recreate : Strategy::OnDelete;
    const auto read = [knob](const KnobInputs& inputs) -> OptionalReading {
        const WorkloadObject& focus = *inputs.track.focus;
        if (focus.hasReplicaSets() != (knob == Knob::Strategy)) {
            return std::nullopt;
        }
        return choiceReading(focus.strategy == Strategy::RollingUpdate ? 0 : 1, 1);
    };
    const auto settings = [other](const KnobInputs& inputs, const KnobValue& value) {
        const std::string key(inputs.track.focus->strategyKey());
        const Strategy strategy = value.number == 0 ? Strategy::RollingUpdate : other;
        // The API server refuses rollingUpdate with another type, so it is removed first.
        return KnobSettings{
            {{"spec", key, "rollingUpdate"}, {}},
            {{"spec", key, "type"}, Value::string(std::string(strategyName(strategy)))}};
    };
    return {knob,
            rolloutGroup,
            knob == Knob::Strategy ? "Strategy" : "updateStrategy",
            KnobUnit::Choice,
            "",
            read,
            settings,
            {strategyName(Strategy::RollingUpdate), strategyName(other)}};
}

KnobSpec partitionRule()
{
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        const auto* set = inputs.track.focus->as<StatefulSet>();
        if (set == nullptr || set->strategy != Strategy::RollingUpdate) {
            return std::nullopt;
        }
        return wholeReading(set->partition.value_or(0), 0, limits::replicas,
                            std::max(set->replicas, 1));
    };
    return {Knob::Partition,
            rolloutGroup,
            "partition",
            KnobUnit::Count,
            "",
            read,
            numberAt({"spec", "updateStrategy", "rollingUpdate", "partition"})};
}

KnobSpec podManagementRule()
{
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        const auto* set = inputs.track.focus->as<StatefulSet>();
        return set != nullptr ? OptionalReading(choiceReading(set->isParallel ? 1 : 0, 1))
                              : std::nullopt;
    };
    const auto settings = [](const KnobInputs&, const KnobValue& value) {
        return KnobSettings{{{"spec", "podManagementPolicy"},
                             Value::string(value.number == 0 ? "OrderedReady" : "Parallel")}};
    };
    return {Knob::PodManagement,
            rolloutGroup,
            "podManagementPolicy",
            KnobUnit::Choice,
            "",
            read,
            settings,
            {"OrderedReady", "Parallel"}};
}

KnobSpec boundRule(Knob knob, const std::string& key)
{
    const bool isSurge = knob == Knob::MaxSurge;
    const auto read = [isSurge](const KnobInputs& inputs) -> OptionalReading {
        const WorkloadObject& focus = *inputs.track.focus;
        const std::optional<RollingUpdate> rolling = focus.rollingUpdate();
        if (!rolling) {
            return std::nullopt;
        }
        const CountOrPercent& own = isSurge ? rolling->maxSurge : rolling->maxUnavailable;
        const CountOrPercent& other = isSurge ? rolling->maxUnavailable : rolling->maxSurge;
        const int pods = isSurge ? focus.bounds().surge : focus.bounds().unavailable;
        // Only a Deployment's maxUnavailable rounds down, and the percentage goes the other way.
        const double share = 100.0 * pods / std::max(focus.replicas, 1);
        const double percent =
            isSurge || !focus.hasReplicaSets() ? std::floor(share) : std::ceil(share);
        return KnobState{.value = {static_cast<double>(own.value), own.isPercent},
                         .least = other.value == 0 && focus.hasReplicaSets() ? 1.0 : 0.0,
                         .most = own.isPercent && (!isSurge || !focus.hasReplicaSets())
                                     ? 100.0
                                     : limits::replicas,
                         .sliderMax = own.isPercent ? 100.0 : std::max(focus.replicas, 4),
                         .pods = pods,
                         .inOtherUnit = {own.isPercent ? pods : percent, !own.isPercent}};
    };
    const auto settings = [key, isSurge](const KnobInputs& inputs, const KnobValue& value) {
        const WorkloadObject& focus = *inputs.track.focus;
        const ValuePath rolling{"spec", std::string(focus.strategyKey()), "rollingUpdate"};
        const CountOrPercent bound{static_cast<int>(value.number), value.isPercent};
        KnobSettings changed{{joined(rolling, {key}), bound.isPercent
                                                          ? Value::string(bound.text())
                                                          : Value::number(bound.value)}};
        // Exactly one of a DaemonSet's bounds is 0.
        if (!focus.hasReplicaSets()) {
            changed.push_back({joined(rolling, {isSurge ? "maxUnavailable" : "maxSurge"}),
                               Value::number(bound.value == 0 ? 1 : 0)});
        }
        return changed;
    };
    return {knob, rolloutGroup, key, KnobUnit::CountOrPercent, "", read, settings};
}

KnobSpec minReadyRule()
{
    const auto read = [](const KnobInputs& inputs) {
        const WorkloadObject& focus = *inputs.track.focus;
        KnobState reading = timeReading(focus.minReady, 120);
        if (focus.progressDeadline) {
            reading.most = toSeconds(*focus.progressDeadline - 1s);
        }
        return reading;
    };
    return {Knob::MinReady,
            rolloutGroup,
            "minReadySeconds",
            KnobUnit::WholeSeconds,
            "",
            read,
            numberAt({"spec", "minReadySeconds"})};
}

KnobSpec graceRule()
{
    const auto read = [](const KnobInputs& inputs) {
        const PodTemplate& podTemplate = *inputs.track.focus->podTemplate;
        KnobState reading = timeReading(podTemplate.gracePeriod, 600);
        // The API server refuses a sleep action that outlasts the grace period.
        for (const Container& container : podTemplate.containers) {
            reading.least = std::max(
                reading.least,
                container.tree.at({"lifecycle", "preStop", "sleep", "seconds"}).asNumber());
        }
        return reading;
    };
    return {Knob::GracePeriod,
            applicationGroup,
            "Grace period",
            KnobUnit::WholeSeconds,
            "",
            read,
            numberAt({"spec", "template", "spec", "terminationGracePeriodSeconds"})};
}

const Container& mainContainerOf(const KnobInputs& inputs)
{
    return inputs.track.focus->podTemplate->mainContainer();
}

/// The main container's hook, unless it does something other than sleep for a stated time.
KnobSpec preStopRule()
{
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        const Container& main = mainContainerOf(inputs);
        const Value& hook = main.tree.at({"lifecycle", "preStop"});
        if (hook.isSet() && !statedHookLength(hook)) {
            return std::nullopt;
        }
        const double seconds = toSeconds(inputs.track.image(main.image).preStopOf(main));
        const double most =
            std::max(seconds, toSeconds(inputs.track.focus->podTemplate->gracePeriod));
        return KnobState{{seconds}, 0, most, most};
    };
    const auto settings = [](const KnobInputs& inputs, const KnobValue& value) {
        const ValuePath path{"spec", "template", "spec", "containers", std::size_t{0}, "lifecycle"};
        const double seconds =
            std::min(value.number, toSeconds(inputs.track.focus->podTemplate->gracePeriod));
        if (seconds > 0) {
            return KnobSettings{{joined(path, {"preStop"}),
                                 Value().withAt({"sleep", "seconds"}, Value::number(seconds))}};
        }
        const Value& hooks = mainContainerOf(inputs).tree["lifecycle"];
        const bool hasOthers = hooks.members().size() > (hooks["preStop"].isSet() ? 1U : 0U);
        return KnobSettings{{hasOthers ? joined(path, {"preStop"}) : path, Value()}};
    };
    return {Knob::PreStop, applicationGroup, "preStop", KnobUnit::WholeSeconds, "", read, settings};
}

/// The image that a track's script releases last; without a release, the one that runs.
std::string releasedImage(const Track& track)
{
    const std::string& running = track.focus->podTemplate->mainContainer().image;
    std::string released = running;
    for (const auto& version : track.focusDemand().templates) {
        if (version->mainContainer().image != running) {
            released = version->mainContainer().image;
        }
    }
    return released;
}

/// Each version of the main container's image.
std::set<std::string> mainImages(const Track& track)
{
    std::set<std::string> images;
    for (const auto& version : track.focusDemand().templates) {
        images.insert(version->mainContainer().image);
    }
    return images;
}

bool runsBeforeMain(const Track& track, const std::string& image)
{
    return std::ranges::any_of(track.focusDemand().templates, [&](const auto& version) {
        return std::ranges::any_of(version->containers, [&](const Container& container) {
            return container.role != Container::Role::Main && container.image == image;
        });
    });
}

/// The start time is read from the new image, and the shutdown time from the old one. A change
/// applies to every version of the image that has the same time.
KnobSpec imageTimeRule(Knob knob, const std::string& label, const std::string& key)
{
    const bool isStart = knob == Knob::StartTime;
    const auto time = isStart ? &ImageBehaviour::start : &ImageBehaviour::drain;
    const auto present = [=](const KnobInputs& inputs) {
        const Track& track = inputs.track;
        return track.image(isStart ? releasedImage(track) : mainContainerOf(inputs).image).*time;
    };
    const auto read = [=](const KnobInputs& inputs) {
        KnobState reading = timeReading(present(inputs), 600);
        reading.isOverlaid = (isStart ? inputs.overlay.start : inputs.overlay.drain).has_value();
        return reading;
    };
    const auto settings = [=](const KnobInputs& inputs, const KnobValue& value) {
        const Duration old = present(inputs);
        KnobSettings all;
        for (const std::string& image : mainImages(inputs.track)) {
            const ImageBehaviour& behaviour = inputs.track.image(image);
            if (behaviour.*time != old) {
                continue;
            }
            all.push_back({{image, key}, Value::number(value.number)});
            // An init container of the same image keeps its time, which needs a key while it
            // differs.
            if (isStart && runsBeforeMain(inputs.track, image) &&
                behaviour.initByContainer.empty()) {
                const double init = toSeconds(behaviour.init.value_or(old));
                all.push_back(
                    {{image, "initSeconds"}, init == value.number ? Value() : Value::number(init)});
            }
        }
        return all;
    };
    return {knob, applicationGroup, label, KnobUnit::Seconds, "images", read, settings};
}

/// The first init container or sidecar of each version of the focus that has one.
std::vector<const Container*> firstInitContainers(const Track& track)
{
    std::vector<const Container*> containers;
    for (const auto& version : track.focusDemand().templates) {
        if (version->mainContainerIndex() > 0) {
            containers.push_back(&version->containers.front());
        }
    }
    return containers;
}

/// Read from the last version. A change applies to every version that has the same time.
KnobSpec initTimeRule()
{
    const auto timeOf = [](const KnobInputs& inputs, const Container* container) {
        return inputs.track.image(container->image).startOf(*container);
    };
    const auto read = [=](const KnobInputs& inputs) -> OptionalReading {
        const std::vector<const Container*> containers = firstInitContainers(inputs.track);
        if (containers.empty()) {
            return std::nullopt;
        }
        return timeReading(timeOf(inputs, containers.back()), 600);
    };
    const auto settings = [=](const KnobInputs& inputs, const KnobValue& value) {
        const std::vector<const Container*> containers = firstInitContainers(inputs.track);
        KnobSettings all;
        for (const Container* container : containers) {
            if (timeOf(inputs, container) == timeOf(inputs, containers.back())) {
                const ValuePath path{container->image, "initSeconds"};
                const bool isByName = valueAt(inputs.keys["images"], path).isMap();
                all.push_back({isByName ? joined(path, {container->name}) : path,
                               Value::number(value.number)});
            }
        }
        return all;
    };
    return {Knob::InitTime, applicationGroup, "First init container", KnobUnit::Seconds, "images",
            read,           settings};
}

KnobSpec faultRule()
{
    // In the order of ImageFault.
    const std::vector<std::string_view> choices{"works",   "is never ready",     "cannot be pulled",
                                                "crashes", "runs out of memory", "fails requests"};
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        const std::string image = releasedImage(inputs.track);
        if (image == mainContainerOf(inputs).image) {
            return std::nullopt;
        }
        return choiceReading(static_cast<int>(inputs.track.image(image).fault),
                             static_cast<int>(ImageFault::Errors));
    };
    const auto settings = [](const KnobInputs& inputs, const KnobValue& value) {
        return KnobSettings{{{releasedImage(inputs.track), "fault"},
                             Value::string(std::string(
                                 imageFaultNames.at(static_cast<std::size_t>(value.number))))}};
    };
    return {Knob::Fault, applicationGroup, "The release", KnobUnit::Choice, "images",
            read,        settings,         choices};
}

KnobSpec probeSwitchRule(Knob knob, ProbeKind kind, const std::string& name)
{
    const auto read = [kind](const KnobInputs& inputs) {
        return choiceReading(mainContainerOf(inputs).probe(kind) ? 1 : 0, 1);
    };
    const auto settings = [kind](const KnobInputs& inputs, const KnobValue& value) {
        return KnobSettings{{probePath(kind), value.number == 0
                                                  ? Value()
                                                  : newProbe(mainContainerOf(inputs), kind)}};
    };
    return {knob, probesGroup, name + " probe", KnobUnit::Choice,
            "",   read,        settings,        {"Off", "On"}};
}

KnobSpec probeNumberRule(Knob knob, ProbeKind kind, const std::string& name, KnobUnit unit)
{
    const bool isPeriod = unit == KnobUnit::WholeSeconds;
    const auto read = [=](const KnobInputs& inputs) -> OptionalReading {
        const std::optional<Probe>& probe = mainContainerOf(inputs).probe(kind);
        if (!probe) {
            return std::nullopt;
        }
        return isPeriod ? wholeReading(toSeconds(probe->period), 1, dayInSeconds, 60)
                        : wholeReading(probe->failureThreshold, 1, 10'000, 60);
    };
    const auto settings = [=](const KnobInputs&, const KnobValue& value) {
        return KnobSettings{
            {joined(probePath(kind), {isPeriod ? "periodSeconds" : "failureThreshold"}),
             Value::number(value.number)}};
    };
    return {knob, probesGroup, name + (isPeriod ? " period" : " failure threshold"), unit, "",
            read, settings};
}

/// A setting of the first entry of `nodes` that can grow.
KnobSpec nodeGroupRule(Knob knob, const std::string& label, const std::string& key)
{
    const bool isCount = knob == Knob::MaxNodes;
    const auto read = [isCount](const KnobInputs& inputs) -> OptionalReading {
        if (inputs.track.nodeGroups.empty()) {
            return std::nullopt;
        }
        const NodeGroup& group = inputs.track.nodeGroups.front();
        const int least = std::min<int>(std::ssize(group.members), group.maxCount);
        return isCount ? wholeReading(group.maxCount, least, limits::nodes, std::max(2 * least, 16))
                       : timeReading(group.provisionTime, 600);
    };
    const auto settings = [key](const KnobInputs& inputs, const KnobValue& value) {
        const auto entries = inputs.keys["nodes"].items();
        const auto group = std::ranges::find_if(
            entries, [](const Value& each) { return each["maxCount"].isSet(); });
        return KnobSettings{{{group - entries.begin(), key}, Value::number(value.number)}};
    };
    return {knob,    clusterGroup, label,   isCount ? KnobUnit::Count : KnobUnit::Seconds,
            "nodes", read,         settings};
}

/// Where `objects` has that setting of the focus's autoscaler. Empty if it is not written there.
ValuePath autoscalerPath(const KnobInputs& inputs, Knob knob)
{
    const auto bounds = autoscalerBoundsOf(*inputs.track.focus, inputs.track.objects);
    const auto objects = inputs.keys["objects"].items();
    for (std::size_t index = 0; bounds && index < objects.size(); ++index) {
        if (objects[index]["kind"].text() != "HorizontalPodAutoscaler" ||
            objects[index].at({"metadata", "name"}).text() != metadataOf(bounds->autoscaler).name) {
            continue;
        }
        const Value& spec = objects[index]["spec"];
        if (knob == Knob::MaxReplicas) {
            return spec["maxReplicas"].isNumber() ? ValuePath{index, "spec", "maxReplicas"}
                                                  : ValuePath();
        }
        if (knob == Knob::MinReplicas) {
            return {index, "spec", "minReplicas"};
        }
        if (knob == Knob::ScaleDownWindow) {
            const std::string& version = objects[index]["apiVersion"].text();
            return version == "autoscaling/v2" || version == "autoscaling/v2beta2"
                       ? ValuePath{index, "spec", "behavior", "scaleDown",
                                   "stabilizationWindowSeconds"}
                       : ValuePath();
        }
        for (std::size_t metric = 0; metric < spec["metrics"].items().size(); ++metric) {
            const Value& resource = spec["metrics"].items()[metric]["resource"];
            if (resource["name"].text() == cpuResource &&
                resource["target"]["averageUtilization"].isNumber()) {
                return {index,      "spec",   "metrics",           metric,
                        "resource", "target", "averageUtilization"};
            }
        }
    }
    return {};
}

KnobSpec autoscalerRule(Knob knob, const std::string& label)
{
    const auto read = [knob](const KnobInputs& inputs) -> OptionalReading {
        const ValuePath path = autoscalerPath(inputs, knob);
        if (path.empty()) {
            return std::nullopt;
        }
        const Value written = valueAt(inputs.keys["objects"], path);
        const double value = written.asNumber();
        const auto bounds = autoscalerBoundsOf(*inputs.track.focus, inputs.track.objects);
        const int least = bounds->least;
        if (knob == Knob::MinReplicas) {
            const int most = std::min(bounds->most, limits::replicas);
            return wholeReading(least, 1, most, most);
        }
        if (knob == Knob::ScaleDownWindow) {
            const double usual = toSeconds(Autoscaler().scaleDown.window);
            return wholeReading(written.isNumber() ? value : usual, 0, 3600, 600);
        }
        return knob == Knob::MaxReplicas ? wholeReading(value, std::max(least, 1), limits::replicas,
                                                        std::max(2 * least, 24))
                                         : wholeReading(value, 1, 10'000, 100);
    };
    const auto settings = [knob](const KnobInputs& inputs, const KnobValue& value) {
        return KnobSettings{{autoscalerPath(inputs, knob), Value::number(value.number)}};
    };
    const KnobUnit unit = knob == Knob::ScaleDownWindow ? KnobUnit::WholeSeconds : KnobUnit::Count;
    return {knob, autoscalerGroup, label, unit, "objects", read, settings};
}

/// The last entry of `load`, which holds until the run ends.
KnobSpec loadRule()
{
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        if (inputs.track.load.empty()) {
            return std::nullopt;
        }
        const double cpus = static_cast<double>(inputs.track.load.back().cpu) / 1000;
        return KnobState{{cpus}, 0, 100'000, 16};
    };
    const auto settings = [](const KnobInputs& inputs, const KnobValue& value) {
        return KnobSettings{{{inputs.track.load.size() - 1, "cpu"}, Value::number(value.number)}};
    };
    return {Knob::Load, autoscalerGroup, "Last load", KnobUnit::Cpus, "load", read, settings};
}

/// Where `objects` has the policy of the last class that the focus names. Empty if it has none.
ValuePath preemptionPath(const KnobInputs& inputs)
{
    ValuePath path;
    const auto objects = inputs.keys["objects"].items();
    for (const auto& version : inputs.track.focusDemand().templates) {
        for (std::size_t index = 0; index < objects.size(); ++index) {
            if (objects[index]["kind"].text() == "PriorityClass" &&
                objects[index].at({"metadata", "name"}).text() == version->priority.className) {
                path = {index, "preemptionPolicy"};
            }
        }
    }
    return path;
}

KnobSpec preemptionRule()
{
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        const ValuePath path = preemptionPath(inputs);
        if (path.empty()) {
            return std::nullopt;
        }
        return choiceReading(valueAt(inputs.keys["objects"], path).text() == "Never" ? 1 : 0, 1);
    };
    const auto settings = [](const KnobInputs& inputs, const KnobValue& value) {
        const ValuePath path = preemptionPath(inputs);
        return path.empty()
                   ? KnobSettings()
                   : KnobSettings{{path, value.number == 0 ? Value() : Value::string("Never")}};
    };
    return {Knob::Preemption, clusterGroup, "Preempts", KnobUnit::Choice,
            "objects",        read,         settings,   {"Lower priority", "Never"}};
}

KnobSpec startCpuRule()
{
    const auto read = [](const KnobInputs& inputs) {
        const ImageBehaviour& image = inputs.track.image(releasedImage(inputs.track));
        return image.startCpu > 0 ? OptionalReading(timeReading(image.startCpuTime, 300))
                                  : std::nullopt;
    };
    const auto settings = [](const KnobInputs& inputs, const KnobValue& value) {
        return KnobSettings{
            {{releasedImage(inputs.track), "startCpuSeconds"}, Value::number(value.number)}};
    };
    return {Knob::StartCpuTime,
            autoscalerGroup,
            "Start-up CPU lasts",
            KnobUnit::Seconds,
            "images",
            read,
            settings};
}

KnobSpec requestRateRule()
{
    const auto read = [](const KnobInputs& inputs) {
        const auto& traffic = inputs.track.traffic;
        return KnobState{{traffic ? traffic->requestsPerSecond : 0}, 0, mostRequestsPerSecond, 200};
    };
    return {Knob::RequestRate,
            trafficGroup,
            "Requests",
            KnobUnit::PerSecond,
            "traffic",
            read,
            numberAt({"requestsPerSecond"})};
}

KnobSpec trafficTimeRule(Knob knob, const std::string& label, const std::string& key,
                         const std::function<Duration(const TrafficSettings&)>& time)
{
    const auto read = [=](const KnobInputs& inputs) -> OptionalReading {
        const auto& traffic = inputs.track.traffic;
        if (!traffic) {
            return std::nullopt;
        }
        KnobState reading = timeReading(time(*traffic), 60);
        reading.least = knob == Knob::RequestTime ? toSeconds(traffic->firstToken) : 0;
        return reading;
    };
    return {knob, trafficGroup, label, KnobUnit::Seconds, "traffic", read, numberAt({key})};
}

/// Gives the Pods every gate that the scenario describes, or none.
KnobSpec readinessGateRule()
{
    const auto read = [](const KnobInputs& inputs) -> OptionalReading {
        if (inputs.track.gates.empty()) {
            return std::nullopt;
        }
        return choiceReading(inputs.track.focus->podTemplate->readinessGates.empty() ? 0 : 1, 1);
    };
    const auto settings = [](const KnobInputs& inputs, const KnobValue& value) {
        std::vector<Value> gates;
        gates.reserve(inputs.track.gates.size());
        for (const auto& entry : inputs.track.gates) {
            gates.push_back(mapOf({{"conditionType", Value::string(entry.first)}}));
        }
        return KnobSettings{{{"spec", "template", "spec", "readinessGates"},
                             value.number == 0 ? Value() : Value::list(std::move(gates))}};
    };
    return {
        Knob::ReadinessGate, trafficGroup, "Readiness gate", KnobUnit::Choice, "", read, settings,
        {"Off", "On"}};
}

std::vector<KnobSpec> allKnobRules()
{
    using enum ProbeKind;
    return {
        replicasRule(),
        strategyRule(Knob::Strategy),
        strategyRule(Knob::UpdateStrategy),
        partitionRule(),
        podManagementRule(),
        boundRule(Knob::MaxSurge, "maxSurge"),
        boundRule(Knob::MaxUnavailable, "maxUnavailable"),
        minReadyRule(),
        imageTimeRule(Knob::StartTime, "Start", "startSeconds"),
        initTimeRule(),
        imageTimeRule(Knob::ShutdownTime, "Shutdown", "drainSeconds"),
        preStopRule(),
        graceRule(),
        faultRule(),
        probeSwitchRule(Knob::ReadinessProbe, Readiness, "Readiness"),
        probeNumberRule(Knob::ReadinessPeriod, Readiness, "Readiness", KnobUnit::WholeSeconds),
        probeNumberRule(Knob::ReadinessThreshold, Readiness, "Readiness", KnobUnit::Count),
        probeSwitchRule(Knob::LivenessProbe, Liveness, "Liveness"),
        probeNumberRule(Knob::LivenessPeriod, Liveness, "Liveness", KnobUnit::WholeSeconds),
        probeNumberRule(Knob::LivenessThreshold, Liveness, "Liveness", KnobUnit::Count),
        probeSwitchRule(Knob::StartupProbe, Startup, "Startup"),
        probeNumberRule(Knob::StartupPeriod, Startup, "Startup", KnobUnit::WholeSeconds),
        probeNumberRule(Knob::StartupThreshold, Startup, "Startup", KnobUnit::Count),
        {Knob::Nodes, clusterGroup, "Nodes", KnobUnit::Count, "nodes", readNodeCount,
         nodeCountSettings},
        {Knob::Gpus, clusterGroup, "GPUs", KnobUnit::Count, "nodes", readGpuCount,
         gpuCountSettings},
        preemptionRule(),
        nodeGroupRule(Knob::MaxNodes, "Node group's maximum", "maxCount"),
        nodeGroupRule(Knob::ProvisionTime, "A new node takes", "provisionSeconds"),
        loadRule(),
        autoscalerRule(Knob::CpuTarget, "CPU target, in percent"),
        autoscalerRule(Knob::MinReplicas, "minReplicas"),
        autoscalerRule(Knob::MaxReplicas, "maxReplicas"),
        autoscalerRule(Knob::ScaleDownWindow, "Scale-down window"),
        startCpuRule(),
        requestRateRule(),
        trafficTimeRule(Knob::RequestTime, "A request takes", "requestSeconds",
                        &TrafficSettings::requestTime),
        trafficTimeRule(Knob::EndpointLag, "Endpoint lag", "endpointLagSeconds",
                        &TrafficSettings::endpointLag),
        trafficTimeRule(Knob::Registration, "Registration", "registrationSeconds",
                        &TrafficSettings::registrationTime),
        readinessGateRule(),
    };
}

} // namespace

std::span<const KnobSpec> knobTable()
{
    static const std::vector<KnobSpec> rules = allKnobRules();
    return rules;
}

const KnobSpec& knobSpec(Knob knob)
{
    const KnobSpec& rule = knobTable()[static_cast<std::size_t>(knob)];
    assert(rule.knob == knob);
    return rule;
}

std::optional<Knob> knobFor(const Note& note)
{
    switch (note.topic) {
    case Note::Topic::Cluster: return Knob::Nodes;
    case Note::Topic::StartTime: return Knob::StartTime;
    case Note::Topic::ShutdownTime: return Knob::ShutdownTime;
    case Note::Topic::Release: return Knob::Fault;
    case Note::Topic::Reference:
    case Note::Topic::Other: break;
    }
    return std::nullopt;
}

ValuePath probePath(ProbeKind kind)
{
    return {"spec",       "template",     "spec",
            "containers", std::size_t{0}, std::string(probeField(kind))};
}

Value newProbe(const Container& container, ProbeKind kind)
{
    constexpr int usualPort = 8080;
    const int port = container.ports.empty() ? usualPort : container.ports.front().number;
    Value probe = Value().with(
        "httpGet",
        mapOf({{"path", Value::string(kind == ProbeKind::Readiness ? "/ready" : "/healthz")},
               {"port", Value::number(port)}}));
    for (const ProbeKind other : {ProbeKind::Startup, ProbeKind::Readiness, ProbeKind::Liveness}) {
        for (const char* handler : {"httpGet", "tcpSocket", "exec", "grpc"}) {
            if (const Value& asks = container.tree[probeField(other)][handler]; asks.isSet()) {
                probe = Value().with(handler, asks);
            }
        }
    }
    // The default failureThreshold of 3 would kill most slow starters.
    return kind == ProbeKind::Startup ? probe.with("failureThreshold", Value::number(30)) : probe;
}

} // namespace rollscope::editing
