#include "app/document/open_document.h"

#include "app/document/sources.h"

namespace rollscope {

void OpenDocument::open(const QStringList& names)
{
    play(names, [names] { return Document{readSources(names)}; }, &OpenDocument::opened);
}

void OpenDocument::open(const QStringList& names, Document document)
{
    play(names, [document = std::move(document)] { return document; }, &OpenDocument::opened);
}

void OpenDocument::revise(Document document)
{
    play(m_names, [document = std::move(document)] { return document; }, &OpenDocument::revised);
}

void OpenDocument::cancel()
{
    m_worker.request_stop();
}

void OpenDocument::play(const QStringList& names, std::function<Document()> read,
                        Announcement announce)
{
    cancel();
    // The new thread joins the one that it replaces, so that the window never waits for either.
    m_worker = std::jthread([this, names, announce, read = std::move(read),
                             replaced = std::move(m_worker)](const std::stop_token& stop) {
        try {
            const Document document = read();
            const auto story = std::make_shared<const Story>(readScenario(document), stop);
            deliver(stop, [this, names, announce, document, story] {
                m_names = names;
                m_document = document;
                m_story = story;
                emit(this->*announce)();
            });
        } catch (const std::exception& error) {
            deliver(stop, [this, problems = QString(error.what())] { emit failed(problems); });
        }
    });
    emit started();
}

/// Runs a result on the window's thread, unless its request has been cancelled by then.
void OpenDocument::deliver(const std::stop_token& stop, std::function<void()> result)
{
    QMetaObject::invokeMethod(
        this,
        [stop, result = std::move(result)] {
            if (!stop.stop_requested()) {
                result();
            }
        },
        Qt::QueuedConnection);
}

} // namespace rollscope
