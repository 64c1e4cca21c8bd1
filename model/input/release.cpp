#include "model/input/release.h"

#include "model/base/text.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

namespace rollscope::input {
namespace {

constexpr Time releaseTime = 5s;
constexpr Time resumeTime = 10s;
constexpr std::string_view decimalDigits = "0123456789";

std::string shellWord(std::string word)
{
    if (word.find_first_of(" \t\"'$&;|<>(){}*?#\\`") == std::string::npos) {
        return word;
    }
    for (std::size_t at = word.find('\''); at != std::string::npos; at = word.find('\'', at + 4)) {
        word.replace(at, 1, R"('\'')");
    }
    return '\'' + word + '\'';
}

Value kubectlEntry(Time at, const std::string& arguments)
{
    return mapOf(
        {{"at", Value::number(toSeconds(at))}, {"run", Value::string("kubectl " + arguments)}});
}

Value scriptOf(std::vector<Value> entries, const WorkloadObject& focus, bool isPaused)
{
    if (isPaused) {
        entries.push_back(kubectlEntry(resumeTime, "rollout resume " + focus.reference() +
                                                       namespaceFlag(focus.meta.namespaceName)));
    }
    return Value::list(std::move(entries));
}

Strategy otherStrategy(const WorkloadObject& workload, Strategy strategy)
{
    const Strategy second = workload.hasReplicaSets() ? Strategy::Recreate : Strategy::OnDelete;
    return strategy == second ? Strategy::RollingUpdate : second;
}

Value strategyPatch(const WorkloadObject& workload, Strategy strategy)
{
    return Value().withAt(
        {"spec", workload.strategyKey()},
        mapOf({{"type", Value::string(std::string(strategyName(strategy)))},
               {"rollingUpdate", strategy == Strategy::RollingUpdate ? Value() : Value::null()}}));
}

Value tracksOf(const WorkloadObject& workload, Strategy written, const Value& otherFiles)
{
    const Strategy other = otherStrategy(workload, written);
    return Value::list(
        {mapOf({{"name", Value::string(fmt::format("{} (as written)", strategyName(written)))}}),
         mapOf({{"name", Value::string(std::string(strategyName(other)))},
                {"patch", strategyPatch(workload, other)},
                {"files", otherFiles}})});
}

bool replaces(const Value& tree, const WorkloadObject& workload)
{
    return tree["kind"].text() == workload.kind() &&
           tree.at({"metadata", "name"}).text() == workload.meta.name &&
           namespaceOf(tree) == workload.meta.namespaceName;
}

Value filesOf(const std::vector<AppliedFile>& files, const WorkloadObject& focus,
              const Value& focusPatch)
{
    std::vector<Member> members;
    for (const AppliedFile& file : files) {
        std::vector<Value> trees = file.trees;
        for (Value& tree : trees) {
            if (focusPatch.isSet() && replaces(tree, focus)) {
                tree = strategicMerge(tree, focusPatch, Origin::Patch);
            }
        }
        members.push_back({file.name, Value::list(std::move(trees))});
    }
    return Value::map(std::move(members));
}

/// The JSON merge patch that turns one value into another; absent if they are equal.
Value mergePatchBetween(const Value& from, const Value& to)
{
    if (from == to || !to.isMap() || !from.isMap()) {
        return from == to ? Value() : to.isSet() ? to : Value::null();
    }
    Value patch;
    for (const Value* side : {&from, &to}) {
        for (const Member& member : side->members()) {
            patch = patch.with(member.key, mergePatchBetween(from[member.key], to[member.key]));
        }
    }
    return patch;
}

/// The arguments of `set image`, if only images differ.
std::string changedImages(const PodTemplate& from, const PodTemplate& to)
{
    std::string words;
    Value changed = from.tree;
    for (const Container& container : to.containers) {
        const auto old = std::ranges::find(from.containers, container.name, &Container::name);
        if (old != from.containers.end() && old->image != container.image) {
            words += ' ' + shellWord(container.name + '=' + container.image);
            const Value patch =
                Value::list({mapOfLabels({{"name", container.name}, {"image", container.image}})});
            changed = strategicMerge(
                changed,
                Value().withAt({"spec", container.role == Container::Role::Main ? "containers"
                                                                                : "initContainers"},
                               patch),
                Origin::Patch);
        }
    }
    return changed == to.tree ? words : "";
}

/// The kubectl lines that make a workload's later versions. Each changes as little as it can, so
/// that a track's patch stays in force.
void addVersionEntries(std::vector<Value>& entries, const Observations& log,
                       const ObservedWorkload& workload)
{
    std::map<std::size_t, int> numbers; // of the revisions that exist
    int latest = 0;
    for (std::size_t index = 0; index < workload.revisions.size(); ++index) {
        if (workload.revisions[index].created < log.zero) {
            numbers[index] = workload.revisions[index].number;
            latest = std::max(latest, numbers[index]);
        }
    }
    for (std::size_t index = 1; index < workload.versions.size(); ++index) {
        const ObservedVersion& from = workload.versions[index - 1];
        const ObservedVersion& to = workload.versions[index];
        const auto add = [&](std::string_view verb, const std::string& arguments) {
            entries.push_back(
                kubectlEntry(log.toScenarioTime(to.at),
                             fmt::format("{} {}{}{}", verb, to.object->reference(), arguments,
                                         namespaceFlag(to.object->meta.namespaceName))));
        };
        Value patch = mergePatchBetween(from.object->tree["spec"], to.object->tree["spec"]);
        const bool isUndo = patch["template"].isSet() && to.revision &&
                            numbers.contains(*to.revision) && !to.object->paused;
        const std::string images =
            patch["template"].isSet()
                ? changedImages(*from.object->podTemplate, *to.object->podTemplate)
                : "";
        const int number = isUndo ? numbers[*to.revision] : 0;
        if (patch["template"].isSet() && to.revision) {
            numbers[*to.revision] = ++latest;
        }
        if (isUndo || !images.empty()) {
            patch = patch.with("template", {});
        }
        if (!patch.members().empty()) {
            add("patch",
                " --type merge -p " + shellWord(canonicalJson(Value().with("spec", patch))));
        }
        if (isUndo) {
            add("rollout undo", fmt::format(" --to-revision={}", number));
        } else if (!images.empty()) {
            add("set image", images);
        }
    }
}

/// Increments the decimal number that ends at `end`. It may have any length.
std::string incrementNumber(std::string text, std::size_t end)
{
    for (; end > 0 && text[end - 1] == '9'; --end) {
        text[end - 1] = '0';
    }
    if (end > 0 && decimalDigits.find(text[end - 1]) != std::string_view::npos) {
        ++text[end - 1];
    } else {
        text.insert(end, "1");
    }
    return text;
}

} // namespace

Release releaseOfNewTag(const WorkloadObject& focus, const ObservedWorkload* observed)
{
    const Container& container = focus.podTemplate->mainContainer();
    std::string image = withNextTag(container.image);
    const auto hasImage = [&](const ObservedRevision& revision) {
        return revision.podTemplate->mainContainer().image == image;
    };
    while (observed != nullptr && std::ranges::any_of(observed->revisions, hasImage)) {
        image = withNextTag(image);
    }
    const std::string arguments =
        fmt::format("set image {} {}{}", focus.reference(), shellWord(container.name + '=' + image),
                    namespaceFlag(focus.meta.namespaceName));
    return {.script = scriptOf({kubectlEntry(releaseTime, arguments)}, focus, focus.paused),
            .tracks = tracksOf(focus, focus.strategy, {}),
            .note =
                Note{Note::Kind::Assumed,
                     Note::Topic::Release,
                     fmt::format("The release is a new tag, {}, that works as the old one does.",
                                 baseName(image)),
                     {"script", container.tree["image"].place()}},
            .image = image};
}

Release releaseOfFiles(const WorkloadObject& focus, const std::vector<AppliedFile>& files)
{
    std::vector<Value> entries;
    entries.reserve(files.size());
    for (const AppliedFile& file : files) {
        entries.push_back(kubectlEntry(releaseTime, "apply -f " + shellWord(file.name)));
    }
    // The rollout uses the strategy that is applied together with the new template.
    const Value replacement = replacementOf(focus, files);
    const Value last = lastAppliedOf(objectOf(focus.copy())).value_or(Value());
    const Value spec =
        (replacement.isSet() ? threeWayMerge(focus.tree, last, replacement) : focus.tree)["spec"];
    const Strategy second = otherStrategy(focus, Strategy::RollingUpdate);
    const Strategy written = spec.at({focus.strategyKey(), "type"}).text() == strategyName(second)
                                 ? second
                                 : Strategy::RollingUpdate;
    const bool isPaused = spec["paused"].asBool();
    const Note resumed{.text = fmt::format("The new manifest leaves {} paused. The run resumes it "
                                           "at {}; without that, nothing rolls out.",
                                           focus.meta.name, secondsText(resumeTime)),
                       .field = {"spec.paused", spec["paused"].place()}};
    return {.script = scriptOf(std::move(entries), focus, isPaused),
            .files = filesOf(files, focus, {}),
            .tracks = tracksOf(
                focus, written,
                filesOf(files, focus, strategyPatch(focus, otherStrategy(focus, written)))),
            .note = isPaused ? std::optional(resumed) : std::nullopt};
}

Release releaseOfLog(const Observations& log)
{
    std::vector<Value> entries;
    for (const auto& [key, workload] : log.workloads) {
        addVersionEntries(entries, log, workload);
    }
    std::ranges::stable_sort(entries, {},
                             [](const Value& entry) { return entry["at"].asNumber(); });
    return {.script = Value::list(std::move(entries)),
            .tracks = Value::list(
                {mapOfLabels({{"name", "Recorded"}}).with("recorded", Value::boolean(true)),
                 mapOfLabels({{"name", "Model"}})})};
}

Value replacementOf(const WorkloadObject& workload, const std::vector<AppliedFile>& files)
{
    Value last;
    for (const AppliedFile& file : files) {
        for (const Value& tree : file.trees) {
            if (replaces(tree, workload)) {
                last = tree;
            }
        }
    }
    return last;
}

std::string withNextTag(std::string_view image)
{
    image = image.substr(0, image.find('@'));
    // A colon before the last slash belongs to the registry's port.
    const std::size_t colon = image.find(':', image.rfind('/') + 1);
    const std::string_view tag = colon == std::string_view::npos ? "" : image.substr(colon + 1);
    const std::size_t start = tag.find_first_of(decimalDigits);
    const bool isCommit = tag.size() >= 7 &&
                          tag.find_first_not_of("0123456789abcdef") == std::string_view::npos &&
                          tag.find_first_not_of(decimalDigits) != std::string_view::npos;
    if (start == std::string_view::npos || isCommit) {
        return fmt::format("{}:v2", image.substr(0, colon));
    }
    // Increment the first version number: "1.25-alpine3.19" gives "1.26-alpine3.19".
    const std::string_view version = tag.substr(0, tag.find_first_not_of("0123456789.", start));
    return incrementNumber(std::string(image), colon + 1 + version.find_last_of(decimalDigits) + 1);
}

} // namespace rollscope::input
