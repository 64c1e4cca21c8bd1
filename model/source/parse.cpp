#include "model/source/parse.h"

#include "model/base/limits.h"
#include "model/source/parse_json.h"
#include "model/source/parse_yaml.h"
#include "model/source/syntax_error.h"

#include <fmt/format.h>

namespace rollscope {
namespace {

/// Text that opens with a bracket may be YAML in flow style, as `kubectl -o kyaml` prints.
/// But YAML would read JSON's comments as parts of keys.
bool mayBeFlowYaml(const SourceText& source)
{
    const auto holds = [&](std::string_view part) {
        return source.text.find(part) != std::string::npos;
    };
    return !source.name.ends_with(".json") && !source.text.starts_with('/') && !holds(" // ") &&
           !holds("\t//") && !holds("\n//") && !holds("/* ");
}

Parsed parseEither(const std::shared_ptr<const SourceText>& source, Problems& problems)
{
    if (!opensLikeJson(source->text)) {
        return parseYaml(source, problems);
    }
    Parsed json = parseJson(source, problems);
    if (!std::holds_alternative<Problem>(json) || !mayBeFlowYaml(*source)) {
        return json;
    }
    Parsed yaml = parseYaml(source, problems);
    const auto* yamlProblem = std::get_if<Problem>(&yaml);
    const bool isNamedYaml = source->name.ends_with(".yaml") || source->name.ends_with(".yml");
    return yamlProblem && !isNamedYaml ? std::move(json) : std::move(yaml);
}

} // namespace

std::vector<Value> parseDocuments(const std::shared_ptr<const SourceText>& source,
                                  Problems& problems)
{
    if (source->text.size() > limits::inputBytes) {
        throw InputError({source}, fmt::format("The input is larger than the limit of {} MiB.",
                                               limits::inputBytes >> 20));
    }
    checkIsText(source);
    Parsed parsed = parseEither(source, problems);
    if (const auto* problem = std::get_if<Problem>(&parsed)) {
        throw InputError(problem->place, problem->message);
    }
    return std::get<std::vector<Value>>(std::move(parsed));
}

} // namespace rollscope
