#pragma once

#include "model/explanation/review/review.h"

namespace rollscope::explanation {

/// The verdict, a table of the workloads, and then their failures and the notes. The warnings from
/// reading the files are left out, unless they are decisive.
std::string reviewText(const Review& review);
/// The same for a pull request. Nothing from the manifests is read as markup.
std::string reviewMarkdown(const Review& review);
std::string reviewJson(const Review& review);

} // namespace rollscope::explanation
