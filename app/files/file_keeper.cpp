#include "app/files/file_keeper.h"

#include "app/document/saving.h"
#include "app/document/sources.h"
#include "app/editor/mend_dialog.h"
#include "app/widgets/dialogs.h"
#include "model/edit/scenario_text.h"
#include "model/source/parse.h"
#include "views/common/text.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace rollscope {
namespace {

Document documentOfText(const QString& name, std::string text)
{
    return {{std::make_shared<const SourceText>(SourceText{name.toStdString(), std::move(text)})}};
}

/// Nothing for what is no file, or cannot be read just now.
Sources sourcesOnDisk(const QStringList& names)
{
    try {
        return names.contains("-") ? Sources() : readSources(names);
    } catch (const InputError&) {
        return {};
    }
}

/// By name, since a cluster's dump may be added before the files that were opened.
Sources::iterator namesakeIn(Sources& sources, const SourceText& sought)
{
    const auto pathOf = [](const SourceText& source) {
        return QDir::cleanPath(QFileInfo(qt(source.name)).absoluteFilePath());
    };
    return std::ranges::find_if(
        sources, [&, path = pathOf(sought)](const auto& each) { return pathOf(*each) == path; });
}

bool parses(const std::shared_ptr<const SourceText>& source)
{
    try {
        Problems ignored;
        parseDocuments(source, ignored);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

QString shortName(const QString& name)
{
    return "“" + (name == "-" ? "standard input" : QFileInfo(QDir::cleanPath(name)).fileName()) +
           "”";
}

} // namespace

FileKeeper::FileKeeper(OpenDocument& document, const QString& recoveryFolder, QWidget* window)
    : QObject(window), m_document(document), m_window(window), m_recovery(recoveryFolder)
{
    m_copyDue.setSingleShot(true);
    m_copyDue.setInterval(1s);
    m_diskSettled.setSingleShot(true);
    m_diskSettled.setInterval(200ms);
    connect(&m_copyDue, &QTimer::timeout, this, &FileKeeper::keepCopy);
    connect(&m_diskSettled, &QTimer::timeout, this, &FileKeeper::lookAtDisk);
    for (const auto signal :
         {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        connect(&m_watcher, signal, this, [this] { m_diskSettled.start(); });
    }
    connect(&document, &OpenDocument::opened, this, &FileKeeper::noteOpened);
    connect(&document, &OpenDocument::edited, this, &FileKeeper::noteChange);
    connect(&document, &OpenDocument::failed, this, [this] {
        if (std::exchange(m_onOpened, {})) {
            m_recovery.abandon();
            m_held.reset();
        }
    });
}

bool FileKeeper::isModified() const
{
    return m_saved && !saysTheSame(*m_saved, m_document.document());
}

bool FileKeeper::canRevert() const
{
    return m_saved && !m_saved->sources.empty() && isModified();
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
    m_saved.reset();
    noteChange();
}

void FileKeeper::setQuiet(bool isQuiet)
{
    if (isQuiet && isModified() && !m_held) {
        keepCopy();
        m_held = {{m_document.names(), m_document.played(), m_document.document()}, *m_saved};
    }
    m_isQuiet = isQuiet;
    if (!isQuiet && hasWorkSetAside()) {
        reopenHeld();
    } else if (!isQuiet) {
        m_held.reset();
        m_diskSettled.start();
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
    if (const std::optional<Document> mended = askToMend(m_window, look, refused->document)) {
        openUnsaved({refused->names, *mended, *mended},
                    {sourcesOnDisk(refused->names), mended->overlay});
    }
}

void FileKeeper::offerRecovery()
{
    Recovery found(m_recovery.folder());
    const std::optional<UnsavedWork> work = found.adoptAbandoned();
    if (!work) {
        return;
    }
    const auto answer =
        ask(m_window, "Restore the unsaved changes to " + shortName(work->names.first()) + "?",
            "Rollscope ended before they were saved. Cancel keeps them for next time.",
            {"&Restore", "&Discard"});
    if (answer == 0) {
        m_recovery = std::move(found);
        openUnsaved(*work, {sourcesOnDisk(work->names)});
    } else if (answer == 1) {
        found.forget();
    }
}

void FileKeeper::openUnsaved(const UnsavedWork& work, const Document& saved)
{
    m_document.open(work.names, work.played);
    m_onOpened = [this, work, saved] {
        m_saved = saved;
        m_document.apply(work.latest, {"Restore"});
    };
}

void FileKeeper::noteOpened()
{
    m_saved = m_document.document();
    if (m_onOpened) {
        std::exchange(m_onOpened, {})();
    }
    watch();
    noteChange();
}

void FileKeeper::noteChange()
{
    if (m_held) {
        m_copyDue.stop();
    } else if (m_isQuiet || !isModified()) {
        m_copyDue.stop();
        m_recovery.forget();
    } else if (!m_copyDue.isActive()) {
        m_copyDue.start();
    }
    emit stateChanged();
}

void FileKeeper::keepCopy()
{
    try {
        m_recovery.keep({m_document.names(), m_document.played(), m_document.document()});
        m_isCopyFailing = false;
    } catch (const InputError& error) {
        if (!std::exchange(m_isCopyFailing, true)) {
            emit failed("Unsaved changes would not survive a crash.", error.what());
        }
    }
}

bool FileKeeper::isOnDisk() const
{
    return m_saved && !m_saved->sources.empty() &&
           std::ranges::all_of(m_document.names(), [](const QString& name) {
               return QDir::isAbsolutePath(name) || QFileInfo::exists(name);
           });
}

FileKeeper::Form FileKeeper::askForForm(bool canStayAsWritten)
{
    QStringList choices{"Save as a &Scenario…"};
    if (canStayAsWritten) {
        choices << "Save the &Text Only";
    }
    const auto answer = ask(m_window, "Save everything as one scenario?",
                            "Some of what is playing is not in the file's own text, such as times, "
                            "commands, tracks or other files. A scenario holds all of it.",
                            choices);
    return !answer ? Form::Cancelled : answer == 0 ? Form::Scenario : Form::AsWritten;
}

bool FileKeeper::save()
{
    Document document = m_document.document();
    const auto isOpen = [&](const auto& saved) {
        return namesakeIn(document.sources, *saved) != document.sources.end();
    };
    if (!isOnDisk() || !std::ranges::all_of(m_saved->sources, isOpen)) {
        return saveAs();
    }
    const bool hasMore = document.sources.size() > m_saved->sources.size() ||
                         !saysTheSame({{}, document.overlay}, {{}, m_saved->overlay});
    if (const Form form = hasMore ? askForForm(true) : Form::AsWritten; form != Form::AsWritten) {
        return saveToNewFile(form);
    }
    return attempt([&] {
        for (auto& saved : m_saved->sources) {
            const std::string& text = (*namesakeIn(document.sources, *saved))->text;
            if (text != saved->text || !QFileInfo::exists(qt(saved->name))) {
                saveText(qt(saved->name), text);
                saved = std::make_shared<const SourceText>(SourceText{saved->name, text});
            }
        }
    });
}

bool FileKeeper::saveAs()
{
    const Document& document = m_document.document();
    const bool isOneText = saysTheSame(document, {{document.sources.front()}});
    return saveToNewFile(isOneText ? Form::AsWritten : askForForm(document.sources.size() == 1));
}

bool FileKeeper::saveToNewFile(Form form)
{
    if (form == Form::Cancelled) {
        return false;
    }
    const Document document = m_document.document();
    const QFileInfo first(qt(document.sources.front()->name));
    const QString path = askWhereToSave(
        m_window, form == Form::Scenario ? first.dir().filePath(first.baseName() + ".scenario.yaml")
                                         : first.filePath());
    return !path.isEmpty() && attempt([&] {
        const Syntax syntax = path.endsWith(".json") ? Syntax::Json : Syntax::Yaml;
        const bool folds = form == Form::Scenario;
        const Document saved = documentOfText(path, folds ? scenarioText(document, syntax)
                                                          : document.sources.front()->text);
        if (!folds && !parses(saved.sources.front()) && parses(document.sources.front())) {
            throw InputError({}, path.toStdString() +
                                     ": this text could not be read under that "
                                     "name. End it in .yaml for YAML, and in .json for JSON.");
        }
        saveText(path, saved.sources.front()->text);
        m_saved = saved;
        m_document.moveTo(path, {saved.sources, folds ? Overlay() : document.overlay});
        watch();
        emit savedAs();
    });
}

bool FileKeeper::attempt(const std::function<void()>& write)
{
    try {
        write();
    } catch (const InputError& error) {
        // Now, so that a copy that fails on the same full disk does not cover this message.
        if (isModified() && !m_held) {
            m_copyDue.stop();
            keepCopy();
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

void FileKeeper::revert()
{
    if (m_saved) {
        m_document.apply(*m_saved, {"Revert"});
    }
}

/// Most programs save by replacing the file, which ends its watch: its folder tells of that.
void FileKeeper::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories();
        !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    for (const auto& source : isOnDisk() ? m_saved->sources : Sources()) {
        if (const QFileInfo file(qt(source->name)); file.isFile()) {
            m_watcher.addPath(file.filePath());
            m_watcher.addPath(file.path());
        }
    }
}

void FileKeeper::lookAtDisk()
{
    if (isAsking()) {
        m_diskSettled.start();
        return;
    }
    if (!isOnDisk() || m_isQuiet || m_held) {
        return;
    }
    Document reloaded = m_document.document();
    QStringList conflicts;
    for (auto& saved : m_saved->sources) {
        const auto open = namesakeIn(reloaded.sources, *saved);
        const QString path = qt(saved->name);
        const Sources read = QFileInfo(path).isFile() ? sourcesOnDisk({path}) : Sources();
        if (read.empty() || open == reloaded.sources.end()) {
            continue;
        }
        m_watcher.addPath(path);
        if (const std::string& text = read.front()->text; text != saved->text) {
            const std::string& ours = (*open)->text;
            if (ours != saved->text && ours != text) {
                conflicts << shortName(path);
            }
            saved = *open = read.front();
        }
    }
    if (conflicts.isEmpty() ||
        ask(m_window, "Another program has changed " + conflicts.join(", ") + ".",
            "You have changed it here too. Reloading can be undone.",
            {"&Keep Mine", "&Reload"}) == 1) {
        m_document.apply(reloaded, {"Reload"});
    }
    noteChange();
}

} // namespace rollscope
