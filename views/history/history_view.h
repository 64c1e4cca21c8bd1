#pragma once

#include "views/common/painted_view.h"

#include <memory>

namespace rollscope::views {

/// Shows one track's revisions and the commands that led from one to the next, above its kubectl
/// transcript. It shows nothing after the playhead.
class HistoryView : public PaintedView {
    Q_OBJECT

public:
    explicit HistoryView(QWidget* parent = nullptr);
    ~HistoryView() override;

protected:
    QSizeF minimumArea() const override;
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;

private:
    struct SnapshotLayout;
    struct Layout;

    SnapshotLayout layOutSnapshot(const Snapshot& snapshot, const QRectF& area,
                                  bool followsPlayhead) const;

    std::unique_ptr<Layout> m_layout;
    ScrollRegion m_cards{Qt::Horizontal};
    ScrollRegion m_lines;
};

} // namespace rollscope::views
