#pragma once

#include "app/document/open_document.h"
#include "model/edit/pitfalls.h"

namespace rollscope {

/// Plays the runs that prove advice, on another thread. A newer question cancels an older one.
class Adviser : public QObject {
    Q_OBJECT

public:
    void consider(const Document& document, const std::shared_ptr<const Story>& story);
    void cancel() { m_job.cancel(); }

signals:
    void advised(const std::vector<rollscope::Pitfall>& pitfalls);

private:
    LatestJob m_job;
};

} // namespace rollscope
