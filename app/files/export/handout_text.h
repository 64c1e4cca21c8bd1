#pragma once

#include "app/files/export/lesson_words.h"
#include "app/files/export/request.h"
#include "views/common/text.h"

#include <vector>

namespace rollscope::app {

/// One line of a page that holds only words, in design units.
struct HandoutLine {
    QRectF box;
    QString text;
    TextStyle style;
    bool hasBullet = false;
    std::optional<std::size_t> leadsTo; ///< in the contents: the step whose page it names
};

using HandoutPage = std::vector<HandoutLine>;

/// The title, the question, the chapters and the notes; more than one page only if they need it.
std::vector<HandoutPage> openingPages(const ExportRequest& request, const LessonWords& lesson,
                                      const QRectF& area);

/// None if there is nothing to remember.
std::vector<HandoutPage> closingPages(const QStringList& toRemember, const Theme& theme,
                                      const QRectF& area);

} // namespace rollscope::app
