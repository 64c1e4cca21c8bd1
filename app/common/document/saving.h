#pragma once

#include "model/input/document.h"

#include <QIODevice>
#include <QStringList>

#include <functional>
#include <string>

// Every file that Rollscope writes goes through replaceFile().
namespace rollscope::app {

/// Writes the whole file, or leaves the old one as it was and throws InputError.
/// `write` produces the contents in memory, and returns false if it cannot.
void replaceFile(const QString& path, const std::function<bool(QIODevice&)>& write);
void replaceFile(const QString& path, const QByteArray& bytes);

/// Replaces a text file, keeping its encoding and byte-order mark.
void saveText(const QString& path, const std::string& text);

/// Whether two paths lead to one existing file, by any link or spelling.
bool isSameFile(const QString& left, const QString& right);

/// The files that a document was read from, including redirected standard input.
/// `names` are the files, folders or built-in scenario that were opened.
QStringList inputPaths(const QStringList& names, const Document& document);

/// Throws InputError if writing to `path` would replace one of the inputs.
void checkIsNotInput(const QString& path, const QStringList& inputs);

} // namespace rollscope::app
