#include "views/common/emphasis.h"

#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace rollscope::views {

namespace {

constexpr double labelSpacing = 10;

QFont labelTextFont()
{
    return textFont(18, QFont::Bold);
}

QFont labelNoteFont()
{
    return textFont(18);
}

struct PlacedLabel {
    ShownLabel shown;
    QRectF rect;
};

} // namespace

bool showsPart(const Scene& scene, ViewPart part, bool byDefault)
{
    const ChapterDisplay* display = scene.nearestDisplay();
    if (!display || display->view != entryOf(part).view || display->parts.empty()) {
        return byDefault;
    }
    return std::ranges::count(display->parts, part) > 0;
}

void fadeChangeOfParts(const Canvas& canvas, const Scene& scene)
{
    if (!scene.display || !scene.displayFrom) {
        return;
    }
    const auto arrangementOf = [](const ChapterDisplay& display) {
        const bool showsOneTrack =
            display.view != ViewKind::Pods && display.view != ViewKind::Traffic;
        return std::tuple(display.view, display.parts, display.tracks,
                          showsOneTrack ? display.track : 0);
    };
    const double strength = 1 - std::abs(2 * scene.displayBlend - 1);
    if (strength > 0 && arrangementOf(*scene.display) != arrangementOf(*scene.displayFrom)) {
        const ScopedOpacity veil(canvas, strength * strength);
        const QRectF window = canvas.painter.window();
        canvas.painter.fillRect(canvas.painter.worldTransform().inverted().mapRect(window),
                                canvas.theme.background);
    }
}

PodEmphasis::PodEmphasis(const Scene& scene, int track)
    : m_scene(scene), m_track(track), m_frame(motionOf(scene).later->frames[track]),
      m_earlierStep(scene.story->highlight(motionOf(scene).earlier->step, track).pods),
      m_laterStep(scene.story->highlight(motionOf(scene).later->step, track).pods)
{
    const auto isDrawn = [](const PictureObject& lit) {
        return !std::holds_alternative<SingletonObject>(lit.object);
    };
    for (const ChapterDisplay* display : {scene.displayFrom.get(), scene.display.get()}) {
        m_dims = m_dims || (display && display->highlights &&
                            std::ranges::any_of(*display->highlights, isDrawn));
    }
}

double PodEmphasis::ownDimming(const PictureObject& object) const
{
    return m_dims ? m_scene.dimming(object) : 0;
}

double PodEmphasis::dimming(PodId pod) const
{
    double least = ownDimming({m_track, pod});
    if (least > 0 && m_frame.pods.contains(pod)) {
        if (const std::optional<RevisionId> owner = m_frame.pods[pod].owner) {
            least = std::min(least, ownDimming({m_track, *owner}));
        }
        if (const std::optional<NodeId> node = m_frame.pods[pod].node) {
            least = std::min(least, ownDimming({m_track, *node}));
        }
    }
    return least;
}

double PodEmphasis::leastDimming(const PictureObject& holder, std::span<const PodId> pods) const
{
    double least = ownDimming(holder);
    for (const PodId pod : pods) {
        least = std::min(least, ownDimming({m_track, pod}));
    }
    return least;
}

double PodEmphasis::dimming(RevisionId revision) const
{
    return leastDimming({m_track, revision}, m_frame.revisions[revision].pods);
}

double PodEmphasis::dimming(NodeId node) const
{
    return m_frame.nodes.contains(node) ? leastDimming({m_track, node}, m_frame.nodes[node].pods)
                                        : 0;
}

double PodEmphasis::dimmingOfHue(int hue) const
{
    std::optional<double> least;
    for (const Revision& revision : m_frame.revisions) {
        if (m_dims && revision.version.hue == hue) {
            least = std::min(least.value_or(1), dimming(revision.id));
        }
    }
    return least.value_or(0);
}

double PodEmphasis::stepRingOpacity(PodId pod) const
{
    const auto isIn = [pod](const std::vector<PodId>& pods) {
        return std::ranges::count(pods, pod) > 0 ? 1.0 : 0.0;
    };
    return std::lerp(isIn(m_earlierStep), isIn(m_laterStep), motionOf(m_scene).share) *
           (1 - m_scene.highlightShare());
}

bool PodEmphasis::isSelected(PodId pod) const
{
    return selectedIn<PodId>(m_scene, m_track) == pod;
}

std::vector<ShownLabel> labelsOfTrack(const Scene& scene, int track)
{
    std::vector<ShownLabel> labels = scene.labels();
    std::erase_if(labels, [track](const ShownLabel& shown) {
        return shown.label->objects.front().track != track;
    });
    return labels;
}

double labelRoomShare(std::span<const ShownLabel> labels)
{
    return labels.empty()
               ? 0
               : std::min(2 * std::ranges::max(labels, {}, &ShownLabel::opacity).opacity, 1.0);
}

double labelColumnWidth(std::span<const ShownLabel> labels, double widest)
{
    double width = 0;
    for (const ShownLabel& shown : labels) {
        const double wanted = 1 + std::max(textWidth(qt(shown.label->text), labelTextFont()),
                                           textWidth(qt(shown.label->note), labelNoteFont()));
        width = std::max(width, std::min(wanted, widest) * labelRoomShare({&shown, 1}));
    }
    return width;
}

void drawLabelColumn(const Canvas& canvas, std::span<const ShownLabel> labels, const QRectF& column,
                     const PlaceOf& placeOf)
{
    std::vector<PlacedLabel> placed;
    for (const ShownLabel& shown : labels) {
        if (shown.opacity <= 0.5) {
            continue;
        }
        std::vector<double> levels;
        for (const PictureObject& object : shown.label->objects) {
            if (const QRectF place = placeOf(object); !place.isEmpty()) {
                levels.push_back(place.center().y());
            }
        }
        const double level =
            levels.empty() ? column.top()
                           : std::midpoint(std::ranges::min(levels), std::ranges::max(levels));
        const double height =
            wrappedHeight(qt(shown.label->text), labelTextFont(), column.width()) +
            wrappedHeight(qt(shown.label->note), labelNoteFont(), column.width());
        placed.push_back({shown, {column.left(), level - height / 2, column.width(), height}});
    }
    std::ranges::stable_sort(placed, {},
                             [](const PlacedLabel& label) { return label.rect.center().y(); });
    double edge = column.top();
    for (PlacedLabel& label : placed) {
        label.rect.moveTop(std::max(label.rect.top(), edge));
        edge = label.rect.bottom() + labelSpacing;
    }
    edge = column.bottom();
    for (PlacedLabel& label : placed | std::views::reverse) {
        QRectF& rest = label.rect;
        rest.moveBottom(std::min(rest.bottom(), edge));
        rest.setTop(std::clamp(column.top(), rest.top(), rest.bottom()));
        edge = rest.top() - labelSpacing;
        const ScopedOpacity faded(canvas, 2 * label.shown.opacity - 1);
        cutTop(rest, drawWrapped(canvas, rest, qt(label.shown.label->text),
                                 {labelTextFont(), canvas.theme.ink}));
        drawWrapped(canvas, rest, qt(label.shown.label->note), {labelNoteFont(), canvas.theme.dim});
    }
}

} // namespace rollscope::views
