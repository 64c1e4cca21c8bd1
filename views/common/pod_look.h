#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/simulation/analysis/pod_lives.h"

#include <QString>
#include <QStringList>

#include <optional>
#include <tuple>

namespace rollscope::views {

/// Fill means state.
enum class PodFill {
    Ready,    ///< solid
    Settling, ///< pale with a solid foot: Ready, and waiting out minReadySeconds
    Starting, ///< pale
    Unbound,  ///< dashed
    Draining, ///< hatched
};

/// All that a bar or a dot shows of a Pod.
struct PodStyle {
    int hue = -1; ///< grey for a Pod that no Deployment owns
    PodFill fill = PodFill::Ready;
    bool isHarm = false; ///< it is failing, or it is Ready and cannot serve

    bool operator==(const PodStyle&) const = default;
    /// The order in which styles are stacked: from ready to draining, and old before new.
    auto operator<=>(const PodStyle& other) const
    {
        return std::tie(fill, isHarm, hue) <=> std::tie(other.fill, other.isHarm, other.hue);
    }
};

/// What a card adds.
struct PodLook {
    PodStyle style;
    QString version;                ///< "v2"
    QString name;                   ///< "tp8vd"
    QStringList status;             ///< longest wording first: "CrashLoopBackOff", "Crashing"
    std::optional<double> progress; ///< through its start, its minReadySeconds or its drain
    bool operator==(const PodLook&) const = default;
};

/// The hue of a Pod's template.
int hueOf(const Frame& frame, const Pod& pod);

PodStyle styleOf(const Frame& frame, const Pod& pod);
PodStyle styleOf(const PodSpan& span, int hue);

/// `now` moves the progress ring; pass Scene::playhead().
PodLook lookOf(const Frame& frame, const Pod& pod, Time now);

/// A few lines of plain text for a tooltip or a screen reader.
QString describePod(const Frame& frame, const Pod& pod);

} // namespace rollscope::views
