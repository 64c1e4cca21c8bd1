#pragma once

#include "views/common/scene.h"

#include <QListView>

namespace rollscope::app {

class StepListModel;

/// Every step's headline, with the present one selected. A hidden future is not listed.
class StepList : public QListView {
    Q_OBJECT

public:
    explicit StepList(QWidget* parent = nullptr);

    void setScene(const Scene& scene);
    QSize sizeHint() const override;

signals:
    void stepRequested(std::size_t step);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    StepListModel* m_steps;
};

} // namespace rollscope::app
