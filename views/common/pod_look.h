#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/simulation/analysis/pod_lives.h"

#include <QString>
#include <QStringList>

#include <optional>
#include <tuple>

namespace rollscope::views {

/// A Pod's state, shown by how its shape is filled.
enum class PodFill {
    Ready,           ///< solid
    NotYetAvailable, ///< pale with a solid strip: Ready for less than minReadySeconds
    Starting,        ///< pale
    Unbound,         ///< dashed
    Terminating,     ///< hatched
};

/// The colour and fill of a Pod: all that a bar or a dot shows.
struct PodStyle {
    int hue = -1; ///< grey for a Pod that no workload owns
    PodFill fill = PodFill::Ready;
    bool isHarm = false; ///< it is failing, or it is Ready and cannot serve

    bool operator==(const PodStyle&) const = default;
    /// The stacking order: Ready first and terminating last, old before new.
    auto operator<=>(const PodStyle& other) const
    {
        return std::tie(fill, isHarm, hue) <=> std::tie(other.fill, other.isHarm, other.hue);
    }
};

/// A Pod's style with the text and progress ring of its card.
struct PodLook {
    PodStyle style;
    QString version;                ///< "v2"
    QString name;                   ///< "tp8vd"
    QStringList status;             ///< longest wording first: "CrashLoopBackOff", "Crashing"
    std::optional<double> progress; ///< of its startup, minReadySeconds or shutdown, from 0 to 1
    bool operator==(const PodLook&) const = default;
};

/// The hue of a Pod's template.
int hueOf(const Frame& frame, const Pod& pod);

PodStyle styleOf(const Frame& frame, const Pod& pod);
PodStyle styleOf(const PodSpan& span, int hue);

/// `now` moves the progress ring; pass Scene::playhead().
PodLook lookOf(const Frame& frame, const Pod& pod, Time now);

/// A few lines of plain text for a tooltip or a screen reader.
QString describePod(const Frame& frame, const Pod& pod, bool showsImage = true);

} // namespace rollscope::views
