#pragma once

#include "model/simulation/analysis/pod_lives.h"
#include "views/common/segmented_control.h"
#include "views/inspector/page.h"

namespace rollscope::views {

/// Describes the selected object or, with no selection, shows the diagnosis of the current step.
class InspectorView : public PaintedView {
    Q_OBJECT

public:
    explicit InspectorView(QWidget* parent = nullptr);

    /// The page for the current scene and size.
    const InspectorPage& page();
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void closeRequested();
    void fieldRequested(const rollscope::Field& field, int track);

protected:
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;

private:
    /// The inputs of a page, so that it is not rebuilt for an animation or for scrolling.
    struct PageKey {
        std::shared_ptr<const Story> story;
        std::shared_ptr<const Snapshot> now;
        std::optional<Selection> selection;
        int track = 0;
        bool hideFuture = false;
        double width = 0;
        bool operator==(const PageKey&) const = default;
    };

    void layOutHead(QRectF& rest, std::vector<HitArea>& targets);
    void updatePage(double width);
    void writePage(double width);
    void follow(const LinkDestination& destination);
    /// Maps page coordinates to view coordinates.
    QRectF mapFromPage(const QRectF& rect) const;
    const Pod& selectedPod() const;
    TimeAxis podAxis(const QRectF& plot) const;
    void paintHead(const Canvas& canvas) const;
    void paintItem(const Canvas& canvas, const PageItem& item) const;

    PageKey m_key;
    InspectorPage m_page;
    std::vector<ContainerLife> m_lives; ///< of the selected Pod

    QRectF m_card;
    QRectF m_title;
    QRectF m_back;
    QRectF m_close;
    QRectF m_viewport;
    TrackSwitch m_tracks;
    ScrollRegion m_scroll;
};

} // namespace rollscope::views
