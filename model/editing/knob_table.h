#pragma once

#include "model/editing/path.h"
#include "model/simulation/load/read_scenario.h"

#include <functional>
#include <optional>
#include <span>

namespace rollscope::editing {

/// A setting that the window can edit, in the order of knobTable().
enum class Knob {
    Replicas,
    Strategy,
    UpdateStrategy,
    Partition,
    PodManagement,
    MaxSurge,
    MaxUnavailable,
    MinReady,
    StartTime,
    InitTime,
    ShutdownTime,
    PreStop,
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
    Preemption,
    MaxNodes,
    ProvisionTime,
    Load,
    CpuTarget,
    MinReplicas,
    MaxReplicas,
    ScaleDownWindow,
    StartCpuTime,
    RequestRate,
    RequestTime,
    EndpointLag,
    Registration,
    ReadinessGate,
};

/// A count, seconds, or the index of a choice.
struct KnobValue {
    double number = 0;
    bool isPercent = false;
    bool operator==(const KnobValue&) const = default;
};

/// A knob's current value and its allowed range.
struct KnobState {
    KnobValue value;
    double least = 0;
    double most = 0;
    double sliderMax = 0;    ///< a suitable maximum for a slider
    std::optional<int> pods; ///< maxSurge or maxUnavailable, resolved to Pods
    KnobValue inOtherUnit;   ///< the same bound, converted between a count and a percentage
    bool isOverlaid = false; ///< it is stored in the overlay, which applies to every track
};

/// The data that a knob's value is read from.
struct KnobInputs {
    const Track& track;
    Value keys; ///< the scenario's keys, overridden by the track's
    const Overlay& overlay;
};

/// A value to write at a path. An absent value removes the key.
struct KnobSetting {
    ValuePath path;
    Value value;
};
using KnobSettings = std::vector<KnobSetting>;

/// How one knob is labelled, read and written.
struct KnobSpec {
    enum class Unit { Count, CountOrPercent, WholeSeconds, Seconds, PerSecond, Cpus, Choice };

    Knob knob = Knob::Replicas;
    std::string_view group;
    std::string label;
    Unit unit = Unit::Count;
    /// The scenario key in which the settings' paths start; empty for the focus workload.
    std::string key;
    /// Returns nothing if the knob does not apply, such as maxSurge with Recreate.
    std::function<std::optional<KnobState>(const KnobInputs&)> read;
    std::function<KnobSettings(const KnobInputs&, const KnobValue&)> settings;
    std::vector<std::string_view> choices;

    bool takesFractions() const
    {
        return unit == Unit::Seconds || unit == Unit::PerSecond || unit == Unit::Cpus;
    }
};

std::span<const KnobSpec> knobTable();
const KnobSpec& knobSpec(Knob knob);

/// The knob that replaces an assumption, if there is one.
std::optional<Knob> knobFor(const Note& note);

/// In a workload, the path of one probe of its main container.
ValuePath probePath(ProbeKind kind);
/// A new probe for a container. It copies the handler of one of the container's probes, if any.
Value newProbe(const Container& container, ProbeKind kind);

} // namespace rollscope::editing
