#include "tests/app/monkey.h"

#include "app/files/saving/file_controller.h"
#include "app/stage/console/kubectl_console.h"
#include "app/stage/editor/code_edit.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/exercise_files.h"
#include "app/teaching/interview/interview.h"
#include "tests/app/audits.h"
#include "views/common/painted_view.h"
#include "views/common/text.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QMenuBar>
#include <QSlider>
#include <QTest>
#include <QTextBlock>
#include <QWindow>

namespace rollscope::testing {
namespace {

QStringList scraps()
{
    return {"0", "1", "2",  "3",  "7",    "25%",   "100%",  "-1",   "1e999",      "0.5",
            "",  " ", "x",  "v9", "null", "[",     "{a: b", "- ",   "\"",         ": ",
            "#", "*", "&a", "\n", "\t",   "---\n", "é☃𝄞",   "%1 %", "<b>&\"=1+1", "Recreate"};
}

/// `$D` stands for a Deployment, `$P` for a Pod and `$N` for a node.
QStringList kubectlLines()
{
    return {"get pods -o wide",
            "get all",
            "describe pod $P",
            "describe node $N",
            "get deployment $D -o yaml",
            "rollout history deployment/$D",
            "rollout status deployment/$D",
            "rollout undo deployment/$D",
            "rollout pause deployment/$D",
            "rollout resume deployment/$D",
            "rollout restart deployment/$D",
            "set image deployment/$D *=app:v7",
            "scale deployment/$D --replicas=0",
            "scale deployment/$D --replicas=5",
            "delete pod $P",
            "delete deployment $D",
            "cordon $N",
            "drain $N --ignore-daemonsets"};
}

QString nameOf(const QWidget& widget)
{
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return QString("%1 \"%2\"")
        .arg(widget.metaObject()->className(), button && widget.accessibleName().isEmpty()
                                                   ? button->text()
                                                   : widget.accessibleName());
}

/// Opens its dock if need be. Null unless a story is in sight.
template <typename Widget>
Widget* broughtIntoSight(MainWindow& window, const QString& dockTitle)
{
    auto* dock = window.findChild<QDockWidget*>(dockTitle);
    if (!dock->isVisible()) {
        dock->toggleViewAction()->trigger();
    }
    auto* widget = dock->findChild<Widget*>();
    return widget->isVisible() ? widget : nullptr;
}

} // namespace

Monkey::Monkey(const QDir& folder, unsigned seed) : m_folder(folder), m_random(seed)
{
    m_answering.callOnTimeout([this] { answer(); });
    m_answering.start(2ms);
}

void Monkey::act(MainWindow& window)
{
    const int lot = below(100);
    if (lot < 22) {
        triggerCommand(window);
    } else if (lot < 47) {
        pressKey(window);
    } else if (lot < 57) {
        pressButton(window);
    } else if (lot < 77) {
        useMouse(window);
    } else if (lot < 82) {
        turnKnob(window);
    } else if (lot < 86) {
        fillField(window);
    } else if (lot < 91) {
        editText(window);
    } else if (lot < 96) {
        runKubectl(window);
    } else if (lot < 98) {
        openSomething(window);
    } else {
        resize(window);
    }
}

int Monkey::below(qsizetype limit)
{
    return static_cast<int>(m_random() % static_cast<std::size_t>(std::max<qsizetype>(limit, 1)));
}

template <typename Widget>
Widget* Monkey::anyInSight(const QWidget& top)
{
    QList<Widget*> widgets = top.findChildren<Widget*>();
    widgets.removeIf([](const QWidget* each) { return !each->isVisible() || !each->isEnabled(); });
    return widgets.isEmpty() ? nullptr : anyOf(widgets);
}

QPoint Monkey::anyPointIn(const QWidget& widget)
{
    const int x = below(widget.width());
    return {x, below(widget.height())};
}

void Monkey::note(const QString& action)
{
    constexpr qsizetype kept = 30;
    m_actions << action;
    m_actions = m_actions.last(std::min(kept, m_actions.size()));
}

void Monkey::triggerCommand(MainWindow& window)
{
    QAction* command = anyOf(commandsOf(*window.menuBar()));
    note("command " + command->iconText());
    command->trigger();
}

void Monkey::pressKey(QWidget& top)
{
    static const QList<QKeySequence> keys = QKeySequence::listFromString(
        "Space; Space; Right; Right; Right; Left; PgDown; PgUp; Shift+Right; Shift+Left; Home; "
        "End; Up; Down; Down; Tab; Tab; Tab; Shift+Backtab; Return; Return; Esc; Backspace; Del; "
        "1; 2; 3; 4; 5; B; H; L; N; P; +; -; [; ]; F5; Shift+F10; Ctrl+Z; Ctrl+Z; Ctrl+Y; Ctrl+A; "
        "Ctrl+C; Ctrl+V");
    const QKeySequence key = anyOf(keys);
    note("key " + key.toString());
    QTest::keyClick(top.windowHandle(), key[0].key(), key[0].keyboardModifiers());
}

void Monkey::pressButton(QWidget& top)
{
    if (auto* button = anyInSight<QAbstractButton>(top)) {
        note("press " + nameOf(*button));
        button->click();
    }
}

/// Through the window, so that it lands on whatever lies on top.
void Monkey::useMouse(QWidget& top)
{
    auto* view = anyInSight<PaintedView>(top);
    const QWidget& aim = view && !oneIn(3) ? *view : top;
    QPoint from = aim.mapTo(&top, anyPointIn(aim));
    if (&aim == view && !view->controls().targets.empty() && oneIn(2)) {
        const QPointF middle = anyOf(view->controls().targets).rect.center() * view->drawnScale();
        from = view->mapTo(&top, middle.toPoint());
    }
    const QPoint to = oneIn(3) ? anyPointIn(top) : from;
    // The offscreen platform's full screen is smaller than the smallest window.
    if (const QRect real({}, top.windowHandle()->size());
        !real.contains(from) || !real.contains(to)) {
        return;
    }
    const int gesture = below(8);
    note(QString("mouse %1 from %2,%3 to %4,%5")
             .arg(gesture)
             .arg(from.x())
             .arg(from.y())
             .arg(to.x())
             .arg(to.y()));
    QWindow* window = top.windowHandle();
    QWidget* under = top.childAt(from);
    const QPoint onScreen = top.mapToGlobal(from);
    if (gesture == 0 && under) {
        QHelpEvent hover(QEvent::ToolTip, under->mapFromGlobal(onScreen), onScreen);
        QApplication::sendEvent(under, &hover);
    } else if (gesture == 1 && under) {
        QContextMenuEvent ask(QContextMenuEvent::Mouse, under->mapFromGlobal(onScreen), onScreen);
        QApplication::sendEvent(under, &ask);
    } else if (gesture == 2) {
        const Qt::KeyboardModifiers held = oneIn(2) ? Qt::ControlModifier : Qt::NoModifier;
        QWheelEvent turn(from, onScreen, {}, {0, 120 * (below(9) - 4)}, {}, held, Qt::NoScrollPhase,
                         false);
        QApplication::sendEvent(window, &turn);
    } else {
        const Qt::MouseButton button = gesture == 3 ? Qt::MiddleButton : Qt::LeftButton;
        QTest::mousePress(window, button, {}, from);
        QTest::mouseMove(window, to);
        QTest::mouseRelease(window, button, {}, to);
    }
}

void Monkey::turnKnob(MainWindow& window)
{
    auto* first = broughtIntoSight<QWidget>(window, "Knobs");
    const QWidget& knobs = first ? *first->parentWidget() : window;
    if (auto* choice = oneIn(4) ? anyInSight<QComboBox>(window) : nullptr) {
        note("choose in " + nameOf(*choice));
        QTest::keyClick(choice, oneIn(3) ? Qt::Key_Up : Qt::Key_Down);
    } else if (auto* slider = anyInSight<QSlider>(knobs)) {
        const int value = slider->value() + below(9) - 4;
        note(QString("slide %1 to %2").arg(nameOf(*slider)).arg(value));
        slider->setValue(value);
    }
}

void Monkey::fillField(QWidget& top)
{
    if (auto* field = anyInSight<QLineEdit>(top)) {
        const QString scrap = anyOf(scraps());
        note(QString("enter \"%1\" in %2").arg(scrap, nameOf(*field)));
        field->setFocus();
        field->selectAll();
        field->insert(scrap);
        QTest::keyClick(field, Qt::Key_Return);
    }
}

/// Mostly a new value for a key, which often still plays; otherwise a scrap anywhere.
void Monkey::editText(MainWindow& window)
{
    auto* editor = broughtIntoSight<CodeEdit>(window, "Editor");
    if (!editor || editor->isReadOnly()) {
        return;
    }
    const QTextBlock line = editor->document()->findBlockByNumber(below(editor->blockCount()));
    const auto value = static_cast<int>(line.text().indexOf(": "));
    QTextCursor cursor(line);
    cursor.setPosition(line.position() + (value < 0 ? below(line.length()) : value + 2));
    cursor.movePosition(oneIn(4) ? QTextCursor::EndOfBlock : QTextCursor::EndOfWord,
                        QTextCursor::KeepAnchor);
    const QString scrap = anyOf(scraps());
    note(QString("type \"%1\" in line %2").arg(scrap).arg(line.blockNumber() + 1));
    editor->setTextCursor(cursor);
    editor->insertPlainText(scrap);
}

void Monkey::runKubectl(MainWindow& window)
{
    auto* prompt = broughtIntoSight<CommandPrompt>(window, "kubectl");
    if (!prompt) {
        return;
    }
    const Frame& frame = window.stage().views().scene().now->frames.front();
    QStringList pods{"gone"};
    QStringList nodes{"gone"};
    for (const auto& pod : frame.pods) {
        pods << qt(pod.name);
    }
    for (const auto& node : frame.nodes) {
        nodes << qt(node.name());
    }
    const auto& focus = window.document().story()->scenario().tracks.front()->focus;
    QString line = "kubectl " + anyOf(kubectlLines());
    line.replace("$D", qt(focus->meta.name)).replace("$P", anyOf(pods));
    line.replace("$N", anyOf(nodes));
    if (oneIn(6)) {
        const int at = below(line.size());
        line.insert(at, anyOf(scraps()));
    }
    note(line);
    prompt->setText(line);
    QTest::keyClick(prompt, oneIn(8) ? Qt::Key_Tab : Qt::Key_Return);
}

void Monkey::openSomething(MainWindow& window)
{
    if (oneIn(4)) {
        const std::vector<Exercise> exercises =
            listedExercises(oneIn(2) ? ExerciseKind::Walkthrough : ExerciseKind::Challenge);
        const Exercise exercise = anyOf(exercises);
        note("begin " + qt(exercise.id));
        window.interview().open(exercise);
        return;
    }
    const QString name =
        oneIn(4) ? m_folder.filePath(anyOf(m_folder.entryList(QDir::Files)))
                 : anyOf(QDir(":/scenarios").entryList({"*.scenario.yaml"})).section('.', 0, 0);
    note("open " + name);
    window.findChild<FileController*>()->open({name});
}

void Monkey::resize(MainWindow& window)
{
    const QSize size = window.minimumSize() + QSize(1, 0) * below(600) + QSize(0, below(300));
    note(QString("resize to %1x%2").arg(size.width()).arg(size.height()));
    window.showNormal();
    window.resize(size);
}

void Monkey::answer()
{
    QWidget* dialog = QApplication::activeModalWidget();
    if (QWidget* popup = QApplication::activePopupWidget()) {
        const int downs = below(6);
        note(QString("choose item %1 of %2").arg(downs).arg(nameOf(*popup)));
        for (int down = 0; down < downs; ++down) {
            QTest::keyClick(popup, Qt::Key_Down);
        }
        // Queued, so that this timer is free to answer whatever the item opens.
        QApplication::postEvent(popup, new QKeyEvent(QEvent::KeyPress,
                                                     downs > 0 ? Qt::Key_Return : Qt::Key_Escape,
                                                     Qt::NoModifier));
    } else if (qobject_cast<QFileDialog*>(dialog)) {
        answerFileDialog(*dialog);
    } else if (dialog) {
        if (auto* field = anyInSight<QLineEdit>(*dialog)) {
            field->setText(anyOf(scraps()));
        }
        auto* button = oneIn(8) ? nullptr : anyInSight<QAbstractButton>(*dialog);
        note("answer " + (button ? nameOf(*button) : "by closing"));
        button ? QMetaObject::invokeMethod(button, "click", Qt::QueuedConnection)
               : QMetaObject::invokeMethod(dialog, "close", Qt::QueuedConnection);
    }
}

void Monkey::answerFileDialog(QWidget& dialog)
{
    const auto& files = dynamic_cast<QFileDialog&>(dialog);
    const bool saves = files.acceptMode() == QFileDialog::AcceptSave;
    const QString name =
        saves ? QString("saved-%1").arg(m_random()) : anyOf(m_folder.entryList(QDir::Files));
    const bool accepts = oneIn(3);
    note(accepts ? "choose the file " + name : "choose no file");
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(m_folder.filePath(name));
    QMetaObject::invokeMethod(&dialog, accepts ? "accept" : "reject", Qt::QueuedConnection);
}

} // namespace rollscope::testing
