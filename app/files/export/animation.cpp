#include "app/files/export/animation.h"

#include "app/files/export/gif_writer.h"
#include "app/files/export/picture.h"
#include "app/stage/playback/playback.h"

#include <algorithm>

namespace rollscope::app {
namespace {

constexpr WallTime gifFrameTime{80};
constexpr WallTime shortestHold{1500}; ///< nobody can pause a GIF
constexpr WallTime longestHold{20'000};
constexpr WallTime timeToThink{2000};
constexpr WallTime beforeLooping{2500};

WallTime holdFor(const StyledText& words)
{
    return std::clamp(readingTime({.text = words}), shortestHold, longestHold);
}

WallTime holdFor(const SlideMoment& moment)
{
    StyledText words = moment.bar.caption.headline;
    words.push_back({plainText(moment.bar.caption.text)});
    if (moment.closing) {
        for (const StyledText& point : moment.closing->remember) {
            words.push_back({plainText(point)});
        }
    }
    return holdFor(words);
}

class Animator {
public:
    Animator(const ExportRequest& request, const ExportProgress& progress)
        : m_request(request), m_progress(progress), m_picture(request, [this] { report(); })
    {
    }

    bool write(QIODevice& file)
    {
        GifWriter gif(file, m_request.size, chooseColours());
        std::optional<SlideMoment> left;
        for (const Slide& slide : m_request.deck.slides) {
            const std::vector<SlideMoment> moments = momentsOf(slide);
            if (left) {
                addQuestions(gif, *left, slide);
                addMovement(gif, SlideMovement(*left, moments.front()));
            }
            const bool isLast = ++m_slidesDone == m_request.deck.slides.size();
            for (const SlideMoment& moment : moments) {
                const bool isEnd = isLast && &moment == &moments.back();
                gif.add(frameOf(moment), holdFor(moment) + (isEnd ? beforeLooping : WallTime()));
            }
            left = moments.back();
        }
        return gif.finish();
    }

private:
    void report() const { m_progress(m_slidesDone, m_request.deck.slides.size()); }

    std::vector<SlideMoment> momentsOf(const Slide& slide)
    {
        SlidePainter& slides = m_picture.slides();
        std::vector<SlideMoment> moments;
        for (const SchedulingPhase phase : slides.phasesOf(slide)) {
            moments.push_back(slides.momentOf(slide, *m_request.theme, phase));
        }
        return moments.empty() ? std::vector{slides.momentOf(slide, *m_request.theme)} : moments;
    }

    QImage frameOf(const SlideMoment& moment, const ShownQuestion& question = {})
    {
        report();
        QImage frame(m_request.size, QImage::Format_RGB32);
        QPainter painter(&frame);
        m_picture.paint(painter, moment, question);
        painter.end();
        return frame;
    }

    QList<QRgb> chooseColours()
    {
        constexpr std::size_t samples = 16;
        const std::vector<Slide>& slides = m_request.deck.slides;
        GifPalette palette;
        for (std::size_t index = 0; index < slides.size(); ++index) {
            if ((slides.size() - 1 - index) % (slides.size() / samples + 1) == 0) {
                palette.sample(
                    frameOf(m_picture.slides().momentOf(slides[index], *m_request.theme)));
            }
        }
        return palette.colours(*m_request.theme);
    }

    void addQuestions(GifWriter& gif, const SlideMoment& before, const Slide& slide)
    {
        for (const PlayedQuestion& question : slide.questions) {
            if (question.choices.empty()) {
                continue;
            }
            StyledText words{{question.ask.text}};
            for (const std::string& choice : question.choices) {
                words.push_back({choice});
            }
            gif.add(frameOf(before, {&question, false}), holdFor(words) + timeToThink);
            gif.add(frameOf(before, {&question, true}), holdFor(StyledText{{question.why}}));
        }
    }

    void addMovement(GifWriter& gif, const SlideMovement& movement)
    {
        WallTime before{};
        for (const WallTime time : movement.times(gifFrameTime)) {
            gif.add(frameOf(movement.at(time)), time - before);
            before = time;
        }
    }

    const ExportRequest& m_request;
    const ExportProgress& m_progress;
    std::size_t m_slidesDone = 0;
    Picture m_picture;
};

} // namespace

std::size_t maxAnimationSlides(const ExportRequest& request)
{
    const QSize size = request.size;
    constexpr std::size_t slides = 200;
    constexpr std::size_t pixels = slides * 1920 * 1080;
    return std::min(slides, pixels / static_cast<std::size_t>(size.width() * size.height()));
}

bool writeAnimation(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    return Animator(request, progress).write(file);
}

} // namespace rollscope::app
