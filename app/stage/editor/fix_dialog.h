#pragma once

#include "app/common/widgets/look.h"
#include "model/input/document.h"

#include <QWidget>

#include <functional>
#include <optional>

namespace rollscope::app {

/// Shows text that cannot be played in an editor, with its problems marked, until it can be.
/// Gives what it has become, or nothing if the user gives up.
std::optional<Document> askToMend(QWidget* parent, const Look& look, const Document& broken,
                                  const std::function<void(const Document&)>& onEdited);

} // namespace rollscope::app
