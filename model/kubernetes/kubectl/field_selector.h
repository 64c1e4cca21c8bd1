#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// The value of `--field-selector`, such as "status.phase!=Running,spec.nodeName=node-1".
class FieldSelector {
public:
    /// Throws Failure if it is malformed, or names a field that the kind cannot be selected by.
    FieldSelector(const Arguments& arguments, const ApiKind& kind);

    bool matches(const Frame& frame, const Resource& resource) const;

private:
    struct Term {
        std::string field;
        std::string value;
        bool isNegated = false;
    };

    std::vector<Term> m_terms;
};

} // namespace rollscope::kubernetes::kubectl
