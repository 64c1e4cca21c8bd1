#pragma once

#include "views/common/painted_view.h"
#include "views/pods/readout_row.h"
#include "views/pods/timeline.h"
#include "views/pods/track_header.h"

#include <vector>

namespace rollscope::views {

/// Shows each Pod's life on a time axis, with the tracks side by side.
class PodsView : public PaintedView {
    Q_OBJECT

public:
    explicit PodsView(QWidget* parent = nullptr);

protected:
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;
    QSizeF minimumArea() const override;

private:
    struct TrackCard {
        int track = 0;
        QRectF rect;
        QRectF headerBox;
        TrackHeader header;
        std::optional<Timeline> timeline;
        QRectF figuresBox; ///< empty if they are not shown
        ReadoutRow figures;
    };

    TrackCard layOutCard(int track, const QRectF& rect) const;
    void addControls(const TrackCard& card, HitAreas& controls) const;

    std::vector<TrackCard> m_cards;
};

} // namespace rollscope::views
