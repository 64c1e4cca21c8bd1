#pragma once

#include "app/common/document/open_document.h"
#include "app/files/saving/settings.h"
#include "app/teaching/present/speaker_notes.h"
#include "app/teaching/present/toast.h"

#include <QKeyEvent>
#include <QMainWindow>
#include <QPointer>
#include <QTimer>
#include <QWidget>

#include <optional>

namespace rollscope::app {

class FileController;
class Playback;
class Stage;

/// Filters input while presenting. A remote control's keys play wherever the focus is, the key that
/// ends a blank screen does nothing else, and an idle pointer is hidden.
class PresentationInput : public QObject {
    Q_OBJECT

public:
    PresentationInput(QWidget& window, Stage& stage);
    ~PresentationInput() override;

    void setOn(bool isOn);
    void blank();

signals:
    /// Esc was pressed, and no widget handled it.
    void escaped();
    /// Any key was pressed.
    void keyPressed();
    void pointerShown(bool isShown);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool filterWhileBlank(QEvent& event);
    bool filterKey(const QWidget& receiver, const QKeyEvent& key);
    void setPointerHidden(bool isHidden);

    QWidget& m_window;
    Stage& m_stage;
    QWidget* m_black;
    QTimer m_pointerIdle;
    bool m_isPointerHidden = false;
};

/// Temporary edits made while presenting. The user is never asked to save them, and one undoable
/// edit reverts them all.
class TemporaryEdits : public QObject {
    Q_OBJECT

public:
    enum class Ending { Unchanged, Reverted, WorkReopened };

    TemporaryEdits(OpenDocument& document, FileController& files, Playback& playback);

    bool hasEdits() const;
    /// Edits after this are temporary.
    void begin();
    /// Reverts the edits, and goes to where the first was made.
    void reset();
    Ending end();

signals:
    void changed();

private:
    struct Place {
        std::size_t step = 0;
        std::optional<std::size_t> chapter;
    };

    void noteEdit();
    void revert();

    OpenDocument& m_document;
    FileController& m_files;
    Playback& m_playback;
    std::optional<Document> m_start;  ///< empty unless presenting
    std::optional<Place> m_firstEdit; ///< where the first was made
    bool m_isReturning = false;
};

/// Presentation mode (F5): shows only the stage, full screen and with large text, and restores the
/// window afterwards.
class Presenter : public QObject {
    Q_OBJECT

public:
    Presenter(QMainWindow& window, Stage& stage, OpenDocument& document, FileController& files,
              Settings& settings);

    /// The scale for the window's Look, whether or not it is presenting.
    double scale() const;

    void end();

signals:
    void scaleChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Arrangement {
        Qt::WindowStates windowState;
        QRect geometry;
        QByteArray docks;
        QPointer<QWidget> focused;
        bool hasMoved = false; ///< to another screen
    };

    bool isPresenting() const;
    void addActions(QMenu& menu);
    void begin();
    void useScreens(QScreen& forStage, QScreen& forNotes);
    void setPresentingTextPercent(int percent);
    void handleEscape();
    void updateActions();

    QMainWindow& m_window;
    Stage& m_stage;
    Settings& m_settings;
    TemporaryEdits m_temporaryEdits;
    Toast* m_toast;
    PresentationInput m_input;
    SpeakerNotes m_notes;
    std::optional<Arrangement> m_before;

    QAction* m_present = nullptr;
    QAction* m_reset = nullptr;
    QAction* m_swap = nullptr;
    QList<QAction*> m_whilePresenting;
};

} // namespace rollscope::app
