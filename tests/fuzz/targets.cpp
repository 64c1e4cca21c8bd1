#include "tests/fuzz/targets.h"

#include "model/base/yaml/print.h"
#include "model/editing/knobs.h"
#include "model/editing/scenario_text.h"
#include "model/explanation/report/run_report.h"
#include "model/kubernetes/kubectl/completion.h"
#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/kubectl.h"
#include "model/teaching/lesson/played_lesson.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <sstream>
#include <stdexcept>

namespace rollscope::fuzzing {
namespace {

Document documentOfBytes(const std::string& text)
{
    return {{std::make_shared<const SourceText>(SourceText{"input", text})}};
}

void require(bool holds, const char* promise)
{
    if (!holds) {
        throw std::logic_error(promise);
    }
}

/// The table holds every step's sentences, the JSON every figure, and the lesson the rest.
void playAndTell(const Document& document, const std::stop_token& stop)
{
    const Story story(readScenario(document), stop);
    require(!runTable(story, true).empty(), "a run has a table");
    require(!runJson(story, true).empty(), "a run has a report");
    for (const PlayedQuestion& question : playLesson(story, stop).questions) {
        require(!question.ask.applies() || question.right < question.choices.size(),
                "the right answer is among the choices");
    }
}

/// The text itself picks the knob, the track and the value, so that a finding repeats.
void turnSomeKnob(const Document& document)
{
    const std::string& text = document.sources.front()->text;
    const std::size_t pick =
        std::accumulate(text.begin(), text.end(), std::size_t{0},
                        [](std::size_t sum, unsigned char byte) { return 31 * sum + byte; });
    const Knobs knobs(document);
    const Knob knob = knobTable()[pick % knobTable().size()].knob;
    const std::size_t track = pick / 32 % (knobs.scenario().tracks.size() + 1);
    const TrackChoice choice = track == 0 ? TrackChoice() : track - 1;
    if (const auto reading = knobs.read(knob, choice)) {
        const double number = reading->least + static_cast<double>(pick / 256 % 6);
        knobs.documentWith(knob, choice,
                           {std::min(number, reading->most), reading->value.isPercent});
    }
}

/// In the middle of a rollout, with a Pod in each kind of trouble.
struct ConsoleCluster {
    ConsoleCluster()
    {
        std::ostringstream text;
        text << std::ifstream("tests/fuzz/cluster.scenario.yaml").rdbuf();
        require(!text.str().empty(), "the fuzzer runs from the project's root");
        document = documentOfBytes(text.str());
        const Story& story = played.emplace(readScenario(document));
        frame = story.frame(0, story.positionAt(20s));
    }

    Document document;
    std::optional<Story> played;
    Frame frame;
};

} // namespace

void tryScenario(const std::string& text, const std::stop_token& stop)
{
    const Document document = documentOfBytes(text);
    playAndTell(document, stop);
    turnSomeKnob(document);
}

void tryCapture(const std::string& text, const std::stop_token& stop)
{
    const Document document = documentOfBytes(text);
    playAndTell(document, stop);
    require(!scenarioText(document).empty(), "what plays can be saved");
}

void tryQuantity(const std::string& text, const std::stop_token& stop)
{
    std::string amounts;
    for (const std::string_view resource : {cpuResource, memoryResource, gpuResource}) {
        if (const std::optional<Amount> amount = parseQuantity(resource, text)) {
            require(*amount >= 0, "no amount is negative");
            require(parseQuantity(resource, quantityText(resource, *amount)) == amount,
                    "a quantity reads as it is printed");
            if (resource != gpuResource || text.find_first_of(".mun-") == std::string::npos) {
                amounts += fmt::format("{}: {}, ", resource, canonicalJson(Value::string(text)));
            }
        }
    }
    if (amounts.empty()) {
        return;
    }
    playAndTell(documentOfBytes(fmt::format(
                    "nodes: [{{name: node, count: 3, allocatable: {{{0}}}}}]\n"
                    "script: [{{at: 1, run: kubectl rollout restart deploy/web}},\n"
                    "  {{at: 2, run: kubectl describe nodes}}]\n"
                    "objects: [{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}},\n"
                    "  spec: {{replicas: 2, selector: {{matchLabels: {{app: web}}}}, template: {{\n"
                    "    metadata: {{labels: {{app: web}}}}, spec: {{containers: [\n"
                    "      {{name: web, image: web, resources: {{limits: {{{0}}}}}}}]}}}}}}}}]\n",
                    amounts)),
                stop);
}

void tryKubectl(const std::string& lines, const std::stop_token& stop)
{
    static const ConsoleCluster cluster;
    Document document = cluster.document;
    const Trace& trace = cluster.played->track(0).trace;
    EventLog events(trace, trace.eventCountAt(cluster.frame.now));
    std::istringstream input(lines);
    for (std::string line; std::getline(input, line);) {
        try {
            completeKubectl(line, cluster.frame);
            if (runKubectl(line, cluster.frame, &events).writes.empty()) {
                continue;
            }
        } catch (const InputError&) {
            require(false, "a bad line is a failed command, never an exception");
        }
        document = withScriptEntry(document, {}, {cluster.frame.now, KubectlLine{line}});
    }
    if (document.sources != cluster.document.sources) {
        playAndTell(document, stop);
    }
}

} // namespace rollscope::fuzzing
