#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/common/document/saving.h"
#include "model/base/yaml/parse.h"
#include "model/editing/scenario_text.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/simulation/analysis/run_notes.h"

namespace rollscope::app {
namespace {

/// A scenario keeps its own text, which may hold control characters outside quotes. Escaping them
/// there would change their meaning, so such a scenario is written afresh.
std::string withoutRawControls(const std::string& yaml)
{
    std::string withLineFeeds = yaml;
    std::erase(withLineFeeds, '\r');
    if (printable(yaml) == withLineFeeds) {
        return yaml;
    }
    Problems ignored;
    const auto source = std::make_shared<const SourceText>(SourceText{"import.yaml", yaml});
    return blockText(parseDocuments(source, ignored).front(), 0) + '\n';
}

ExitStatus importManifests(const Arguments& arguments)
{
    const Document document = arguments.document();
    const QString path = arguments.text("output").value_or("-");
    const Story story(readAndWarn(document));
    const bool isJson = path.endsWith(".json", Qt::CaseInsensitive);
    const std::string text = scenarioText(document, isJson ? Syntax::Json : Syntax::Yaml);
    if (path == "-") {
        printOutput(withoutRawControls(text));
    } else {
        saveText(path, text);
    }
    for (const Note& note : withoutReadingWarnings(withAdvice(story.notes(), story.track(0).trace),
                                                   story.scenario())) {
        printMessage(noteLine(note));
    }
    return ExitStatus::Done;
}

} // namespace

Subcommand importSubcommand()
{
    const QCommandLineOption output(
        {"o", "output"}, "The file to write: JSON if it ends in .json, else YAML.", "OUT");
    return {.name = "import",
            .operands = "FILE [-o OUT]",
            .summary = "Make a scenario of manifests.",
            .options = {output},
            .run = importManifests};
}

} // namespace rollscope::app
