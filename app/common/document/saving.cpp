#include "app/common/document/saving.h"

#include "model/base/limits.h"
#include "model/base/problem.h"

#include <QBuffer>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringEncoder>

#include <unistd.h>

#include <filesystem>

namespace rollscope::app {

void replaceFile(const QString& path, const std::function<bool(QIODevice&)>& write)
{
    const auto failure = [&](const QString& reason) {
        return InputError({}, (path + ": cannot be written: " + reason).toStdString());
    };
    if (const QFileInfo old(path); old.exists() && !old.isFile()) {
        throw failure("it is not a regular file");
    }
    // Opened first, so that a bad path is reported before a long export.
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly)) {
        throw failure(file.errorString());
    }
    // QPdfWriter ignores write errors, so no writer is given the file itself.
    QBuffer contents;
    if (!contents.open(QIODevice::WriteOnly) || !write(contents)) {
        throw failure("its contents could not be produced");
    }
    // commit() does not check its own flush and sync, and would put a truncated file in place.
    if (file.write(contents.data()) != contents.size() || !file.flush() ||
        ::fsync(file.handle()) != 0) {
        throw failure(file.error() == QFile::ResourceError ? file.errorString()
                                                           : "the disk may be full");
    }
    if (!file.commit()) {
        throw failure(file.errorString());
    }
}

void replaceFile(const QString& path, const QByteArray& bytes)
{
    replaceFile(path, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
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
    replaceFile(path, QByteArray(encode(QString::fromStdString(text))));
}

bool isSameFile(const QString& left, const QString& right)
{
    std::error_code missing;
    return std::filesystem::equivalent(QFile::encodeName(left).toStdString(),
                                       QFile::encodeName(right).toStdString(), missing);
}

QStringList inputPaths(const QStringList& names, const Document& document)
{
    QStringList paths;
    for (const auto& source : document.sources) {
        // Built-in, new and pasted texts have a made-up file name without a folder.
        const QString name = QString::fromStdString(source->name);
        if (name.contains('/') || names.contains(name) || name == "<stdin>") {
            paths << name;
        }
    }
    for (const auto& source : document.overlay.rollTo) {
        paths << QString::fromStdString(source->name);
    }
    // A folder's files that were skipped appear only in the warnings.
    for (const Problem& warning : document.warnings) {
        if (warning.place.source) {
            paths << QString::fromStdString(warning.place.source->name);
        }
    }
    if (paths.removeAll("<stdin>") > 0) {
        paths << "/dev/stdin";
    }
    return paths;
}

void checkIsNotInput(const QString& path, const QStringList& inputs)
{
    for (const QString& input : inputs) {
        if (isSameFile(path, input)) {
            const QString alias = input == path ? "" : " (the same file as " + input + ")";
            throw InputError(
                {}, (path + ": is part of the input" + alias + ". Choose another file to write.")
                        .toStdString());
        }
    }
}

} // namespace rollscope::app
