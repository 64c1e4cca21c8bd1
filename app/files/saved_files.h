#pragma once

#include "app/document/open_document.h"
#include "app/document/sources.h"

#include <optional>

namespace rollscope {

/// What the open document's files hold, as far as the window knows.
class SavedFiles {
public:
    explicit SavedFiles(const OpenDocument& document) : m_document(document) {}

    /// Nothing while no document is open. It has no sources if the text never had a file.
    const std::optional<Document>& contents() const { return m_contents; }
    void setContents(std::optional<Document> contents) { m_contents = std::move(contents); }
    /// One of them has been written, here or by another program.
    void noteText(const SourceText& file);

    bool isModified() const;
    /// Whether there are files to save to and to watch, which a built-in scenario has not.
    bool areOnDisk() const;

private:
    const OpenDocument& m_document;
    std::optional<Document> m_contents;
};

Document documentOfText(const QString& name, std::string text);

/// Nothing for what is no file, or cannot be read just now.
Sources sourcesOnDisk(const QStringList& names);

/// By name, since a cluster's dump may be added before the files that were opened.
Sources::iterator namesakeIn(Sources& sources, const SourceText& sought);

/// In quotes and without its folder, for a question.
QString shortName(const QString& name);

} // namespace rollscope
