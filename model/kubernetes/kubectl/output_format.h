#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/kubectl/command_line.h"

#include <span>
#include <string>

namespace rollscope::kubernetes::kubectl {

/// What `-o` asks for.
struct OutputFormat {
    enum class Kind { Table, Name, Yaml, Json, JsonPath, JsonPathAsJson, CustomColumns };

    /// Throws Failure for a format that is unknown, not simulated or incomplete.
    explicit OutputFormat(const Arguments& arguments);

    /// The text for whole objects, in any format but Table and Name. Unless `isSingle`, they are
    /// printed as a List.
    std::string textOf(std::span<const Value> objects, bool isSingle) const;

    Kind kind = Kind::Table;
    std::string pattern; ///< what follows "="
    bool showsHeadings = true;
};

} // namespace rollscope::kubernetes::kubectl
