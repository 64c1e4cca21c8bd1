#include "views/cluster/cluster_view.h"

#include "views/cluster/picture_paint.h"
#include "views/common/pod_glyph.h"

namespace rollscope::views {

ClusterView::ClusterView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Cluster");
}

const ClusterPicture& ClusterView::picture()
{
    controls();
    return m_motion.nearest();
}

QSizeF ClusterView::minimumArea() const
{
    if (height() > width()) {
        return {400, presentedHeight};
    }
    return {scene().drawnTracks().size() == 1 ? 820.0 : 1000.0, presentedHeight};
}

HitAreas ClusterView::layOut(const QRectF& area)
{
    m_motion = m_pictures.at(scene(), area);
    return {.targets = m_motion.nearest().targets};
}

void ClusterView::paint(const Canvas& canvas) const
{
    paintCluster(canvas, *m_motion.earlier, *m_motion.later, m_motion.share);
    for (const HitArea& target : m_motion.nearest().targets) {
        if (target.selection && target.selection == scene().selection) {
            drawRing(canvas, target.rect, podRadius(target.rect), Ring::Selection);
        }
    }
}

} // namespace rollscope::views
