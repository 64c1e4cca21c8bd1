#include "app/common/document/open_document.h"

#include "app/common/document/saving.h"
#include "app/common/document/sources.h"
#include "model/simulation/load/read_scenario.h"
#include "model/teaching/lesson/played_lesson.h"

#include <QElapsedTimer>

#include <algorithm>
#include <utility>

namespace rollscope::app {

class OpenDocument::Edit : public QUndoCommand {
public:
    Edit(OpenDocument& owner, Document after, EditOptions options)
        : QUndoCommand(QString(options.description).replace('&', "&&")), m_owner(owner),
          m_before(owner.document()), m_after(std::move(after)), m_options(std::move(options))
    {
    }

    void undo() override { m_owner.setDocument(m_before, {}); }
    void redo() override { m_owner.setDocument(m_after, m_options); }
    int id() const override { return m_options.mergeKey.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* command) override
    {
        const auto& next = dynamic_cast<const Edit&>(*command);
        if (next.m_options.mergeKey != m_options.mergeKey) {
            return false;
        }
        m_after = next.m_after;
        setText(next.text());
        setObsolete(hasSameContent(m_before, m_after));
        return true;
    }

private:
    OpenDocument& m_owner;
    Document m_before;
    Document m_after;
    EditOptions m_options;
};

OpenDocument::OpenDocument(QObject* parent) : QObject(parent)
{
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.setInterval(250ms);
    connect(&m_debounceTimer, &QTimer::timeout, this, [this] {
        if (m_afterDebounce) {
            std::exchange(m_afterDebounce, {})();
        }
    });
}

void OpenDocument::open(const QStringList& names)
{
    openWith(names, [names] { return readDocument(names); });
}

void OpenDocument::open(const QStringList& names, Document document)
{
    openWith(names, [document = std::move(document)] { return document; });
}

void OpenDocument::openWith(const QStringList& names, std::function<Document()> read)
{
    cancel();
    m_refused.reset();
    m_isOpening = true;
    const auto succeed = [this, names] {
        m_isOpening = false;
        m_names = names;
        m_formerNames.clear();
        m_document = m_played;
        m_undoStack.clear();
        emit opened();
    };
    const auto readAsWritten = [read = std::move(read)] {
        Document document = read();
        document.omitsOtherStrategy = true;
        return document;
    };
    readAndSimulate(readAsWritten, succeed,
                    [this, names](const InputError& error, const Document& broken) {
                        m_isOpening = false;
                        if (!broken.sources.empty()) {
                            m_refused = {names, broken};
                        }
                        emit failed(error.what());
                    });
}

void OpenDocument::apply(Document document, const EditOptions& options)
{
    if (!hasSameContent(document, m_document)) {
        m_undoStack.push(new Edit(*this, std::move(document), options));
    }
}

void OpenDocument::moveTo(const QString& path, Document document)
{
    // After a conversion to a scenario, Undo and Save would overwrite it with a manifest.
    if (!hasSameContent(document, m_document)) {
        m_undoStack.clear();
        m_formerNames.clear();
    } else {
        m_formerNames.insert(m_document.sources.front()->name);
    }
    m_names = QStringList(path);
    m_movedTo = path.toStdString();
    m_formerNames.erase(m_movedTo);
    setDocument(std::move(document), {});
}

void OpenDocument::setComparesStrategies(bool compares)
{
    m_document.omitsOtherStrategy = !compares;
    setDocument(m_document, {});
}

QStringList OpenDocument::inputPaths() const
{
    return rollscope::app::inputPaths(m_names, m_document) + m_coursePaths;
}

const Document& OpenDocument::baseForEdit() const
{
    if (!hasSameContent(m_document, m_played)) {
        throw InputError({}, "Nothing was changed: the latest edit is not shown yet. "
                             "Fix that edit or undo it first.");
    }
    return m_document;
}

void OpenDocument::cancel()
{
    m_debounceTimer.stop();
    m_job.cancel();
    m_isOpening = false;
    if (m_isReplaying) {
        reject(InputError({}, "The run of the latest edit was cancelled."));
    }
}

void OpenDocument::setDocument(Document document, const EditOptions& options)
{
    document.omitsOtherStrategy = m_document.omitsOtherStrategy;
    m_document = std::move(document);
    for (auto& source : m_document.sources) {
        if (m_formerNames.contains(source->name)) {
            source = std::make_shared<const SourceText>(SourceText{m_movedTo, source->text});
        }
    }
    m_isOpening = false;
    m_isReplaying = true;
    m_job.cancel();
    m_afterDebounce = {};
    options.debounce ? m_debounceTimer.start() : m_debounceTimer.stop();
    if (options.debounce && !m_playsQuickly) {
        m_afterDebounce = [this] { simulateLatestEdit(); };
    } else {
        simulateLatestEdit();
    }
    emit edited();
}

void OpenDocument::simulateLatestEdit()
{
    const auto succeed = [this] {
        m_isReplaying = false;
        emit revised();
    };
    readAndSimulate([document = m_document] { return document; }, succeed,
                    [this](const InputError& error, const Document&) {
                        if (m_debounceTimer.isActive()) {
                            m_afterDebounce = [this, error] { reject(error); };
                        } else {
                            reject(error);
                        }
                    });
}

void OpenDocument::reject(const InputError& error)
{
    m_isReplaying = false;
    m_problems = error.problems();
    emit rejected();
}

void OpenDocument::readAndSimulate(std::function<Document()> read, std::function<void()> succeed,
                                   std::function<void(const InputError&, const Document&)> fail)
{
    constexpr int quickMilliseconds = 100;
    m_progress = std::make_shared<StoryProgress>();
    m_job.start([this, progress = m_progress, read = std::move(read), succeed = std::move(succeed),
                 fail = std::move(fail)](const std::stop_token& stop) -> BackgroundJob::Result {
        QElapsedTimer timer;
        timer.start();
        Document document;
        try {
            document = read();
            const auto story =
                std::make_shared<const Story>(readScenario(document), stop, progress.get());
            const auto lesson = std::make_shared<const PlayedLesson>(playLesson(*story, stop));
            return [this, succeed, document, story, lesson, took = timer.elapsed()] {
                m_playsQuickly = took < quickMilliseconds;
                m_played = document;
                m_story = story;
                m_lesson = lesson;
                m_problems.clear();
                succeed();
            };
        } catch (const InputError& error) {
            return [fail, error, document] { fail(error, document); };
        } catch (const std::exception& error) {
            return [fail, wrapped = InputError({}, error.what())] { fail(wrapped, {}); };
        }
    });
    emit started();
}

bool hasSameContent(const Document& left, const Document& right)
{
    const auto sameText = [](const auto& one, const auto& other) {
        return one == other || one->text == other->text;
    };
    const auto settings = [](const Overlay& overlay) {
        return std::tie(overlay.workload, overlay.start, overlay.drain, overlay.gpus,
                        overlay.scenario);
    };
    return std::ranges::equal(left.sources, right.sources, sameText) &&
           std::ranges::equal(left.overlay.rollTo, right.overlay.rollTo, sameText) &&
           settings(left.overlay) == settings(right.overlay);
}

} // namespace rollscope::app
