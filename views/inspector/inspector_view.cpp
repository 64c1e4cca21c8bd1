#include "views/inspector/inspector_view.h"

#include "model/base/overloaded.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/inspector/pages.h"
#include "views/inspector/probe_timeline.h"
#include "views/inspector/stop_ruler.h"

#include <cmath>

namespace rollscope::views {
namespace {

constexpr double inspectorWidth = 420;
constexpr double inspectorPadding = 18;
constexpr double scrollPitch = 20;

QColor colourFor(const Theme& theme, TextColour ink)
{
    switch (ink) {
    case TextColour::Dim: return theme.dim;
    case TextColour::Accent: return theme.accent;
    case TextColour::Harm: return theme.harm;
    case TextColour::Normal: break;
    }
    return theme.ink;
}

QString titleOf(const std::optional<Selection>& selection)
{
    if (!selection) {
        return "Diagnosis";
    }
    return std::visit(Overloaded{[](PodId) { return "Pod"; }, [](RevisionId) { return "Revision"; },
                                 [](NodeId) { return "Node"; }},
                      selection->object);
}

/// Writes the selected object's page. Returns false if the object does not exist yet.
bool writeSelected(PageWriter& writer, const PageContext& context,
                   std::span<const ContainerLife> lives)
{
    const Frame& frame = context.frame;
    const auto& object = context.scene.selection->object;
    if (const auto* pod = std::get_if<PodId>(&object); pod && frame.pods.contains(*pod)) {
        writePodPage(writer, context, frame.pods[*pod], lives);
    } else if (const auto* set = std::get_if<RevisionId>(&object);
               set && frame.revisions.contains(*set)) {
        writeRevisionPage(writer, context, frame.revisions[*set]);
    } else if (const auto* node = std::get_if<NodeId>(&object);
               node && frame.nodes.contains(*node)) {
        writeNodePage(writer, context, frame.nodes[*node]);
    } else {
        return false;
    }
    return true;
}

} // namespace

InspectorView::InspectorView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Inspector");
}

const InspectorPage& InspectorView::page()
{
    controls();
    return m_page;
}

QSize InspectorView::sizeHint() const
{
    return {qRound(inspectorWidth * scene().scale), 0};
}

QSize InspectorView::minimumSizeHint() const
{
    return sizeHint() * 0.85;
}

HitAreas InspectorView::layOut(const QRectF& area)
{
    // Drop the left margin, because the neighbouring view already has one.
    m_card = area.adjusted(-19, 0, 0, 0);
    HitAreas controls;
    // A click between the links keeps the selection.
    controls.targets.push_back({.rect = inset(area, -20), .takesFocus = false});
    QRectF rest = inset(m_card, inspectorPadding, 10);
    layOutHead(rest, controls.targets);

    updatePage(rest.width());
    m_viewport = rest;
    m_scroll.setItems(rest, static_cast<int>(std::ceil(m_page.height / scrollPitch)), scrollPitch);
    controls.regions.push_back(&m_scroll);
    for (const PageLink& link : m_page.links) {
        const QRectF rect = mapFromPage(link.rect);
        controls.targets.push_back({.rect = rect.intersected(m_viewport),
                                    .action = [this, to = link.destination] { follow(to); },
                                    .tip = link.tip,
                                    .group = 2 + link.section,
                                    .takesFocus = m_viewport.contains(rect.center())});
    }
    for (const PageItem& item : m_page.items) {
        const QRectF plot = probeTimelinePlot(mapFromPage(item.rect)).intersected(m_viewport);
        if (std::holds_alternative<TimelineItem>(item.content) && !plot.isEmpty()) {
            controls.axes.push_back(podAxis(plot));
        }
    }
    return controls;
}

void InspectorView::layOutHead(QRectF& rest, std::vector<HitArea>& targets)
{
    m_title = cutTop(rest, 32);
    m_close = centred(cutRight(m_title, 24), 24, 24);
    m_back = {};
    m_tracks = {};
    if (scene().selection) {
        cutRight(m_title, 10);
        m_back = centred(cutRight(m_title, 90), 90, 24);
        targets.push_back({.rect = m_back,
                           .action = [this] { emit selectionRequested(std::nullopt); },
                           .tip = "Back to the diagnosis of this step",
                           .group = 1});
    }
    targets.push_back({.rect = m_close,
                       .action = [this] { emit closeRequested(); },
                       .tip = "Close the inspector",
                       .group = 1});
    if (!scene().selection && scene().story->trackCount() > 1) {
        cutTop(rest, 4);
        m_tracks = TrackSwitch(scene(), cutTop(rest, 30));
        m_tracks.addTargets(*this, targets);
    }
    cutTop(rest, 8);
}

void InspectorView::updatePage(double width)
{
    const Scene& shown = scene();
    const PageKey key{shown.story, shown.now,        shown.selection,
                      shown.track, shown.hideFuture, width};
    if (key == m_key) {
        return;
    }
    if (key.story != m_key.story || key.selection != m_key.selection) {
        m_scroll = {};
        m_lives.clear();
        if (const auto* pod =
                key.selection ? std::get_if<PodId>(&key.selection->object) : nullptr) {
            m_lives = containerLives(PageContext(shown).trace, *pod);
        }
    }
    m_key = key;
    writePage(width);
}

void InspectorView::writePage(double width)
{
    const PageContext context(scene());
    PageWriter writer(width);
    if (!scene().selection) {
        writeDiagnosisPage(writer, context);
    } else if (!writeSelected(writer, context, m_lives)) {
        writer.paragraph("It does not exist yet at this step.", bodyFont(), TextColour::Dim);
    }
    m_page = std::move(writer).page();
}

void InspectorView::follow(const LinkDestination& destination)
{
    std::visit(Overloaded{[&](const Selection& selection) { emit selectionRequested(selection); },
                          [&](StepNumber number) { emit stepRequested(number.step); },
                          [&](const Field& field) {
                              emit fieldRequested(field, scene().selection
                                                             ? scene().selection->track
                                                             : scene().track);
                          }},
               destination);
}

QRectF InspectorView::mapFromPage(const QRectF& rect) const
{
    return rect.translated(m_viewport.left(), m_viewport.top() - m_scroll.first() * scrollPitch);
}

const Pod& InspectorView::selectedPod() const
{
    return PageContext(scene()).frame.pods[std::get<PodId>(scene().selection->object)];
}

TimeAxis InspectorView::podAxis(const QRectF& plot) const
{
    TimeAxis axis(scene(), plot);
    if (!scene().zoom) {
        axis.scale.window = defaultTimeRange(selectedPod(), scene().now->position.time);
    }
    return axis;
}

void InspectorView::paint(const Canvas& canvas) const
{
    drawCard(canvas, m_card);
    paintHead(canvas);
    m_scroll.drawBar(canvas);
    // The inspector is never exported, so it can use clipping.
    const QRectF shown = m_viewport.adjusted(-6, 0, 6, 0);
    canvas.painter.save();
    canvas.painter.setClipRect(shown);
    for (const PageItem& item : m_page.items) {
        if (const QRectF rect = mapFromPage(item.rect);
            rect.bottom() > shown.top() && rect.top() < shown.bottom()) {
            paintItem(canvas, item);
        }
    }
    canvas.painter.restore();
}

void InspectorView::paintHead(const Canvas& canvas) const
{
    const Theme& theme = canvas.theme;
    QRectF rest = m_title;
    cutLeft(rest, drawTitle(canvas, rest, titleOf(scene().selection)) + 10);
    const Scenario& scenario = scene().story->scenario();
    const bool namesTrack = scene().selection && scenario.tracks.size() > 1;
    drawText(canvas, rest,
             namesTrack ? qt(PageContext(scene()).trace.track().name)
                        : "at " + qt(clockText(scene().now->position.time)),
             {textFont(13), theme.dim});
    if (scene().selection) {
        drawText(canvas, m_back, "‹ Diagnosis", {textFont(13), theme.accent, Qt::AlignRight});
    }
    drawIcon(canvas, centred(m_close, 14, 14), Icon::Cross, theme.dim);
    m_tracks.draw(canvas);
}

void InspectorView::paintItem(const Canvas& canvas, const PageItem& item) const
{
    const Theme& theme = canvas.theme;
    const QRectF rect = mapFromPage(item.rect);
    const Frame& frame = PageContext(scene()).frame;
    const auto byKind = Overloaded{
        [&](const TextItem& line) {
            drawText(canvas, rect, line.text, {line.font, colourFor(theme, line.ink), line.align});
        },
        [&](const PanelItem& panel) {
            fillRounded(canvas, rect, 7,
                        panel.tone == Tone::Plain ? theme.soft
                                                  : theme.tint(colourOf(theme, panel.tone), 0.12));
        },
        [&](const PillItem& pill) { drawPill(canvas, rect, pill.text, pill.tone); },
        [&](const BadgeItem& badge) {
            fillRounded(canvas, rect, rect.height() / 2, badge.isHarm ? theme.harm : theme.dim);
            drawText(canvas, rect, QString::number(badge.number),
                     {textFont(12, QFont::Bold), theme.card, Qt::AlignHCenter});
        },
        [&](RuleItem) {
            const QPointF middle = rect.center();
            drawLine(canvas,
                     rect.width() > rect.height()
                         ? QLineF(rect.left(), middle.y(), rect.right(), middle.y())
                         : QLineF(middle.x(), rect.top(), middle.x(), rect.bottom()),
                     theme.line, rect.width() > rect.height() ? 1 : 2);
        },
        [&](WarningItem) { drawIcon(canvas, rect, Icon::Warning, theme.harm); },
        [&](const PodStyle& style) { drawPodBar(canvas, rect, style, rect.height() / 4); },
        [&](TimelineItem) {
            drawProbeTimeline(canvas, rect, podAxis(probeTimelinePlot(rect)),
                              *selectedPod().podTemplate, hueOf(frame, selectedPod()), m_lives);
        },
        [&](RulerItem) {
            drawStopRuler(canvas, rect, *stopTimersOf(frame, selectedPod(), m_lives),
                          hueOf(frame, selectedPod()), scene().playhead());
        }};
    std::visit(byKind, item.content);
}

} // namespace rollscope::views
