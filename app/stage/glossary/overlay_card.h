#pragma once

#include "app/common/widgets/look.h"

#include <QPointer>
#include <QWidget>

namespace rollscope::app {

/// A card over the dimmed window. It takes all keys, and closes and deletes itself on Esc, on its
/// own shortcut or on a click outside it.
class OverlayCard : public QWidget {
    Q_OBJECT

public:
    void open();

protected:
    /// The size is in design units.
    OverlayCard(QWidget& window, const Look& look, const QSizeF& size, Qt::Key ownKey);

    /// The window's look, scaled down if the card would not fit.
    Look look() const;
    /// In pixels.
    QRectF card() const;

    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Look m_look;
    QSizeF m_size;
    Qt::Key m_ownKey;
    QPointer<QWidget> m_formerFocus;
};

} // namespace rollscope::app
