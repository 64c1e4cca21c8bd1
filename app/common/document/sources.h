#pragma once

#include "model/input/document.h"

#include <QStringList>

#include <memory>
#include <vector>

namespace rollscope::app {

using Sources = std::vector<std::shared_ptr<const SourceText>>;

/// Reads files, the manifests in folders, `-` for standard input, and built-in scenarios by name.
/// Throws InputError for one that cannot be read, or once they pass the limit on input together.
Sources readSources(const QStringList& names);

/// The same, and the manifests to roll to, with warnings about what was left out of a folder:
/// its subfolders, unless they are named too, and unrelated files that are broken.
Document readDocument(const QStringList& names, const QStringList& rollTo = {});

/// The names, with each folder followed by those below it that hold files to read.
/// Throws InputError if there are too many to search.
QStringList withSubfolders(const QStringList& names);

/// Whether a folder has no file to read, nor has any below it.
bool isEmptyFolder(const QString& name);

/// Whether a name means a built-in scenario. A file or folder of that name comes first.
bool isBuiltInName(const QString& name);

/// The resource path of a built-in scenario.
QString builtInPath(const QString& name);

/// One file that is compiled into the program.
std::shared_ptr<const SourceText> readResource(const QString& path);

} // namespace rollscope::app
