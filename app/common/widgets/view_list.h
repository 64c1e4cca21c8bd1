#pragma once

#include "app/common/widgets/action_id.h"
#include "views/common/view.h"

#include <span>

namespace rollscope::app {

struct ViewEntry {
    ViewKind kind = ViewKind::Pods;
    View* (*make)() = nullptr; ///< the caller owns it
    ActionId action = ActionId::PodsView;

    /// As the command line spells it.
    QString name() const;
    QString title() const;
    /// The key that shows it.
    QString key() const;
};

/// The views that the tabs, their keys, `--view` and exports offer, in the order of the tabs.
std::span<const ViewEntry> viewList();

const ViewEntry& viewEntry(ViewKind kind);

} // namespace rollscope::app
