#include "app/teaching/present/presenter.h"

#include "app/common/widgets/action_id.h"
#include "app/files/saving/file_controller.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/playback.h"
#include "views/common/painted_view.h"
#include "views/common/text.h"

#include <QApplication>
#include <QMenuBar>
#include <QScreen>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::app {

namespace {

bool isModifierKey(int key)
{
    return key == Qt::Key_Shift || key == Qt::Key_Control || key == Qt::Key_Alt ||
           key == Qt::Key_Meta;
}

} // namespace

PresentationInput::PresentationInput(QWidget& window, Stage& stage)
    : m_window(window), m_stage(stage), m_black(new QWidget(&window))
{
    m_black->setAccessibleName("Blank screen");
    m_black->setStyleSheet("background: black");
    m_black->hide();
    m_pointerIdle.setSingleShot(true);
    m_pointerIdle.setInterval(2s);
    connect(&m_pointerIdle, &QTimer::timeout, this, [this] { setPointerHidden(true); });
}

PresentationInput::~PresentationInput()
{
    if (m_isPointerHidden) {
        QApplication::restoreOverrideCursor();
    }
}

void PresentationInput::setOn(bool isOn)
{
    isOn ? qApp->installEventFilter(this) : qApp->removeEventFilter(this);
    m_pointerIdle.stop();
    setPointerHidden(isOn);
    m_black->hide();
}

void PresentationInput::blank()
{
    m_stage.playback().pause();
    m_black->setGeometry(m_window.rect());
    m_black->show();
    m_black->raise();
    setPointerHidden(true);
}

bool PresentationInput::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseMove && watched->isWindowType()) {
        setPointerHidden(false);
        m_pointerIdle.start();
    }
    const auto* receiver = qobject_cast<QWidget*>(watched);
    if (!receiver || receiver->window() != &m_window) {
        return false;
    }
    if (!m_black->isHidden()) {
        return filterWhileBlank(*event);
    }
    return (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) &&
           filterKey(*receiver, static_cast<QKeyEvent&>(*event));
}

bool PresentationInput::filterWhileBlank(QEvent& event)
{
    switch (event.type()) {
    case QEvent::Resize: m_black->setGeometry(m_window.rect()); return false;
    case QEvent::ShortcutOverride: event.accept(); return true;
    case QEvent::MouseButtonPress: m_black->hide(); return true;
    case QEvent::KeyPress: {
        // A remote's Shift+F5 is one press, and so is a B that is held down.
        const auto& key = static_cast<QKeyEvent&>(event);
        m_black->setVisible(key.isAutoRepeat() || isModifierKey(key.key()));
        return true;
    }
    default: return false;
    }
}

bool PresentationInput::filterKey(const QWidget& receiver, const QKeyEvent& key)
{
    if (key.type() == QEvent::ShortcutOverride) {
        emit keyPressed();
        // Text fields must not override these playback shortcuts.
        return key.key() == Qt::Key_PageUp || key.key() == Qt::Key_PageDown;
    }
    // A key press reaches the window only if no child widget handled it.
    const bool isUnclaimed = &receiver == &m_window;
    if (key.key() == Qt::Key_Escape && isUnclaimed && !key.isAutoRepeat()) {
        emit escaped();
        return true;
    }
    const auto* picture = qobject_cast<const PaintedView*>(&receiver);
    if ((key.key() == Qt::Key_Up || key.key() == Qt::Key_Down) &&
        (isUnclaimed || (picture && !picture->focusedTarget()))) {
        Playback& playback = m_stage.playback();
        key.key() == Qt::Key_Down ? playback.next() : playback.back();
        return true;
    }
    return false;
}

void PresentationInput::setPointerHidden(bool isHidden)
{
    if (std::exchange(m_isPointerHidden, isHidden) != isHidden) {
        isHidden ? QApplication::setOverrideCursor(Qt::BlankCursor)
                 : QApplication::restoreOverrideCursor();
        emit pointerShown(!isHidden);
    }
}

TemporaryEdits::TemporaryEdits(OpenDocument& document, FileController& files, Playback& playback)
    : m_document(document), m_files(files), m_playback(playback)
{
    const auto moveStart = [this] {
        if (m_start) {
            begin();
        }
    };
    connect(&document, &OpenDocument::opened, this, moveStart);
    connect(&files, &FileController::written, this, moveStart);
    connect(&document, &OpenDocument::edited, this, &TemporaryEdits::noteEdit);
    connect(&document, &OpenDocument::revised, this, [this] {
        if (m_start && !hasEdits()) {
            const std::optional<Place> place = std::exchange(m_firstEdit, std::nullopt);
            if (std::exchange(m_isReturning, false) && place) {
                const bool isAtChapter = place->chapter && !m_playback.lesson().chapters.empty();
                isAtChapter ? m_playback.goToChapter(*place->chapter)
                            : m_playback.goToStep(place->step);
            }
        }
    });
}

bool TemporaryEdits::hasEdits() const
{
    return m_start && !hasSameContent(*m_start, m_document.document());
}

void TemporaryEdits::noteEdit()
{
    if (hasEdits() && !m_firstEdit) {
        m_firstEdit = {m_playback.step(), m_playback.chapter()};
    }
    m_isReturning = false;
    emit changed();
}

void TemporaryEdits::reset()
{
    revert();
    m_isReturning = true;
}

void TemporaryEdits::revert()
{
    m_document.apply(*m_start, {"Reset"});
}

TemporaryEdits::Ending TemporaryEdits::end()
{
    const Ending ending = m_files.hasWorkSetAside() ? Ending::WorkReopened
                          : hasEdits()              ? Ending::Reverted
                                                    : Ending::Unchanged;
    revert();
    m_start.reset();
    return ending;
}

void TemporaryEdits::begin()
{
    m_start = m_document.document();
    m_firstEdit.reset();
    // QUndoStack never merges edits across the clean state.
    m_document.undoStack().setClean();
    emit changed();
}

Presenter::Presenter(QMainWindow& window, Stage& stage, OpenDocument& document,
                     FileController& files, Settings& settings)
    : m_window(window), m_stage(stage), m_settings(settings),
      m_temporaryEdits(document, files, stage.playback()), m_toast(new Toast(&window)),
      m_input(window, stage), m_notes(stage)
{
    addActions(*stage.viewMenu());
    stage.addPresentingButtons(m_reset, m_present);
    stage.installEventFilter(this);
    updateActions();

    connect(&m_input, &PresentationInput::escaped, this, &Presenter::handleEscape);
    connect(&m_input, &PresentationInput::pointerShown, &stage, &Stage::setPointerShown);
    // The notes of a screen that is unplugged would land on the class's.
    connect(qApp, &QGuiApplication::screenRemoved, this, [this] {
        m_notes.hide();
        updateActions();
    });
    connect(&m_input, &PresentationInput::keyPressed, m_toast, &Toast::dismiss);
    connect(&m_temporaryEdits, &TemporaryEdits::changed, this, &Presenter::updateActions);
    connect(&document, &OpenDocument::opened, this, [this] {
        if (isPresenting()) {
            m_toast->showTitle(m_stage.lesson().title());
        }
    });
}

void Presenter::addActions(QMenu& menu)
{
    menu.addSeparator();
    m_present =
        withId(ActionId::Present,
               menu.addAction("&Present", this, [this] { isPresenting() ? end() : begin(); }));
    m_present->setShortcuts({Qt::Key_F5, Qt::SHIFT | Qt::Key_F5});
    m_present->setAutoRepeat(false);

    QMenu* more = withId(ActionId::PresentingMenu, menu.addMenu("While Presentin&g"));
    const auto add = [this, more](ActionId id, const QString& text, const QList<QKeySequence>& keys,
                                  auto act) {
        QAction* action = withId(id, more->addAction(text, this, act));
        action->setShortcuts(keys);
        m_whilePresenting << action;
        return action;
    };
    add(ActionId::BlankScreen, "&Blank the Screen", {Qt::Key_B, Qt::Key_Period}, [this] {
        m_input.blank();
    })->setAutoRepeat(false);
    add(ActionId::LargerText, "&Larger Text", {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
        [this] { setPresentingTextPercent(m_settings.presentingTextPercent() + 10); });
    add(ActionId::SmallerText, "&Smaller Text", {Qt::CTRL | Qt::Key_Minus},
        [this] { setPresentingTextPercent(m_settings.presentingTextPercent() - 10); });
    add(ActionId::ResetTextSize, "&Usual Text Size", {Qt::CTRL | Qt::Key_0},
        [this] { setPresentingTextPercent(100); });
    m_swap = withId(ActionId::SwapScreens,
                    more->addAction("S&wap the Screens", Qt::Key_S, this,
                                    [this] { useScreens(*m_notes.screen(), *m_window.screen()); }));
    m_reset = withId(ActionId::ResetWhatIfs,
                     more->addAction("&Reset the What-Ifs", Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                                     &m_temporaryEdits, &TemporaryEdits::reset));
}

bool Presenter::isPresenting() const
{
    return m_stage.mode().current().isPresenting;
}

double Presenter::scale() const
{
    if (!isPresenting()) {
        return scaleFor(m_window.size());
    }
    const double fitting = std::min(m_window.width() / 1280.0, m_window.height() / 720.0);
    return std::round(fitting * m_settings.presentingTextPercent() / 5) / 20;
}

void Presenter::begin()
{
    m_settings.setGeometry(m_window.saveGeometry());
    m_before = {m_window.windowState(), m_window.geometry(), m_stage.docks().arrangement(),
                m_window.focusWidget()};
    m_stage.docks().closeAll();
    m_stage.mode().set(&Mode::isPresenting, true);
    m_temporaryEdits.begin();
    // The shortcuts of a hidden menu bar work only if its menus are also added to the window.
    m_window.addActions(m_window.menuBar()->actions());
    m_window.menuBar()->hide();
    const QList<QScreen*> screens = QGuiApplication::screens();
    QList<QRect> areas;
    for (const QScreen* screen : screens) {
        areas << screen->geometry();
    }
    const PresentingScreens chosen = chooseScreens(areas, screens.indexOf(m_window.screen()));
    if (chosen.notes) {
        useScreens(*screens[chosen.stage], *screens[*chosen.notes]);
    } else {
        m_window.setWindowState(m_before->windowState | Qt::WindowFullScreen);
    }
    m_input.setOn(true);
    updateActions();
    emit scaleChanged();
    m_toast->showMessage("← → chapters  ·  W why  ·  C, 1–5 views  ·  B blanks  ·  Ctrl + − text "
                         "size  ·  Esc leaves");
}

void Presenter::useScreens(QScreen& forStage, QScreen& forNotes)
{
    const auto fill = [](QWidget& window, QScreen& screen) {
        window.setWindowState(Qt::WindowNoState);
        window.setScreen(&screen);
        window.setGeometry(screen.geometry());
        window.setWindowState(Qt::WindowFullScreen);
        window.show();
    };
    m_notes.hide();
    fill(m_window, forStage);
    fill(m_notes, forNotes);
    m_window.activateWindow();
    m_before->hasMoved = true;
    updateActions();
}

void Presenter::end()
{
    if (!m_before) {
        return;
    }
    const Arrangement before = *std::exchange(m_before, std::nullopt);
    m_input.setOn(false);
    m_window.menuBar()->show();
    for (QAction* menu : m_window.menuBar()->actions()) {
        m_window.removeAction(menu);
    }
    // Revert first, so that the edits never count as unsaved work.
    const TemporaryEdits::Ending ending = m_temporaryEdits.end();
    m_stage.mode().set(&Mode::isPresenting, false);
    m_notes.hide();
    if (before.hasMoved) {
        m_window.setWindowState(Qt::WindowNoState);
        m_window.setGeometry(before.geometry);
    }
    m_window.setWindowState(before.windowState);
    emit scaleChanged();
    m_stage.docks().arrange(before.docks);
    if (before.focused && before.focused->isVisible()) {
        before.focused->setFocus();
    }
    switch (ending) {
    case TemporaryEdits::Ending::Unchanged: m_toast->dismiss(); break;
    case TemporaryEdits::Ending::Reverted:
        m_toast->showMessage("The what-ifs were reverted. Ctrl+Z restores them.");
        break;
    case TemporaryEdits::Ending::WorkReopened:
        m_toast->showMessage("Your unsaved work is open again.");
        break;
    }
    updateActions();
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // The window has switched to or from the stage.
    if (event->type() == QEvent::HideToParent || event->type() == QEvent::ShowToParent) {
        end();
        updateActions();
    }
    return false;
}

void Presenter::setPresentingTextPercent(int percent)
{
    m_settings.setPresentingTextPercent(percent);
    emit scaleChanged();
    m_toast->showMessage(QString("Text size %1%").arg(m_settings.presentingTextPercent()));
}

/// Handles Esc: closes the evidence or the open docks, or ends the presentation if there are none.
void Presenter::handleEscape()
{
    if (m_stage.closeEvidence()) {
        return;
    }
    if (m_stage.docks().isAnyOpen()) {
        m_stage.docks().closeAll();
        m_stage.views().setSelection(std::nullopt);
        m_stage.views().view().setFocus();
    } else {
        end();
    }
}

void Presenter::updateActions()
{
    m_present->setEnabled(!m_stage.isHidden());
    m_present->setText(isPresenting() ? "Stop &Presenting" : "&Present");
    m_swap->setEnabled(m_notes.isVisible());
    m_reset->setEnabled(m_temporaryEdits.hasEdits());
    for (QAction* action : m_whilePresenting) {
        action->setEnabled(isPresenting());
    }
}

} // namespace rollscope::app
