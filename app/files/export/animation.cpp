#include "app/files/export/animation.h"

#include "app/files/export/gif_writer.h"
#include "app/files/export/picture.h"
#include "app/stage/playback/playback.h"

#include <QEasingCurve>

#include <algorithm>
#include <set>
#include <utility>

namespace rollscope::app {
namespace {

constexpr int framesOfMotion = 4;
constexpr WallTime motionTime{250};
constexpr WallTime shortestHold{1500}; ///< nobody can pause a GIF
constexpr WallTime longestHold{20'000};
constexpr WallTime beforeLooping{2500};

/// Evenly spaced steps, and each at which the view changes.
std::set<std::size_t> stepsToSample(const ExportRequest& request)
{
    constexpr std::size_t samples = 12;
    const std::size_t stride = request.stepCount() / samples + 1;
    std::set<std::size_t> steps{request.lastStep()};
    for (std::size_t step = request.firstStep; step < request.lastStep(); ++step) {
        if ((step - request.firstStep) % stride == 0 ||
            request.viewAt(step) != request.viewAt(step - 1)) {
            steps.insert(step);
        }
    }
    return steps;
}

class Animator {
public:
    Animator(const ExportRequest& request, const ExportProgress& progress)
        : m_request(request), m_progress(progress),
          m_picture(request.sceneOf(request.firstStep),
                    viewEntry(request.viewAt(request.firstStep)), request.size,
                    [this] { report(); })
    {
    }

    bool write(QIODevice& file)
    {
        GifWriter gif(file, m_request.size, chooseColours());
        std::shared_ptr<const Snapshot> left;
        for (std::size_t step = m_request.firstStep; step <= m_request.lastStep(); ++step) {
            const Scene scene = m_request.sceneOf(step);
            addStep(gif, scene, std::exchange(left, scene.now));
            ++m_stepsDone;
        }
        return gif.finish();
    }

private:
    void report() const { m_progress(m_stepsDone, m_request.stepCount()); }

    QImage frameOf(const Scene& scene)
    {
        report();
        m_picture.setScene(scene, m_request.viewAt(scene.now->step));
        return m_picture.image();
    }

    QList<QRgb> chooseColours()
    {
        GifPalette palette;
        for (const std::size_t step : stepsToSample(m_request)) {
            palette.sample(frameOf(m_request.sceneOf(step)));
        }
        return palette.colours(*m_request.scene.theme);
    }

    void addStep(GifWriter& gif, Scene scene, const std::shared_ptr<const Snapshot>& left)
    {
        const std::size_t step = scene.now->step;
        const View& view = m_picture.view(m_request.viewAt(step));
        std::vector<SchedulingPart> parts = view.partsOf(*scene.story, step);
        if (parts.empty()) {
            parts.push_back(SchedulingPart::Bind);
        }
        if (left) {
            scene.part = parts.front();
            addMotion(gif, scene, left);
        }
        for (const SchedulingPart part : parts) {
            scene.part = part;
            const QImage frame = frameOf(scene);
            const WallTime toRead = readingTime(captionOf(explanationShownBy(view)));
            const bool isEnd = step == m_request.lastStep() && part == parts.back();
            gif.add(frame, std::clamp(toRead, shortestHold, longestHold) +
                               (isEnd ? beforeLooping : WallTime()));
        }
    }

    void addMotion(GifWriter& gif, Scene scene, const std::shared_ptr<const Snapshot>& left)
    {
        const QEasingCurve easing(QEasingCurve::InOutQuad);
        scene.from = left;
        for (int frame = 1; frame <= framesOfMotion; ++frame) {
            scene.blend = easing.valueForProgress(frame / (framesOfMotion + 1.0));
            gif.add(frameOf(scene), motionTime / framesOfMotion);
        }
    }

    const ExportRequest& m_request;
    const ExportProgress& m_progress;
    std::size_t m_stepsDone = 0;
    Picture m_picture; ///< last, since making it reports progress
};

} // namespace

std::size_t maxAnimationSteps(const QSize& size)
{
    constexpr std::size_t steps = 200;
    constexpr std::size_t pixels = steps * 1920 * 1080;
    return std::min(steps, pixels / static_cast<std::size_t>(size.width() * size.height()));
}

bool writeAnimation(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    return Animator(request, progress).write(file);
}

} // namespace rollscope::app
