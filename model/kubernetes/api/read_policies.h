#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

namespace rollscope::kubernetes {


ResourceQuota readQuota(const FieldReader& root, const Metadata& meta);
LimitRange readLimitRange(const FieldReader& root, const Metadata& meta);
DisruptionBudget readBudget(const FieldReader& root, const Metadata& meta);

} // namespace rollscope::kubernetes
