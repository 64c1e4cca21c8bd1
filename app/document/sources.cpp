#include "app/document/sources.h"

#include "model/base/limits.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QTextStream>

#include <fmt/format.h>

#include <cstdio>
#include <utility>

namespace rollscope {
namespace {

InputError unreadable(const QString& name, const std::string& message)
{
    const auto source = std::make_shared<const SourceText>(SourceText{name.toStdString(), {}});
    return {Place{source}, message};
}

/// Reads one source after another out of a single allowance of bytes.
class SourceReader {
public:
    void readNamed(const QString& name)
    {
        if (name == "-") {
            readStandardInput();
        } else if (namesBuiltIn(name)) {
            m_sources.push_back(readResource(builtInPath(name)));
        } else if (QFileInfo(name).isDir()) {
            readFolder(name);
        } else if (QFileInfo::exists(name)) {
            readFile(name, name);
        } else {
            throw unreadable(name, "there is no such file, folder or built-in scenario "
                                   "(`rollscope list` names those)");
        }
    }

    void readFile(const QString& path, const QString& name)
    {
        QFile file(path);
        file.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
        readAll(file, name);
    }

    /// Nothing is decoded until all of it is known to be within the limit.
    const Sources& sources()
    {
        for (const auto& [source, bytes] : std::exchange(m_undecoded, {})) {
            source->text = QTextStream(bytes).readAll().toStdString();
        }
        return m_sources;
    }

private:
    void readStandardInput()
    {
        QFile file;
        // By its descriptor: given the stream, Qt takes only what a pipe holds at this moment.
        file.open(fileno(stdin), QIODevice::ReadOnly | QIODevice::Unbuffered);
        readAll(file, "<stdin>");
    }

    /// Takes the same files as `kubectl apply -f FOLDER`.
    void readFolder(const QString& name)
    {
        const QDir folder(name);
        const QStringList files =
            folder.entryList({"*.yaml", "*.yml", "*.json"}, QDir::Files, QDir::Name);
        if (files.isEmpty()) {
            throw unreadable(name, folder.isReadable()
                                       ? "this folder holds no .yaml, .yml or .json file"
                                       : "this folder cannot be read");
        }
        for (const QString& file : files) {
            readFile(folder.filePath(file), folder.filePath(file));
        }
    }

    void readAll(QFile& file, const QString& name)
    {
        // A pipe has no size: one byte more than the allowance shows that it is too long.
        QByteArray bytes = file.isOpen() ? file.read(m_allowance + 1) : QByteArray();
        if (file.error() != QFile::NoError) {
            throw unreadable(name, "cannot be read: " + file.errorString().toStdString());
        }
        m_allowance -= bytes.size();
        if (m_allowance < 0) {
            throw unreadable(name, fmt::format("the input is larger than the limit of {} MiB",
                                               limits::inputBytes >> 20));
        }
        bytes.squeeze();
        const auto source = std::make_shared<SourceText>(SourceText{name.toStdString(), {}});
        m_sources.push_back(source);
        m_undecoded.emplace_back(source, std::move(bytes));
    }

    qint64 m_allowance = limits::inputBytes;
    Sources m_sources;
    std::vector<std::pair<std::shared_ptr<SourceText>, QByteArray>> m_undecoded;
};

} // namespace

Sources readSources(const QStringList& names)
{
    SourceReader reader;
    for (const QString& name : names) {
        reader.readNamed(name);
    }
    return reader.sources();
}

bool namesBuiltIn(const QString& name)
{
    return !QFileInfo::exists(name) && QFileInfo::exists(builtInPath(name));
}

QString builtInPath(const QString& name)
{
    return ":/scenarios/" + name + ".scenario.yaml";
}

std::shared_ptr<const SourceText> readResource(const QString& path)
{
    SourceReader reader;
    reader.readFile(path, QFileInfo(path).fileName());
    return reader.sources().front();
}

} // namespace rollscope
