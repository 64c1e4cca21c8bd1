#include "app/stage/authoring/figure_picker.h"

#include "model/simulation/lesson/figures.h"
#include "views/common/text.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QVBoxLayout>

namespace rollscope::app {
namespace {

QString scopeHeading(FigurePlaceholder::Scope scope)
{
    switch (scope) {
    case FigurePlaceholder::Scope::Step: return "At this step";
    case FigurePlaceholder::Scope::Run: return "Of the whole run";
    case FigurePlaceholder::Scope::Setting: return "Settings";
    case FigurePlaceholder::Scope::Budget: return "The budget";
    }
    return {};
}

void addFigureRow(QTreeWidgetItem& group, const FormulaTerm& term, LessonEvaluator& evaluator,
                  const ResolvedPosition& spot)
{
    const QString written =
        qt(term.figure->name) + (term.track.empty() ? "" : " of " + qt(term.track));
    try {
        const QString value = qt(evaluator.value(LessonFormula{.terms = {term}}, spot).text());
        auto* row = new QTreeWidgetItem(&group, {written, value, qt(term.figure->meaning)});
        for (int column = 0; column < row->columnCount(); ++column) {
            row->setToolTip(column, plainTip(row->text(0) + " = " + value + '\n' + row->text(2)));
        }
    } catch (const NoFigure&) {
        return; // the figure has no value here
    }
}

} // namespace

FigurePicker::FigurePicker()
{
    m_filter->setPlaceholderText("Find a figure (Alt+F), and insert it with Return");
    m_filter->setAccessibleName("Find a figure");
    m_list->setAccessibleName("Figures");
    m_list->setColumnCount(3);
    m_list->setColumnHidden(2, true);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setItemsExpandable(false);
    m_list->setIndentation(0);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    setFocusProxy(m_filter);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_filter);
    column->addWidget(m_list);
    connect(m_filter, &QLineEdit::textChanged, this, &FigurePicker::applyFilter);
    connect(m_list, &QTreeWidget::itemClicked, this, &FigurePicker::pick);
}

void FigurePicker::showFigures(LessonEvaluator& evaluator, const ResolvedPosition& spot)
{
    m_list->clear();
    const auto& tracks = evaluator.story().scenario().tracks;
    QTreeWidgetItem* group = nullptr;
    std::optional<FigurePlaceholder::Scope> scope;
    for (const FigurePlaceholder& figure : figureTable()) {
        if (!group || scope != figure.scope) {
            scope = figure.scope;
            group = new QTreeWidgetItem(m_list, {scopeHeading(figure.scope)});
            group->setFlags(Qt::ItemIsEnabled);
            QFont font = m_list->font();
            font.setBold(true);
            group->setFont(0, font);
            group->setForeground(0, palette().link());
        }
        FormulaTerm term{.figure = &figure, .unit = figure.unit};
        if (figure.scope != FigurePlaceholder::Scope::Run || tracks.size() == 1) {
            addFigureRow(*group, term, evaluator, spot);
            continue;
        }
        for (const auto& track : tracks) {
            term.track = track->name;
            addFigureRow(*group, term, evaluator, spot);
        }
    }
    m_list->expandAll();
    applyFilter();
}

/// Filters the list. A match at the start of a name is preferred to one elsewhere or in the
/// description.
void FigurePicker::applyFilter()
{
    const QString words = m_filter->text().trimmed();
    QTreeWidgetItem* best = nullptr;
    const auto isNamed = [&](const QTreeWidgetItem* row) {
        return row->text(0).startsWith(words, Qt::CaseInsensitive);
    };
    for (int index = 0; index < m_list->topLevelItemCount(); ++index) {
        QTreeWidgetItem* group = m_list->topLevelItem(index);
        bool hasAny = false;
        for (int child = 0; child < group->childCount(); ++child) {
            QTreeWidgetItem* row = group->child(child);
            const bool matches =
                (row->text(0) + ' ' + row->text(2)).contains(words, Qt::CaseInsensitive);
            row->setHidden(!matches);
            hasAny = hasAny || matches;
            if (matches && (!best || (isNamed(row) && !isNamed(best)))) {
                best = row;
            }
        }
        group->setHidden(!hasAny);
    }
    m_list->setCurrentItem(words.isEmpty() ? nullptr : best);
}

void FigurePicker::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        pick(m_list->currentItem());
    } else if (key == Qt::Key_Down || key == Qt::Key_Up) {
        QTreeWidgetItem* row = m_list->currentItem();
        do {
            row = !row                  ? m_list->itemAt(0, 0)
                  : key == Qt::Key_Down ? m_list->itemBelow(row)
                                        : m_list->itemAbove(row);
        } while (row && !row->parent());
        m_list->setCurrentItem(row ? row : m_list->currentItem());
    } else {
        QWidget::keyPressEvent(event);
    }
}

void FigurePicker::pick(const QTreeWidgetItem* item)
{
    if (item && item->parent()) {
        emit picked(item->text(0));
        m_filter->clear();
    }
}

} // namespace rollscope::app
