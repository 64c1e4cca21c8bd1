#pragma once

#include "views/cluster/cluster_picture.h"
#include "views/common/canvas.h"

namespace rollscope::views {

/// Paints the movement from one picture to another, at `share` from 0 to 1. They may be the same.
void paintCluster(const Canvas& canvas, const ClusterPicture& earlier, const ClusterPicture& later,
                  double share);

// For the legend, and for what the view draws over the picture.
void paintPictureBox(const Canvas& canvas, const PictureBox& box);
void paintPictureLine(const Canvas& canvas, const PictureLine& line);

} // namespace rollscope::views
