#include "model/input/combined_input.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/yaml/parse.h"
#include "model/input/manifest_errors.h"
#include "model/input/observed/observed_input.h"
#include "model/input/observed/watch_log.h"
#include "model/input/read_nodes.h"
#include "model/input/release.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::input {
namespace {

using SourceList = std::vector<std::shared_ptr<const SourceText>>;

constexpr int currentFormat = 1;

bool isScenarioTree(const Value& document)
{
    if (!document.isMap() || document["kind"].isSet() || document["apiVersion"].isSet()) {
        return false;
    }
    const auto has = [&](std::string_view key) {
        return document[key].kind() != Value::Kind::Absent;
    };
    return has("objects") || has("tracks") || document["format"].isNumber() ||
           (has("title") && (has("script") || has("nodes") || has("images"))) ||
           baseName(document.place().source->name).find(".scenario.") != std::string::npos;
}

void checkTotalSize(const Document& document)
{
    std::size_t bytes = 0;
    std::size_t logBytes = 0;
    for (const SourceList* sources : {&document.sources, &document.overlay.rollTo}) {
        for (const auto& source : *sources) {
            (mayBeWatchLog(source->text) ? logBytes : bytes) += source->text.size();
            if (bytes > limits::inputBytes || logBytes > limits::watchLogBytes) {
                throw InputError({source},
                                 fmt::format("The input is larger than the limit of {} MiB.",
                                             (bytes > limits::inputBytes ? limits::inputBytes
                                                                         : limits::watchLogBytes) >>
                                                 20));
            }
        }
    }
}

/// Throws at once for a newer format, whose other keys would only give misleading errors.
void checkFormat(const FieldReader& scenario)
{
    const FieldReader format = scenario["format"];
    if (format.value().asNumber() > currentFormat) {
        throw InputError(format.place(),
                         fmt::format("This scenario was made by a newer Rollscope: it has "
                                     "format {}, and this version reads format {}.",
                                     excerpt(format.value().text()), currentFormat));
    }
    format.integer(currentFormat);
}

struct SourceContents {
    Value scenario;
    std::vector<Value> manifests;
};

/// A shell prompt or a missing `---` stops manifests from being read. In a scenario's file it is
/// only a warning, so that saved scenarios keep playing.
std::vector<Value> documentsIn(const std::shared_ptr<const SourceText>& source, Problems& problems)
{
    Problems found;
    std::vector<Value> documents = parseDocuments(source, found);
    if (std::ranges::none_of(documents, isScenarioTree)) {
        found.throwIfAnyError();
    }
    problems.add({.warnings = std::move(found.errors)});
    problems.add({.warnings = std::move(found.warnings)});
    return documents;
}

std::vector<Value> manifestsIn(const Value& document, Problems& problems)
{
    if (document["items"].isList()) {
        warnOfScenarioKeys(document, false, problems);
    }
    return unpackLists({document});
}

/// The entries of watch logs go to `takeWatched`, since they may be too many to keep.
SourceContents contentsOf(const SourceList& sources, Problems& problems,
                          const std::function<void(const Value&)>& takeWatched)
{
    SourceContents contents;
    for (const auto& source : sources) {
        if (isWatchLog(source)) {
            readWatchLog(source, problems, takeWatched);
            continue;
        }
        for (const Value& document : documentsIn(source, problems)) {
            if (!isScenarioTree(document)) {
                std::ranges::move(manifestsIn(document, problems),
                                  std::back_inserter(contents.manifests));
            } else if (contents.scenario.isSet()) {
                throw InputError(document.place(),
                                 "This is a second scenario. Open one at a time.");
            } else {
                contents.scenario = document;
            }
        }
    }
    return contents;
}

/// Throws InputError if there is no workload. The error includes the document's warnings, since
/// the workload may be in a file that was skipped.
void requireWorkload(const std::vector<Value>& manifests, const SourceList& sources,
                     const Document& document)
{
    if (std::ranges::any_of(manifests, isWorkloadTree)) {
        return;
    }
    std::vector<Problem> problems{
        explainNoWorkload(manifests, {sources.empty() ? nullptr : sources.front()})};
    for (const Problem& warning : document.warnings) {
        problems.push_back({warning.place, "warning: " + warning.message});
    }
    throw InputError(problems);
}

/// Returns the Kubernetes objects. Any other YAML, as a folder may hold, is skipped with a warning.
std::vector<Value> objectsAmong(const std::vector<Value>& manifests, bool hasScenario,
                                Problems& problems)
{
    std::vector<Value> trees;
    for (const Value& tree : manifests) {
        if (isMeantAsObject(tree)) {
            checkIsRendered(tree);
            warnOfScenarioKeys(tree, hasScenario, problems);
            trees.push_back(tree);
        } else {
            const Problem skipped =
                explainLooseScenarioKeys(tree, hasScenario).value_or(explainNoObject(tree));
            problems.warn(skipped.place, "Skipped. " + skipped.message);
        }
    }
    return trees;
}

/// Shows the objects to `collector`, and takes the watch events out.
void observeObjects(std::vector<Value>& trees, ObservationCollector& collector)
{
    for (Value& tree : trees) {
        if (isWatchEvent(tree)) {
            tree = collector.addWatchEvent(tree);
        } else {
            collector.add(tree);
        }
    }
    std::erase_if(trees, [](const Value& tree) { return !tree.isSet(); });
}

ObjectList listOfObjects(const std::vector<Value>& trees, Problems& problems)
{
    const auto isNode = [](const Value& tree) { return tree["kind"].text() == "Node"; };
    if (const auto first = std::ranges::find_if(trees, isNode); first != trees.end()) {
        checkNodeCount(std::ranges::count_if(trees, isNode), first->place());
    }
    ObjectList list;
    for (const Value& tree : withoutDerivedObjects(trees)) {
        list.add(tree, problems);
    }
    return list;
}

std::vector<AppliedFile> filesToApply(const Document& document, bool isScenario, Problems& problems)
{
    const SourceList& sources = document.overlay.rollTo;
    std::vector<AppliedFile> files;
    std::vector<Value> all;
    for (const auto& source : sources) {
        const std::vector<Value> manifests = unpackLists(documentsIn(source, problems));
        all.insert(all.end(), manifests.begin(), manifests.end());
        AppliedFile file{
            baseName(source->name),
            listOfObjects(objectsAmong(manifests, isScenario, problems), problems).trees()};
        if (std::ranges::count(files, file.name, &AppliedFile::name) > 0) {
            file.name = source->name;
        }
        if (!file.trees.empty()) {
            files.push_back(std::move(file));
        }
    }
    requireWorkload(all, sources, document);
    problems.throwIfAnyError();
    return files;
}

/// The workload that `name` gives, or else the first one that the files replace.
std::shared_ptr<const WorkloadObject> focusOfRelease(const ObjectList& objects,
                                                     const FieldReader& name,
                                                     const std::vector<AppliedFile>& files)
{
    std::shared_ptr<const WorkloadObject> firstInFiles;
    if (!name.isSet()) {
        for (const auto& workload : objects.workloads()) {
            const Value replacement = replacementOf(*workload, files);
            if (!replacement.isSet()) {
                continue;
            }
            if (storedTemplate(replacement.at({"spec", "template"})) !=
                storedTemplate(workload->podTemplate->tree)) {
                return workload;
            }
            firstInFiles = firstInFiles ? firstInFiles : workload;
        }
    }
    return firstInFiles ? firstInFiles : objects.focus(name);
}

/// No release is invented for a log, or for a dump in which something is under way or wrong.
Release releaseFor(const WorkloadObject& focus, const std::vector<AppliedFile>& files,
                   const Observations* observed)
{
    if (!files.empty()) {
        return releaseOfFiles(focus, files);
    }
    if (observed != nullptr && observed->isLog) {
        return releaseOfLog(*observed);
    }
    const ObservedWorkload* own =
        observed != nullptr && observed->workloads.contains(demandKey(focus))
            ? &observed->workloads.at(demandKey(focus))
            : nullptr;
    if (own != nullptr && !own->isHealthy) {
        return {.tracks = Value::list({mapOfLabels({{"name", "As dumped"}})})};
    }
    return releaseOfNewTag(focus, own);
}

/// The images that a run may start, other than those that are measured.
std::set<std::string> imagesToCome(const CombinedInput& combined)
{
    std::set<std::string> images;
    const auto add = [&](const Value& podTemplate) {
        for (const char* key : {"initContainers", "containers"}) {
            for (const Value& container : podTemplate.at({"spec", key}).items()) {
                images.insert(container["image"].text());
            }
        }
    };
    for (const auto& [key, workload] : combined.observed->workloads) {
        for (const ObservedVersion& version : workload.versions) {
            add(version.object->podTemplate->tree);
        }
    }
    for (const Member& file : combined.tree["files"].members()) {
        for (const Value& tree : file.value.items()) {
            add(tree.at({"spec", "template"}));
        }
    }
    if (!combined.releasedImage.empty()) {
        images.insert(combined.releasedImage);
    }
    return images;
}

/// Adds a script that releases a new tag or the `--to` files. It replaces a scenario's own script.
void addRelease(CombinedInput& combined, const Document& document, bool isScenario,
                Problems& problems)
{
    const Overlay& overlay = document.overlay;
    const auto files = overlay.rollTo.empty() ? std::vector<AppliedFile>()
                                              : filesToApply(document, isScenario, problems);
    const FieldReader name =
        overlay.workload ? FieldReader(Value::string(*overlay.workload), "--deployment", problems)
                         : FieldReader(overlay.scenario["focus"].isSet() ? overlay.scenario["focus"]
                                                                         : combined.tree["focus"],
                                       "focus", problems);
    const ObservedWorkload* eventful =
        combined.observed && !name.isSet() && files.empty()
            ? defaultFocusWorkload(*combined.observed, combined.objects)
            : nullptr;
    const auto focus = eventful ? eventful->versions.front().object
                                : focusOfRelease(combined.objects, name, files);
    problems.throwIfAnyError();
    if (!files.empty() && !replacementOf(*focus, files).isSet()) {
        throw InputError(
            {overlay.rollTo.front()},
            fmt::format("There is nothing to roll to: this has no {0} \"{1}\" in the namespace "
                        "\"{2}\". Give it the same metadata.name and metadata.namespace as the old "
                        "one; otherwise apply makes a second {0}.",
                        focus->kind(), focus->meta.name, focus->meta.namespaceName));
    }
    const Release release = releaseFor(*focus, files, combined.observed.get());
    combined.releasedImage = release.image;

    Value& tree = combined.tree;
    tree = tree.with("script", release.script).with("files", release.files);
    if (!isScenario) {
        const auto& tracks = release.tracks.items();
        if (tracks.size() > 1 && !overlay.scenario["tracks"].isSet()) {
            combined.otherStrategy = tracks.back()["name"].text();
        }
        // A recording cannot show an edit, so the model then stays beside it.
        const bool isEditedLog =
            combined.observed && combined.observed->isLog &&
            (overlay.scenario.isSet() || overlay.start || overlay.drain || overlay.gpus);
        if (isEditedLog) {
            combined.otherStrategy.clear();
        }
        const bool omits = document.omitsOtherStrategy && tracks.size() > 1 && !isEditedLog;
        tree = tree.with("title", Value::string(focus->meta.name))
                   .with("tracks", omits ? Value::list({tracks.front()}) : release.tracks)
                   .with("focus", Value::string(focus->hasReplicaSets() ? qualifiedName(focus->meta)
                                                                        : fullNameOf(*focus)));
    }
    const Value& script = overlay.scenario["script"];
    if (!script.isSet() ||
        (release.note && std::ranges::count(script.items(), release.script.items().front()) > 0)) {
        combined.releaseNote = release.note;
    }
}

} // namespace

CombinedInput combineInput(const Document& document, Problems& problems)
{
    checkTotalSize(document);
    problems.add({.warnings = document.warnings});
    ObservationCollector collector;
    std::vector<Value> watched;
    SourceContents contents = contentsOf(document.sources, problems, [&](const Value& entry) {
        if (Value object = collector.addWatchEvent(entry); object.isSet()) {
            watched.push_back(std::move(object));
        }
    });
    observeObjects(contents.manifests, collector);
    const bool isScenario = contents.scenario.isSet();
    std::vector<Value> trees;
    if (isScenario) {
        const FieldReader scenario(contents.scenario, "", problems);
        if (scenario["lessons"].isSet() && !scenario["objects"].isSet()) {
            throw InputError(scenario.place(), "This is a course, not a scenario. Open its file "
                                               "by itself.");
        }
        checkFormat(scenario);
        scenario.checkKeys(scenarioKeyNames);
        if (!scenario["objects"].isSet() && !contents.manifests.empty()) {
            throw InputError(scenario.place(),
                             fmt::format("This is part of a scenario, but it has no objects. {} "
                                         "from the manifests alone, and move these keys to its "
                                         "top level.",
                                         makeScenarioAdvice));
        }
        if (!scenario["objects"].required().items().empty()) {
            trees = unpackLists({contents.scenario["objects"]});
        }
        observeObjects(trees, collector);

        for (const Value& tree : trees) {
            warnOfScenarioKeys(tree, true, problems);
        }
    } else if (!collector.isLog() &&
               std::ranges::none_of(collector.workloads(), [](const auto& entry) {
                   return !entry.second.revisions.empty();
               })) {
        requireWorkload(contents.manifests, document.sources, document);
    }
    std::ranges::move(watched, std::back_inserter(trees));
    std::ranges::move(objectsAmong(contents.manifests, isScenario, problems),
                      std::back_inserter(trees));
    if (document.overlay.scenario["nodes"].isSet()) {
        std::erase_if(trees, [](const Value& tree) { return tree["kind"].text() == "Node"; });
    }

    CombinedInput combined{contents.scenario, listOfObjects(trees, problems)};
    combined.written = contents.scenario;
    combined.hasErrors = !problems.errors.empty();

    if (!combined.hasErrors) {
        combined.observed = observationsOf(std::move(collector), {document.sources.front()},
                                           combined.objects, problems);
    }
    if (!isScenario && !combined.observed) {
        requireWorkload(contents.manifests, document.sources, document);
    }
    if (!isScenario || !document.overlay.rollTo.empty()) {
        problems.throwIfAnyError();
        addRelease(combined, document, isScenario, problems);
    }
    if (combined.observed) {
        combined.measuredTimes = measureTimes(*combined.observed);
        combined.tree = combined.tree.with("images", withMeasuredTimes(combined.tree["images"],
                                                                       combined.measuredTimes,
                                                                       imagesToCome(combined)));
    }

    for (const Member& member : document.overlay.scenario.members()) {
        combined.tree = combined.tree.with(member.key, member.value);
    }
    return combined;
}

std::vector<Value> writtenObjects(const Document& document)
{
    Problems ignored;
    std::vector<Value> objects;
    SourceContents contents = contentsOf(document.sources, ignored, [&](const Value& entry) {
        const Value event = isWatchEvent(entry)
                                ? entry
                                : mapOf({{"type", Value::string("MODIFIED")}, {"object", entry}});
        objects.push_back(event.withAt({"object", "metadata", "managedFields"}, {}));
    });
    std::ranges::copy(contents.scenario["objects"].items(), std::back_inserter(objects));
    std::ranges::copy_if(contents.manifests, std::back_inserter(objects), [](const Value& tree) {
        return isMeantAsObject(tree) || isWatchEvent(tree);
    });
    return objects;
}

} // namespace rollscope::input
