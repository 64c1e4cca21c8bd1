#include "model/kubernetes/api/validation/api_table.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/resource.h"

#include <fmt/format.h>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The fields of a type, each with its own type. Empty for a scalar.
Labels fieldsOfType(std::string_view type)
{
    type.remove_prefix(type.starts_with("[]") || type.starts_with("{}") ? 2 : 0);
    Labels fields;
    const std::size_t row = validation::apiTypes.find(fmt::format("\n{} ", type));
    if (row == std::string_view::npos) {
        return fields;
    }
    for (const std::string& word :
         splitAtBlanks(validation::apiTypes.substr(row + type.size() + 1))) {
        const std::size_t colon = word.find(':');
        if (colon == std::string::npos) {
            break;
        }
        fields[word.substr(0, colon)] = word.substr(colon + 1);
    }
    return fields;
}

/// As kubectl writes a type: "[]Container", "map[string]string".
std::string typeText(const std::string& type)
{
    if (type.starts_with("[]") || type.starts_with("{}")) {
        return (type.starts_with("[]") ? "[]" : "map[string]") + typeText(type.substr(2));
    }
    return type == "int32" || type == "int64" ? "integer"
           : type == "intOrString"            ? "IntOrString"
           : type == "quantity"               ? "Quantity"
                                              : type;
}

void printFields(const CommandCall& call, const std::string& type, std::size_t margin)
{
    for (const auto& [name, own] : fieldsOfType(type)) {
        call.print(fmt::format("{:{}}{}\t<{}>", "", margin, name, typeText(own)));
        if (call.arguments.isOn("recursive")) {
            printFields(call, own, margin + 2);
        }
    }
}

} // namespace

void runExplain(const CommandCall& call)
{
    if (call.arguments.operands().size() != 1) {
        throw Failure("error: You must specify the type of resource to explain. Use \"kubectl "
                      "api-resources\" for a complete list of supported resources.");
    }
    const std::vector<std::string> path = splitAt(call.arguments.operands().front(), '.');
    const ApiKind& kind = *kindsNamed(path.empty() ? "" : path.front()).front();
    std::string type(kind.name);
    if (!kind.type || fieldsOfType(type).empty()) {
        throw notSimulated(fmt::format("explaining {}", kind.plural()));
    }
    if (!kind.group.empty()) {
        call.print(fmt::format("GROUP:      {}", kind.group.substr(1)));
    }
    call.print(fmt::format("KIND:       {}\nVERSION:    v1\n", kind.name));
    for (const std::string& name : std::span(path).subspan(1)) {
        const Labels fields = fieldsOfType(type);
        if (!fields.contains(name)) {
            throw Failure(fmt::format("error: field \"{}\" does not exist", name));
        }
        type = fields.at(name);
    }
    if (path.size() > 1) {
        call.print(fmt::format("FIELD: {} <{}>\n", path.back(), typeText(type)));
    }
    if (!fieldsOfType(type).empty()) {
        call.print("FIELDS:");
        printFields(call, type, 2);
    }
    call.warn("[simulated] The descriptions are left out.");
}

} // namespace rollscope::kubernetes::kubectl
