#pragma once

#include "model/kubernetes/kubectl/command_line.h"

// The controllers and the scheduler read a Pod's labels from its template. So a command may change
// those of one Pod only where no selector looks.
namespace rollscope::kubernetes::kubectl {

/// With what commands have changed.
const Labels& labelsOf(const Pod& pod);

/// Throws Failure if a selector looks at a label in which these differ from the Pod's template.
void refuseEditOfSelectedLabels(const Frame& frame, const Pod& pod, const Labels& labels);

/// Throws Failure if the object has a selector for a label that a command has changed on a Pod.
void refuseSelectorOnEditedLabels(const Frame& frame, const Object& object);

} // namespace rollscope::kubernetes::kubectl
