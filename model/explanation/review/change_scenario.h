#pragma once

#include "model/explanation/review/change_set.h"

namespace rollscope::explanation {

/// How much of a change a run makes.
enum class ChangeExtent { Whole, WithoutRemovingWorkloads, Nothing };

/// A scenario of one track that starts with the old side, applies the new one, and deletes what
/// was removed. `options` has the times and the GPUs. Throws InputError.
Scenario scenarioOfChange(const ChangeSet& change, const Overlay& options, ChangeExtent extent);

} // namespace rollscope::explanation
