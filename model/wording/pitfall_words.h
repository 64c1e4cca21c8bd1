#pragma once

#include "model/edit/pitfalls.h"
#include "model/wording/diagnosis_words.h"

namespace rollscope {

/// Its figures are those of the two runs that prove it.
Advice adviceOn(const Pitfall& pitfall);

} // namespace rollscope
