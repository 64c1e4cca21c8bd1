#include "app/stage/knobs/list_editors.h"

#include "app/common/widgets/look.h"
#include "model/base/limits.h"
#include "model/base/time.h"
#include "model/base/yaml/print.h"
#include "model/input/read_script.h"
#include "views/common/text.h"

#include <QGridLayout>

namespace rollscope::app {
namespace {

constexpr int scriptLinesShown = 12;
constexpr QLatin1StringView kubectlPrefix("kubectl ");

QGridLayout* gridOfLines(QWidget* owner)
{
    auto* grid = new QGridLayout(owner);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    return grid;
}

Button* removeButton(const QString& what)
{
    auto* button = new Button("×", "small");
    button->setAccessibleName("Remove " + what);
    button->setToolTip(button->accessibleName());
    return button;
}

/// The fields are narrow, so they leave out the word that every line starts with.
QString wholeKubectlLine(const QString& typed)
{
    return typed.startsWith(kubectlPrefix) || typed.startsWith("k ") ? typed
                                                                     : kubectlPrefix + typed;
}

QString actionText(const ScriptEntry& entry)
{
    const auto* line = std::get_if<KubectlLine>(&entry.action);
    const QString text =
        qt(line ? line->text : flowText(scriptEntryTree(entry)["event"], Syntax::Yaml));
    return text.startsWith(kubectlPrefix) ? text.mid(kubectlPrefix.size()) : text;
}

} // namespace

TrackList::TrackList()
{
    QGridLayout* grid = gridOfLines(this);
    for (int row = 0; row < limits::tracks; ++row) {
        const QString what = QString("track %1").arg(row + 1);
        const Line line{new KnobField("Name of " + what, ""), removeButton(what)};
        grid->addWidget(line.name, row, 0);
        grid->addWidget(line.remove, row, 1);
        const std::size_t track = m_lines.size();
        m_lines.push_back(line);
        connect(line.name, &KnobField::entered, this, [this, track](const QString& name) {
            if (!name.isEmpty()) {
                emit renamed(track, name);
            }
        });
        connect(line.remove, &Button::clicked, this, [this, track] { emit removed(track); });
    }
}

void TrackList::showTracks(const Scenario& scenario)
{
    for (std::size_t track = 0; track < m_lines.size(); ++track) {
        const bool exists = track < scenario.tracks.size();
        m_lines[track].name->showText(exists ? qt(scenario.tracks[track]->name) : QString());
        m_lines[track].name->setVisible(exists);
        m_lines[track].remove->setVisible(exists && scenario.tracks.size() > 1);
    }
}

ScriptList::ScriptList()
{
    QGridLayout* grid = gridOfLines(this);
    for (int row = 0; row < scriptLinesShown; ++row) {
        const QString what = QString("script entry %1").arg(row + 1);
        const Line line{new KnobField("Seconds until " + what, ""),
                        new KnobField("Command of " + what, ""), removeButton(what)};
        line.at->setAlignment(Qt::AlignRight);
        grid->addWidget(line.at, row, 0);
        grid->addWidget(line.action, row, 1);
        grid->addWidget(line.remove, row, 2);
        const std::size_t index = m_lines.size();
        m_lines.push_back(line);
        connect(line.at, &KnobField::entered, this,
                [this, index](const QString& typed) { retime(index, typed); });
        connect(line.action, &KnobField::entered, this, [this, index](const QString& typed) {
            if (const ScriptEntry old = m_script.at(index); !typed.isEmpty()) {
                emit changed(old, {old.at, KubectlLine{wholeKubectlLine(typed).toStdString()}});
            }
        });
        connect(line.remove, &Button::clicked, this,
                [this, index] { emit removed(ScriptEntry(m_script.at(index))); });
    }
    grid->addWidget(m_rest, scriptLinesShown, 0, 1, 3);
    auto* next = new KnobField("New script entry", "");
    next->setPlaceholderText("Add a kubectl line at the playhead");
    grid->addWidget(next, scriptLinesShown + 1, 0, 1, 3);
    connect(next, &KnobField::entered, this, [this](const QString& typed) {
        if (!typed.isEmpty()) {
            emit added(wholeKubectlLine(typed));
        }
    });
    followLook(this, [this](const Look& look) {
        for (const Line& line : m_lines) {
            line.at->setFixedWidth(look.px(58));
        }
    });
}

void ScriptList::showScript(const std::vector<ScriptEntry>& script)
{
    m_script = script;
    for (std::size_t index = 0; index < m_lines.size(); ++index) {
        const Line& line = m_lines[index];
        const bool exists = index < script.size();
        line.at->showText(exists ? qt(secondsText(script[index].at)) : QString());
        line.action->showText(exists ? actionText(script[index]) : QString());
        line.action->setToolTip(plainTip(line.action->text()));
        line.action->setReadOnly(exists && std::holds_alternative<Fault>(script[index].action));
        line.at->setVisible(exists);
        line.action->setVisible(exists);
        line.remove->setVisible(exists);
    }
    const std::ptrdiff_t rest = std::ssize(script) - scriptLinesShown;
    m_rest->setText(QString("and %1 more in the text").arg(rest));
    m_rest->setVisible(rest > 0);
}

void ScriptList::retime(std::size_t index, QString typed)
{
    bool isNumber = false;
    const double seconds = typed.remove('s').replace(',', '.').toDouble(&isNumber);
    if (isNumber && seconds >= 0 && seconds <= toSeconds(limits::simulatedTime)) {
        const ScriptEntry old = m_script.at(index);
        emit changed(old, {fromSeconds(seconds), old.action});
    } else {
        emit refused("An entry's time is a number of seconds, within 30 days.");
    }
}

} // namespace rollscope::app
