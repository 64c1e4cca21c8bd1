#include "app/common/widgets/controls.h"

#include "views/common/text.h"

#include <QAccessible>
#include <QAction>
#include <QEvent>
#include <QPointer>
#include <QScrollArea>
#include <QStyle>
#include <QTimer>
#include <QVariant>

namespace rollscope::app {

Button::Button(const QString& text, const char* role) : QPushButton(text)
{
    setProperty("role", role);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void Button::follow(QAction* action)
{
    const auto copyState = [this, action] {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        setAccessibleName(action->iconText());
        setToolTip(action->iconText() + (keys.isEmpty() ? "" : " (" + keys + ")"));
        setEnabled(action->isEnabled());
        setCheckable(action->isCheckable());
        setChecked(action->isChecked());
    };
    copyState();
    connect(action, &QAction::changed, this, copyState);
    connect(this, &Button::clicked, this, [this, action, copyState] {
        // The action may replace the page that this button is on.
        const QPointer<Button> alive(this);
        action->trigger();
        if (alive) {
            copyState();
        }
    });
}

void Button::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QPushButton::keyPressEvent(event);
    }
}

ElidedLabel::ElidedLabel(const char* role)
{
    setProperty("role", role);
    setTextFormat(Qt::PlainText);
}

void ElidedLabel::setLine(const QString& line)
{
    if (const QString simplified = line.simplified(); simplified != text()) {
        setText(simplified);
        setToolTip(simplified.isEmpty() ? simplified : plainTip(simplified));
    }
}

QSize ElidedLabel::minimumSizeHint() const
{
    constexpr int charactersKept = 30;
    return sizeHint().boundedTo(
        {charactersKept * fontMetrics().horizontalAdvance('n'), QWIDGETSIZE_MAX});
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    // A label's size hint is rounded, and may be a fraction short of its text.
    const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, width() + 1);
    painter.drawText(rect(), static_cast<int>(alignment()) | Qt::TextSingleLine, shown);
}

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setProperty("role", role);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QString withLiteralAmpersands(QString text)
{
    return text.replace('&', "&&");
}

void restyle(QWidget& widget)
{
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    // QFrame applies new padding only on a StyleChange event.
    QEvent change(QEvent::StyleChange);
    QCoreApplication::sendEvent(&widget, &change);
}

void setRole(QWidget& widget, const char* role)
{
    if (widget.property("role") != role) {
        widget.setProperty("role", role);
        restyle(widget);
    }
}

void raiseAlert(QWidget& widget)
{
    QAccessibleEvent alert(&widget, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void scrollIntoView(QWidget& widget)
{
    // A layout request moves up one parent per pass of the event loop.
    constexpr int untilLaidOut = 30;
    QTimer::singleShot(untilLaidOut, &widget, [&widget] {
        for (QWidget* parent = widget.parentWidget(); parent; parent = parent->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(parent)) {
                area->ensureWidgetVisible(&widget, 0, widget.fontMetrics().height());
            }
        }
    });
}

} // namespace rollscope::app
