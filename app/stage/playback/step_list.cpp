#include "app/stage/playback/step_list.h"

#include "views/common/text.h"

namespace rollscope::app {

/// Computes a step's explanation only when its row is displayed.
class StepListModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setSteps(const std::shared_ptr<const Story>& story, std::size_t count)
    {
        if (story != m_story || count != m_count) {
            beginResetModel();
            m_story = story;
            m_count = count;
            endResetModel();
        }
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_count);
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
            return {};
        }
        const auto step = static_cast<std::size_t>(index.row());
        const Explanation explanation = m_story->explain(step);
        if (role == Qt::ToolTipRole) {
            return plainTip(qt(explanation.headline + "\n" + explanation.why));
        }
        const std::string& who =
            explanation.tracks.empty() ? explanation.actor : explanation.tracks;
        return QString("%1 · %2 · %3\n%4")
            .arg(QString::number(step + 1), qt(clockText(m_story->steps()[step].position.time)),
                 qt(who), qt(explanation.headline));
    }

private:
    std::shared_ptr<const Story> m_story;
    std::size_t m_count = 0;
};

StepList::StepList(QWidget* parent) : QListView(parent), m_steps(new StepListModel(this))
{
    setAccessibleName("Steps");
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setModel(m_steps);
}

void StepList::setScene(const Scene& scene)
{
    const QSignalBlocker quiet(this);
    const std::size_t step = scene.now->step;
    m_steps->setSteps(scene.story, scene.hideFuture ? step + 1 : scene.story->steps().size());
    setCurrentIndex(m_steps->index(static_cast<int>(step)));
}

QSize StepList::sizeHint() const
{
    return {fontMetrics().horizontalAdvance('n') * 42, 0};
}

void StepList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QListView::currentChanged(current, previous);
    if (current.isValid()) {
        emit stepRequested(static_cast<std::size_t>(current.row()));
    }
}

} // namespace rollscope::app
