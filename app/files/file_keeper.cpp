#include "app/files/file_keeper.h"

#include "app/editor/mend_dialog.h"
#include "app/widgets/dialogs.h"

#include <utility>

namespace rollscope {

FileKeeper::FileKeeper(OpenDocument& document, const QString& recoveryFolder, QWidget* window)
    : QObject(window), m_document(document), m_window(window), m_saved(document),
      m_saver(document, m_saved, window), m_reloader(document, m_saved, window),
      m_copy(recoveryFolder, [this] { return work(); })
{
    connect(&m_copy, &CrashCopy::failed, this, &FileKeeper::failed);
    connect(&m_reloader, &Reloader::reloadDue, this, [this] {
        if (!m_isQuiet && !m_held) {
            m_reloader.reload();
            noteChange();
        }
    });
    connect(&document, &OpenDocument::opened, this, &FileKeeper::noteOpened);
    connect(&document, &OpenDocument::edited, this, &FileKeeper::noteChange);
    connect(&document, &OpenDocument::failed, this, [this] {
        if (std::exchange(m_onOpened, {})) {
            m_copy.abandon();
            m_held.reset();
        }
    });
}

bool FileKeeper::canRevert() const
{
    return isModified() && !m_saved.contents()->sources.empty();
}

bool FileKeeper::mayLeave()
{
    if (m_isQuiet) {
        if (m_held) {
            m_held->isSetAside = true;
        }
        return true;
    }
    if (m_held) {
        reopenHeld();
        return false;
    }
    if (!isModified()) {
        return true;
    }
    const auto answer =
        ask(m_window, "Save the changes to " + shortName(m_document.names().constFirst()) + "?",
            "They are lost if you do not.", {"&Save", "&Discard"});
    return answer == 0 ? save() : answer == 1;
}

void FileKeeper::release()
{
    m_saved.setContents(std::nullopt);
    noteChange();
}

void FileKeeper::setQuiet(bool isQuiet)
{
    if (isQuiet && isModified() && !m_held) {
        m_copy.keepNow();
        m_held = {work(), *m_saved.contents()};
    }
    m_isQuiet = isQuiet;
    if (!isQuiet && hasWorkSetAside()) {
        reopenHeld();
    } else if (!isQuiet) {
        m_held.reset();
        m_reloader.lookSoon();
    }
    noteChange();
}

void FileKeeper::reopenHeld()
{
    openUnsaved(m_held->work, m_held->saved);
    m_onOpened = [this, restore = m_onOpened] {
        restore();
        m_held->isSetAside = false;
        setQuiet(m_isQuiet);
    };
}

void FileKeeper::open(const QStringList& names)
{
    if (!names.isEmpty() && mayLeave()) {
        m_onOpened = {};
        m_document.open(names);
    }
}

bool FileKeeper::openNew()
{
    if (!mayLeave()) {
        return false;
    }
    m_onOpened = {};
    m_document.open({"untitled"},
                    documentOfText("untitled.scenario.yaml",
                                   readResource(":/resources/new.scenario.yaml")->text));
    return true;
}

void FileKeeper::openPasted(const QString& text)
{
    if (mayLeave()) {
        const Document pasted = documentOfText("pasted", text.toStdString());
        openUnsaved({{"pasted text"}, pasted, pasted}, {});
    }
}

void FileKeeper::mendRefused(const Look& look)
{
    const std::optional<OpenDocument::Refused> refused = m_document.refused();
    if (!refused || !mayLeave()) {
        return;
    }
    // Nothing of it has played. Restored while still broken, it is refused and can be mended again.
    Document draft;
    CrashCopy copy(m_copy.folder(), [&] { return UnsavedWork{refused->names, draft, draft}; });
    const std::optional<Document> mended =
        askToMend(m_window, look, refused->document, [&](const Document& typed) {
            draft = typed;
            copy.keepSoon();
        });
    copy.forget();
    if (mended) {
        m_copy.forgetAbandoned(refused->document);
        openUnsaved({refused->names, *mended, *mended},
                    {sourcesOnDisk(refused->names), mended->overlay});
    }
}

void FileKeeper::offerRecovery()
{
    if (const std::optional<UnsavedWork> found = m_copy.offerAbandoned(m_window)) {
        openUnsaved(*found, {sourcesOnDisk(found->names)});
    }
}

bool FileKeeper::save()
{
    return attempt(&Saver::save);
}

bool FileKeeper::saveAs()
{
    return attempt(&Saver::saveAs);
}

void FileKeeper::revert()
{
    if (m_saved.contents()) {
        m_document.apply(*m_saved.contents(), {"Revert"});
    }
}

UnsavedWork FileKeeper::work() const
{
    return {m_document.names(), m_document.played(), m_document.document()};
}

void FileKeeper::openUnsaved(const UnsavedWork& unsaved, const Document& saved)
{
    m_document.open(unsaved.names, unsaved.played);
    m_onOpened = [this, unsaved, saved] {
        m_saved.setContents(saved);
        m_document.apply(unsaved.latest, {"Restore"});
    };
}

void FileKeeper::noteOpened()
{
    m_saved.setContents(m_document.document());
    if (m_onOpened) {
        std::exchange(m_onOpened, {})();
    }
    m_reloader.watch();
    noteChange();
}

void FileKeeper::noteChange()
{
    // Work that is held keeps the copy that was made of it.
    if (!m_held) {
        isModified() && !m_isQuiet ? m_copy.keepSoon() : m_copy.forget();
    }
    emit stateChanged();
}

bool FileKeeper::attempt(Saver::Outcome (Saver::*way)())
{
    try {
        const Saver::Outcome outcome = (m_saver.*way)();
        if (outcome == Saver::Outcome::Cancelled) {
            return false;
        }
        if (outcome == Saver::Outcome::AsNewFile) {
            m_reloader.watch();
            emit savedAs();
        }
    } catch (const InputError& error) {
        // Now, so that a copy that fails on the same full disk does not cover this message.
        if (isModified() && !m_held) {
            m_copy.keepNow();
        }
        emit failed("That was not saved. Your changes are still here.", error.what());
        return false;
    }
    if (!hasWorkSetAside()) {
        m_held.reset();
    }
    // Edits on either side of a save are undone apart.
    m_document.undoStack().setClean();
    noteChange();
    emit written();
    return true;
}

} // namespace rollscope
