#pragma once

#include "model/kubernetes/api/pod_template.h"

#include <string_view>

namespace rollscope::kubernetes {

// Settings of a Pod template, each with its place if it was written.

Field containerField(const Container& container, std::string_view key);
Field podSpecField(const PodTemplate& podTemplate, std::string_view key);

} // namespace rollscope::kubernetes
