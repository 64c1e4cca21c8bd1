#pragma once

#include <QString>

#include <string>

// A golden file holds text that the program produces. With ROLLSCOPE_REGENERATE set, these
// functions write the text there. Otherwise they fail the test at the first line that differs.

namespace rollscope::testing {

void compareWithGolden(const QString& path, const std::string& text);

/// For the part of a Markdown page between `<!-- generated: NAME -->` and `<!-- end -->`.
void compareWithGoldenPart(const QString& path, const std::string& name, const std::string& text);

} // namespace rollscope::testing
