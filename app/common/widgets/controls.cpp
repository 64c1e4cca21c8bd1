#include "app/common/widgets/controls.h"

#include "views/common/text.h"

#include <QAction>
#include <QKeyEvent>
#include <QPointer>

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

} // namespace rollscope::app
