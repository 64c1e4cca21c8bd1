#include "model/input/read_script.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/input/object_list.h"
#include "model/input/read_settings.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/api/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::input {
namespace {

/// In the order of Fault::Kind.
constexpr std::array<std::string_view, 7> faultKeys{
    "nodeLost", "nodeBack", "dependencyAway", "dependencyBack", "podHangs", "imageDeleted", "load"};

Fault readFault(const FieldReader& event)
{
    const auto members = event.value().members();
    if (members.size() != 1) {
        event.refuse(R"(one event with its subject, such as {"nodeLost": "node-1"})");
        return {};
    }
    const Member& member = members.front();
    const Value key = Value::string(member.key).withPlace(member.keyPlace, Origin::Written);
    const auto kind = FieldReader(key, event.path(), event.problems()).oneOf(faultKeys);
    Fault fault{.kind = static_cast<Fault::Kind>(kind.value_or(0))};
    const FieldReader subject = event[member.key].required();
    if (fault.kind == Fault::Kind::Load) {
        fault.requestsPerSecond = subject.number(0, mostRequestsPerSecond).value_or(0);
    } else {
        fault.subject = readText(subject).value_or("");
    }
    return fault;
}

ScriptEntry readScriptEntry(const FieldReader& field)
{
    field.checkKeys({"at", "run", "event"});
    ScriptEntry entry{.at = field["at"].required().seconds().value_or(0s), .place = field.place()};
    if (field["run"].isSet() == field["event"].isSet()) {
        field.error("needs either run (a kubectl line) or event (a fault), and not both");
    } else if (field["event"].isSet()) {
        entry.action = readFault(field["event"]);
    } else {
        std::string line = field["run"].string().value_or("");
        line.erase(line.find_last_not_of(" \t\r\n") + 1);
        entry.action = KubectlLine{std::move(line)};
    }
    return entry;
}

/// The names that a track's objects of one kind have, at the start or once applied.
std::set<std::string> namesOfKind(const Track& track, std::string_view kind)
{
    std::set<std::string> names;
    for (const Object& object : track.objects) {
        if (kindOf(object) == kind) {
            names.insert(metadataOf(object).name);
        }
    }
    for (const auto& file : track.files) {
        for (const Value& tree : file.second) {
            if (tree["kind"].text() == kind) {
                names.insert(tree.at({"metadata", "name"}).text());
            }
        }
    }
    return names;
}

struct FaultSubjects {
    std::set<std::string> nodes;
    std::set<std::string> workloads;
    std::set<std::string> pods;
    std::set<std::string> dependencies;
};

FaultSubjects faultSubjects(const Track& track)
{
    FaultSubjects subjects{namesOfKind(track, "Node"), namesOfKind(track, "Deployment"),
                           namesOfKind(track, "Pod")};
    subjects.workloads.merge(namesOfKind(track, "StatefulSet"));
    subjects.workloads.merge(namesOfKind(track, "DaemonSet"));
    for (const auto& node : track.nodes) {
        subjects.nodes.insert(node->meta.name);
    }
    for (const NodeGroup& group : track.nodeGroups) {
        for (int number = static_cast<int>(group.members.size()) + 1;
             number <= group.maxCount && std::ssize(subjects.nodes) < limits::nodes; ++number) {
            subjects.nodes.insert(fmt::format("{}-{}", group.name, number));
        }
    }
    for (const auto& image : track.images) {
        subjects.dependencies.insert(image.second.dependency);
    }
    return subjects;
}

void checkFault(const FaultSubjects& subjects, const Fault& fault, const Place& place,
                Problems& problems)
{
    const auto missing = [&](std::string_view what, const std::set<std::string>& names) {
        problems.error(place, fmt::format("{}: there is no {} named \"{}\", only {}",
                                          faultKeys[static_cast<std::size_t>(fault.kind)], what,
                                          excerpt(fault.subject),
                                          joinNames({names.begin(), names.end()})));
    };
    const std::string& name = fault.subject;
    switch (fault.kind) {
    case Fault::Kind::NodeLost:
    case Fault::Kind::NodeBack:
        if (!subjects.nodes.contains(name)) {
            missing("node", subjects.nodes);
        }
        break;
    case Fault::Kind::PodHangs:
        if (!subjects.pods.contains(name) && !subjects.workloads.contains(name) &&
            !subjects.workloads.contains(withoutGeneratedSuffix(name)) &&
            !subjects.workloads.contains(withoutGeneratedSuffix(withoutGeneratedSuffix(name)))) {
            missing("workload or Pod", subjects.workloads);
        }
        break;
    case Fault::Kind::DependencyAway:
        if (!subjects.dependencies.contains(name)) {
            problems.warn(place, fmt::format("dependencyAway: no image has the dependency \"{}\"",
                                             excerpt(name)));
        }
        break;
    case Fault::Kind::DependencyBack:
    case Fault::Kind::ImageDeleted:
    case Fault::Kind::Load: break;
    }
}

} // namespace

std::vector<ScriptEntry> readScript(const FieldReader& script)
{
    if (std::ssize(script.value().items()) > limits::scriptEntries) {
        script.error(fmt::format("has {} entries, past the limit of {} script entries",
                                 groupedDigits(std::ssize(script.value().items())),
                                 groupedDigits(limits::scriptEntries)));
        return {};
    }
    std::vector<ScriptEntry> entries;
    for (const FieldReader& field : script.items()) {
        if (field.required().expectMap()) {
            entries.push_back(readScriptEntry(field));
        }
    }
    std::ranges::stable_sort(entries, {}, &ScriptEntry::at);
    return entries;
}

Value scriptEntryTree(const ScriptEntry& entry)
{
    const Value tree = mapOf({{"at", Value::number(toSeconds(entry.at))}});
    if (const auto* line = std::get_if<KubectlLine>(&entry.action)) {
        return tree.with("run", Value::string(line->text));
    }
    const auto& fault = std::get<Fault>(entry.action);
    return tree.withAt({"event", faultKeys[static_cast<std::size_t>(fault.kind)]},
                       fault.kind == Fault::Kind::Load ? Value::number(fault.requestsPerSecond)
                                                       : Value::string(fault.subject));
}

std::map<std::string, std::vector<Value>, std::less<>> readFiles(const FieldReader& files)
{
    std::map<std::string, std::vector<Value>, std::less<>> contents;
    for (const auto& [name, file] : files.members()) {
        if (file.value().isList() || file.value().isMap()) {
            contents[name] = unpackLists({file.value()});
            for (const Value& tree : contents[name]) {
                std::ranges::move(validationWarnings(tree),
                                  std::back_inserter(files.problems().warnings));
            }
        } else {
            file.refuse("a list of objects");
        }
    }
    return contents;
}

void checkScript(const Track& track, Problems& problems)
{
    const FaultSubjects subjects = faultSubjects(track);
    for (const ScriptEntry& entry : track.script) {
        if (const auto* fault = std::get_if<Fault>(&entry.action)) {
            checkFault(subjects, *fault, entry.place, problems);
        }
    }
}

} // namespace rollscope::input
