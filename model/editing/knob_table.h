#pragma once

#include "model/editing/path.h"
#include "model/simulation/load/read_scenario.h"

#include <functional>
#include <optional>
#include <span>

namespace rollscope::editing {

/// In the order of the table.
enum class Knob {
    Replicas,
    Strategy,
    MaxSurge,
    MaxUnavailable,
    MinReady,
    StartTime,
    DrainTime,
    GracePeriod,
    Fault,
    ReadinessProbe,
    ReadinessPeriod,
    ReadinessThreshold,
    LivenessProbe,
    LivenessPeriod,
    LivenessThreshold,
    StartupProbe,
    StartupPeriod,
    StartupThreshold,
    Nodes,
    Gpus,
    RequestRate,
    RequestTime,
    EndpointLag,
};

/// A count, seconds, or the position of a choice.
struct KnobValue {
    double number = 0;
    bool isPercent = false;
    bool operator==(const KnobValue&) const = default;
};

/// Where a knob stands, and how far it may turn from there.
struct KnobReading {
    KnobValue value;
    double least = 0;
    double most = 0;
    double usualMost = 0;    ///< where a slider might end
    std::optional<int> pods; ///< what a bound comes to
    KnobValue inOtherUnit;   ///< a bound of as many Pods, as a count or as a percentage
    bool isOverlaid = false; ///< it is kept in the overlay, which holds for every track
};

/// What a knob looks at.
struct KnobSubject {
    const Track& track;
    Value keys; ///< the scenario's, under those that the track replaces
    const Overlay& overlay;
};

/// An absent value removes.
struct KnobSetting {
    ValuePath path;
    Value value;
};
using KnobSettings = std::vector<KnobSetting>;

struct KnobRule {
    enum class Unit { Count, CountOrPercent, WholeSeconds, Seconds, PerSecond, Choice };

    Knob knob = Knob::Replicas;
    std::string_view group;
    std::string label;
    Unit unit = Unit::Count;
    /// The scenario key in which the settings' paths start; empty for the focus Deployment.
    std::string key;
    /// Nothing where the knob has no meaning, as a bound under Recreate.
    std::function<std::optional<KnobReading>(const KnobSubject&)> read;
    std::function<KnobSettings(const KnobSubject&, const KnobValue&)> settings;
    std::vector<std::string_view> choices;

    bool takesFractions() const { return unit == Unit::Seconds || unit == Unit::PerSecond; }
};

std::span<const KnobRule> knobTable();
const KnobRule& ruleOf(Knob knob);

/// The knob that replaces an assumption, if there is one.
std::optional<Knob> knobFor(const Note& note);

/// In a Deployment, the path of one probe of its main container.
ValuePath probePath(ProbeKind kind);
/// A probe for a container that lacks it. It asks as another of its probes does, if it has one.
Value newProbe(const Container& container, ProbeKind kind);

/// The image that a track's script releases last; without a release, the one that runs.
std::string releasedImage(const Track& track);

} // namespace rollscope::editing
