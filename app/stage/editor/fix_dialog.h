#pragma once

#include "model/input/document.h"

#include <QWidget>

#include <functional>
#include <optional>

namespace rollscope::app {

/// Opens an invalid document in an editor with its errors marked. Returns the corrected document,
/// or nothing if the user cancels.
std::optional<Document> askToFix(QWidget* parent, const Document& broken,
                                 const std::function<void(const Document&)>& onEdited);

} // namespace rollscope::app
