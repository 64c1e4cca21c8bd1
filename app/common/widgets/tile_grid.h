#pragma once

#include <QGridLayout>
#include <QWidget>

#include <limits>
#include <vector>

namespace rollscope::app {

/// Tiles in as many columns as fit, between rows of the full width. The arrow keys move among the
/// tiles, and the keyboard resumes at the one that was last pressed.
class TileGrid : public QWidget {
public:
    /// The width is in design units. There are always two columns or more.
    explicit TileGrid(double narrowestTile, int mostColumns = std::numeric_limits<int>::max());

protected:
    /// The arrow keys stop at `control`, if there is one: the row itself or something in it.
    void addRow(QWidget* row, QWidget* control = nullptr);
    /// The focus goes to `control`, or else to the tile itself.
    void addTile(QWidget* tile, QWidget* control = nullptr);

    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Cell {
        QWidget* widget = nullptr;
        QWidget* control = nullptr;
        bool isRow = false;

        /// The widget whose position is used for arrow key navigation.
        QWidget* stop() const { return isRow ? control : widget; }
    };

    void add(const Cell& cell);
    void arrange();

    double m_narrowestTile;
    int m_mostColumns;
    int m_columns = 0;
    QGridLayout* m_grid = new QGridLayout(this);
    std::vector<Cell> m_cells; ///< in reading order
};

} // namespace rollscope::app
