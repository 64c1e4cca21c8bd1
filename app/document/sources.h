#pragma once

#include "model/base/problem.h"

#include <QStringList>

#include <memory>
#include <vector>

namespace rollscope {

using Sources = std::vector<std::shared_ptr<const SourceText>>;

/// Reads files, the manifests in folders, `-` for standard input, and built-in scenarios by name.
/// Throws InputError for one that cannot be read, or once they pass the limit on input together.
Sources readSources(const QStringList& names);

/// Whether a name means a built-in scenario. A file or folder of that name comes first.
bool namesBuiltIn(const QString& name);

/// How the name of an interview exercise's run begins.
inline constexpr QLatin1StringView exercisePrefix("interview: ");

/// Where a built-in scenario is among the resources.
QString builtInPath(const QString& name);

/// One file that is compiled into the program.
std::shared_ptr<const SourceText> readResource(const QString& path);

} // namespace rollscope
