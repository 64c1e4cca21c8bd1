#pragma once

#include "app/window/main_window.h"

#include <QDir>
#include <QTimer>

#include <random>

namespace rollscope::testing {

using namespace app;

/// A user who does anything that the window offers, at random. It answers the dialogs and menus
/// that come up, and names no file outside its folder.
class Monkey {
public:
    Monkey(const QDir& folder, unsigned seed);

    /// One action. The window may have closed afterwards.
    void act(MainWindow& window);
    /// What it did last, a line each.
    QStringList lastActions() const { return m_actions; }
    bool oneIn(int many) { return below(many) == 0; }

private:
    int below(qsizetype limit);
    template <typename List>
    auto anyOf(const List& list)
    {
        return list[below(list.size())];
    }
    template <typename Widget>
    Widget* anyInSight(const QWidget& top);
    QPoint anyPointIn(const QWidget& widget);
    void note(const QString& action);

    void triggerCommand(MainWindow& window);
    void pressKey(QWidget& top);
    void pressButton(QWidget& top);
    void useMouse(QWidget& top);
    void turnKnob(MainWindow& window);
    void fillField(QWidget& top);
    void editText(MainWindow& window);
    void runKubectl(MainWindow& window);
    void openSomething(MainWindow& window);
    void resize(MainWindow& window);

    void answer();
    void answerFileDialog(QWidget& dialog);

    QDir m_folder;
    std::mt19937 m_random;
    QStringList m_actions;
    QTimer m_answering;
};

} // namespace rollscope::testing
