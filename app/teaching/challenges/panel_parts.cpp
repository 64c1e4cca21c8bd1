#include "app/teaching/challenges/panel_parts.h"

#include "app/common/widgets/controls.h"

#include <QKeyEvent>

namespace rollscope::app {

PressableParagraph::PressableParagraph(const QString& text, const char* role)
    : TermLabel(text, role)
{
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
}

void PressableParagraph::setCurrent(bool isCurrent)
{
    setProperty("current", isCurrent);
    restyle(*this);
}

void PressableParagraph::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: emit pressed(); break;
    case Qt::Key_Up: emit neighbourWanted(-1); break;
    case Qt::Key_Down: emit neighbourWanted(1); break;
    default: TermLabel::keyPressEvent(event);
    }
}

void PressableParagraph::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        emit pressed();
    }
}

QString panelStyleSheet(const Look& look)
{
    const Theme& theme = *look.theme;
    const auto note = [&](const char* role, const QColor& colour) {
        return QString("QLabel[role=%1] { background: %2; border-radius: %3px; padding: %3px; }")
            .arg(role, theme.tint(colour, 0.1).name(), QString::number(look.px(8)));
    };
    return QString(R"(
QLabel { font-size: %1px; }
QLabel[role=code], QLabel[role=group] { font-size: %2px; }
QLabel[role=spoken] { border: 1px solid transparent; border-radius: %3px; padding: %5px;
    border-left: 3px solid %4; border-top-left-radius: 0; border-bottom-left-radius: 0; }
QLabel[role=spoken]:hover { background: %6; }
QLabel[role=spoken][current=true] { background: %6; border-left-color: %7; }
QLabel[role=spoken]:focus { border-top: 1px dotted %8; border-right: 1px dotted %8;
    border-bottom: 1px dotted %8; }
QLabel[role=met] { color: %9; font-weight: 600; }
)")
               .arg(look.px(15))
               .arg(look.px(13))
               .arg(look.px(6))
               .arg(theme.line.name())
               .arg(look.px(3))
               .arg(theme.tint(theme.accent, 0.11).name(), theme.accent.name(), theme.ink.name(),
                    theme.good.name()) +
           note("givenHint", theme.accent) + note("solved", theme.good) +
           note("violation", theme.harm);
}

} // namespace rollscope::app
