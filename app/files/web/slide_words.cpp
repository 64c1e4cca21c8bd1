#include "app/files/web/slide_words.h"

#include "app/stage/playback/evidence_panel.h"
#include "app/stage/playback/playback.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/story/result.h"
#include "model/explanation/wording/glossary.h"
#include "model/explanation/wording/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace rollscope::app {
namespace {

using nlohmann::json;

/// Defines each term of the glossary that is not yet in `defined`.
json runsJson(const StyledText& text, std::set<const Term*>& defined)
{
    constexpr std::array tags{"span", "strong", "code"}; // in the order of TextRun::Style
    json runs = json::array();
    for (const TextRun& run : text) {
        const char* tag = tags.at(static_cast<std::size_t>(run.style));
        std::size_t done = 0;
        for (const auto& [offset, length, term] : findTerms(run.text)) {
            if (offset >= done && defined.insert(term).second) {
                runs.push_back({{"tag", tag}, {"text", run.text.substr(done, offset - done)}});
                runs.push_back({{"tag", tag},
                                {"text", run.text.substr(offset, length)},
                                {"term", {{"name", term->name}, {"meaning", term->definition}}}});
                done = offset + length;
            }
        }
        runs.push_back({{"tag", tag}, {"text", run.text.substr(done)}});
    }
    return runs;
}

json evidenceJson(const Story& story, std::size_t step)
{
    const Explanation explanation = story.explain(step);
    std::string who = clockText(story.steps()[step].position.time);
    for (const std::string& part : {explanation.tracks, explanation.actor}) {
        who += part.empty() ? "" : " · " + part;
    }
    return {{"who", who},
            {"headline", explanation.headline},
            {"why",
             explanation.why + (explanation.meanwhile.empty() ? "" : " ") + explanation.meanwhile},
            {"arithmetic", alignedLines(explanation.arithmetic).join('\n').toStdString()},
            {"field", explanation.field ? explanation.field->path : ""}};
}

/// The steps that lead to a slide in the tracks that it draws, or else the latest before those.
std::vector<std::size_t> stepsBehind(const Slide& slide)
{
    const std::vector<int> drawn = slide.scene.drawnTracks();
    std::vector<std::size_t> steps;
    for (std::size_t after = slide.steps.step + 1;
         after > 0 && (after > slide.steps.firstStep || steps.empty()); --after) {
        const std::size_t step = after - 1;
        if (std::ranges::find_first_of(drawn, slide.scene.story->steps()[step].tracks) !=
            drawn.end()) {
            steps.push_back(step);
        }
    }
    std::ranges::reverse(steps);
    return steps;
}

/// The Pods of each version in each track, for a screen reader.
std::string pictureDescription(const Scene& scene)
{
    std::string text;
    for (const int track : scene.drawnTracks()) {
        const Frame& frame = scene.now->frames[track];
        if (scene.story->trackCount() > 1) {
            text += scene.story->track(track).trace.track().name + ". ";
        }
        for (const Revision& revision : frame.revisions) {
            const PodCounts& pods = revision.counts;
            text += revision.isReplicaSet
                        ? fmt::format("ReplicaSet {}: {} desired, {} Ready", revision.version.label,
                                      revision.desired, pods.ready)
                        : fmt::format("Revision {}: {} Ready", revision.version.label, pods.ready);
            for (const auto& [count, state] : {std::pair(pods.pending, "Pending"),
                                               {pods.starting, "starting"},
                                               {pods.terminating, "terminating"}}) {
                text += count > 0 ? fmt::format(", {} {}", count, state) : "";
            }
            text += ". ";
        }
    }
    for (const ShownLabel& shown : scene.labels()) {
        text += shown.label->text + (shown.label->note.empty() ? "" : ": ") + shown.label->note;
        text += ". ";
    }
    return text;
}

json closingJson(const ClosingPicture& closing)
{
    json columns = json::array();
    for (const ComparisonTable::Column& column : closing.comparison.columns) {
        json cells = json::array();
        for (const ComparisonTable::Cell& cell : column.cells) {
            cells.push_back({{"text", cell.text},
                             {"tone", cell.isHarm ? "harm" : (cell.isBest ? "good" : "")}});
        }
        columns.push_back({{"title", column.title}, {"meaning", column.meaning}, {"cells", cells}});
    }
    json remember = json::array();
    std::set<const Term*> defined;
    for (const StyledText& point : closing.remember) {
        remember.push_back(runsJson(point, defined));
    }
    return {{"tracks", closing.comparison.tracks}, {"columns", columns}, {"remember", remember}};
}

} // namespace

json slideTextJson(const Slide& slide, const SlideMoment& moment)
{
    const Caption& caption = moment.bar.caption;
    std::set<const Term*> defined;
    json words{{"text", runsJson(caption.text, defined)},
               {"headline", runsJson(caption.headline, defined)},
               {"isHarm", caption.isHarm},
               {"remark", moment.bar.remark.toStdString()},
               {"readingTime", readingTime(caption).count()},
               {"description", pictureDescription(moment.scene)},
               {"questions", json::array()},
               {"evidence", json::array()}};
    for (const PlayedQuestion& question : slide.questions) {
        words["questions"].push_back({{"ask", question.ask.text},
                                      {"choices", question.choices},
                                      {"right", question.right},
                                      {"why", question.why}});
    }
    constexpr std::size_t mostSteps = 30;
    const std::vector<std::size_t> steps = stepsBehind(slide);
    const std::size_t leftOut = steps.size() - std::min(steps.size(), mostSteps);
    words["stepsLeftOut"] = leftOut;
    for (const std::size_t step : std::span(steps).subspan(leftOut)) {
        words["evidence"].push_back(evidenceJson(*slide.scene.story, step));
    }
    if (slide.closing) {
        words["closing"] = closingJson(*slide.closing);
    }
    return words;
}

json deckTextJson(const Deck& deck)
{
    json words{{"title", deck.title},
               {"question", deck.question},
               {"firstNumber", deck.firstChapter + 1},
               {"unit", deck.isByChapter ? "Chapter" : "Picture"},
               {"notes", json::array()}};
    for (const auto& [heading, notes] : groupedNotes(deck.notes)) {
        json messages = json::array();
        for (const Note& note : notes) {
            messages.push_back(note.message());
        }
        words["notes"].push_back(
            {{"heading", heading}, {"isDecisive", notes.front().decisive}, {"messages", messages}});
    }
    if (const Scene& first = deck.slides.front().scene; !deck.isByChapter && !first.hideFuture) {
        const Explanation result = explainResult(*first.story);
        words["result"] = {
            {"headline", result.headline}, {"why", result.why}, {"isHarm", result.isHarm}};
    }
    return words;
}

} // namespace rollscope::app
