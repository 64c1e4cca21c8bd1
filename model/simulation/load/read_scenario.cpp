#include "model/simulation/load/read_scenario.h"

#include "model/base/limits.h"
#include "model/base/problem.h"
#include "model/base/text.h"
#include "model/input/combined_input.h"
#include "model/input/fitted_cluster.h"
#include "model/input/notes.h"
#include "model/input/observed/inferred_faults.h"
#include "model/input/observed/inferred_quotas.h"
#include "model/input/observed/observed_nodes.h"
#include "model/input/read_script.h"
#include "model/input/read_settings.h"
#include "model/input/scenario.h"
#include "model/input/starting_objects.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/scheduler/daemon_placement.h"
#include "model/simulation/engine/api_server.h"
#include "model/simulation/engine/simulate.h"
#include "model/simulation/lesson/read_lesson.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace rollscope::simulation {
namespace {

/// A generated cluster has at least this many nodes for a DaemonSet that is added or rolls out.
constexpr int nodesForDaemonSet = 3;

/// The LimitRanges at t = 0, and then each that the script may apply.
std::vector<std::vector<Object>> limitRangeSets(const Track& track)
{
    std::vector<std::vector<Object>> sets(1);
    std::ranges::copy_if(track.objects, std::back_inserter(sets.front()),
                         [](const Object& object) { return kindOf(object) == "LimitRange"; });
    for (const auto& [name, trees] : track.files) {
        for (const Value& tree : trees) {
            Problems ignored;
            if (const auto range = tree["kind"].text() == "LimitRange" ? readObject(tree, ignored)
                                                                       : std::nullopt) {
                sets.push_back({*range});
            }
        }
    }
    return sets;
}

/// Runs the script's kubectl lines on the workloads alone, with no controller and so no Pod.
Trace runCommandsOnly(const Track& track, Problems& problems)
{
    Simulation simulation(std::make_shared<const Track>(track), {});
    ApiServer api(simulation, [](const ProbeKey& /*key*/) { return std::vector<ProbeRun>(); });
    std::int64_t replicas = 0;
    for (const Object& object : track.objects) {
        if (const auto workload = workloadIn(object)) {
            api.put({object, treeOf(object)}, std::nullopt);
            replicas += workload->replicas;
        }
        if (replicas > limits::replicas) {
            throw InputError(
                treeOf(object).place(),
                fmt::format("With this one, the workloads pass the limit of {} replicas in all.",
                            groupedDigits(limits::replicas)));
        }
    }
    simulation.endSetup();
    for (const ScriptEntry& entry : track.script) {
        if (const auto* line = std::get_if<KubectlLine>(&entry.action)) {
            simulation.advanceTo(entry.at);
            api.run(line->text, entry.place);
        }
    }
    for (const Event& event : simulation.trace().events()) {
        if (const auto* ran = event.as<CommandRan>(); ran && ran->command->scalesPastLimit) {
            problems.error(ran->place, fmt::format("This scales past the limit of {} replicas.",
                                                   groupedDigits(limits::replicas)));
        }
    }
    return std::move(simulation.trace());
}

Trace runWithUnlimitedRoom(Track track)
{
    track.nodes = {std::make_shared<const Node>()};
    track.hasUnlimitedRoom = true;

    track.observed.reset();
    track.isRecorded = false;
    if (track.traffic && !track.traffic->requestCpuSeconds) {
        track.traffic.reset();
    }
    track.guards.reset();
    return simulate(std::make_shared<const Track>(std::move(track)));
}

/// Each workload's templates and replicas, and room for all its Pods to be replaced at once.
PeakDemands demandsIn(const Trace& trace)
{
    const auto limitRanges = limitRangeSets(trace.track());
    PeakDemands demands;
    const auto add = [&](const WorkloadObject& workload, bool hasNewTemplate, bool isWritten) {
        PeakDemand& demand =
            demands.try_emplace(demandKey(workload), PeakDemand{{}, 0, 0, 0}).first->second;
        demand.isPerNode = !workload.isScalable();
        if (demand.isPerNode) {
            const bool isShown =
                isWritten || demandKey(workload) == demandKey(*trace.track().focus);
            const std::optional<RollingUpdate> rolling = workload.rollingUpdate();
            demand.replicas = isShown ? nodesForDaemonSet : 0;
            demand.likelyPods = 1;
            // After an undo, a node may hold a terminating Pod beside an old and a new one.
            demand.mostPods = std::max(demand.mostPods,
                                       isShown && rolling && rolling->maxSurge.value > 0 ? 3 : 1);
        } else {
            demand.replicas = std::max(demand.replicas, workload.replicas);
            demand.mostPods = demand.likelyPods =
                (workload.hasReplicaSets() ? 2 : 1) * demand.replicas;
        }
        if (hasNewTemplate || demand.templates.empty()) {
            for (const std::vector<Object>& ranges : limitRanges) {
                demand.templates.push_back(withLimitDefaults(workload.podTemplate, ranges));
            }
        }
    };
    for (const Workload& workload : trace.firstFrame().workloads) {
        add(*workload.object, true, false);
    }
    for (const Event& event : trace.events()) {
        if (const auto* written = event.as<WorkloadWritten>()) {
            add(*written->object, written->templateChanged, true);
        }
    }
    return demands;
}

/// The most Pods that each workload has at the end of an instant, terminating ones too.
std::vector<int> peakPodsIn(const Trace& trace)
{
    std::vector<int> peaks(trace.lastFrame().workloads.size());
    forEachInstant(trace, [&](const Frame& frame) {
        for (const Workload& workload : frame.workloads) {
            int& peak = peaks[indexOf(workload.id)];
            peak = std::max(peak, workload.counts.existing());
        }
    });
    return peaks;
}

/// Whether its Pods each need their own node or zone. Then the exact peak is needed, not a bound.
bool keepsPodsApart(const PeakDemands::value_type& entry)
{
    return std::ranges::any_of(entry.second.templates,
                               [](const auto& podTemplate) {
                                   return !podTemplate->placement.podAntiAffinity.required.empty();
                               }) ||
           !hostPortsOf(entry.second).empty();
}

/// Adds the templates of the other revisions that have Pods.
void addObservedDemand(PeakDemand& demand, const ObservedWorkload& observed)
{
    std::set<std::size_t> revisions;
    for (const ObservedPod& pod : observed.pods) {
        if (pod.revision < observed.versions.front().revision.value_or(observed.revisions.size()) ||
            !pod.gone) {
            revisions.insert(pod.revision);
        }
    }
    for (const std::size_t revision : revisions | std::views::reverse) {
        if (std::ranges::count(observed.versions, revision, &ObservedVersion::revision) == 0) {
            demand.templates.insert(demand.templates.begin(),
                                    observed.revisions[revision].podTemplate);
        }
    }
}

/// Runs a track's script to find each workload's templates and peak number of Pods. If the track
/// has no nodes and the peak depends on timing, it is simulated with unlimited capacity. Reports
/// replica counts over the limit.
PeakDemands measureDemands(const Track& track, Problems& problems)
{
    const Trace commands = runCommandsOnly(track, problems);
    PeakDemands demands = demandsIn(commands);
    const bool autoscales =
        !commands.lastFrame().all<Autoscaler>().empty() ||
        std::ranges::any_of(track.objects, [](const Object& object) {
            return std::holds_alternative<std::shared_ptr<const Autoscaler>>(object);
        });
    // One release has at most twice the replicas, but a second can start while those still
    // terminate.
    const bool dependsOnTiming =
        track.nodes.empty() &&
        (track.script.size() > 1 || std::ranges::any_of(demands, keepsPodsApart));
    if (problems.errors.empty() && (autoscales || dependsOnTiming)) {
        const Trace trace = runWithUnlimitedRoom(track);
        demands = demandsIn(trace);
        const std::vector<int> peaks = peakPodsIn(trace);
        for (const Workload& workload : trace.lastFrame().workloads) {
            const int peak = peaks[indexOf(workload.id)];
            PeakDemand& demand = demands.at(demandKey(*workload.object));
            if (!demand.isPerNode) {
                demand.likelyPods = std::max(demand.replicas, peak);
                demand.mostPods = std::max(demand.mostPods, peak);
            }
        }
    }
    for (auto& [key, demand] : demands) {
        if (track.observed && track.observed->workloads.contains(key)) {
            addObservedDemand(demand, track.observed->workloads.at(key));
        }
    }

    for (const Object& object : track.objects) {
        if (const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object)) {
            demands["Pod/" + qualifiedName((*pod)->meta)].templates.push_back((*pod)->podTemplate);
        }
    }
    return demands;
}

/// Overrides the track's settings with the keys that are present. A null value clears a setting.
void readSharedKeys(Track& track, const FieldReader& keys)
{
    const auto has = [&](std::string_view key) {
        return keys.value()[key].kind() != Value::Kind::Absent;
    };
    if (has("nodes")) {
        track.nodes = readNodes(keys["nodes"], track.nodeGroups);
    }
    if (has("images")) {
        track.images = readImages(keys["images"]);
    }
    if (has("script")) {
        track.script = readScript(keys["script"]);
    }
    if (has("files")) {
        track.files = readFiles(keys["files"]);
    }
    if (has("load")) {
        track.load = readLoad(keys["load"]);
    }
    if (has("traffic")) {
        track.traffic = readTraffic(keys["traffic"]);
    }
    if (has("gates")) {
        track.gates = readGates(keys["gates"]);
    }
    for (auto& [name, gate] : track.gates) {
        if (gate.followsRegistration) {
            gate.delay = track.traffic ? track.traffic->registrationTime() : 0s;
        }
    }
    if (has("guards")) {
        track.guards = readGuards(keys["guards"]);
    }
    if (has("until")) {
        track.until = keys["until"].seconds();
    }
    track.linkGigabytesPerSecond = keys["linkGigabytesPerSecond"]
                                       .number(0.001, 100'000)
                                       .value_or(track.linkGigabytesPerSecond);
}

void overrideTimes(Track& track, const Overlay& overlay)
{
    const auto apply = [&](ImageBehaviour& image) {
        if (overlay.start) {
            image.init = image.init.value_or(image.start);
        }
        image.start = overlay.start.value_or(image.start);
        image.drain = overlay.drain.value_or(image.drain);
    };
    apply(track.defaultImage);
    for (auto& image : track.images) {
        apply(image.second);
    }
}

/// Adds Node objects to the track's nodes, and the rest to its objects.
void takeObjects(Track& track, const ObjectList& list, bool keepsNodeObjects, Problems& problems)
{
    std::map<std::string, std::size_t> positions;
    for (const auto& node : track.nodes) {
        positions.emplace(node->meta.name, positions.size());
    }
    for (const Object& object : list.objects()) {
        const auto* node = std::get_if<std::shared_ptr<const Node>>(&object);
        if (!node) {
            track.objects.push_back(object);
        } else if (keepsNodeObjects) {
            const auto [entry, isNew] =
                positions.try_emplace((*node)->meta.name, track.nodes.size());
            if (isNew) {
                track.nodes.push_back(*node);
            } else {
                problems.warn((*node)->tree.place(),
                              fmt::format("This Node replaces \"{}\" of nodes.", entry->first));
                track.nodes[entry->second] = *node;
            }
        }
    }
    checkNodeCount(std::ssize(track.nodes), {});
}

Track readTrack(Track track, const FieldReader& keys, const CombinedInput& combined,
                const Overlay& overlay)
{
    Problems& problems = keys.problems();
    keys.checkKeys({"name", "fork", "recorded", "patch", "objects", "nodes", "images", "script",
                    "files", "load", "traffic", "gates", "guards", "focus", "until",
                    "linkGigabytesPerSecond"});
    track.name = readText(keys["name"]).value_or(track.name);
    track.isFork = keys["fork"].boolean().value_or(false);
    readSharedKeys(track, keys);
    overrideTimes(track, overlay);

    track.observed = combined.observed;
    track.isRecorded = keys["recorded"].boolean().value_or(false);
    if (track.isRecorded && !(track.observed && track.observed->isLog) && !combined.hasErrors) {
        keys["recorded"].error("needs the events of a watch log among the objects");
    }
    if (track.isRecorded) {
        track.traffic.reset();
        track.guards.reset();
    }

    ObjectList list = combined.objects;
    for (const FieldReader& object : keys["objects"].items()) {
        list.merge(object.value(), problems);
    }
    const bool isPatched = keys["patch"].expectMap();
    if (combined.hasErrors) {
        // The focus may be one of the invalid objects, so do not also report it as missing.
        return track;
    }
    const FieldReader focus =
        overlay.workload ? FieldReader(Value::string(*overlay.workload), "--deployment", problems)
        : keys["focus"].isSet() ? keys["focus"]
                                : FieldReader(combined.tree, "", problems)["focus"];
    track.focus = list.focus(focus);
    if (track.focus && isPatched) {
        list.patch(objectOf(track.focus), keys["patch"].value(), problems);
        track.focus = list.focus(focus);
    }
    takeObjects(track, list, !keys["nodes"].isSet(), problems);
    return track;
}

std::vector<Track> readTracks(const FieldReader& scenario, const CombinedInput& combined,
                              const Overlay& overlay)
{
    Track shared;
    readSharedKeys(shared, scenario);
    std::vector<FieldReader> variants = scenario["tracks"].items();
    if (scenario["tracks"].value().isList() &&
        (variants.empty() || std::ssize(variants) > limits::tracks)) {
        scenario["tracks"].error(fmt::format("has {} entries, and the limit is 1 to {} tracks",
                                             variants.size(), limits::tracks));
        return {};
    }
    if (variants.empty()) {
        variants.emplace_back(Value(), "", scenario.problems());
    }
    std::vector<Track> tracks;
    for (const FieldReader& keys : variants) {
        shared.name = variants.size() == 1 ? std::string(defaultTrackName)
                                           : fmt::format("Track {}", tracks.size() + 1);
        tracks.push_back(readTrack(shared, keys, combined, overlay));
    }
    return tracks;
}

/// Removes Pods whose node is not in the cluster, as Kubernetes' Pod garbage collector does.
void dropPodsWithoutNode(Track& track, Problems& problems)
{
    std::set<std::string_view> nodes;
    for (const auto& node : track.nodes) {
        nodes.insert(node->meta.name);
    }
    std::erase_if(track.objects, [&](const Object& object) {
        const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object);
        const std::string_view node =
            pod ? std::string_view((*pod)->podTemplate->placement.nodeName) : "";
        if (node.empty() || nodes.contains(node)) {
            return false;
        }
        problems.warn(
            (*pod)->tree.at({"spec", "nodeName"}).place(),
            fmt::format("spec.nodeName: there is no node \"{}\", so the Pod \"{}\" is left out",
                        node, (*pod)->meta.name));
        return true;
    });
}

/// Generates one cluster for all the tracks that have no nodes, so that they compare fairly.
std::vector<Note> provideNodes(std::vector<Track>& tracks, std::optional<int> gpus,
                               Problems& problems)
{
    std::vector<Track*> withoutNodes;
    PeakDemands demands;
    for (Track& track : tracks) {
        track.demands = measureDemands(track, problems);
        if (track.nodes.empty() && (track.nodeGroups.empty() || gpus)) {
            track.nodeGroups.clear();
            withoutNodes.push_back(&track);
            mergeDemands(demands, track.demands);
        } else if (gpus) {
            track.nodes = withGpus(track.nodes, acceleratorOf(*track.focus), *gpus, problems);
        }
    }
    problems.throwIfAnyError();
    if (withoutNodes.empty()) {
        return {};
    }
    const std::string accelerator = acceleratorOf(*withoutNodes.front()->focus);
    const GeneratedCluster cluster = generateCluster(
        demands, gpus ? std::optional(GpuSupply{accelerator, *gpus}) : std::nullopt);
    for (Track* track : withoutNodes) {
        track->nodes =
            track->observed && !gpus ? nodesNamedByPods(*track, cluster.nodes) : cluster.nodes;
        track->nodesAreGenerated = !gpus;
        track->onlyGpusAreGiven = gpus.has_value();
        track->objects.insert(track->objects.begin(), cluster.placeholderPods.begin(),
                              cluster.placeholderPods.end());
    }
    if (const Track& first = *withoutNodes.front(); first.nodes != cluster.nodes) {
        return {{.topic = Note::Topic::Cluster,
                 .text = fmt::format(
                     "The {} names the nodes but not their size, so they are made to fit.",
                     first.observed->noun()),
                 .field = {"nodes"}}};
    }

    return clusterNotes(cluster, gpus);
}

/// Gives each DaemonSet the number of its nodes as its replicas.
void countEligibleNodes(Track& track)
{
    for (Object& object : track.objects) {
        const auto workload = workloadIn(object);
        if (!workload || workload->isScalable()) {
            continue;
        }
        const auto pod = daemonPodTemplate(*workload->podTemplate);
        const auto nodes =
            static_cast<int>(std::ranges::count_if(track.nodes, [&](const auto& node) {
                return eligibilityOf(pod->placement, *node) == Eligibility::NeedsPod;
            }));
        const std::shared_ptr<const WorkloadObject> counted = withReplicas(*workload, nodes);
        int& needed = track.demands.at(demandKey(*counted)).replicas;
        needed = needed > 0 ? std::max(nodes, 1) : 0;
        track.focus = workload == track.focus ? counted : track.focus;
        object = objectOf(counted);
    }
}

/// Sorts problems by source location, removes duplicates, and truncates a long list.
std::vector<Problem> sortedAndTruncated(std::vector<Problem> problems)
{
    constexpr std::size_t most = 200;
    std::set<std::string> seen;
    std::erase_if(problems,
                  [&](const Problem& each) { return !seen.insert(problemText(each)).second; });
    std::ranges::stable_sort(problems, {}, [](const Problem& each) {
        return std::pair(each.place.source ? std::string_view(each.place.source->name) : "",
                         each.place.offset);
    });
    if (problems.size() > most + 1) {
        const std::size_t rest = problems.size() - most;
        problems.resize(most + 1);
        problems.back().message =
            fmt::format("There are {} more problems from here on.", groupedDigits(rest));
    }
    return problems;
}

void addObservedNotes(std::vector<Note>& notes, Track& track, const CombinedInput& combined)
{
    std::vector<Note> found = inferQuotas(track);
    std::ranges::move(inferFaults(track), std::back_inserter(found));
    if (std::optional<Note> room = reserveRoomForUnlistedPods(track)) {
        found.push_back(std::move(*room));
    }
    std::ranges::move(measuredNotes(combined.measuredTimes, track), std::back_inserter(found));
    for (Note& note : found) {
        const bool isOfModel = note.kind == Note::Kind::Inferred || note.decisive;
        if (!(track.isRecorded && isOfModel) &&
            std::ranges::count(notes, note.text, &Note::text) == 0) {
            notes.push_back(std::move(note));
        }
    }
}

Scenario readScenarioUnsorted(const Document& document)
{
    Problems problems;
    const CombinedInput combined = combineInput(document, problems);
    const FieldReader keys(combined.tree, "", problems);
    const auto& source = keys.place().source;
    Scenario scenario{.title =
                          readText(keys["title"]).value_or(source ? baseName(source->name) : ""),
                      .description = readText(keys["description"]).value_or(""),
                      .workloads = combined.objects.workloadNames()};
    scenario.otherStrategy = combined.otherStrategy;
    std::vector<Track> tracks = readTracks(keys, combined, document.overlay);
    std::vector<std::string> trackNames(tracks.size());
    std::ranges::transform(tracks, trackNames.begin(), &Track::name);
    scenario.lesson = std::make_shared<Lesson>(readLesson(keys["lesson"], trackNames));
    problems.throwIfAnyError();

    std::vector<Note> objectNotes;
    for (Track& track : tracks) {
        applySteadyState(track, objectNotes);
    }
    std::vector<Note> notes = provideNodes(tracks, document.overlay.gpus, problems);
    notes.insert(notes.end(), objectNotes.begin(), objectNotes.end());
    problems.throwIfAnyError();
    if (combined.releaseNote) {
        notes.push_back(*combined.releaseNote);
    }
    for (Track& track : tracks) {
        if (track.observed) {
            addObservedNotes(notes, track, combined);
        }

        countEligibleNodes(track);
        dropPodsWithoutNode(track, problems);
        checkScript(track, problems);
        scenario.tracks.push_back(std::make_shared<const Track>(std::move(track)));
    }
    problems.throwIfAnyError();
    scenario.notes = assumptionNotes(scenario, document.overlay, std::move(notes));
    scenario.warnings = sortedAndTruncated(std::move(problems.warnings));
    return scenario;
}

} // namespace

Scenario readScenario(const Document& document)
{
    try {
        return readScenarioUnsorted(document);
    } catch (const InputError& error) {
        throw InputError(sortedAndTruncated(error.problems()));
    }
}

} // namespace rollscope::simulation
