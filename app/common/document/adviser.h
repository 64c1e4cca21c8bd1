#pragma once

#include "app/common/document/open_document.h"
#include "model/editing/pitfalls.h"

namespace rollscope::app {

/// Looks for pitfalls on another thread. A newer request cancels an older one.
class Adviser : public QObject {
    Q_OBJECT

public:
    void consider(const std::shared_ptr<const Story>& story);
    void cancel() { m_job.cancel(); }

signals:
    void advised(const std::vector<rollscope::editing::Pitfall>& pitfalls);

private:
    LatestJob m_job;
};

} // namespace rollscope::app
