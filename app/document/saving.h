#pragma once

#include <QString>

#include <string>

namespace rollscope {

/// Replaces a file all at once or not at all, in the encoding and with the byte-order mark that it
/// has. Throws InputError if it cannot.
void saveText(const QString& path, const std::string& text);

} // namespace rollscope
