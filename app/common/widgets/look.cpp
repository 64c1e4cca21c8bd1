#include "app/common/widgets/look.h"

#include <QEvent>
#include <QHash>
#include <QRegularExpression>
#include <QVariant>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace rollscope::app {

namespace {

/// `$name` is a colour of the theme, and `12u` a length in design units.
constexpr const char* styleRules = R"(
QLabel, QPushButton, QLineEdit, QComboBox, QAbstractItemView, QDockWidget {
    font-family: Inter, sans-serif; font-size: 14u; }
QMenuBar, QMenu { font-family: Inter, sans-serif; font-size: 15u; }
QLabel { color: $ink; }
QLabel[role=dim] { color: $dim; }
QLabel[role=title] { font-size: 18u; font-weight: 700; }
QLabel[role=heading] { font-size: 21u; font-weight: 700; }
QLabel[role=masthead] { font-size: 34u; font-weight: 700; }
QLabel[role=lead] { font-size: 17u; color: $dim; }
QLabel[role=chapter] { font-size: 15u; font-weight: 600; color: $accent; }
QLabel[role=strong] { font-weight: 700; }
QLabel[role=code] { font-family: "JetBrains Mono", monospace; font-size: 13u; }
QLabel[role=group] { font-size: 12u; font-weight: 700; color: $accent; padding-top: 8u;
                     qproperty-indent: 0; }
QLabel[role=remark] { font-size: 12u; color: $accent; }
QLabel[role=harm] { color: $harm; font-weight: 600; }
QLabel[role=toast] { background: $ink; color: $card; font-size: 19u; font-weight: 600;
                    border-radius: 12u; padding: 12u 18u; }
QLabel[role=lessonTitle] { background: $card; color: $ink; font-size: 44u; font-weight: 700;
                          padding: 60u; }
QFrame[role=card] { background: $card; border: 1px solid $line; border-radius: 12u; }
QScrollArea[role=clear] { background: transparent; border: none; }
QScrollArea[role=notes] { background: transparent; border: 2px solid transparent; }
QScrollArea[role=notes]:focus { border: 2px dotted $ink; }
QFrame[role=bar] { background: $card; border: none; border-bottom: 1px solid $line; }
QFrame[role=busy] { background: $accentTint; border: none; border-bottom: 1px solid $accent; }
QFrame[role=busy] QProgressBar { background: $line; border: none; border-radius: 3u; text-align: center; }
QFrame[role=busy] QProgressBar::chunk { background: $accent; border-radius: 3u; }
QFrame[role=alarm] { background: $harmTint; border: none; border-bottom: 1px solid $harm; }
QFrame[role=side] { background: $card; border: none; border-right: 1px solid $line; }
QFrame[role=tabs] { background: $soft; border-radius: 9u; }

QPushButton { background: $card; color: $ink; font-weight: 600; outline: none;
              border: 1px solid $line; border-radius: 9u; padding: 8u 15u; }
QPushButton:hover { border-color: $dim; }
QPushButton:pressed { background: $soft; }
QPushButton:checked { background: $accentTint; color: $accent; border-color: $accent; }
QPushButton:disabled { color: $faint; }
QPushButton::menu-indicator { width: 0; }
QPushButton[role=primary] { background: $accent; color: $onAccent; border-color: $accent; }
QPushButton[role=bare], QPushButton[role=link], QPushButton[role=tab] {
    background: transparent; border-color: transparent; }
QPushButton[role=bare] { padding: 8u; }
QPushButton[role=link] { color: $accent; font-weight: 500; padding: 5u 6u; text-align: left; }
QPushButton[role=bare]:hover, QPushButton[role=link]:hover { background: $accentTint; }
QPushButton[role=tab] { color: $dim; font-weight: 500; padding: 5u 16u; border-radius: 7u; }
QPushButton[role=tab]:hover { color: $ink; }
QPushButton[role=tab]:disabled { color: $faint; }
QPushButton[role=tab]:checked { background: $card; color: $ink; border-color: $line; }
QPushButton[role=cue] { background: $harmTint; color: $harm; border-color: $harmTint; padding: 5u 12u; }
QPushButton[role=cue]:hover { border-color: $harm; }
QPushButton[role=segment], QPushButton[role=small], QPushButton[role=inline] {
    background: transparent; border-color: transparent; color: $dim; font-weight: 500;
    border-radius: 7u; padding: 3u 7u; }
QPushButton[role=inline] { color: $accent; font-weight: 600; padding: 0 7u; }
QPushButton[role=small]:hover, QPushButton[role=inline]:hover { background: $accentTint; }
QPushButton[role=segment]:checked { background: $card; color: $ink; border-color: $faint; }
QPushButton[role=small]:checked { background: $accentTint; color: $accent; border-color: $accent; }
QPushButton[role=small]:disabled, QPushButton[role=link]:disabled,
 QPushButton[role=inline]:disabled { color: $faint; }
QPushButton[role=segment]:focus, QPushButton[role=small]:focus, QPushButton[role=inline]:focus {
    border: 1px dotted $ink; }
QPushButton:focus, QPushButton[role=cue]:focus,
QPushButton[role=tab]:focus { border: 2px dotted $ink; }
QPushButton[role=primary]:focus { border-color: $onAccent; }
QPushButton[role=link]:focus { padding: 4u 5u; }

/* A colour here would make the placeholder half as strong, so the palette gives it. */
QCheckBox::indicator:unchecked { background: $card; border: 1px solid $dim; border-radius: 3u; }
QLineEdit { background: $card; border: 1px solid $line; border-radius: 6u;
            padding: 3u 5u; }
QPlainTextEdit[role=field] { font-family: Inter, sans-serif; font-size: 14u; background: $card;
                             border: 1px solid $line; border-radius: 6u; }
QLineEdit:focus, QPlainTextEdit[role=field]:focus { border-color: $accent; }
QPushButton[role=primary]:disabled { background: $soft; color: $dim; border-color: $line; }
QLineEdit[role=value] { font-weight: 700; background: transparent; border-color: transparent;
                        padding: 1u 0; }
QLineEdit[role=value]:hover { border-color: $faint; }
QLineEdit[role=value]:focus { border-color: $accent; }
QSlider[role="knob"] { min-height: 20u; max-height: 20u; outline: none; }
QSlider[role="knob"]::groove:horizontal { height: 4px; border-radius: 2px; background: $line; }
QSlider[role="knob"]::sub-page:horizontal { border-radius: 2px; background: $accent; }
QSlider[role="knob"]::handle:horizontal { width: 12px; margin: -6px 0; border-radius: 8px; background: $card;
                             border: 2px solid $accent; }
QSlider[role="knob"]::handle:horizontal:focus, QSlider[role="knob"]::handle:horizontal:hover { background: $accent; }
QFrame[role=terminal] { background: $card; border: 1px solid $line; border-radius: 12u; }
QFrame[role=terminal] QPlainTextEdit, QFrame[role=terminal] QLineEdit, QLabel[role=prompt] {
    font-family: "JetBrains Mono", monospace; font-size: 14u; background: $card; border: none;
    padding: 0; }
QFrame[role=terminal] QPushButton { padding: 4u 12u; border-radius: 6u; }
QAbstractItemView { background: $card; color: $ink; border: none; }
QComboBox { background: $card; color: $ink; border: 1px solid $line; border-radius: 6u;
            padding: 4u 8u; combobox-popup: 0; }
QComboBox:disabled { background: $soft; color: $faint; }
QComboBox:focus { border: 1px dashed $ink; }
QComboBox::drop-down { border: none; width: 24u; }
QComboBox::down-arrow { image: url(:/resources/chevron.svg); width: 12u; height: 12u; }
QListView::item { padding: 4u 10u; border: none; }
QTreeView::item { padding: 3u 14u 3u 0; border: none; }
QListView::item:selected, QTreeView::item:selected { background: $accentTint; color: $ink; }

QMenuBar { background: $card; color: $ink; border-bottom: 1px solid $line; }
QMenuBar::item { background: transparent; padding: 4u 10u; }
QMenuBar::item:selected { background: $accentTint; }
QDockWidget { color: $ink; font-weight: 600; }
QDockWidget::title { background: $card; padding: 8u 10u; }
QMainWindow::separator { background: transparent; width: 1px; height: 1px; }

QScrollBar:vertical { background: transparent; width: 12u; }
QScrollBar:horizontal { background: transparent; height: 12u; }
QScrollBar::handle { background: $faint; border-radius: 3u; margin: 3u; min-height: 30u; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
)";

QString styleSheetFor(const Look& look)
{
    const Theme& theme = *look.theme;
    const QHash<QString, QColor> colours{{"card", theme.card},
                                         {"soft", theme.soft},
                                         {"line", theme.line},
                                         {"ink", theme.ink},
                                         {"dim", theme.dim},
                                         {"faint", theme.tint(theme.dim, 0.55)},
                                         {"accent", theme.accent},
                                         {"accentTint", theme.tint(theme.accent, 0.11)},
                                         {"onAccent", theme.onAccent},
                                         {"harm", theme.harm},
                                         {"harmTint", theme.tint(theme.harm, 0.08)}};
    const QString rules = styleRules;
    QString sheet;
    qsizetype copied = 0;
    for (const auto& match : QRegularExpression(R"(\$(\w+)|(\d+)u\b)").globalMatch(rules)) {
        sheet += rules.mid(copied, match.capturedStart() - copied);
        sheet += match.hasCaptured(1) ? colours[match.captured(1)].name()
                                      : QString::number(look.px(match.captured(2).toInt())) + "px";
        copied = match.capturedEnd();
    }
    return sheet + rules.mid(copied);
}

/// Qt has nothing that passes a scale down to children, so the window holds it in a property.
constexpr const char* scaleProperty = "lookScale";

/// The theme comes from the window's palette, because the style sheet changes those of its
/// children.
std::optional<Look> findLook(const QWidget* widget)
{
    for (; widget != nullptr; widget = widget->parentWidget()) {
        if (const QVariant scale = widget->property(scaleProperty); scale.isValid()) {
            return Look{&Theme::of(widget->palette()), scale.toDouble()};
        }
    }
    return std::nullopt;
}

class LookFilter : public QObject {
public:
    LookFilter(QWidget* widget, std::function<void(const Look&)> restyle)
        : QObject(widget), m_restyle(std::move(restyle))
    {
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::StyleChange || event->type() == QEvent::Polish) {
            const std::optional<Look> look = findLook(qobject_cast<QWidget*>(watched));
            if (look && std::exchange(m_applied, look) != look) {
                m_restyle(*look);
            }
        }
        return false;
    }

private:
    std::function<void(const Look&)> m_restyle;
    std::optional<Look> m_applied;
};

} // namespace

double scaleFor(const QSize& size)
{
    const double exact = std::min(size.width() / 1440.0, size.height() / 900.0);
    return std::max(0.85, std::round(exact * 20) / 20);
}

void setWindowLook(QWidget& window, const Look& look)
{
    if (!findLook(&window) || lookOf(window).theme != look.theme) {
        // A style sheet restores the palette that it found, so it must go first.
        window.setStyleSheet({});
        window.setPalette(look.theme->palette());
    }
    window.setProperty(scaleProperty, look.scale);
    window.setStyleSheet(styleSheetFor(look));
}

Look lookOf(const QWidget& widget)
{
    return findLook(&widget).value_or(Look());
}

void followLook(QWidget* widget, std::function<void(const Look&)> restyle)
{
    widget->installEventFilter(new LookFilter(widget, std::move(restyle)));
}

LookPainter::LookPainter(QWidget& widget)
    : m_painter(&widget), m_canvas{m_painter, *lookOf(widget).theme}
{
    const double scale = lookOf(widget).scale;
    m_area.setSize(QSizeF(widget.size()) / scale);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.scale(scale, scale);
}

} // namespace rollscope::app
