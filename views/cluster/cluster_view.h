#pragma once

#include "views/cluster/cluster_pictures.h"
#include "views/common/painted_view.h"

namespace rollscope::views {

/// The cluster as it is now: the workload, its revisions, the scheduler, the nodes with their Pods,
/// and the Service. An arrow shows who acts in each step.
class ClusterView : public PaintedView {
    Q_OBJECT

public:
    explicit ClusterView(QWidget* parent = nullptr);

    /// The shapes of the present scene or, during a movement, of its nearer end.
    const ClusterPicture& picture();

protected:
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;
    QSizeF minimumArea() const override;

private:
    ClusterPictures m_pictures;
    ClusterMotion m_motion;
};

} // namespace rollscope::views
