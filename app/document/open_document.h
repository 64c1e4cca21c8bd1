#pragma once

#include "model/scenario/document.h"
#include "model/story/story.h"

#include <QObject>
#include <QStringList>

#include <functional>
#include <memory>
#include <thread>

namespace rollscope {

/// What is open in the window, with its story. Reading and simulating run on another thread, a
/// newer request cancels an older one, and one that fails leaves everything as it was.
class OpenDocument : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Opens files, folders or a built-in scenario.
    void open(const QStringList& names);
    /// Opens what has been read from them already.
    void open(const QStringList& names, Document document);
    /// Plays a changed version of what is open. Every edit goes through here.
    void revise(Document document);
    void cancel();

    /// What was asked for when it was opened.
    const QStringList& names() const { return m_names; }
    const Document& document() const { return m_document; }
    /// Null until something has been opened.
    const std::shared_ptr<const Story>& story() const { return m_story; }

signals:
    void started();
    void opened();
    void revised();
    /// One `file:line:column: message` a line.
    void failed(const QString& problems);

private:
    using Announcement = void (OpenDocument::*)();

    void play(const QStringList& names, std::function<Document()> read, Announcement announce);
    void deliver(const std::stop_token& stop, std::function<void()> result);

    QStringList m_names;
    Document m_document;
    std::shared_ptr<const Story> m_story;
    std::jthread m_worker;
};

} // namespace rollscope
