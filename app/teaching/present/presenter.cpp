#include "app/teaching/present/presenter.h"

#include "app/common/widgets/action_id.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/page/stage.h"
#include "views/common/text.h"

#include <QMenuBar>

#include <algorithm>
#include <cmath>

namespace rollscope::app {

Presenter::Presenter(QMainWindow& window, Stage& stage, OpenDocument& document, FileKeeper& files,
                     Settings& settings)
    : m_window(window), m_stage(stage), m_settings(settings),
      m_whatIfs(document, files, stage.playback()), m_hint(new Hint(&window)),
      m_remote(window, stage)
{
    addActions(*stage.viewMenu());
    stage.addPresentingButtons(m_reset, m_present);
    stage.installEventFilter(this);
    showState();

    connect(&m_remote, &Remote::escaped, this, &Presenter::backOut);
    connect(&m_remote, &Remote::used, m_hint, &Hint::dismiss);
    connect(&m_whatIfs, &WhatIfs::changed, this, &Presenter::showState);
    connect(&document, &OpenDocument::opened, this, [this] {
        if (isPresenting()) {
            m_hint->say(m_stage.lesson().title());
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
        m_remote.blank();
    })->setAutoRepeat(false);
    add(ActionId::LargerText, "&Larger Text", {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
        [this] { setTextSize(m_settings.textSize() + 10); });
    add(ActionId::SmallerText, "&Smaller Text", {Qt::CTRL | Qt::Key_Minus},
        [this] { setTextSize(m_settings.textSize() - 10); });
    add(ActionId::ResetTextSize, "&Usual Text Size", {Qt::CTRL | Qt::Key_0},
        [this] { setTextSize(100); });
    m_reset = withId(ActionId::ResetWhatIfs,
                     more->addAction("&Reset the What-Ifs", Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                                     &m_whatIfs, &WhatIfs::reset));
}

double Presenter::scale() const
{
    if (!isPresenting()) {
        return scaleFor(m_window.size());
    }
    const double fitting = std::min(m_window.width() / 1200.0, m_window.height() / 675.0);
    return std::round(fitting * m_settings.textSize() / 5) / 20;
}

void Presenter::begin()
{
    m_settings.setGeometry(m_window.saveGeometry());
    m_before = {m_window.windowState(), m_stage.docks().arrangement(), m_window.focusWidget()};
    m_whatIfs.begin();
    m_stage.docks().closeAll();
    m_stage.setPresenting(true);
    // The keys of a hidden menu bar are dead, unless the window has its menus too.
    m_window.addActions(m_window.menuBar()->actions());
    m_window.menuBar()->hide();
    m_window.setWindowState(m_before->windowState | Qt::WindowFullScreen);
    m_remote.setOn(true);
    showState();
    emit scaleChanged();
    m_hint->say("← → step  ·  Space plays  ·  1–5 views  ·  B blanks  ·  Ctrl + − text size  ·  "
                "Esc leaves");
}

void Presenter::end()
{
    if (!isPresenting()) {
        return;
    }
    const Arrangement before = *std::exchange(m_before, std::nullopt);
    m_remote.setOn(false);
    m_window.menuBar()->show();
    for (QAction* menu : m_window.menuBar()->actions()) {
        m_window.removeAction(menu);
    }
    m_stage.setPresenting(false);
    m_window.setWindowState(before.windowState);
    emit scaleChanged();
    m_stage.docks().arrange(before.docks);
    if (before.focused && before.focused->isVisible()) {
        before.focused->setFocus();
    }
    switch (m_whatIfs.end()) {
    case WhatIfs::Ending::AsItWas: m_hint->dismiss(); break;
    case WhatIfs::Ending::TakenBack:
        m_hint->say("The what-ifs are taken back. Ctrl+Z brings them again.");
        break;
    case WhatIfs::Ending::WorkReopened: m_hint->say("Your unsaved work is open again."); break;
    }
    showState();
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Another page has taken the stage's place, or has given it back.
    if (event->type() == QEvent::HideToParent || event->type() == QEvent::ShowToParent) {
        end();
        showState();
    }
    return false;
}

void Presenter::setTextSize(int percent)
{
    m_settings.setTextSize(percent);
    emit scaleChanged();
    m_hint->say(QString("Text size %1%").arg(m_settings.textSize()));
}

/// One layer at a time, so that the key that closes the knobs does not end the talk as well.
void Presenter::backOut()
{
    if (m_stage.docks().isAnyOpen()) {
        m_stage.docks().closeAll();
        m_stage.views().setSelection(std::nullopt);
        m_stage.views().view().setFocus();
    } else {
        end();
    }
}

void Presenter::showState()
{
    m_present->setEnabled(!m_stage.isHidden());
    m_present->setText(isPresenting() ? "Stop &Presenting" : "&Present");
    m_reset->setEnabled(m_whatIfs.areAny());
    for (QAction* action : m_whilePresenting) {
        action->setEnabled(isPresenting());
    }
}

} // namespace rollscope::app
