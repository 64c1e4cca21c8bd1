#include "model/base/yaml/parse.h"

#include "model/base/limits.h"
#include "model/base/yaml/parse_json.h"
#include "model/base/yaml/parse_yaml.h"
#include "model/base/yaml/syntax_error.h"
#include "model/base/yaml/terminal_text.h"

#include <fmt/format.h>

#include <algorithm>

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

ParseResult parseJsonOrYaml(const std::shared_ptr<const SourceText>& source, Problems& problems)
{
    const std::vector<std::string_view> helmLines = helmReportLines(source, problems);
    checkIsText(source, helmLines);
    if (!helmLines.empty() || !startsLikeJson(source->text)) {
        return parseYaml(source, helmLines, problems);
    }
    ParseResult json = parseJson(source, problems);
    if (!std::holds_alternative<Problem>(json) || !mayBeFlowYaml(*source)) {
        return json;
    }
    ParseResult yaml = parseYaml(source, {}, problems);
    const auto* yamlProblem = std::get_if<Problem>(&yaml);
    const bool isNamedYaml = source->name.ends_with(".yaml") || source->name.ends_with(".yml");
    return yamlProblem && !isNamedYaml ? std::move(json) : std::move(yaml);
}

/// Some prompts are valid YAML: a document of their own, or a key if they hold a colon.
void checkForShellPrompt(const std::vector<Value>& documents, Problems& problems)
{
    const auto isPrompt = [&](const Place& place) {
        // Check only column 1, so that a long line is searched once.
        auto prompt = place.column == 1 ? findShellPrompt(place.source, place.offset, place.offset)
                                        : std::nullopt;
        if (prompt) {
            problems.errors.push_back(std::move(*prompt));
        }
        return prompt.has_value();
    };
    for (const Value& document : documents) {
        if (document.isMap() ? std::ranges::any_of(document.members(), isPrompt, &Member::keyPlace)
                             : isPrompt(document.place())) {
            return;
        }
    }
}

} // namespace

std::vector<Value> parseDocuments(const std::shared_ptr<const SourceText>& source,
                                  Problems& problems)
{
    if (source->text.size() > limits::inputBytes) {
        throw InputError({source}, fmt::format("The input is larger than the limit of {} MiB.",
                                               limits::inputBytes >> 20));
    }
    ParseResult parsed = parseJsonOrYaml(source, problems);
    if (const auto* problem = std::get_if<Problem>(&parsed)) {
        throw InputError(problem->place, problem->message);
    }
    std::vector<Value> documents = std::get<std::vector<Value>>(std::move(parsed));
    checkForShellPrompt(documents, problems);
    return documents;
}

} // namespace rollscope
