#include "app/stage/playback/step_list.h"

#include "views/common/text.h"

namespace rollscope::app {

/// Computes a step's explanation only when its row is displayed.
class StepListModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setSteps(const std::shared_ptr<const Story>& story, std::size_t first, std::size_t count)
    {
        if (story != m_story || first != m_first || count != m_count) {
            beginResetModel();
            m_story = story;
            m_first = first;
            m_count = count;
            endResetModel();
        }
    }

    void setCompact() { m_isCompact = true; }
    std::size_t stepOf(const QModelIndex& index) const
    {
        return m_first + static_cast<std::size_t>(index.row());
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
        const std::size_t step = stepOf(index);
        const Explanation explanation = m_story->explain(step);
        if (role == Qt::ToolTipRole) {
            return plainTip(qt(explanation.headline + "\n" + explanation.why));
        }
        const QString time = qt(clockText(m_story->steps()[step].position.time));
        if (m_isCompact) {
            const std::string track = explanation.tracks.empty() ? "" : explanation.tracks + ": ";
            return time + "  " + qt(track + explanation.headline);
        }
        const std::string& who =
            explanation.tracks.empty() ? explanation.actor : explanation.tracks;
        return QString("%1 · %2 · %3\n%4")
            .arg(QString::number(step + 1), time, qt(who), qt(explanation.headline));
    }

private:
    std::shared_ptr<const Story> m_story;
    std::size_t m_first = 0;
    std::size_t m_count = 0;
    bool m_isCompact = false;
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
    const std::size_t step = scene.now->step;
    setSteps(scene.story, 0, scene.hideFuture ? step : scene.story->steps().size() - 1, step);
}

void StepList::setSteps(const std::shared_ptr<const Story>& story, std::size_t first,
                        std::size_t last, std::size_t selected)
{
    const QSignalBlocker quiet(this);
    m_steps->setSteps(story, first, last + 1 - first);
    setCurrentIndex(m_steps->index(static_cast<int>(selected - first)));
}

void StepList::setCompact()
{
    m_steps->setCompact();
}

QSize StepList::sizeHint() const
{
    return {fontMetrics().horizontalAdvance('n') * 42, 0};
}

void StepList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QListView::currentChanged(current, previous);
    if (current.isValid()) {
        emit stepRequested(m_steps->stepOf(current));
    }
}

} // namespace rollscope::app
