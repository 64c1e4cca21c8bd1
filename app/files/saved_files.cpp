#include "app/files/saved_files.h"

#include "views/common/text.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace rollscope {

void SavedFiles::noteText(const SourceText& file)
{
    for (auto& saved : m_contents->sources) {
        if (saved->name == file.name) {
            saved = std::make_shared<const SourceText>(file);
        }
    }
}

bool SavedFiles::isModified() const
{
    return m_contents && !saysTheSame(*m_contents, m_document.document());
}

bool SavedFiles::areOnDisk() const
{
    return m_contents && !m_contents->sources.empty() &&
           std::ranges::all_of(m_document.names(), [](const QString& name) {
               return QDir::isAbsolutePath(name) || QFileInfo::exists(name);
           });
}

Document documentOfText(const QString& name, std::string text)
{
    return {{std::make_shared<const SourceText>(SourceText{name.toStdString(), std::move(text)})}};
}

Sources sourcesOnDisk(const QStringList& names)
{
    try {
        return names.contains("-") ? Sources() : readSources(names);
    } catch (const InputError&) {
        return {};
    }
}

Sources::iterator namesakeIn(Sources& sources, const SourceText& sought)
{
    const auto pathOf = [](const SourceText& source) {
        return QDir::cleanPath(QFileInfo(qt(source.name)).absoluteFilePath());
    };
    return std::ranges::find_if(
        sources, [&, path = pathOf(sought)](const auto& each) { return pathOf(*each) == path; });
}

QString shortName(const QString& name)
{
    return "“" + (name == "-" ? "standard input" : QFileInfo(QDir::cleanPath(name)).fileName()) +
           "”";
}

} // namespace rollscope
