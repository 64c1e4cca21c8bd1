#pragma once

#include "app/document/open_document.h"
#include "model/edit/pitfalls.h"

namespace rollscope {

/// Looks for pitfalls on another thread. A newer request cancels an older one.
class Adviser : public QObject {
    Q_OBJECT

public:
    void consider(const std::shared_ptr<const Story>& story);
    void cancel() { m_job.cancel(); }

signals:
    void advised(const std::vector<rollscope::Pitfall>& pitfalls);

private:
    LatestJob m_job;
};

} // namespace rollscope
