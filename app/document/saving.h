#pragma once

#include <QIODevice>
#include <QString>

#include <functional>
#include <string>

namespace rollscope {

/// All at once or not at all. Throws InputError if it cannot, or if `write` gives false.
void replaceFile(const QString& path, const std::function<bool(QIODevice&)>& write);

/// Replaces a file in the encoding and with the byte-order mark that it has.
void saveText(const QString& path, const std::string& text);

} // namespace rollscope
