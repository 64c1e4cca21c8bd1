#include "app/common/document/sources.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/yaml/locator.h"
#include "model/input/manifest_errors.h"
#include "model/input/observed/watch_log.h"
#include "model/kubernetes/api/trees.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSet>
#include <QStringDecoder>
#include <QTextStream>

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

namespace rollscope::app {
namespace {

Place placeOfFile(const QString& name)
{
    return {makeSource(name.toStdString(), {})};
}

InputError unreadable(const QString& name, const std::string& message)
{
    return {placeOfFile(name), message};
}

/// The same files as `kubectl apply -f FOLDER` takes.
QStringList filesToReadIn(const QDir& folder)
{
    QStringList paths = folder.entryList({"*.yaml", "*.yml", "*.json"}, QDir::Files, QDir::Name);
    for (QString& path : paths) {
        path = folder.filePath(path);
    }
    return paths;
}

bool holdsManifests(const QString& folder)
{
    return std::ranges::any_of(filesToReadIn(folder), [](const QString& path) {
        constexpr qint64 opening = 16 << 10;
        QFile file(path);
        return file.open(QIODevice::ReadOnly) &&
               QTextStream(&file).read(opening).contains("apiVersion");
    });
}

/// Finds the subfolders of the named folders, each once even if several links lead to it.
class FolderSearch {
public:
    explicit FolderSearch(const QStringList& names)
    {
        for (const QString& name : names) {
            m_seen.insert(QFileInfo(name).canonicalFilePath());
        }
    }

    /// In order of name, without hidden folders and those that are named themselves.
    QStringList below(const QString& name)
    {
        QStringList found;
        const QDir folder(name);
        const QString inside = folder.canonicalPath() + '/';
        for (const QString& entry :
             folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
            const QString path = folder.filePath(entry);
            const QString target = QFileInfo(path).canonicalFilePath();
            const bool leadsUp = target == "/" || inside.startsWith(target + '/');
            if (!leadsUp && !m_seen.contains(target) && !isPastLimit()) {
                m_seen.insert(target);
                ++m_count;
                found << path << below(path);
            }
        }
        return found;
    }

    bool isPastLimit() const { return m_count > limits::subfolders; }

private:
    QSet<QString> m_seen; ///< canonical paths
    int m_count = 0;
};

/// Reads sources, and enforces one limit on their total size.
class SourceReader {
public:
    explicit SourceReader(std::vector<Problem>& warnings) : m_warnings(warnings) {}

    Sources read(const QStringList& names)
    {
        std::optional<FolderSearch> search;
        for (const QString& name : names) {
            if (name == "-") {
                readStandardInput();
            } else if (isBuiltInName(name)) {
                readFile(builtInPath(name), QFileInfo(builtInPath(name)).fileName());
            } else if (QFileInfo(name).isDir()) {
                readFolder(name, names, search ? *search : search.emplace(names));
            } else if (QFileInfo::exists(name)) {
                readFile(name, name);
            } else {
                throw unreadable(name, "there is no such file, folder or built-in scenario "
                                       "(`rollscope list` names those)");
            }
        }
        return takeSources();
    }

    void readFile(const QString& path, const QString& name)
    {
        QFile file(path);
        readAll(file, file.open(QIODevice::ReadOnly | QIODevice::Unbuffered), name);
    }

    /// Nothing is decoded until all of it is known to be within the limit.
    Sources takeSources()
    {
        Sources sources;
        std::vector<Problem> broken;
        for (RawFile& file : m_files) {
            const auto source = decoded(std::move(file.name), std::exchange(file.bytes, {}));
            if (const auto problem =
                    file.isFromFolder ? errorInSkippableFile(source) : std::nullopt) {
                broken.push_back(*problem);
            } else {
                sources.push_back(source);
            }
        }
        if (sources.empty() && !broken.empty()) {
            throw InputError(broken);
        }
        for (const Problem& problem : broken) {
            m_warnings.push_back({problem.place, "Skipped this file, which seems unrelated to the "
                                                 "rollout. " +
                                                     problem.message});
        }
        return sources;
    }

private:
    struct RawFile {
        std::string name;
        QByteArray bytes;
        bool isFromFolder = false;
    };

    std::shared_ptr<const SourceText> decoded(std::string name, QByteArray bytes)
    {
        QStringDecoder decode(
            QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
            QStringConverter::Flag::Stateless);
        // Each copy is freed as the next is made, since a log can be large.
        QString text = decode(std::exchange(bytes, {}));
        bytes = std::exchange(text, {}).toUtf8();
        auto source = makeSource(std::move(name), bytes.toStdString());
        if (decode.hasError()) {
            m_warnings.push_back({LineLocator(source).place(source->text.find("\uFFFD")),
                                  "This is not UTF-8, so some characters are read as \uFFFD. "
                                  "Save the file as UTF-8."});
        }
        return source;
    }

    void readStandardInput()
    {
        QFile file;
        // By its descriptor: given the stream, Qt takes only what a pipe holds at this moment.
        readAll(file, file.open(fileno(stdin), QIODevice::ReadOnly | QIODevice::Unbuffered),
                "<stdin>");
    }

    void readFolder(const QString& name, const QStringList& names, FolderSearch& search)
    {
        const QDir folder(name);
        if (!folder.isReadable()) {
            throw unreadable(name, "this folder cannot be read");
        }
        const QStringList paths = filesToReadIn(folder);
        const std::optional<std::string> leftOut = subfoldersLeftOut(folder, search);
        const auto isBelow = [start = folder.absolutePath() + '/'](const QString& other) {
            return QDir(other).absolutePath().startsWith(start);
        };
        if (paths.isEmpty() && std::ranges::none_of(names, isBelow)) {
            throw unreadable(name, "this folder holds no .yaml, .yml or .json file" +
                                       (leftOut ? ". " + *leftOut : ""));
        }
        if (leftOut) {
            m_warnings.push_back({placeOfFile(name), *leftOut});
        }
        for (const QString& path : paths) {
            readFile(path, path);
            m_files.back().isFromFolder = true;
        }
    }

    static std::optional<std::string> subfoldersLeftOut(const QDir& folder, FolderSearch& search)
    {
        std::vector<std::string> names;
        for (const QString& path : search.below(folder.path())) {
            if (holdsManifests(path)) {
                names.push_back(path.toStdString());
            }
        }
        if (names.empty() && !search.isPastLimit()) {
            return std::nullopt;
        }
        return fmt::format("The manifests in {} were not read. Add --recursive to the command "
                           "line to read subfolders.",
                           names.empty() ? "its subfolders, if any," : joinNames(names));
    }

    void readAll(QFile& file, bool isOpen, const QString& name)
    {
        // A pipe has no size: one byte more than the allowance shows that it is too long.
        QByteArray bytes = isOpen ? file.read(m_bytesLeft + 1) : QByteArray();
        const bool isLog =
            mayBeWatchLog({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        qint64& bytesLeft = isLog ? m_logBytesLeft : m_bytesLeft;
        if (isLog && file.size() <= bytesLeft && bytes.size() > m_bytesLeft) {
            bytes += file.read(bytesLeft + 1 - bytes.size());
        }
        if (!isOpen || file.error() != QFile::NoError) {
            throw unreadable(name, "cannot be read: " + file.errorString().toStdString());
        }
        bytesLeft -= std::max<qint64>(bytes.size(), isLog ? file.size() : 0);
        if (bytesLeft < 0) {
            throw unreadable(
                name, fmt::format("the input is larger than the limit of {} MiB",
                                  (isLog ? limits::watchLogBytes : limits::inputBytes) >> 20));
        }
        bytes.squeeze();
        m_files.push_back({name.toStdString(), std::move(bytes)});
    }

    std::vector<Problem>& m_warnings;
    qint64 m_bytesLeft = limits::inputBytes;

    qint64 m_logBytesLeft = limits::watchLogBytes;
    std::vector<RawFile> m_files;
};

} // namespace

Sources readSources(const QStringList& names)
{
    return readDocument(names).sources;
}

Document readDocument(const QStringList& names, const QStringList& rollTo)
{
    Document document;
    document.sources = SourceReader(document.warnings).read(names);
    document.overlay.rollTo = SourceReader(document.warnings).read(rollTo);
    return document;
}

QStringList withSubfolders(const QStringList& names)
{
    FolderSearch search(names);
    QStringList all;
    for (const QString& name : names) {
        all << name;
        const bool isFolder = name != "-" && QFileInfo(name).isDir();
        for (const QString& path : isFolder ? search.below(name) : QStringList()) {
            if (!QDir(path).isReadable() || !filesToReadIn(path).isEmpty()) {
                all << path;
            }
        }
        if (search.isPastLimit()) {
            throw unreadable(name, fmt::format("this exceeds the limit of {} subfolders",
                                               groupedDigits(limits::subfolders)));
        }
    }
    return all;
}

bool isEmptyFolder(const QString& name)
{
    const QDir folder(name);
    return QFileInfo(name).isDir() && folder.isReadable() && filesToReadIn(folder).isEmpty() &&
           withSubfolders({name}).size() == 1;
}

bool isBuiltInName(const QString& name)
{
    return !QFileInfo::exists(name) && QFileInfo::exists(builtInPath(name));
}

QString builtInPath(const QString& name)
{
    return ":/scenarios/" + name + ".scenario.yaml";
}

std::shared_ptr<const SourceText> readResource(const QString& path)
{
    std::vector<Problem> ignored;
    SourceReader reader(ignored);
    reader.readFile(path, QFileInfo(path).fileName());
    return reader.takeSources().front();
}

} // namespace rollscope::app
