#pragma once

#include "views/common/painted_view.h"

#include <memory>
#include <vector>

namespace rollscope::views {

struct Timeline;

/// Shows all tracks side by side, each with its revisions and Pods, its rollout bounds, and a
/// timeline of its Pods.
class PodsView : public PaintedView {
    Q_OBJECT

public:
    explicit PodsView(QWidget* parent = nullptr);
    ~PodsView() override;

protected:
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;
    QSizeF minimumArea() const override;

private:
    struct SnapshotLayout;

    /// Lays out a snapshot, or reuses the layout from the previous frame of the animation.
    std::shared_ptr<const SnapshotLayout> layOutSnapshot(const Snapshot& snapshot,
                                                         const QRectF& area) const;

    std::shared_ptr<const SnapshotLayout> m_earlier;
    std::shared_ptr<const SnapshotLayout> m_later;
    std::vector<Timeline> m_timelines;
};

} // namespace rollscope::views
