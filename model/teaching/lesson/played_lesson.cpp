#include "model/teaching/lesson/played_lesson.h"

#include "model/teaching/lesson/picture_objects.h"
#include "model/teaching/lesson/questions.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace rollscope::teaching {
namespace {

/// The tracks with these names; all if there are none.
std::vector<int> tracksNamed(const Story& story, const std::vector<std::string>& names)
{
    std::vector<int> tracks(static_cast<std::size_t>(story.trackCount()));
    std::iota(tracks.begin(), tracks.end(), 0);
    const auto isLeftOut = [&](int track) {
        return std::ranges::count(names, story.track(track).trace.track().name) == 0;
    };
    // A fork that no chapter names is the viewer's own, and is drawn beside the lesson's tracks.
    const auto isViewersFork = [&](int index) {
        const Track& track = story.track(index).trace.track();
        return track.isFork &&
               std::ranges::none_of(story.scenario().lesson->chapters, [&](const Chapter& chapter) {
                   return chapter.tracks && std::ranges::count(*chapter.tracks, track.name) > 0;
               });
    };
    if (!std::ranges::all_of(tracks, isLeftOut)) {
        std::erase_if(tracks, [&](int track) { return isLeftOut(track) && !isViewersFork(track); });
    }
    return tracks;
}

/// With each run of white space as one space.
StyledText onOneLine(StyledText text)
{
    for (TextRun& run : text) {
        std::ranges::replace_if(
            run.text, [](char each) { return each == '\n' || each == '\r' || each == '\t'; }, ' ');
        const auto repeated = std::ranges::unique(
            run.text, [](char one, char next) { return one == ' ' && next == ' '; });
        run.text.erase(repeated.begin(), repeated.end());
    }
    return text;
}

/// A step with the model's own caption, in a picture that shows what the caption says.
PlayedChapter chapterOfStep(const Story& story, std::size_t index, ChapterDisplay display)
{
    const Step& step = story.steps()[index];
    if (!step.subject || !std::ranges::includes(display.tracks, step.tracks)) {
        display.tracks = tracksNamed(story, {});
    }
    if (std::ranges::count(step.tracks, display.track) == 0) {
        display.track = step.position.track;
    }
    const bool isAttempt = step.topic == StepTopic::Bound || step.topic == StepTopic::Unschedulable;
    if (display.view != ViewKind::Scheduler || !isAttempt) {
        display.view = display.view == ViewKind::Pods ? ViewKind::Pods : ViewKind::Cluster;
    }
    return {.position = step.position,
            .step = index,
            .caption = captionOf(story.explain(index)),
            .display = std::make_shared<ChapterDisplay>(ChapterDisplay{
                .view = display.view, .track = display.track, .tracks = display.tracks})};
}

ChapterDisplay displayOf(const Chapter& chapter, LessonEvaluator& evaluator,
                         const ResolvedPosition& resolved)
{
    const Story& story = evaluator.story();
    ChapterDisplay display{
        .view = chapter.lessonPosition.view.value_or(ViewKind::Cluster),
        .track = resolved.track,
        .tracks = tracksNamed(story, chapter.tracks.value_or(std::vector<std::string>())),
        .parts = chapter.show.value_or(std::vector<ViewPart>())};
    if (std::ranges::count(display.tracks, display.track) == 0) {
        display.track = display.tracks.front();
    }
    std::erase_if(display.parts, [&](ViewPart part) { return entryOf(part).view != display.view; });
    if (resolved.event && chapter.lessonPosition.after == 0s &&
        isSchedulingAttempt(story.track(resolved.eventTrack).trace[*resolved.event])) {
        display.phase = chapter.lessonPosition.phase;
    }
    if (chapter.highlight) {
        std::set<PictureObject> lit;
        for (const PictureObjectQuery& subject : *chapter.highlight) {
            const std::vector<PictureObject> objects =
                objectsOf(subject, story, resolved, display.tracks);
            lit.insert(objects.begin(), objects.end());
        }
        if (!lit.empty() || chapter.highlight->empty()) {
            display.highlights.emplace(lit.begin(), lit.end());
        }
    }
    for (const ChapterLabel& label : chapter.labels) {
        if (auto played = playLabel(label, evaluator, resolved, display.tracks)) {
            display.labels.push_back(std::move(*played));
        }
    }
    return display;
}

void sortChapters(std::vector<PlayedChapter>& chapters)
{
    std::ranges::stable_sort(chapters, isBefore, &PlayedChapter::position);
}

/// Whether the run has a node failure and the lesson has no chapter about one.
bool hasUntoldNodeFailure(const Lesson& lesson, const Story& story)
{
    const bool isTold = std::ranges::any_of(lesson.chapters, [](const Chapter& chapter) {
        const std::string& kind = chapter.lessonPosition.event.kind;
        return kind == "fault" || kind == "nodeHealthChanged" || kind == "podEvicted";
    });
    return !isTold && std::ranges::count(story.steps(), StepTopic::Unreachable, &Step::topic) > 0;
}

/// Adds the first step of each kind of trouble that no chapter rests at. It tells the class about
/// a run that is no longer the one that the author wrote for.
void addChaptersForTrouble(std::vector<PlayedChapter>& chapters, const Story& story,
                           bool hasNodeFailure)
{
    using enum StepTopic;
    constexpr std::size_t most = 5;
    std::set untold{Fault,      Unreachable,   Evicted,   Replace, Unschedulable, Refused,
                    PullFailed, ConfigMissing, ProbeKill, Exited,  Broken,        Deadline};
    for (const PlayedChapter& chapter : chapters) {
        // One that rests in a wait is not about the step before it.
        if (const Step& step = story.steps()[chapter.step]; step.position == chapter.position) {
            untold.erase(step.topic.value_or(Command));
        }
    }
    const std::size_t written = chapters.size();
    for (std::size_t step = written == 0 || hasNodeFailure ? 0 : chapters.front().step;
         step < story.steps().size() && chapters.size() < written + most; ++step) {
        if (untold.erase(story.steps()[step].topic.value_or(Command)) > 0) {
            chapters.push_back(chapterOfStep(story, step, {}));
        }
    }
    sortChapters(chapters);
}

/// Under points to remember it repeats `question`, which they answer. Otherwise it tells the
/// result.
PlayedChapter closingChapter(const PlayedLesson& lesson, const Story& story,
                             const std::string& question)
{
    PlayedChapter closing = chapterOfStep(story, story.steps().size() - 1, {});
    closing.isClosing = true;
    const Explanation ending = story.explain(closing.step);
    closing.caption =
        captionOf({.headline = lesson.remember.empty() ? "The result" : "What to remember",
                   .why = (story.trackCount() == 1 ? ending.headline + ". " : "") + ending.why});
    if (!lesson.remember.empty() && !question.empty()) {
        closing.caption.text = onOneLine({{question}});
    } else if (closing.caption.text.empty()) {
        closing.caption.text = {{ending.headline + '.'}};
    }
    return closing;
}

/// The first chapter whose movement reaches a question's position.
std::size_t chapterAfter(const LessonPosition& asked, std::span<const PlayedChapter> chapters,
                         const Story& story)
{
    const std::optional<ResolvedPosition> resolved = resolvePosition(story, asked);
    if (!resolved) {
        return 0;
    }
    Position position = positionOf(story, *resolved);
    if (position == story.steps().front().position) {
        position = story.nextEvent(position);
    } else if (resolved->event && asked.after == 0s) {
        // A chapter may rest inside the event's step.
        position.played[static_cast<std::size_t>(resolved->eventTrack)] =
            indexOf(*resolved->event) + 1;
    }
    const auto found = std::ranges::find_if(chapters, [&](const PlayedChapter& chapter) {
        const bool isEarlierPhase = chapter.step == resolved->step && chapter.display->phase &&
                                    chapter.display->phase < asked.phase;
        return !isBefore(chapter.position, position) && !isEarlierPhase;
    });
    return static_cast<std::size_t>(found - chapters.begin());
}

bool asksAboutTheEnding(const LessonQuestion& question)
{
    if (const auto* condition = std::get_if<Condition>(&question.answer)) {
        return std::ranges::any_of(*condition, [](const Assertion& claim) {
            return revealsEnding(claim.left) || revealsEnding(claim.right);
        });
    }
    const auto* figure = std::get_if<Placeholder>(&question.answer);
    return figure != nullptr && revealsEnding(figure->formula);
}

bool quotesTheEnding(const LessonText& text)
{
    return std::ranges::any_of(text.pieces, [](const auto& piece) {
        const auto* figure = std::get_if<Placeholder>(&piece);
        return figure != nullptr && revealsEnding(figure->formula);
    });
}

/// The chapter that a question is asked before. A lesson that does not direct the picture may
/// quote the ending at any point, so a question about the ending comes before that.
std::size_t chapterOfQuestion(const LessonQuestion& question, const Lesson& lesson,
                              std::span<const PlayedChapter> chapters, const Story& story)
{
    const std::size_t answering = chapterAfter(question.lessonPosition, chapters, story);
    if (usesDisplayKeys(lesson.chapters) || !asksAboutTheEnding(question)) {
        return answering;
    }
    const auto earlier = chapters.first(answering);
    const auto telling = std::ranges::find_if(earlier, [&](const PlayedChapter& chapter) {
        return chapter.index && chapter.whyReplaced.empty() &&
               (quotesTheEnding(lesson.chapters[*chapter.index].title) ||
                quotesTheEnding(lesson.chapters[*chapter.index].text));
    });
    return static_cast<std::size_t>(telling - earlier.begin());
}

void addQuestions(PlayedLesson& played, const Lesson& lesson, LessonEvaluator& evaluator)
{
    const Story& story = evaluator.story();
    std::vector<PlayedChapter>& chapters = played.chapters;
    const auto comesBeforeTheLesson = [&](const LessonQuestion& question) {
        return chapterOfQuestion(question, lesson, chapters, story) == 0 &&
               playQuestion(question, evaluator).ask.applies();
    };
    if (!chapters.empty() &&
        (chapters.front().isClosing || std::ranges::any_of(lesson.predict, comesBeforeTheLesson))) {
        chapters.insert(chapters.begin(), chapterOfStep(story, 0, {}));
    }
    for (const LessonQuestion& written : lesson.predict) {
        const std::size_t chapter = chapterOfQuestion(written, lesson, chapters, story);
        PlayedQuestion question =
            playQuestion(written, evaluator,
                         chapter > 0 ? std::optional(chapters[chapter - 1].step) : std::nullopt);
        question.chapter = chapter;
        if (question.ask.applies()) {
            played.questions.push_back(std::move(question));
        }
    }
    std::ranges::stable_sort(played.questions, {}, [](const PlayedQuestion& question) {
        return std::pair(question.chapter, question.step);
    });
}

} // namespace

void numberDisplaysAndReserveParts(std::vector<PlayedChapter>& chapters)
{
    for (std::size_t index = 0; index < chapters.size(); ++index) {
        ChapterDisplay display = *chapters[index].display;
        display.chapter = index;
        display.reservesDefaultParts = display.parts.empty();
        std::set<ViewPart> reserved;
        for (const PlayedChapter& other : chapters) {
            const ChapterDisplay& its = *other.display;
            if (!other.isClosing && its.view == display.view && its.tracks == display.tracks) {
                reserved.insert(its.parts.begin(), its.parts.end());
                display.reservesDefaultParts = display.reservesDefaultParts || its.parts.empty();
            }
        }
        display.reservedParts.assign(reserved.begin(), reserved.end());
        chapters[index].display = std::make_shared<const ChapterDisplay>(std::move(display));
    }
}

bool usesDisplayKeys(std::span<const Chapter> written)
{
    return std::ranges::any_of(written, [](const Chapter& chapter) {
        return chapter.tracks || chapter.highlight || !chapter.labels.empty() ||
               chapter.lessonPosition.phase || chapter.lessonPosition.view == ViewKind::Cluster ||
               !chapter.notes.written.empty();
    });
}

std::vector<Chapter> withInheritedDisplayKeys(std::span<const Chapter> written)
{
    std::vector<Chapter> chapters(written.begin(), written.end());
    Chapter before{.lessonPosition = {.view = ViewKind::Cluster}};
    for (Chapter& chapter : chapters) {
        LessonPosition& position = chapter.lessonPosition;
        position.view = position.view.value_or(*before.lessonPosition.view);
        if (!chapter.show && position.view == before.lessonPosition.view) {
            chapter.show = before.show;
        }
        if (!chapter.tracks) {
            chapter.tracks = before.tracks;
        }
        if (chapter.tracks && !chapter.tracks->empty() && position.track.empty() &&
            position.eventTrack.empty()) {
            position.track = chapter.tracks->front();
        }
        before = chapter;
    }
    return chapters;
}

std::optional<PlayedChapter> playChapter(const Chapter& chapter, LessonEvaluator& evaluator)
{
    const Story& story = evaluator.story();
    const std::optional<ResolvedPosition> resolved = resolvePosition(story, chapter.lessonPosition);
    if (!resolved) {
        return std::nullopt;
    }
    const FilledText title = evaluator.fill(chapter.title, *resolved);
    const FilledText text = evaluator.fill(chapter.text, *resolved);
    ChapterDisplay display = displayOf(chapter, evaluator, *resolved);
    if (!title.applies() || !text.applies()) {
        PlayedChapter replaced = chapterOfStep(story, resolved->step, std::move(display));
        replaced.whyReplaced = (text.applies() ? title : text).whyInapplicable;
        return replaced;
    }
    return PlayedChapter{.position = positionOf(story, *resolved),
                         .step = resolved->step,
                         .caption = {onOneLine(title.styled), onOneLine(text.styled)},
                         .notes = evaluator.fill(chapter.notes, *resolved).text,
                         .display = std::make_shared<const ChapterDisplay>(std::move(display))};
}

PlayedLesson playLesson(const Story& story, const std::stop_token& stop)
{
    LessonEvaluator evaluator(story, stop);
    return playLesson(*story.scenario().lesson, evaluator);
}

PlayedLesson playLesson(const Lesson& lesson, LessonEvaluator& evaluator)
{
    const Story& story = evaluator.story();
    PlayedLesson played;
    for (const LessonText& point : lesson.remember) {
        if (FilledText filled = evaluator.fill(point, resolvedEnd(story)); filled.applies()) {
            played.remember.push_back(std::move(filled));
        }
    }
    const std::vector<Chapter> written = withInheritedDisplayKeys(lesson.chapters);
    bool isAsWritten = true;
    for (std::size_t index = 0; index < written.size(); ++index) {
        std::optional<PlayedChapter> chapter = playChapter(written[index], evaluator);
        isAsWritten = isAsWritten && chapter && chapter->whyReplaced.empty();
        const auto saysTheSame = [&](const PlayedChapter& other) {
            return !other.whyReplaced.empty() && other.step == chapter->step;
        };
        if (chapter &&
            (chapter->whyReplaced.empty() || std::ranges::none_of(played.chapters, saysTheSame))) {
            chapter->index = index;
            played.chapters.push_back(std::move(*chapter));
        }
    }
    sortChapters(played.chapters);
    if (!written.empty()) {
        const bool hasNodeFailure = hasUntoldNodeFailure(lesson, story);
        isAsWritten = isAsWritten && !hasNodeFailure;
        if (!isAsWritten) {
            addChaptersForTrouble(played.chapters, story, hasNodeFailure);
        }
        played.chapters.push_back(
            closingChapter(played, story, isAsWritten ? lesson.question : ""));
    }
    addQuestions(played, lesson, evaluator);
    if (!played.chapters.empty()) {
        ChapterDisplay opening = *played.chapters.front().display;
        opening.question = plainText(onOneLine({{lesson.question}}));
        played.chapters.front().display = std::make_shared<ChapterDisplay>(std::move(opening));
    }
    numberDisplaysAndReserveParts(played.chapters);
    return played;
}

std::optional<std::size_t> chapterAt(const PlayedLesson& lesson, const Position& position)
{
    const auto next =
        std::ranges::upper_bound(lesson.chapters, position, isBefore, &PlayedChapter::position);
    if (next == lesson.chapters.begin()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(next - lesson.chapters.begin()) - 1;
}

std::size_t pageDownCount(const PlayedLesson& lesson)
{
    return lesson.chapters.empty() ? 0 : lesson.chapters.size() - 1 + lesson.questions.size();
}

int lessonMinutes(const Lesson& lesson)
{
    // Half a minute for each chapter, and as long again for the class to answer a question.
    const auto halves = lesson.chapters.size() + 1 + lesson.predict.size();
    return lesson.chapters.empty() ? 0 : static_cast<int>((halves + 1) / 2);
}

std::vector<ReportedChapter> reportedChapters(const PlayedLesson& lesson)
{
    std::vector<ReportedChapter> reported;
    reported.reserve(lesson.chapters.size());
    for (const PlayedChapter& chapter : lesson.chapters) {
        reported.push_back(
            {chapter.position.time, chapter.title(), chapter.text(), chapter.display->view});
    }
    return reported;
}

} // namespace rollscope::teaching
