#include "app/document/saving.h"

#include "model/base/limits.h"
#include "model/base/problem.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QStringEncoder>

namespace rollscope {

void replaceFile(const QString& path, const std::function<bool(QIODevice&)>& write)
{
    QSaveFile file(path);
    // commit() overlooks a failure of its own flush, and would put a cut file in place.
    if (!file.open(QIODevice::WriteOnly) || !write(file) || !file.flush() || !file.commit()) {
        // A write that is cut short leaves no reason of its own.
        const bool isCutShort = file.isOpen() && file.error() != QFile::ResourceError;
        const QString reason = isCutShort ? "the disk may be full" : file.errorString();
        throw InputError({}, (path + ": cannot be written: " + reason).toStdString());
    }
}

void saveText(const QString& path, const std::string& text)
{
    QFile old(path);
    const bool hasOld = QFileInfo(path).isFile() && old.open(QIODevice::ReadOnly);
    const QByteArray oldBytes = hasOld ? old.read(limits::inputBytes) : QByteArray();
    const auto marked = QStringConverter::encodingForData(oldBytes);
    // Reading put a replacement character for each byte that was not UTF-8.
    if (!marked && !QByteArrayView(oldBytes).isValidUtf8() &&
        text.find("\uFFFD") != std::string::npos) {
        throw InputError({}, path.toStdString() + ": is not in UTF-8, and saving over it would "
                                                  "damage its accents. Use Save As.");
    }
    QStringEncoder encode(marked.value_or(QStringConverter::Utf8),
                          marked ? QStringConverter::Flag::WriteBom
                                 : QStringConverter::Flag::Default);
    const QByteArray bytes = encode(QString::fromStdString(text));
    replaceFile(path, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
}

} // namespace rollscope
