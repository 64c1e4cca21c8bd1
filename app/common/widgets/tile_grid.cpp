#include "app/common/widgets/tile_grid.h"

#include "app/common/widgets/look.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <span>
#include <tuple>

namespace rollscope::app {
namespace {

/// The tile that an arrow key moves to; null at the edge. `tiles` are in reading order.
QWidget* adjacentTile(std::span<QWidget* const> tiles, const QWidget& from, int arrowKey)
{
    const int direction = arrowKey == Qt::Key_Right || arrowKey == Qt::Key_Down ? 1 : -1;
    if (arrowKey == Qt::Key_Left || arrowKey == Qt::Key_Right) {
        const auto index = std::ranges::find(tiles, &from) - tiles.begin() + direction;
        return index >= 0 && index < std::ssize(tiles) ? tiles[index] : nullptr;
    }
    // The nearest row in that direction, and in it the nearest column.
    const auto distance = [&](const QWidget* other) {
        const QPoint away = other->mapToGlobal(QPoint()) - from.mapToGlobal(QPoint());
        const int down = away.y() * direction;
        return std::tuple(down <= 0, down, std::abs(away.x()));
    };
    QWidget* nearest = std::ranges::min(tiles, {}, distance);
    return std::get<bool>(distance(nearest)) ? nullptr : nearest;
}

} // namespace

TileGrid::TileGrid(double narrowestTile, int mostColumns)
    : m_narrowestTile(narrowestTile), m_mostColumns(mostColumns)
{
    m_grid->setContentsMargins({});
    followLook(this, [this](const Look& look) {
        m_grid->setSpacing(look.px(14));
        arrange();
    });
}

void TileGrid::addRow(QWidget* row, QWidget* control)
{
    add({row, control, true});
}

void TileGrid::addTile(QWidget* tile, QWidget* control)
{
    add({tile, control ? control : tile, false});
}

void TileGrid::add(const Cell& cell)
{
    m_cells.push_back(cell);
    cell.widget->setParent(this);
    if (cell.control == nullptr) {
        return;
    }
    cell.control->installEventFilter(this);
    if (focusProxy() == nullptr) {
        setFocusProxy(cell.control);
    }
    if (auto* button = qobject_cast<QAbstractButton*>(cell.control)) {
        connect(button, &QAbstractButton::clicked, this, [this, button] { setFocusProxy(button); });
    }
}

void TileGrid::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void TileGrid::arrange()
{
    const int columns = std::clamp(width() / lookOf(*this).px(m_narrowestTile), 2, m_mostColumns);
    if (columns == m_columns) {
        return;
    }
    for (int column = 0; column < std::max(columns, m_columns); ++column) {
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    m_columns = columns;

    int next = 0;
    for (const Cell& cell : m_cells) {
        if (cell.isRow && next % columns != 0) {
            next += columns - next % columns;
        }
        const int span = cell.isRow ? columns : 1;
        m_grid->removeWidget(cell.widget);
        m_grid->addWidget(cell.widget, next / columns, next % columns, 1, span);
        next += span;
    }
}

bool TileGrid::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key < Qt::Key_Left || key > Qt::Key_Down) {
        return false;
    }
    const auto* field = qobject_cast<QLineEdit*>(watched);
    if (field && !field->text().isEmpty() && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        return false;
    }
    std::vector<QWidget*> stops;
    for (const Cell& cell : m_cells) {
        if (cell.control && (cell.control == watched || cell.control->isVisible())) {
            stops.push_back(cell.stop());
        }
    }
    const Cell& from = *std::ranges::find(m_cells, watched, &Cell::control);
    if (const QWidget* to = adjacentTile(stops, *from.stop(), key)) {
        std::ranges::find(m_cells, to, &Cell::stop)->control->setFocus(Qt::TabFocusReason);
    }
    return true;
}

} // namespace rollscope::app
