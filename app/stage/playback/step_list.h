#pragma once

#include "views/common/scene.h"

#include <QListView>

namespace rollscope::app {

class StepListModel;

/// The headlines of some steps, with one selected.
class StepList : public QListView {
    Q_OBJECT

public:
    explicit StepList(QWidget* parent = nullptr);

    /// Lists every step but those of a hidden future, and selects the present one.
    void setScene(const Scene& scene);
    void setSteps(const std::shared_ptr<const Story>& story, std::size_t first, std::size_t last,
                  std::size_t selected);
    /// Gives each step one line, without its number or its actor.
    void setCompact();
    QSize sizeHint() const override;

signals:
    void stepRequested(std::size_t step);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    StepListModel* m_steps;
};

} // namespace rollscope::app
