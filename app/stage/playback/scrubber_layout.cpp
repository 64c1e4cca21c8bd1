#include "app/stage/playback/scrubber_layout.h"

#include "model/explanation/story/parting.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::app {

double StepScale::x(std::size_t step) const
{
    constexpr double shareOfTime = 0.4;
    constexpr double stepsToHalfway = 25;
    if (hidesLength) {
        const auto taken = static_cast<double>(step);
        return std::lerp(left, right, taken / (taken + stepsToHalfway));
    }
    if (steps.size() < 2) {
        return left;
    }
    const double byStep = static_cast<double>(step) / static_cast<double>(steps.size() - 1);
    const double length = toSeconds(steps.back().position.time);
    const double byTime = length > 0 ? toSeconds(steps[step].position.time) / length : byStep;
    return std::lerp(left, right, std::lerp(byStep, byTime, shareOfTime));
}

double StepScale::x(std::size_t step, Time time) const
{
    const Time reached = steps[step].position.time;
    if (time <= reached || step + 1 == steps.size()) {
        return x(step);
    }
    const Time next = std::max(time, steps[step + 1].position.time);
    return std::lerp(x(step), x(step + 1), toSeconds(time - reached) / toSeconds(next - reached));
}

std::size_t StepScale::stepBefore(double position) const
{
    const auto after = std::partition_point(steps.begin() + 1, steps.end(), [&](const Step& step) {
        return x(static_cast<std::size_t>(&step - steps.data())) <= position;
    });
    return static_cast<std::size_t>(after - steps.begin()) - 1;
}

std::size_t StepScale::nearestStep(double position) const
{
    const std::size_t before = stepBefore(position);
    const bool isNextNearer =
        before + 1 < steps.size() && x(before + 1) - position < position - x(before);
    return isNextNearer ? before + 1 : before;
}

Time StepScale::timeAt(double position) const
{
    const std::size_t before = stepBefore(position);
    const Time reached = steps[before].position.time;
    if (before + 1 == steps.size() || position <= left) {
        return reached;
    }
    const double share = (position - x(before)) / (x(before + 1) - x(before));
    const Duration idle = steps[before + 1].position.time - reached;
    return reached + std::chrono::floor<std::chrono::seconds>(idle * share);
}

QFont momentFont()
{
    return textFont(12, QFont::DemiBold);
}

std::vector<MomentMark> layOutMoments(std::span<const Moment> moments, const StepScale& scale,
                                      const QRectF& area)
{
    constexpr double rowHeight = 16;
    constexpr double fromTrack = 13;
    constexpr double gap = 10;
    constexpr double widest = 240;

    std::vector<MomentMark> marks;
    marks.reserve(moments.size());
    for (const Moment& moment : moments) {
        marks.push_back({&moment, scale.x(moment.step)});
    }
    std::ranges::stable_partition(marks, &Moment::isHarm, &MomentMark::moment);
    std::ranges::stable_partition(
        marks, [](const MomentMark& mark) { return mark.moment->label == partingLabel; });

    const QFont font = momentFont();
    const double middle = area.center().y();
    std::vector<QRectF> taken;
    for (MomentMark& mark : marks) {
        const double width = std::min(textWidth(qt(mark.moment->label), font), widest);
        const double start =
            std::max(area.left(), std::min(mark.x - width / 2, area.right() - width));
        for (const double top : {middle + fromTrack, middle - fromTrack - rowHeight}) {
            const QRectF label(start, top, width, rowHeight);
            if (top >= area.top() && label.bottom() <= area.bottom() &&
                std::ranges::none_of(taken, [&](const QRectF& other) {
                    return other.intersects(label.adjusted(-gap, 0, gap, 0));
                })) {
                mark.label = taken.emplace_back(label);
                break;
            }
        }
    }
    return marks;
}

} // namespace rollscope::app
