#pragma once

#include "app/common/document/open_document.h"
#include "app/files/saving/settings.h"
#include "app/teaching/present/hint.h"

#include <QKeyEvent>
#include <QMainWindow>
#include <QPointer>
#include <QTimer>
#include <QWidget>

#include <optional>

namespace rollscope::app {

class FileKeeper;
class Playback;
class Stage;

/// The keys and the pointer while presenting. A remote's keys step wherever the focus is, a blank
/// screen swallows the key that ends it, and an idle pointer hides.
class Remote : public QObject {
    Q_OBJECT

public:
    Remote(QWidget& window, Stage& stage);
    ~Remote() override;

    void setOn(bool isOn);
    void blank();

signals:
    /// Esc, which nothing on the screen had a use for.
    void escaped();
    /// Any key.
    void used();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeWhileBlank(QEvent& event);
    bool takeKey(const QWidget& receiver, const QKeyEvent& key);
    void setPointerHidden(bool isHidden);

    QWidget& m_window;
    Stage& m_stage;
    QWidget* m_black;
    QTimer m_pointerIdle;
    bool m_isPointerHidden = false;
};

/// The edits that are made before a class. They are nobody's work: nothing asks to save them, and
/// one undoable edit takes them all back.
class WhatIfs : public QObject {
    Q_OBJECT

public:
    enum class Ending { AsItWas, TakenBack, WorkReopened };

    WhatIfs(OpenDocument& document, FileKeeper& files, Playback& playback);

    bool areAny() const;
    void begin();
    /// Takes them back, and returns to where the first was made.
    void reset();
    Ending end();

signals:
    void changed();

private:
    void startFromHere();
    void noteEdit();
    void takeBack();

    OpenDocument& m_document;
    FileKeeper& m_files;
    Playback& m_playback;
    std::optional<Document> m_start;        ///< nothing while edits are real work
    std::optional<std::size_t> m_departure; ///< the step at which the first was made
    bool m_isReturning = false;
};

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
