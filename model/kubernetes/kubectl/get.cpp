#include "model/base/text.h"
#include "model/kubernetes/api/resources.h"
#include "model/kubernetes/kubectl/columns.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/json_path.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/manifests.h"
#include "model/kubernetes/kubectl/output_format.h"
#include "model/kubernetes/kubectl/served_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {
namespace {

using ResourceSource = std::function<std::vector<Resource>(const CommandCall&)>;

/// A row of a table, or an object in another format.
struct Row {
    TextRow headings;
    TextRow cells;
    std::string state; ///< what a watch compares
};

std::string labelHeading(std::string_view key)
{
    std::string heading(key.substr(key.rfind('/') + 1));
    std::ranges::transform(heading, heading.begin(),
                           [](unsigned char each) { return std::toupper(each); });
    return heading;
}

Row tableRow(const CommandCall& call, const Resource& resource, bool namesType)
{
    Row row;
    const auto add = [&](std::string_view heading, const std::string& text,
                         const std::string& state) {
        row.headings.emplace_back(heading);
        row.cells.push_back(text);
        row.state += state + '\t';
    };
    if (call.arguments.isOn("all-namespaces") && !resource.namespaceName.empty()) {
        add("NAMESPACE", std::string(resource.namespaceName), "");
    }
    if (resource.type != Type::Event) {
        add("NAME", namesType ? resource.reference() : std::string(resource.name), "");
    }
    const bool isEventsCommand = call.output.result.command.kind == CommandKind::Events;
    for (const Column& column : isEventsCommand ? eventsCommandColumns(call.frame, *resource.event)
                                                : columnsOf(call.frame, resource)) {
        if (!column.isWide || call.arguments.text("output") == "wide") {
            add(column.heading, column.text, column.state.value_or(column.text));
        } else if (column.heading == "NODE") {
            row.state += column.text;
        }
    }
    for (const std::string& keys : call.arguments.every("label-columns")) {
        for (const std::string& key : splitAt(keys, ',')) {
            const std::string value =
                resource.labels->contains(key) ? resource.labels->at(key) : "";
            add(labelHeading(key), value, value);
        }
    }
    if (call.arguments.isOn("show-labels")) {
        const std::string labels = commaList(pairsOf(*resource.labels));
        add("LABELS", labels, labels);
    }
    return row;
}

/// Prints rows in columns, which stay at least as wide as they have been.
class TablePrinter {
public:
    void print(const CommandCall& call, const std::vector<Row>& rows)
    {
        std::vector<const TextRow*> lines;
        if (!rows.empty() && m_widths.empty() && !call.arguments.isOn("no-headers")) {
            lines.push_back(&rows.front().headings);
        }
        std::ranges::transform(rows, std::back_inserter(lines),
                               [](const Row& row) { return &row.cells; });
        for (const TextRow* line : lines) {
            m_widths.resize(std::max(m_widths.size(), line->size()), leastWidth);
            for (std::size_t index = 0; index < line->size(); ++index) {
                m_widths[index] = std::max(m_widths[index], charactersIn((*line)[index]) + padding);
            }
        }
        for (const TextRow* line : lines) {
            std::string text;
            for (std::size_t index = 0; index < line->size(); ++index) {
                text.append((*line)[index])
                    .append(m_widths[index] - charactersIn((*line)[index]), ' ');
            }
            call.print(text.erase(text.find_last_not_of(' ') + 1));
        }
    }

private:
    static constexpr std::size_t padding = 3;
    static constexpr std::size_t leastWidth = 6;

    std::vector<std::size_t> m_widths;
};

void printTables(const CommandCall& call, const std::vector<Resource>& resources, bool namesTypes)
{
    for (auto next = resources.begin(); next != resources.end();) {
        const ApiKind& kind = next->kind();
        std::vector<Row> rows;
        for (; next != resources.end() && &next->kind() == &kind; ++next) {
            rows.push_back(tableRow(call, *next, namesTypes));
        }
        TablePrinter().print(call, rows);
        call.output.standardOutput += next == resources.end() ? "" : "\n";
    }
}

std::string objectsText(const CommandCall& call, std::span<const Resource> resources, bool isSingle)
{
    const OutputFormat format(call.arguments);
    std::string names;
    std::vector<Value> trees;
    for (const Resource& resource : resources) {
        if (format.kind == OutputFormat::Kind::Name) {
            names += resource.reference() + '\n';
        } else {
            trees.push_back(servedTree(call.frame, resource));
        }
    }
    return format.kind == OutputFormat::Kind::Name ? names : format.textOf(trees, isSingle);
}

/// Prints each resource again whenever it changes or goes.
class ResourceWatch {
public:
    ResourceWatch(ResourceSource source, CommandKind kind)
        : m_source(std::move(source)), m_kind(kind)
    {
    }

    bool operator()(const CommandCall& call)
    {
        call.output.result.command.kind = m_kind;
        const std::vector<Row> rows = changedRows(call);
        const OutputFormat format(call.arguments);
        if (format.kind == OutputFormat::Kind::Table) {
            m_table.print(call, rows);
            return false;
        }
        for (const Row& row : rows) {
            const bool follows = std::exchange(m_hasPrinted, true);
            const bool repeatsHeadings =
                follows && format.kind == OutputFormat::Kind::CustomColumns && format.showsHeadings;
            call.output.standardOutput +=
                follows && format.kind == OutputFormat::Kind::Yaml ? "---\n" : "";
            call.output.standardOutput +=
                row.state.substr(repeatsHeadings ? row.state.find('\n') + 1 : 0);
        }
        return false;
    }

    std::vector<Row> changedRows(const CommandCall& call)
    {
        const bool isTable = OutputFormat(call.arguments).kind == OutputFormat::Kind::Table;
        std::map<std::string, Row> earlier = std::exchange(m_rows, {});
        std::vector<Row> changed;
        for (const Resource& resource : m_source(call)) {
            const std::string key = fmt::format("{}/{}", resource.namespaceName, resource.name);
            Row row = isTable ? tableRow(call, resource, false)
                              : Row{{}, {}, objectsText(call, {&resource, 1}, true)};
            if (const auto old = earlier.extract(key);
                old.empty() || old.mapped().state != row.state) {
                changed.push_back(row);
            }
            if (resource.type == Type::Event) {
                row.cells.clear();
            }
            m_rows[key] = std::move(row);
        }
        for (auto& [key, row] : earlier) {
            if (!row.cells.empty()) {
                changed.push_back(std::move(row));
            }
        }
        return changed;
    }

private:
    ResourceSource m_source;
    CommandKind m_kind;
    std::map<std::string, Row> m_rows; ///< one without cells is not printed when it goes
    TablePrinter m_table;
    bool m_hasPrinted = false;
};

void startWatch(const CommandCall& call, ResourceSource source, bool listsEvents)
{
    ResourceWatch watch(std::move(source), call.output.result.command.kind);
    if (call.arguments.isOn("watch-only")) {
        watch.changedRows(call);
    }
    watch(call);
    // Some states and Events come with the time alone.
    call.block({.poll = std::move(watch),
                .period = 1s,
                .polls = listsEvents ? Watch::Polls::ByInstant : Watch::Polls::ByEvent});
}

void sortResources(const CommandCall& call, std::vector<Resource>& resources)
{
    const std::string path = call.arguments.text("sort-by");
    using Key = std::tuple<bool, double, std::string>;
    std::vector<std::pair<Key, Resource>> keyed;
    keyed.reserve(resources.size());
    for (const Resource& resource : resources) {
        const std::vector<Value> values = valuesAtPath(servedTree(call.frame, resource), path);
        const Value value = values.empty() ? Value() : values.front();
        const std::optional<Amount> amount = parseQuantity(cpuResource, value.text());
        keyed.emplace_back(Key(!values.empty(),
                               amount ? static_cast<double>(*amount) : value.asNumber(),
                               value.text()),
                           resource);
    }
    std::ranges::stable_sort(keyed, {}, &std::pair<Key, Resource>::first);
    if (!keyed.empty() && !std::get<bool>(keyed.back().first)) {
        throw Failure(fmt::format(
            "error: couldn't find any field with path \"{}\" in the list of objects", path));
    }
    std::ranges::transform(keyed, resources.begin(), &std::pair<Key, Resource>::second);
}

/// The Events that `kubectl events` selects.
std::vector<Resource> chosenEvents(const CommandCall& call)
{
    const std::string subject = call.arguments.text("for");
    const std::size_t slash = subject.find('/');
    if (!subject.empty() && slash == std::string::npos) {
        throw Failure("error: --for must be in resource/name form");
    }
    const ApiKind* kind = subject.empty() ? nullptr : kindsNamed(subject.substr(0, slash)).front();
    const std::vector<std::string> types =
        splitAt(lowerCase(call.arguments.text("types", "normal,warning")), ',');
    if (!std::ranges::all_of(
            types, [](const std::string& type) { return isListed("normal warning", type); })) {
        throw Failure("error: valid --types are Normal or Warning");
    }
    std::vector<Resource> events =
        findResourcesIgnoringMissing(call, std::vector<std::string>{"events"});
    std::erase_if(events, [&](const Resource& each) {
        const ListedEvent& listed = *each.event;
        return std::ranges::count(types, listed.event.isWarning ? "warning" : "normal") == 0 ||
               (kind != nullptr && (kind->type != listed.subjectType ||
                                    listed.subjectName != subject.substr(slash + 1)));
    });
    return events;
}

} // namespace

void runGet(const CommandCall& call)
{
    const std::vector<std::string> operands = operandsOrFiles(call);
    if (operands.empty()) {
        throw Failure(
            "You must specify the type of resource to get. Use \"kubectl api-resources\" for a "
            "complete list of supported resources.\n\nerror: Required resource not specified.\nUse "
            "\"kubectl explain <resource>\" for a detailed description of that resource (e.g. "
            "kubectl explain pods).\nSee 'kubectl get -h' for help and examples");
    }
    const bool hasSlash = operands.front().find('/') != std::string::npos;
    const std::vector<const ApiKind*> kinds =
        kindsNamed(operands.front().substr(0, operands.front().find('/')));
    std::vector<Resource> resources = findResources(call, operands, TypeWithoutName::MeansAll);
    const bool areMixed =
        kinds.size() > 1 || std::ranges::adjacent_find(resources, std::ranges::not_equal_to(),
                                                       &Resource::type) != resources.end();
    if (std::ranges::count(kinds, Type::Endpoints, &ApiKind::type) > 0) {
        call.warn(endpointsWarning);
    }
    if (call.shell.mayBlock && !call.output.failed &&
        (call.arguments.isOn("watch") || call.arguments.isOn("watch-only"))) {
        if (areMixed) {
            throw Failure("error: you may only specify a single resource type");
        }
        startWatch(
            call,
            [operands](const CommandCall& now) {
                return findResourcesIgnoringMissing(now, operands);
            },
            kinds.front()->type == Type::Event);
        return;
    }
    if (call.arguments.has("sort-by")) {
        sortResources(call, resources);
    }
    const bool isSingle = kinds.size() == 1 && operands.size() == (hasSlash ? 1 : 2);
    if (OutputFormat(call.arguments).kind == OutputFormat::Kind::Table) {
        printTables(call, resources, areMixed || call.arguments.isOn("show-kind"));
    } else if (!isSingle || !resources.empty()) {
        call.output.standardOutput += objectsText(call, resources, isSingle);
    }
}

void runEvents(const CommandCall& call)
{
    const std::vector<Resource> events = chosenEvents(call);
    if (call.shell.mayBlock && call.arguments.isOn("watch")) {
        startWatch(call, chosenEvents, true);
    } else if (OutputFormat(call.arguments).kind != OutputFormat::Kind::Table) {
        call.output.standardOutput += objectsText(call, events, false);
    } else if (events.empty()) {
        call.warn(call.arguments.isOn("all-namespaces")
                      ? "No events found."
                      : fmt::format("No events found in {} namespace.", call.namespaceName()));
    } else {
        printTables(call, events, false);
    }
}

} // namespace rollscope::kubernetes::kubectl
