#pragma once

#include "model/api/objects.h"
#include "model/source/field_reader.h"

namespace rollscope {

// The kinds that limit what may be done with Pods.

ResourceQuota readQuota(const FieldReader& root, const Metadata& meta);
LimitRange readLimitRange(const FieldReader& root, const Metadata& meta);
DisruptionBudget readBudget(const FieldReader& root, const Metadata& meta);

} // namespace rollscope
