#include "app/files/slides/deck.h"

#include "app/common/document/sources.h"
#include "model/explanation/story/result.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/input/lesson.h"
#include "model/simulation/load/read_scenario.h"
#include "views/common/chapter_scene.h"
#include "views/common/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace rollscope::app {
namespace {

Deck emptyDeck(const Story& story, bool hideFuture)
{
    const Scenario& scenario = story.scenario();
    Deck deck{.title = scenario.title, .question = scenario.lesson->question};
    if (!hideFuture) {
        deck.description = scenario.description;
    }
    // Advice would give away the end of a run that is hidden, or the point of a lesson.
    const bool givesAdvice = !hideFuture && scenario.lesson->chapters.empty();
    deck.notes = givesAdvice ? withAdvice(story.notes(), story.track(0).trace) : story.notes();
    return deck;
}

Slide slideOfStop(const std::shared_ptr<const Story>& story, const PlaybackStop& stop,
                  bool hideFuture)
{
    return {.scene = {.story = story, .hideFuture = hideFuture},
            .position = story->steps()[stop.step].position,
            .steps = stop};
}

/// `before` is the slide that it follows, if there is one.
Slide slideOfChapter(const std::shared_ptr<const Story>& story, const PlayedChapter& chapter,
                     const Slide* before)
{
    const std::size_t first = !before                        ? 0
                              : before->scene.story == story ? before->steps.step + 1
                                                             : chapter.step;
    return {.scene = sceneOfChapter({.story = story}, chapter),
            .position = chapter.position,
            .view = chapter.display->view,
            .steps = {std::min(first, chapter.step), chapter.step},
            .writtenIndex = chapter.index};
}

void addChapters(Deck& deck, const std::shared_ptr<const Story>& story, const PlayedLesson& lesson)
{
    deck.isByChapter = true;
    for (std::size_t index = 0; index < lesson.chapters.size(); ++index) {
        const PlayedChapter& chapter = lesson.chapters[index];
        Slide slide = slideOfChapter(story, chapter, index > 0 ? &deck.slides.back() : nullptr);
        slide.bar = barOfChapter(*story, lesson, index);
        if (chapter.isClosing) {
            slide.closing = closingPictureOf(*story, lesson);
        }
        const auto next = std::ranges::upper_bound(lesson.questions, index, std::less(),
                                                   &PlayedQuestion::chapter);
        slide.scene.hideBounds = next != lesson.questions.end() && next->asksForBounds;
        deck.slides.push_back(std::move(slide));
    }
    for (const PlayedQuestion& question : lesson.questions) {
        if (question.step && question.chapter > 0) {
            deck.slides[question.chapter].questions.push_back(question);
        }
    }
}

void addStops(Deck& deck, const std::shared_ptr<const Story>& story, const PlayedLesson& lesson)
{
    for (const PlaybackStop& stop : stopsOf(*story)) {
        Slide& slide = deck.slides.emplace_back(slideOfStop(story, stop, false));
        for (const PlayedQuestion& question : lesson.questions) {
            if (question.step >= stop.firstStep && question.step <= stop.step) {
                slide.questions.push_back(question);
            }
            if (question.step > stop.step) {
                slide.scene.hideFuture = true;
                slide.scene.hideBounds = slide.scene.hideBounds || question.asksForBounds;
            }
        }
    }
    const std::size_t last = story->steps().size() - 1;
    Slide& result = deck.slides.emplace_back(slideOfStop(story, {last, last}, false));
    result.bar = CaptionBar{
        .caption = captionOf(explainResult(*story)), .progress = 1, .clock = result.position.time};
    result.closing = closingPictureOf(*story, lesson);
}

} // namespace

Deck Deck::part(std::size_t first, std::size_t last) const
{
    Deck chosen = *this;
    chosen.firstChapter += first;
    chosen.slides.resize(last + 1);
    chosen.slides.erase(chosen.slides.begin(),
                        chosen.slides.begin() + static_cast<std::ptrdiff_t>(first));
    chosen.slides.front().questions.clear();
    return chosen;
}

void Deck::setView(ViewKind view)
{
    for (Slide& slide : slides) {
        if (slide.view != view) {
            slide.view = view;
            slide.scene.display = nullptr;
        }
    }
}

Deck deckOf(const std::shared_ptr<const Story>& story, const PlayedLesson& lesson)
{
    Deck deck = emptyDeck(*story, !lesson.questions.empty());
    lesson.chapters.empty() ? addStops(deck, story, lesson) : addChapters(deck, story, lesson);
    return deck;
}

Deck deckOfSteps(const std::shared_ptr<const Story>& story, std::size_t first, std::size_t last,
                 bool hideFuture)
{
    Deck deck = emptyDeck(*story, hideFuture);
    deck.slides.reserve(last + 1 - first);
    for (std::size_t step = first; step <= last; ++step) {
        deck.slides.push_back(slideOfStop(story, {step, step}, hideFuture));
    }
    return deck;
}

Deck deckOfScene(const Scene& scene, ViewKind view)
{
    Deck deck = emptyDeck(*scene.story, scene.hideFuture);
    deck.slides.push_back({.scene = scene,
                           .position = scene.now->position,
                           .view = view,
                           .steps = {scene.now->step, scene.now->step}});
    return deck;
}

Deck deckOf(const Walkthrough& walkthrough)
{
    std::vector<const AnswerSentence*> lines;
    lines.reserve(walkthrough.answer.size() + walkthrough.followUps.size());
    for (const AnswerSentence& line : walkthrough.answer) {
        lines.push_back(&line);
    }
    for (const FollowUp& followUp : walkthrough.followUps) {
        lines.push_back(&followUp.answer);
    }

    // As in the window, the answer's consecutive lines in one scenario keep room for each other.
    std::vector<PlayedChapter> chapters;
    for (std::size_t first = 0, end = 0; first < lines.size(); first = end) {
        std::vector<PlayedChapter> group{lines[first]->chapter};
        for (end = first + 1;
             end < walkthrough.answer.size() && lines[end]->scenario == lines[first]->scenario;
             ++end) {
            group.push_back(lines[end]->chapter);
        }
        if (!lines[first]->scenario.empty()) {
            numberDisplaysAndReserveParts(group);
        }
        chapters.insert(chapters.end(), group.begin(), group.end());
    }

    Deck deck{.title = walkthrough.question, .isByChapter = true};
    const int segments = static_cast<int>(lines.size()) + (walkthrough.traps.empty() ? 0 : 1);
    const auto add = [&](Slide slide, const Caption& caption) -> Slide& {
        slide.questions.clear();
        slide.bar = CaptionBar{.caption = caption,
                               .segments = segments,
                               .progress = static_cast<double>(deck.slides.size() + 1) / segments,
                               .clock = slide.position.time};
        return deck.slides.emplace_back(std::move(slide));
    };
    std::map<std::string, std::shared_ptr<const Story>> stories;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string& name = lines[index]->scenario;
        if (!name.empty() && !stories.contains(name)) {
            stories[name] = std::make_shared<const Story>(
                readScenario({{readResource(builtInPath(qt(name)))}}));
        }
        const Slide* before = index > 0 ? &deck.slides.back() : nullptr;
        Slide& slide = add(name.empty() ? deck.slides.back()
                                        : slideOfChapter(stories[name], chapters[index], before),
                           chapters[index].caption);
        if (index >= walkthrough.answer.size()) {
            slide.questions.emplace_back().ask.text =
                walkthrough.followUps[index - walkthrough.answer.size()].question;
        }
    }
    if (!walkthrough.traps.empty()) {
        ClosingPicture& closing =
            add(deck.slides.back(), {.headline = {{"Traps to keep in mind"}}}).closing.emplace();
        for (const std::string& trap : walkthrough.traps) {
            closing.remember.push_back({{trap}});
        }
    }
    return deck;
}

std::string optionsForPart(const Deck& deck, std::size_t slides)
{
    if (deck.isByChapter) {
        return fmt::format("--chapter {}-{}", deck.firstChapter + 1, deck.firstChapter + slides);
    }
    const std::size_t first = deck.slides.front().steps.firstStep;
    return fmt::format("--first-step {} --step {}", first + 1, first + slides);
}

} // namespace rollscope::app
