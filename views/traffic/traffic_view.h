#pragma once

#include "views/common/view.h"
#include "views/traffic/flow.h"
#include "views/traffic/guard_strip.h"
#include "views/traffic/plot_paint.h"
#include "views/traffic/traffic_card.h"

namespace rollscope::views {

/// Shows each track's Service, endpoints and requests, with charts on a shared time axis.
class TrafficView : public PaintedView {
    Q_OBJECT

public:
    explicit TrafficView(QWidget* parent = nullptr);

    /// The layout of one track for the current scene.
    struct Panel {
        int track = 0;
        TrafficCard parts;
        RequestSummary tally;
        ServicePodCounts level;
        FlowLayout earlier;
        FlowLayout later;
        GuardStrip guards;
        std::vector<PlotSlot> plots;
        QRectF labelColumn;
    };

    const std::vector<Panel>& panels() const { return m_panels; }
    QString tipAt(const QPointF& point) const override;

protected:
    QSizeF minimumArea() const override;
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;

private:
    /// Data for one track that does not depend on the position.
    struct TrackData {
        std::set<WorkloadId> scope; ///< the workloads that ever take the traffic
        std::vector<GuardMark> guardMarks;
        std::map<PlotKind, PlotChart> pictures;
    };

    void readStory();
    std::vector<PlotKind> shownKinds(bool hasTraffic) const;
    Panel layOutPanel(int track, const QRectF& card) const;
    void addControls(const Panel& panel, HitAreas& controls);
    void plotShownCharts();
    void paintPanel(const Canvas& canvas, const Panel& panel) const;

    std::shared_ptr<const Story> m_story;
    std::vector<TrackData> m_trackData;
    std::vector<PlotKind> m_kinds;
    bool m_hasGuards = false;
    const Theme* m_plottedTheme = nullptr;
    Duration m_plottedBin = 0s;
    Time m_plottedHorizon = never;

    PlotKind m_chosen = PlotKind::Requests; ///< the selected tab, if charts share a slot
    std::vector<Panel> m_panels;
    std::map<PlotKind, double> m_axisMaxima; ///< top of each y axis, shared by all tracks
};

} // namespace rollscope::views
