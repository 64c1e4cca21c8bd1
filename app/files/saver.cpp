#include "app/files/saver.h"

#include "app/document/saving.h"
#include "app/widgets/dialogs.h"
#include "model/edit/scenario_text.h"
#include "model/source/parse.h"
#include "views/common/text.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace rollscope {
namespace {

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

} // namespace

Saver::Saver(OpenDocument& document, SavedFiles& saved, QWidget* window)
    : m_document(document), m_saved(saved), m_window(window)
{
}

Saver::Outcome Saver::save()
{
    if (!m_saved.areOnDisk()) {
        return saveAs();
    }
    Document document = m_document.document();
    const Document saved = *m_saved.contents();
    const auto isOpen = [&](const auto& file) {
        return namesakeIn(document.sources, *file) != document.sources.end();
    };
    if (!std::ranges::all_of(saved.sources, isOpen)) {
        return saveAs();
    }
    const bool hasMore = document.sources.size() > saved.sources.size() ||
                         !saysTheSame({{}, document.overlay}, {{}, saved.overlay});
    if (const Form form = hasMore ? askForForm(true) : Form::AsWritten; form != Form::AsWritten) {
        return saveToNewFile(form);
    }
    for (const auto& file : saved.sources) {
        const std::string& text = (*namesakeIn(document.sources, *file))->text;
        if (text != file->text || !QFileInfo::exists(qt(file->name))) {
            saveText(qt(file->name), text);
            m_saved.noteText({file->name, text});
        }
    }
    return Outcome::InPlace;
}

Saver::Outcome Saver::saveAs()
{
    const Document& document = m_document.document();
    const bool isOneText = saysTheSame(document, {{document.sources.front()}});
    return saveToNewFile(isOneText ? Form::AsWritten : askForForm(document.sources.size() == 1));
}

Saver::Form Saver::askForForm(bool canStayAsWritten)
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

Saver::Outcome Saver::saveToNewFile(Form form)
{
    if (form == Form::Cancelled) {
        return Outcome::Cancelled;
    }
    const bool folds = form == Form::Scenario;
    const Document document = m_document.document();
    const QFileInfo first(qt(document.sources.front()->name));
    const QString path =
        askWhereToSave(m_window, folds ? first.dir().filePath(first.baseName() + ".scenario.yaml")
                                       : first.filePath());
    if (path.isEmpty()) {
        return Outcome::Cancelled;
    }
    const Syntax syntax = path.endsWith(".json") ? Syntax::Json : Syntax::Yaml;
    const Document saved = documentOfText(path, folds ? scenarioText(document, syntax)
                                                      : document.sources.front()->text);
    if (!folds && !parses(saved.sources.front()) && parses(document.sources.front())) {
        throw InputError({}, path.toStdString() +
                                 ": this text could not be read under that "
                                 "name. End it in .yaml for YAML, and in .json for JSON.");
    }
    saveText(path, saved.sources.front()->text);
    m_saved.setContents(saved);
    m_document.moveTo(path, {saved.sources, folds ? Overlay() : document.overlay});
    return Outcome::AsNewFile;
}

} // namespace rollscope
