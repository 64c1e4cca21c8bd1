#pragma once

#include "model/editing/pitfalls.h"
#include "model/explanation/wording/diagnosis_words.h"

namespace rollscope::explanation {

/// It quotes the pitfall's two runs if they were played, and promises no result otherwise.
Advice adviceOn(const Pitfall& pitfall);
Note adviceNote(const Pitfall& pitfall);

/// The notes, followed by the advice on a run of the first track. Throws Cancelled.
std::vector<Note> withAdvice(std::vector<Note> notes, const Trace& trace,
                             const std::stop_token& stop = {});

/// A sentence to stand beside a rollout's duration, if its Pods take requests and no probe holds
/// back Ready. Otherwise empty.
std::string missingProbeText(const Frame& frame, DeploymentId deployment);

} // namespace rollscope::explanation
