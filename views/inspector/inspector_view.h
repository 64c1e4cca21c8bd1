#pragma once

#include "model/simulation/analysis/container_lives.h"
#include "views/common/track_switch.h"
#include "views/inspector/page.h"

namespace rollscope::views {

/// Tells of whatever is selected, and with nothing selected gives the diagnosis of the step.
class InspectorView : public PaintedView {
    Q_OBJECT

public:
    explicit InspectorView(QWidget* parent = nullptr);

    /// That of the present scene and size.
    const Page& page();
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void closeRequested();
    void fieldRequested(const rollscope::Field& field, int track);

protected:
    Controls layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;

private:
    /// What a page depends on, so that motion and scrolling do not write it again.
    struct PageKey {
        std::shared_ptr<const Story> story;
        std::shared_ptr<const Snapshot> now;
        std::optional<Selection> selection;
        int track = 0;
        bool hideFuture = false;
        double width = 0;
        bool operator==(const PageKey&) const = default;
    };

    void layOutHead(QRectF& rest, std::vector<Target>& targets);
    void updatePage(double width);
    void writePage(double width);
    void follow(const Destination& destination);
    /// From the page's coordinates to the view's.
    QRectF placed(const QRectF& rect) const;
    const Pod& selectedPod() const;
    TimeAxis podAxis(const QRectF& plot) const;
    void paintHead(const Canvas& canvas) const;
    void paintPiece(const Canvas& canvas, const Piece& piece) const;

    PageKey m_key;
    Page m_page;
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
