#include "app/files/web/lesson_data.h"

#include "app/files/web/shape_recording.h"
#include "app/files/web/slide_words.h"
#include "model/teaching/lesson/lesson_knobs.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <utility>
#include <variant>

namespace rollscope::app {
namespace {

constexpr QSize widePicture(1280, 600);
constexpr QSize narrowPicture(480, 590); ///< for phones, with one track

/// The player interpolates between frames that are this far apart.
constexpr WallTime wideFrameTime{70};
constexpr WallTime narrowFrameTime{120};
/// Between slides of different runs.
constexpr WallTime changeOfRunTime{400};

/// The tracks that a phone offers in turn.
std::vector<int> tracksToOffer(const SlideMoment& moment)
{
    const ChapterDisplay* display = moment.scene.display.get();
    const bool comparesCapacity = display && std::ranges::count(display->parts, ViewPart::Held) > 0;
    const bool drawsOneTrack = moment.view == ViewKind::Scheduler ||
                               moment.view == ViewKind::History ||
                               (moment.view == ViewKind::Capacity && !comparesCapacity);
    return drawsOneTrack ? std::vector{moment.scene.track} : moment.scene.drawnTracks();
}

/// The track that the caption is most likely about.
int trackToShow(const Slide& slide, const SlideMoment& moment)
{
    const ChapterDisplay* display = moment.scene.display.get();
    const std::vector<int> offered = tracksToOffer(moment);
    int track = display ? display->track : slide.position.track;
    if (display && !display->labels.empty()) {
        track = display->labels.front().objects.front().track;
    } else if (display && display->highlights && !display->highlights->empty()) {
        track = display->highlights->front().track;
    }
    return std::ranges::count(offered, track) > 0 ? track : offered.front();
}

/// Records the pictures of decks, which share what they have in common.
class DeckRecorder {
public:
    explicit DeckRecorder(std::function<void()> report)
        : m_report(std::move(report)), m_painter(m_report)
    {
    }

    const ShapeRecording& recording() const { return m_recording; }

    nlohmann::json record(const Deck& deck, const std::function<void()>& slideDone)
    {
        nlohmann::json run = deckTextJson(deck);
        std::optional<SlideMoment> before;
        for (const Slide& slide : deck.slides) {
            const SlideMoment rest = m_painter.momentOf(slide, Theme::light());
            nlohmann::json data = slideTextJson(slide, rest);
            const std::optional<SlideMovement> movement =
                before ? std::optional(SlideMovement(*before, rest)) : std::nullopt;
            const auto momentsAt = [&](WallTime interval) {
                return movement ? momentsOf(*movement, *before, rest, interval)
                                : Moments{{WallTime(), rest}};
            };
            data["wide"] = film(momentsAt(wideFrameTime), std::nullopt);
            const Moments few = momentsAt(narrowFrameTime);
            for (const int track : tracksToOffer(rest)) {
                data["tracks"].push_back(
                    {{"name", slide.scene.story->track(track).trace.track().name},
                     {"isFirstShown", track == trackToShow(slide, rest)},
                     {"film", film(few, track)}});
            }
            data["order"] = slide.closing ? std::numeric_limits<std::uint32_t>::max()
                                          : slide.writtenIndex.value_or(0);
            run["slides"].push_back(std::move(data));
            before = rest;
            slideDone();
        }
        return run;
    }

private:
    using Moments = std::vector<std::pair<WallTime, SlideMoment>>;
    using Display = std::shared_ptr<const ChapterDisplay>;

    static Moments momentsOf(const SlideMovement& movement, const SlideMoment& from,
                             const SlideMoment& to, WallTime interval)
    {
        Moments moments{{WallTime(), from}};
        for (const WallTime time : movement.times(interval)) {
            moments.emplace_back(time, movement.at(time));
        }
        moments.emplace_back(
            movement.duration() > WallTime() ? movement.duration() : changeOfRunTime, to);
        return moments;
    }

    /// Of the wide picture, or of one track's narrow one.
    nlohmann::json film(const Moments& moments, std::optional<int> track)
    {
        const QSize size = track ? narrowPicture : widePicture;
        nlohmann::json frames = nlohmann::json::array();
        for (const auto& [time, whole] : moments) {
            m_report();
            SlideMoment moment = track ? inOneTrack(whole, *track) : whole;
            const int frame =
                m_recording.addFrame(size, [&](QPainter& painter, const Theme& theme) {
                    moment.scene.theme = &theme;
                    m_painter.paintView(painter, moment, QRect(QPoint(), size), 1);
                });
            frames.push_back({qRound(time.count()), frame, moment.bar.clock / 1s});
        }
        return {{"width", size.width()}, {"height", size.height()}, {"frames", frames}};
    }

    SlideMoment inOneTrack(SlideMoment moment, int track)
    {
        Scene& scene = moment.scene;
        scene.display = narrowed(scene.display, moment.view, track);
        if (scene.displayFrom) {
            scene.displayFrom = narrowed(scene.displayFrom, moment.view, track);
        }
        scene.track = scene.nearestDisplay()->track;
        return moment;
    }

    /// The display with one track: the one asked for if it has that, and otherwise its own. Views
    /// recognise a display by its address, so each is made once.
    Display narrowed(const Display& display, ViewKind view, int track)
    {
        Display& made = m_narrowed[{display, track}];
        if (!made) {
            ChapterDisplay one =
                display ? *display : ChapterDisplay{.view = view, .tracks = {track}};
            one.track = std::ranges::count(one.tracks, track) > 0 ? track : one.track;
            one.tracks = {one.track};
            const auto isElsewhere = [&](const PictureObject& each) {
                return each.track != one.track;
            };
            if (one.highlights) {
                std::erase_if(*one.highlights, isElsewhere);
            }
            std::erase_if(one.labels, [&](const PlayedLabel& label) {
                return isElsewhere(label.objects.front());
            });
            made = std::make_shared<const ChapterDisplay>(std::move(one));
        }
        return made;
    }

    std::function<void()> m_report;
    SlidePainter m_painter;
    ShapeRecording m_recording;
    std::map<std::pair<Display, int>, Display> m_narrowed;
};

/// The lesson under one setting of its knobs, or why Kubernetes refuses that.
using KnobRun = std::variant<Deck, std::string>;

/// Drawing takes most of the time, so every run is checked before any is drawn.
std::vector<KnobRun> runsOf(const KnobCombinations& knobs, const ExportProgress& progress)
{
    std::vector<KnobRun> runs;
    for (const std::variant<Scenario, std::string>& run : knobs.runs) {
        progress(0, 1);
        if (const auto* refusal = std::get_if<std::string>(&run)) {
            runs.emplace_back(*refusal);
            continue;
        }
        const auto story = std::make_shared<const Story>(std::get<Scenario>(run));
        Deck deck = deckOf(story, playLesson(*story));
        if (deck.slides.size() > maxWebSlides(deck)) {
            throw InputError(story->scenario().lesson->knobs.front().place,
                             "These knobs make a run that is too large for a web page.");
        }
        runs.emplace_back(std::move(deck));
    }
    return runs;
}

} // namespace

std::size_t maxWebSlides(const Deck& deck)
{
    constexpr std::size_t most = 200;
    constexpr std::size_t least = 12;
    constexpr std::size_t podsInAllSlides = 40'000;
    const Story& story = *deck.slides.front().scene.story;
    std::size_t pods = 1;
    for (int track = 0; track < story.trackCount(); ++track) {
        pods += story.track(track).lives.size();
    }
    return std::clamp(podsInAllSlides / pods, least, most);
}

std::string lessonData(const Deck& deck, const std::optional<Document>& document,
                       const ExportProgress& progress)
{
    const Lesson& written = *deck.slides.front().scene.story->scenario().lesson;
    const KnobCombinations knobs = document && deck.isByChapter && !written.knobs.empty()
                                       ? knobCombinations(*document)
                                       : KnobCombinations();
    const std::vector<KnobRun> runs =
        knobs.runs.empty() ? std::vector<KnobRun>{deck} : runsOf(knobs, progress);
    std::size_t total = 1;
    for (const KnobRun& run : runs) {
        total += std::holds_alternative<Deck>(run) ? std::get<Deck>(run).slides.size() : 0;
    }
    std::size_t done = 0;
    DeckRecorder recorder([&] { progress(done, total); });

    nlohmann::json lesson{{"knobs", nlohmann::json::array()}};
    for (const OfferedKnob& knob : knobs.knobs) {
        lesson["knobs"].push_back(
            {{"label", knob.label}, {"values", knob.values}, {"written", knob.written}});
    }
    for (const KnobRun& run : runs) {
        const auto* played = std::get_if<Deck>(&run);
        lesson["runs"].push_back(played ? recorder.record(*played, [&] { ++done; })
                                        : nlohmann::json(std::get<std::string>(run)));
    }
    return R"({"pictures":)" + recorder.recording().json() + ',' +
           lesson.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).substr(1);
}

} // namespace rollscope::app
