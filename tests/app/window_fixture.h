#pragma once

#include "app/common/widgets/action_id.h"
#include "app/files/saving/settings.h"
#include "app/window/main_window.h"

#include <QSettings>
#include <QTemporaryDir>
#include <QTimer>

#include <algorithm>
#include <optional>

namespace rollscope::app {
class Playback;
class ViewStack;
} // namespace rollscope::app

namespace rollscope::testing {

using namespace app;

/// The base of a suite that drives the window. Each test gets an empty folder, settings in it,
/// and an active MainWindow of 1280x720 on the start page.
class WindowFixture : public QObject {
    Q_OBJECT

public:
    WindowFixture();

protected slots:
    void init();
    /// Fails the test if an answer was never asked for.
    void cleanup();

protected:
    /// Replaces the window without closing it, as a kill and a new start would.
    void showWindow();

    OpenDocument& document() const { return m_window->document(); }
    const Story& story() const { return *document().story(); }
    Playback& playback() const;
    ViewStack& views() const;
    /// Runs from a change on disk until the window looks at the files.
    QTimer& reloadDelay() const;
    /// Of the first file, with the latest edit.
    QByteArray text() const;

    /// Whether something is being read or simulated.
    bool isRunning() const { return m_isRunning; }

    /// These wait up to a minute, and say whether it came.
    [[nodiscard]] bool open(const QString& name) const;
    [[nodiscard]] bool waitFor(void (OpenDocument::*signal)()) const;
    /// Until the picture is that of the latest edit.
    [[nodiscard]] bool hasPlayed() const;

    template <typename Widget>
    Widget& only(const QString& objectName = {}) const
    {
        return *m_window->findChild<Widget*>(objectName);
    }

    /// Null unless it is in sight.
    template <typename Widget = QWidget>
    Widget* named(const QString& accessibleName) const
    {
        const QList<Widget*> widgets = m_window->findChildren<Widget*>();
        const auto found = std::ranges::find_if(widgets, [&](const Widget* widget) {
            return widget->isVisible() && widget->accessibleName() == accessibleName;
        });
        return found == widgets.end() ? nullptr : *found;
    }

    /// `index` counts the items of a list that share the id. Null if there is none.
    QAction* action(ActionId id, int index = 0) const;
    /// Whether a label in sight holds these words.
    bool says(const QString& words) const;

    /// From now on, scenarios play by steps and show their future.
    void ignoreLessons() const { action(ActionId::FollowLesson)->setChecked(false); }
    /// The headline and the text under the picture, once the movement has ended.
    QString caption() const;

    void trigger(ActionId id, int index = 0) const;
    void triggerExport(const QString& suffix) const;
    /// Waits for the button to be in sight and enabled.
    void click(const QString& accessibleName) const;
    /// Goes to the dialog or menu that is open, or else to the window.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Into the widget that has the focus.
    static void type(const QString& keys);
    /// What to tell the dialogs to come, one each: the text of a button, or a path.
    void answer(const QStringList& answers);
    bool hasAnswered() const { return m_answers.isEmpty(); }

    std::optional<QTemporaryDir> m_folder;
    std::optional<QSettings> m_settings;
    std::optional<MainWindow> m_window;

private:
    bool hasKeyboard() const;
    void answerDialog();

    /// A key press runs the event loop, so its result may come before anybody waits for it.
    mutable void (OpenDocument::*m_cameDuringPress)() = nullptr;
    bool m_isRunning = false;
    QStringList m_answers;
    QTimer m_user;
};

} // namespace rollscope::testing
