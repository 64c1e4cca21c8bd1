#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/columns.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/served_tree.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::string_view realOutputFormats =
    "custom-columns,custom-columns-file,go-template,go-template-file,json,jsonpath,jsonpath-as-"
    "json,jsonpath-file,name,template,templatefile,wide,yaml";

std::string outputFormat(const Arguments& arguments)
{
    const std::string given = arguments.text("output");
    std::string format = given.substr(0, given.find('='));
    if (format.empty() || format == "wide" || format == "name" || format == "yaml") {
        return format;
    }
    if (std::ranges::count(splitAt(realOutputFormats, ','), format) > 0) {
        throw Failure(fmt::format(
            "error: the output format \"{}\" is not simulated; use wide, name or yaml", format));
    }
    throw Failure(fmt::format("error: unable to match a printer suitable for the output format "
                              "\"{}\", allowed formats are: {}",
                              given, realOutputFormats));
}

/// Builds one table of `kubectl get`.
class Listing {
public:
    explicit Listing(const Arguments& arguments)
        : m_isWide(arguments.text("output") == "wide"),
          m_showsNamespace(arguments.isOn("all-namespaces")),
          m_showsHeadings(!arguments.isOn("no-headers"))
    {
    }

    void add(std::string_view namespaceName, std::vector<Column> row)
    {
        if (m_showsNamespace && !namespaceName.empty()) {
            row.insert(row.begin(), {"NAMESPACE", std::string(namespaceName)});
        }
        std::erase_if(row, [&](const Column& column) { return column.isWide && !m_isWide; });
        if (m_text.empty() && m_showsHeadings) {
            appendLine(row, &Column::heading);
        }
        appendLine(row, &Column::text);
    }

    std::string text() const { return alignedTable(m_text); }

private:
    void appendLine(const std::vector<Column>& row, auto Column::* part)
    {
        for (const Column& column : row) {
            m_text.append(column.*part) += &column == &row.back() ? '\n' : '\t';
        }
    }

    bool m_isWide;
    bool m_showsNamespace;
    bool m_showsHeadings;
    std::string m_text;
};

void printTables(const Invocation& call, const std::vector<Resource>& resources, bool namesTypes)
{
    for (auto next = resources.begin(); next != resources.end();) {
        const Type type = next->type;
        Listing listing(call.arguments);
        for (; next != resources.end() && next->type == type; ++next) {
            std::vector<Column> row = columnsOf(call.frame, *next);
            row.insert(row.begin(),
                       {"NAME", namesTypes ? next->reference() : std::string(next->name)});
            if (call.arguments.isOn("show-labels")) {
                row.push_back({"LABELS", commaList(pairsOf(*next->labels))});
            }
            listing.add(next->namespaceName, std::move(row));
        }
        // The table's final newline makes the blank line between two tables.
        const std::string table = listing.text();
        call.print(next == resources.end() ? table.substr(0, table.size() - 1) : table);
        if (type == Type::Endpoints) {
            call.warn("Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 "
                      "EndpointSlice");
        }
    }
}

void printYaml(const Invocation& call, const std::vector<Resource>& resources, bool namesOne)
{
    std::vector<Value> items;
    items.reserve(resources.size());
    for (const Resource& resource : resources) {
        items.push_back(servedTree(call.frame, resource));
    }
    if (items.empty()) {
        return;
    }
    const Value list = Value()
                           .with("apiVersion", Value::string("v1"))
                           .with("kind", Value::string("List"))
                           .withAt({"metadata", "resourceVersion"}, Value::string(""));
    call.print(yamlText(namesOne ? items.front() : list.with("items", Value::list(items))));
}

void printEvents(const Invocation& call)
{
    struct Row {
        Resource subject;
        ImpliedEvent event;
    };
    std::vector<Row> rows;
    for (const Type type : {Type::ReplicaSet, Type::Pod}) {
        for (const Resource& subject : allOf(call.frame, type)) {
            if (call.arguments.isOn("all-namespaces") ||
                subject.namespaceName == call.namespaceName()) {
                for (ImpliedEvent& event : recentEvents(call.frame, subject)) {
                    rows.push_back({subject, std::move(event)});
                }
            }
        }
    }
    std::ranges::stable_sort(rows, {}, [](const Row& row) { return row.event.at; });
    Listing listing(call.arguments);
    for (const auto& [subject, event] : rows) {
        listing.add(subject.namespaceName,
                    {{"LAST SEEN", ageText(call.frame.now - event.at)},
                     {"TYPE", event.isWarning ? "Warning" : "Normal"},
                     {"REASON", event.reason},
                     {"OBJECT", fmt::format("{}/{}", namesOf(subject.type).singular, subject.name)},
                     {"SOURCE", event.from, true},
                     {"MESSAGE", event.message}});
    }
    call.print(rows.empty()
                   ? fmt::format("No resources found in {} namespace.", call.namespaceName())
                   : listing.text());
}

} // namespace

void runGet(const Invocation& call)
{
    const std::vector<std::string>& operands = call.arguments.operands();
    if (operands.empty()) {
        throw Failure("error: Required resource not specified.\nSee 'kubectl get -h' for help and "
                      "examples");
    }
    const std::string format = outputFormat(call.arguments);
    const bool hasSlash = operands.front().find('/') != std::string::npos;
    const std::vector<Type> types = hasSlash ? std::vector<Type>() : typesNamed(operands.front());
    if (types == std::vector{Type::Event}) {
        if (operands.size() > 1 || format == "yaml" || format == "name") {
            throw notSimulated("anything but a table of all events");
        }
        printEvents(call);
        return;
    }
    if (call.arguments.has("sort-by")) {
        throw notSimulated("--sort-by for anything but events");
    }
    const std::vector<Resource> resources = findResources(call, operands, BareType::MeansAll);
    if (format == "yaml") {
        printYaml(call, resources, resources.size() == 1 && operands.size() == (hasSlash ? 1 : 2));
    } else if (format == "name") {
        for (const Resource& resource : resources) {
            call.print(resource.reference());
        }
    } else {
        const bool areMixed = std::ranges::adjacent_find(resources, std::ranges::not_equal_to(),
                                                         &Resource::type) != resources.end();
        printTables(call, resources, areMixed || types.size() > 1);
    }
}

} // namespace rollscope::kubernetes::kubectl
