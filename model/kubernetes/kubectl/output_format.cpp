#include "model/kubernetes/kubectl/output_format.h"

#include "model/base/yaml/print.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/kubectl/json_path.h"
#include "model/kubernetes/kubectl/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::string_view realOutputFormats =
    "custom-columns,custom-columns-file,go-template,go-template-file,json,jsonpath,jsonpath-as-"
    "json,jsonpath-file,name,template,templatefile,wide,yaml";

/// As Go prints a value: "map[cpu:500m]", "[a b]".
std::string goText(const Value& value)
{
    std::vector<std::string> entries;
    std::ranges::transform(value.items(), std::back_inserter(entries), goText);
    for (const Member* member : sortedMembers(value)) {
        entries.push_back(member->key + ':' + goText(member->value));
    }
    return value.isMap() || value.isList()
               ? fmt::format("{}[{}]", value.isMap() ? "map" : "", fmt::join(entries, " "))
           : value.isSet() ? value.text()
                           : "<nil>";
}

std::string customColumns(const OutputFormat& format, std::span<const Value> objects)
{
    std::vector<std::string> headings;
    std::vector<std::string> paths;
    for (const std::string& column : splitAt(format.pattern, ',')) {
        const std::size_t colon = column.find(':');
        if (colon == std::string::npos) {
            throw Failure(fmt::format("error: unexpected custom-columns spec: {}, expected "
                                      "<header>:<json-path-expr>",
                                      column));
        }
        headings.push_back(column.substr(0, colon));
        paths.push_back(column.substr(colon + 1));
    }
    std::string table = format.showsHeadings ? fmt::format("{}\n", fmt::join(headings, "\t")) : "";
    for (const Value& object : objects) {
        for (const std::string& path : paths) {
            std::vector<std::string> cell;
            std::ranges::transform(valuesAtPath(object, path), std::back_inserter(cell), goText);
            table.append(commaList(cell)) += &path == &paths.back() ? '\n' : '\t';
            checkOutputSize(table);
        }
    }
    return alignedTable(table);
}

} // namespace

OutputFormat::OutputFormat(const Arguments& arguments)
    : showsHeadings(!arguments.isOn("no-headers"))
{
    static const std::map<std::string_view, Kind> kinds{{"", Kind::Table},
                                                        {"wide", Kind::Table},
                                                        {"name", Kind::Name},
                                                        {"yaml", Kind::Yaml},
                                                        {"json", Kind::Json},
                                                        {"jsonpath", Kind::JsonPath},
                                                        {"jsonpath-as-json", Kind::JsonPathAsJson},
                                                        {"custom-columns", Kind::CustomColumns}};
    const std::string given = arguments.text("output");
    const std::string name = given.substr(0, given.find('='));
    const auto found = kinds.find(name);
    if (found == kinds.end()) {
        if (std::ranges::count(splitAt(realOutputFormats, ','), name) > 0) {
            throw notSimulated(fmt::format("the output format \"{}\"", name),
                               "; use jsonpath or custom-columns");
        }
        throw Failure(fmt::format("error: unable to match a printer suitable for the output format "
                                  "\"{}\", allowed formats are: {}",
                                  given, realOutputFormats));
    }
    kind = found->second;
    pattern = given.substr(std::min(name.size() + 1, given.size()));
    if (pattern.empty() && kind == Kind::CustomColumns) {
        throw Failure("error: custom-columns format specified but no custom columns given");
    }
    if (pattern.empty() && (kind == Kind::JsonPath || kind == Kind::JsonPathAsJson)) {
        throw Failure("error: template format specified but no template given");
    }
}

std::string OutputFormat::textOf(std::span<const Value> objects, bool isSingle) const
{
    const Value root = isSingle ? objects.front()
                                : mapOf({{"apiVersion", Value::string("v1")},
                                         {"kind", Value::string("List")},
                                         {"metadata", mapOfLabels({{"resourceVersion", ""}})},
                                         {"items", Value::list({objects.begin(), objects.end()})}});
    switch (kind) {
    case Kind::Json: return expandedJson(root, 4) + '\n';
    case Kind::JsonPath: return jsonPathText(root, pattern);
    case Kind::JsonPathAsJson:
        return expandedJson(Value::list(valuesAtPath(root, pattern)), 4) + '\n';
    case Kind::CustomColumns: return customColumns(*this, objects);
    default: return yamlText(root);
    }
}

} // namespace rollscope::kubernetes::kubectl
