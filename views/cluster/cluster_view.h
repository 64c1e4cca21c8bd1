#pragma once

#include "views/cluster/cluster_pictures.h"
#include "views/cluster/setting_change.h"
#include "views/common/painted_view.h"

#include <optional>

namespace rollscope::views {

/// The cluster as it is now: the workload, its revisions, the scheduler, the nodes with their Pods,
/// and the Service. An arrow shows who acts in each step. The replicas and the bounds can be
/// dragged, and a click on the image, a node or a Pod asks for its menu.
class ClusterView : public PaintedView {
    Q_OBJECT

public:
    explicit ClusterView(QWidget* parent = nullptr);

    /// The shapes of the present scene or, during a movement, of its nearer end.
    const ClusterPicture& picture();

signals:
    /// With `isBeside`, the user wants the change made in a copy of the track.
    void settingRequested(const rollscope::views::SettingChange& change, bool isBeside);
    /// A handle was clicked without being dragged, or activated by key.
    void settingMenuRequested(const rollscope::views::SettingHandle& handle,
                              const QPoint& onScreen);
    void imageMenuRequested(int track, rollscope::WorkloadId workload, const QPoint& onScreen);

protected:
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;
    QString tipAt(const QPointF& point) const override;
    QSizeF minimumArea() const override;

    void sceneChanged() override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// A change that is being dragged, or one that was refused.
    struct Proposal {
        SettingHandle handle;
        int by = 0;
    };

    struct Grab {
        double x = 0;
        bool hasMoved = false;
    };

    /// The control, Pod or node at a point that a click acts on, or null.
    const HitArea* clickableAt(const QPointF& point);
    /// The handle of a hit area, or null. Handles come first among the hit areas.
    const SettingHandle* handleOf(std::optional<int> index) const;
    QPoint screenPointBelow(const QRectF& rect) const;
    void propose(const Proposal& proposal, bool isBeside);
    void paintProposal(const Canvas& canvas) const;

    ClusterPictures m_pictures;
    ClusterMotion m_motion;
    QRectF m_area;
    std::vector<HitArea> m_controlAreas; ///< of the handles, then of the images
    std::optional<Proposal> m_proposal;
    std::optional<Grab> m_grab;
    QRectF m_hovered;
};

} // namespace rollscope::views
