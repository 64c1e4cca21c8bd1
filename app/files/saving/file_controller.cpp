#include "app/files/saving/file_controller.h"

#include "app/common/document/saving.h"
#include "app/common/document/sources.h"
#include "app/common/widgets/dialogs.h"
#include "app/stage/editor/fix_dialog.h"
#include "model/base/yaml/parse.h"
#include "model/editing/edits.h"
#include "model/editing/scenario_text.h"
#include "views/common/text.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

using SourcePointer = std::shared_ptr<const SourceText>;

/// What the file holds now; null if it is gone. Throws InputError if it cannot be read.
SourcePointer readAgain(const SourceText& file)
{
    const QString path = qt(file.name);
    return QFileInfo(path).isFile() ? readSources({path}).front() : nullptr;
}

/// Empty if they are not files, or cannot be read.
Sources tryReading(const QStringList& names)
{
    try {
        return names.contains("-") ? Sources() : readSources(names);
    } catch (const InputError&) {
        return {};
    }
}

/// The source with the same path, or null. Positions differ once a cluster dump has been added.
SourcePointer findSource(const Document& document, const SourceText& file)
{
    const auto pathOf = [](const SourceText& source) {
        return QDir::cleanPath(QFileInfo(qt(source.name)).absoluteFilePath());
    };
    const auto found =
        std::ranges::find_if(document.sources, [&, path = pathOf(file)](const auto& each) {
            return pathOf(*each) == path;
        });
    return found == document.sources.end() ? nullptr : *found;
}

void replaceSource(Document& document, const SourcePointer& file)
{
    std::ranges::replace(document.sources, findSource(document, *file), file);
}

/// In quotes and without their folders, for a question.
QString quotedNames(const Sources& files)
{
    QStringList names;
    for (const SourcePointer& file : files) {
        names << "“" + QFileInfo(qt(file->name)).fileName() + "”";
    }
    return names.join(", ");
}

QString quotedName(const QString& name)
{
    return "“" + (name == "-" ? "standard input" : QFileInfo(QDir::cleanPath(name)).fileName()) +
           "”";
}

bool parses(const SourcePointer& source)
{
    try {
        Problems ignored;
        parseDocuments(source, ignored);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

FileController::FileController(OpenDocument& document, const SessionMode& mode,
                               const QString& recoveryFolder, QWidget* window)
    : QObject(window), m_document(document), m_mode(mode.current()), m_window(window),
      m_recovery(recoveryFolder)
{
    connect(&mode, &SessionMode::changed, this, [this](const Mode& before) {
        if (before.isPresenting != m_mode.isPresenting) {
            followPresenting();
        }
    });
    connect(&m_recovery, &CrashRecovery::failed, this, &FileController::failed);
    connect(&document, &OpenDocument::opened, this, &FileController::onOpened);
    connect(&document, &OpenDocument::edited, this, &FileController::onChanged);
    connect(&document, &OpenDocument::failed, this, [this] {
        m_failedToOpen = std::exchange(m_opening, std::nullopt);
        if (m_failedToOpen) {
            m_recovery.unlock();
            m_beforePresenting.reset();
            m_isSetAside = false;
        }
    });

    // Other programs often write a file in several steps.
    m_reloadDelay.setSingleShot(true);
    m_reloadDelay.setInterval(200ms);
    const auto reloadSoon = [this] { m_reloadDelay.start(); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, reloadSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, reloadSoon);
    connect(&m_reloadDelay, &QTimer::timeout, this, [this] {
        if (isAsking() || m_document.isOpening()) {
            m_reloadDelay.start();
        } else if (!m_mode.isPresenting && !m_beforePresenting) {
            watchFiles();
            reloadChangedFiles();
        }
    });
}

bool FileController::isModified() const
{
    return m_saved && !hasSameContent(*m_saved, m_document.document());
}

bool FileController::canRevert() const
{
    return isModified() && !m_saved->sources.empty();
}

/// False for built-in scenarios, new or pasted text, and standard input.
bool FileController::hasFiles() const
{
    return m_saved && !m_saved->sources.empty() &&
           std::ranges::all_of(m_document.names(), [](const QString& name) {
               return QDir::isAbsolutePath(name) || QFileInfo::exists(name);
           });
}

UnsavedWork FileController::unsavedWork() const
{
    return {m_document.names(), m_document.played(), m_document.document(),
            m_knowsSavedVersion ? m_saved : std::nullopt};
}

// Opening and leaving

bool FileController::maybeSave()
{
    if (m_mode.isPresenting) {
        m_isSetAside = m_beforePresenting.has_value();
        return true;
    }
    if (m_beforePresenting) {
        openUnsaved(*m_beforePresenting);
        return false;
    }
    if (!isModified()) {
        return true;
    }
    const auto answer =
        ask(m_window, "Save the changes to " + quotedName(m_document.names().constFirst()) + "?",
            "They are lost if you do not.", {"&Save", "&Discard"});
    return answer == 0 ? save() : answer == 1;
}

void FileController::stopTrackingDocument()
{
    m_saved.reset();
    onChanged();
}

void FileController::followPresenting()
{
    if (m_mode.isPresenting && isModified() && !m_beforePresenting) {
        m_beforePresenting = unsavedWork();
        m_recovery.write(*m_beforePresenting);
    }
    if (!m_mode.isPresenting && m_isSetAside) {
        openUnsaved(*m_beforePresenting);
    } else if (!m_mode.isPresenting) {
        m_beforePresenting.reset();
        m_reloadDelay.start();
    }
    onChanged();
}

void FileController::open(const QStringList& names)
{
    if (!names.isEmpty() && maybeSave()) {
        m_opening.reset();
        m_document.open(names);
    }
}

bool FileController::openNew()
{
    if (!maybeSave()) {
        return false;
    }
    m_opening.reset();
    const std::string text = readResource(":/resources/new.scenario.yaml")->text;
    m_document.open({"untitled"}, Document{{makeSource("untitled.scenario.yaml", text)}});
    return true;
}

void FileController::openPasted(const QString& text)
{
    if (maybeSave()) {
        const Document pasted{{makeSource("pasted", text.toStdString())}};
        openUnsaved({{"pasted text"}, pasted, pasted, Document()});
    }
}

void FileController::editInvalidFile()
{
    const std::optional<OpenDocument::Refused> invalid = m_document.refused();
    if (!invalid || !maybeSave()) {
        return;
    }
    const std::optional<Document> saved =
        m_failedToOpen ? m_failedToOpen->saved : invalid->document;
    // A draft that is restored with errors fails to open, and can be edited here again.
    CrashRecovery draft(m_recovery.folder());
    const std::optional<Document> fixed =
        askToFix(m_window, invalid->document, [&](const Document& typed) {
            draft.writeSoon({invalid->names, typed, typed, saved});
        });
    draft.remove();
    if (!fixed) {
        return;
    }
    CrashRecovery earlierDraft(m_recovery.folder());
    if (const auto found = earlierDraft.adoptAbandoned();
        found && hasSameContent(found->latest, invalid->document)) {
        earlierDraft.remove();
    }
    openUnsaved({invalid->names, *fixed, *fixed, saved});
}

void FileController::offerRecovery()
{
    // Separate from m_recovery, which a file that opens during the question would remove.
    CrashRecovery abandoned(m_recovery.folder());
    const std::optional<UnsavedWork> found = abandoned.adoptAbandoned();
    if (!found) {
        return;
    }
    const auto answer =
        ask(m_window, "Restore the unsaved changes to " + quotedName(found->names.first()) + "?",
            "Rollscope ended before they were saved. Cancel keeps them for next time.",
            {"&Restore", "&Discard"});
    if (answer == 0) {
        m_recovery.takeOver(abandoned);
        openUnsaved(*found);
    } else if (answer == 1) {
        abandoned.remove();
    }
}

void FileController::openUnsaved(const UnsavedWork& unsaved)
{
    m_document.open(unsaved.names, unsaved.played);
    m_opening = unsaved;
}

void FileController::onOpened()
{
    m_saved = m_document.document();
    m_knowsSavedVersion = true;
    m_postponed.clear();
    if (const std::optional<UnsavedWork> unsaved = std::exchange(m_opening, std::nullopt)) {
        m_knowsSavedVersion = unsaved->saved.has_value();
        m_saved = unsaved->saved ? *unsaved->saved : Document{tryReading(unsaved->names)};
        m_document.apply(unsaved->latest, {"Restore"});
        if (m_isSetAside && hasSameContent(unsaved->latest, m_beforePresenting->latest)) {
            m_isSetAside = false;
            followPresenting();
        }
        m_reloadDelay.start();
    }
    watchFiles();
    onChanged();
}

void FileController::onChanged()
{
    // While presenting, the recovery copy stays that of the work from before.
    if (!m_beforePresenting) {
        isModified() && !m_mode.isPresenting ? m_recovery.writeSoon(unsavedWork())
                                             : m_recovery.remove();
    }
    emit stateChanged();
}

// Saving

bool FileController::save()
{
    const auto isOpen = [this](const SourcePointer& file) {
        return findSource(m_document.document(), *file) != nullptr;
    };
    if (!hasFiles() || !std::ranges::all_of(m_saved->sources, isOpen)) {
        return saveAs();
    }
    const Document& document = m_document.document();
    const bool fitsItsFiles = document.sources.size() == m_saved->sources.size() &&
                              hasSameContent({{}, document.overlay}, {{}, m_saved->overlay});
    const SaveForm form = fitsItsFiles ? SaveForm::Text : askForForm(true);
    return trySaving([&] { return form == SaveForm::Text ? saveInPlace() : saveToNewFile(form); });
}

bool FileController::saveAs()
{
    const Document& document = m_document.document();
    const bool isOneText = hasSameContent(document, {{document.sources.front()}});
    const SaveForm form = isOneText ? SaveForm::Text : askForForm(document.sources.size() == 1);
    return trySaving([&] { return saveToNewFile(form); });
}

void FileController::revert()
{
    if (m_saved) {
        m_document.apply(*m_saved, {"Revert"});
        m_reloadDelay.start();
    }
}

bool FileController::trySaving(const std::function<bool()>& write)
{
    try {
        if (!write()) {
            return false;
        }
    } catch (const InputError& error) {
        // Now, so that a copy that fails on the same full disk does not cover this message.
        if (isModified() && !m_beforePresenting) {
            m_recovery.write(unsavedWork());
        }
        emit failed("That was not saved. Your changes are still here.", error.what());
        return false;
    }
    m_knowsSavedVersion = true;
    if (!m_isSetAside) {
        m_beforePresenting.reset();
    }
    // Edits before and after a save are undone separately.
    m_document.undoStack().setClean();
    m_reloadDelay.start();
    onChanged();
    emit written();
    return true;
}

FileController::SaveForm FileController::askForForm(bool canSaveText)
{
    QStringList choices{"Save as a &Scenario…"};
    if (canSaveText) {
        choices << "Save the &Text Only";
    }
    const auto answer =
        ask(m_window, "Save everything as one scenario?",
            "Some of what is playing is not in the file's own text, such as a lesson, times, "
            "commands, tracks or other files. A scenario holds all of it.",
            choices);
    return !answer ? SaveForm::Cancelled : answer == 0 ? SaveForm::Scenario : SaveForm::Text;
}

bool FileController::saveInPlace()
{
    Document edited;
    for (const SourcePointer& saved : m_saved->sources) {
        const SourcePointer open = findSource(m_document.document(), *saved);
        if (open->text != saved->text || !QFileInfo::exists(qt(saved->name))) {
            edited.sources.push_back(open);
        }
    }
    if (!confirmOverwriting(edited)) {
        return false;
    }
    for (const SourcePointer& file : edited.sources) {
        saveText(qt(file->name), file->text);
        replaceSource(*m_saved, file);
    }
    return true;
}

/// Compares the disk with what was last read, for each source that is about to be written.
/// The watcher is not relied on: it misses changes, and its question can be cancelled.
bool FileController::confirmOverwriting(const Document& document)
{
    Document expected = m_knowsSavedVersion ? *m_saved : Document();
    // The files can change again while the question is open.
    while (true) {
        Sources changed;
        for (const SourcePointer& file : document.sources) {
            const SourcePointer onDisk = readAgain(*file);
            const SourcePointer known = findSource(expected, *file);
            if (onDisk && onDisk->text != file->text && (!known || onDisk->text != known->text)) {
                changed.push_back(onDisk);
            }
        }
        if (changed.empty()) {
            return true;
        }
        const QString verb = m_knowsSavedVersion ? "has changed " : "may have changed ";
        if (!ask(m_window, "Another program " + verb + quotedNames(changed) + ".",
                 "Overwriting loses its changes. To keep both versions, cancel and use Save As.",
                 {"&Overwrite"}, AnswerByDefault::Cancel)) {
            return false;
        }
        expected.sources.insert(expected.sources.begin(), changed.begin(), changed.end());
    }
}

bool FileController::saveToNewFile(SaveForm form)
{
    if (form == SaveForm::Cancelled) {
        return false;
    }
    const bool asScenario = form == SaveForm::Scenario;
    Document document = m_document.document();
    const SourcePointer first = document.sources.front();
    const QFileInfo firstFile(qt(first->name));
    const QString path = askWhereToSave(
        m_window, asScenario ? firstFile.dir().filePath(firstFile.baseName() + ".scenario.yaml")
                             : firstFile.filePath());
    if (path.isEmpty()) {
        return false;
    }
    const Syntax syntax = path.endsWith(".json") ? Syntax::Json : Syntax::Yaml;
    const SourcePointer file =
        makeSource(path.toStdString(), asScenario ? scenarioText(document, syntax) : first->text);
    if (!asScenario && !parses(file) && parses(first)) {
        throw InputError({}, file->name + ": this text could not be read under that name. "
                                          "End it in .yaml for YAML, and in .json for JSON.");
    }
    // Choosing the document's own file is a Save, unless a scenario would replace a manifest.
    if (hasFiles() && isSameFile(path, firstFile.filePath()) &&
        (!asScenario || holdsScenario(document))) {
        if (!confirmOverwriting({{makeSource(first->name, file->text)}})) {
            return false;
        }
    } else {
        checkIsNotInput(path, m_document.inputPaths());
    }
    saveText(path, file->text);
    m_saved = Document{{file}};
    document.sources = {file};
    m_document.moveTo(path, asScenario ? *m_saved : document);
    watchFiles();
    emit savedAs();
    return true;
}

// Following other programs

/// Replacing a file ends its watch, so its folder is watched too, or the nearest one that exists.
void FileController::watchFiles()
{
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty()) {
        m_watcher.removePaths(old);
    }
    for (const SourcePointer& source : m_saved ? m_saved->sources : Sources()) {
        const QFileInfo file(qt(source->name));
        if (!file.isFile() && !source->name.starts_with('/')) {
            continue;
        }
        if (file.isFile()) {
            m_watcher.addPath(file.filePath());
        }
        for (QString folder : {file.absoluteFilePath(), file.symLinkTarget()}) {
            while (!folder.isEmpty() && !QFileInfo(folder).isDir()) {
                folder = QFileInfo(folder).path();
            }
            if (!folder.isEmpty()) {
                m_watcher.addPath(folder);
            }
        }
    }
}

/// Reloads what only another program has changed, and asks about what was also edited here.
void FileController::reloadChangedFiles()
{
    if (!hasFiles()) {
        return;
    }
    Document reloaded = m_document.document();
    Sources conflicts;
    for (SourcePointer& saved : m_saved->sources) {
        const QString path = qt(saved->name);
        const Sources read = QFileInfo(path).isFile() ? tryReading({path}) : Sources();
        const SourcePointer open = findSource(reloaded, *saved);
        if (read.empty() || !open || read.front()->text == saved->text) {
            continue;
        }
        const SourcePointer& onDisk = read.front();
        if (open->text == saved->text || open->text == onDisk->text) {
            replaceSource(reloaded, onDisk);
            saved = onDisk;
        } else if (const auto asked = m_postponed.find(onDisk->name);
                   asked == m_postponed.end() || asked->second != onDisk->text) {
            conflicts.push_back(onDisk);
        }
    }
    const auto answer =
        conflicts.empty()
            ? std::nullopt
            : ask(m_window, "Another program has changed " + quotedNames(conflicts) + ".",
                  "You have changed it here too. With Keep Mine, your next Save replaces the "
                  "other program's version. Reloading can be undone.",
                  {"&Keep Mine", "&Reload"}, AnswerByDefault::Cancel);
    for (const SourcePointer& onDisk : conflicts) {
        if (!answer) {
            m_postponed[onDisk->name] = onDisk->text;
            continue;
        }
        replaceSource(*m_saved, onDisk);
        if (answer == 1) {
            replaceSource(reloaded, onDisk);
        }
    }
    m_document.apply(reloaded, {"Reload"});
    onChanged();
}

} // namespace rollscope::app
