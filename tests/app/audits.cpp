#include "tests/app/audits.h"

#include "tests/support/drawn_text.h"
#include "views/common/painted_view.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSlider>
#include <QTest>

#include <algorithm>
#include <cmath>
#include <map>

namespace rollscope::testing {
namespace {

template <typename... Kinds>
bool isOneOf(const QWidget* widget)
{
    return (qobject_cast<const Kinds*>(widget) || ...);
}

template <typename Widget = QWidget>
QList<Widget*> widgetsInSight(const QWidget& window)
{
    QList<Widget*> widgets = window.findChildren<Widget*>();
    widgets.removeIf([&](const QWidget* each) {
        return !each->isVisible() || each->window() != window.window();
    });
    return widgets;
}

QList<QWidget*> controlsInSight(const QWidget& window)
{
    QList<QWidget*> controls = widgetsInSight(window);
    controls.removeIf([](const QWidget* each) {
        const bool isControl = isOneOf<QAbstractButton, QAbstractItemView, QComboBox, QLineEdit,
                                       QPlainTextEdit, QSlider, PaintedView>(each) ||
                               (each->focusPolicy() & Qt::TabFocus) != 0;
        // A list under a search field is steered from there. A dock's close button has a key.
        const bool isSteered =
            isOneOf<QAbstractItemView>(each) && each->focusPolicy() == Qt::NoFocus;
        return !isControl || isSteered || !each->isEnabled() ||
               each->objectName().startsWith("qt_dockwidget");
    });
    return controls;
}

QString spokenName(QWidget* widget)
{
    return QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
}

QString labelOf(QWidget* widget)
{
    return QString("%1 \"%2\" in %3")
        .arg(widget->metaObject()->className(), spokenName(widget),
             widget->parent()->metaObject()->className());
}

bool hasAWord(const QString& name)
{
    return std::ranges::any_of(name, [](QChar each) { return each.isLetterOrNumber(); });
}

/// The commonest colour around a text, other than the text's own.
QColor groundOf(const QImage& picture, const QRect& box, const QColor& ink)
{
    std::map<QRgb, int> counts{{ink.rgb(), 0}};
    for (int y = box.top(); y <= box.bottom(); ++y) {
        for (int x = box.left(); x <= box.right(); ++x) {
            counts[picture.pixel(x, y)] += picture.pixel(x, y) == ink.rgb() ? 0 : 1;
        }
    }
    return {std::ranges::max_element(counts, {}, &std::pair<const QRgb, int>::second)->first};
}

QColor blended(const QColor& ink, const QColor& ground)
{
    const auto mix = [&](float under, float over) { return std::lerp(under, over, ink.alphaF()); };
    return QColor::fromRgbF(mix(ground.redF(), ink.redF()), mix(ground.greenF(), ink.greenF()),
                            mix(ground.blueF(), ink.blueF()));
}

} // namespace

QStringList namelessControls(QWidget& window)
{
    QStringList faults;
    for (QWidget* control : controlsInSight(window)) {
        // On Linux, Qt names a combo box by its choice.
        const bool isChoice = isOneOf<QComboBox>(control);
        if (!isOneOf<QAbstractSpinBox>(control->parentWidget()) &&
            !hasAWord(isChoice ? control->accessibleName() : spokenName(control))) {
            faults << labelOf(control) + " has no name";
        }
        const QAccessibleInterface* view = QAccessible::queryAccessibleInterface(control);
        for (int index = 0; isOneOf<PaintedView>(control) && index < view->childCount(); ++index) {
            const QAccessibleInterface* target = view->child(index);
            if (target->state().focusable && !hasAWord(target->text(QAccessible::Name))) {
                faults << QString("Target %1 of %2 has no name").arg(index).arg(labelOf(control));
            }
        }
    }
    return faults;
}

QStringList keyboardFaults(QWidget& window)
{
    constexpr int mostPresses = 400;
    QStringList faults;
    QList<QWidget*> unreached = controlsInSight(window);
    unreached.removeIf([](const QWidget* each) { return each->focusProxy() != nullptr; });
    window.activateWindow();
    if (!QTest::qWaitFor([&] { return QApplication::activeWindow() == window.window(); })) {
        return {"It does not take the keyboard"};
    }
    for (int press = 0; press < mostPresses && !unreached.isEmpty(); ++press) {
        QWidget* left = QApplication::focusWidget() ? QApplication::focusWidget() : &window;
        const auto* editor = qobject_cast<QPlainTextEdit*>(left);
        const bool typesTabs = editor && !editor->isReadOnly() && !editor->tabChangesFocus();
        QTest::keyClick(left, Qt::Key_Tab, typesTabs ? Qt::ControlModifier : Qt::NoModifier);

        QWidget* reached = QApplication::focusWidget();
        if (unreached.removeOne(reached) && !isOneOf<QLineEdit, QPlainTextEdit>(reached)) {
            const QImage focused = reached->grab().toImage();
            reached->clearFocus();
            if (reached->grab().toImage() == focused) {
                faults << labelOf(reached) + " does not show the focus";
            }
            reached->setFocus();
        }
    }
    for (QWidget* control : unreached) {
        faults << labelOf(control) + " is not reached by Tab";
    }
    return faults;
}

QStringList faintTexts(QWidget& window)
{
    QStringList faults;
    const QImage picture = window.grab().toImage();
    for (QWidget* widget : widgetsInSight(window)) {
        if (!widget->isEnabled() || widget->visibleRegion().isEmpty()) {
            continue;
        }
        for (const DrawnText& text : textsOf(*widget, {})) {
            const QRect own = text.box.toAlignedRect().adjusted(0, -1, 0, 1);
            const QRect box = own.translated(widget->mapTo(&window, QPoint()));
            if (text.isClippedAway || !hasAWord(text.text) ||
                window.childAt(box.center()) != widget ||
                !widget->visibleRegion().boundingRect().contains(own)) {
                continue;
            }
            const QColor ground = groundOf(picture, box, text.colour);
            const QColor ink = blended(text.colour, ground);
            if (const double contrast = contrastOf(ink, ground); contrast < 4.5) {
                faults << QString("\"%1\" of %2 is %3 on %4, %5:1")
                              .arg(text.text, labelOf(widget), ink.name(), ground.name())
                              .arg(contrast, 0, 'f', 2);
            }
        }
    }
    return faults;
}

QStringList squeezedButtons(QWidget& window)
{
    QStringList faults;
    const QList<QAbstractButton*> buttons = widgetsInSight<QAbstractButton>(window);
    for (QAbstractButton* button : buttons) {
        const auto liesOn = [button](const QWidget* other) {
            return other != button && other->parent() == button->parent() &&
                   other->geometry().intersects(button->geometry());
        };
        if ((!button->text().isEmpty() && button->width() < button->minimumSizeHint().width()) ||
            std::ranges::any_of(buttons, liesOn)) {
            faults << labelOf(button) + " is squeezed";
        }
    }
    return faults;
}

QList<QAction*> commandsOf(const QWidget& menu)
{
    QList<QAction*> commands;
    for (QAction* action : menu.actions()) {
        if (action->menu() && action->isEnabled()) {
            commands << commandsOf(*action->menu());
        } else if (!action->isSeparator() && action->isEnabled() && action->isVisible()) {
            commands << action;
        }
    }
    return commands;
}

} // namespace rollscope::testing
