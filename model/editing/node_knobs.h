#pragma once

#include "model/editing/knob_table.h"

// The knobs that change `nodes`. Each works from the end of the list, and leaves the rest alone.
namespace rollscope::editing {

std::optional<KnobReading> readNodeCount(const KnobSubject& subject);
/// If the scenario has no `nodes` key, the current cluster is first written there.
KnobSettings nodeCountSettings(const KnobSubject& subject, const KnobValue& value);

std::optional<KnobReading> readGpuCount(const KnobSubject& subject);
/// The last pool of GPU nodes grows or shrinks, and one smaller node takes what is left over.
KnobSettings gpuCountSettings(const KnobSubject& subject, const KnobValue& value);

} // namespace rollscope::editing
