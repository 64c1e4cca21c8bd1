#pragma once

#include "model/kubernetes/api/validation/cursor.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes::validation {

/// Warns of an apiVersion or a kind that the API server does not serve.
void checkKind(const Cursor& object);

struct FieldCheck {
    bool isTyped = false; ///< the table has the object's kind, and every value is of its type
    std::vector<std::string> unknownFields;
};

/// Warns of unknown fields, with what was likely meant, and of values of the wrong type.
FieldCheck checkFields(const Cursor& object);

} // namespace rollscope::kubernetes::validation
