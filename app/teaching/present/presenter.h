#pragma once

#include "app/files/saving/settings.h"
#include "app/teaching/present/hint.h"
#include "app/teaching/present/remote.h"
#include "app/teaching/present/what_ifs.h"

#include <QMainWindow>
#include <QPointer>

namespace rollscope::app {

class Stage;

/// F5: the stage alone on the whole screen in large type, and afterwards everything as it was.
class Presenter : public QObject {
    Q_OBJECT

public:
    Presenter(QMainWindow& window, Stage& stage, OpenDocument& document, FileKeeper& files,
              Settings& settings);

    bool isPresenting() const { return m_before.has_value(); }
    /// That of the window's Look, whether it is presenting or not.
    double scale() const;

    void end();

signals:
    void scaleChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Arrangement {
        Qt::WindowStates windowState;
        QByteArray docks;
        QPointer<QWidget> focused;
    };

    void addActions(QMenu& menu);
    void begin();
    void setTextSize(int percent);
    void backOut();
    void showState();

    QMainWindow& m_window;
    Stage& m_stage;
    Settings& m_settings;
    WhatIfs m_whatIfs;
    Hint* m_hint;
    Remote m_remote;
    std::optional<Arrangement> m_before;

    QAction* m_present = nullptr;
    QAction* m_reset = nullptr;
    QList<QAction*> m_whilePresenting;
};

} // namespace rollscope::app
