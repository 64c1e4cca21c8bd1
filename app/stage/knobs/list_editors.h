#pragma once

#include "app/common/widgets/controls.h"
#include "app/stage/knobs/knob_controls.h"
#include "model/input/scenario.h"

namespace rollscope::app {

/// Lists the tracks, for renaming and removing.
class TrackList : public QWidget {
    Q_OBJECT

public:
    TrackList();

    void showTracks(const Scenario& scenario);

signals:
    void renamed(std::size_t track, const QString& name);
    void removed(std::size_t track);

private:
    struct Line {
        KnobField* name = nullptr;
        Button* remove = nullptr;
    };
    std::vector<Line> m_lines;
};

/// A script's first entries, to change or remove, and a field for a new command.
class ScriptList : public QWidget {
    Q_OBJECT

public:
    ScriptList();

    void showScript(const std::vector<ScriptEntry>& script);

signals:
    void added(const QString& line);
    void changed(const rollscope::kubernetes::ScriptEntry& old,
                 const rollscope::kubernetes::ScriptEntry& entry);
    void removed(const rollscope::kubernetes::ScriptEntry& entry);
    void refused(const QString& why);

private:
    void retime(std::size_t index, QString typed);

    struct Line {
        KnobField* at = nullptr;
        KnobField* action = nullptr;
        Button* remove = nullptr;
    };
    std::vector<Line> m_lines;
    QLabel* m_rest = plainLabel({}, "dim");
    std::vector<ScriptEntry> m_script;
};

} // namespace rollscope::app
