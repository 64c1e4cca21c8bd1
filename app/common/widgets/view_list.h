#pragma once

#include "views/common/view.h"

#include <span>

namespace rollscope::app {

struct ViewEntry {
    ViewKind kind = ViewKind::Pods;
    View* (*make)() = nullptr; ///< the caller owns it

    /// As the command line spells it.
    QString name() const;
    QString title() const;
};

/// The views that the tabs, the number keys, `--view` and exports offer, in the order of ViewKind.
std::span<const ViewEntry> viewList();

const ViewEntry& viewEntry(ViewKind kind);

} // namespace rollscope::app
