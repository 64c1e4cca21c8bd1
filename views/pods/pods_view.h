#pragma once

#include "views/common/painted_view.h"

#include <memory>
#include <vector>

namespace rollscope::views {

struct Timeline;

/// Every track side by side: its ReplicaSets and their Pods, its bounds, and each Pod's life.
class PodsView : public PaintedView {
    Q_OBJECT

public:
    explicit PodsView(QWidget* parent = nullptr);
    ~PodsView() override;

    /// Leaves the floor, the ceiling and what a percentage comes to for the viewer to work out.
    void setHidesBounds(bool hides);

protected:
    Controls layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;
    QSizeF leastArea() const override;

private:
    struct Still;

    /// Reuses a layout from the last frame of the same move.
    std::shared_ptr<const Still> stillOf(const Snapshot& snapshot, const QRectF& area) const;

    std::shared_ptr<const Still> m_earlier;
    std::shared_ptr<const Still> m_later;
    std::vector<Timeline> m_timelines;
    bool m_hidesBounds = false;
};

} // namespace rollscope::views
