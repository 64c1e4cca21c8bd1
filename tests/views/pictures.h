#pragma once

#include "views/common/view.h"

#include <QImage>

namespace rollscope::testing {

/// A rollout to v2 at t = 5, in up to four tracks: 1/0 or for many replicas 10%/0; Recreate; the
/// defaults; and 100%/0. v3 never gets ready. `script` is YAML for further entries.
std::shared_ptr<const Story> rolloutStory(int replicas, int tracks, const QString& script = {});

/// One entry for rolloutStory's script.
QString scriptEntry(int seconds, const QString& kubectlArguments);

/// Gives a view the size and the scale that it has in a window of this size.
void showIn(View& view, Scene scene, QSize window);

/// The ratio of WCAG, from 1 to 21.
double contrastOf(const QColor& one, const QColor& other);

QImage pictureOf(View& view);

struct DrawnText {
    QString text;
    QRectF box; ///< from the capitals' top to the baseline, in the widget's pixels
};

std::vector<DrawnText> textsOf(QWidget& widget);

/// All of them, each between bars: "|Revision 1|wants 4|".
QString wordsOf(QWidget& widget);

/// Names a text that overlaps another or leaves the widget; empty if none does.
QString misplacedText(QWidget& widget);

} // namespace rollscope::testing
