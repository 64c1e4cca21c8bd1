#pragma once

#include "model/teaching/lesson/narrator.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace rollscope::app {

/// The figures that have a value at a spot, with those values, and a field that narrows the list.
class FigurePicker : public QWidget {
    Q_OBJECT

public:
    FigurePicker();

    /// With several tracks, each figure of the whole run is listed for each of them.
    void showFigures(LessonEvaluator& evaluator, const ResolvedPosition& spot);

signals:
    /// As it is written between braces: "downtime of Recreate".
    void picked(const QString& formula);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void applyFilter();
    void pick(const QTreeWidgetItem* item);

    QLineEdit* m_filter = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
};

} // namespace rollscope::app
