#include "app/common/document/adviser.h"

namespace rollscope::app {

void Adviser::consider(const std::shared_ptr<const Story>& story)
{
    m_job.start([this, story](const std::stop_token& stop) {
        return [this, found = pitfallsOf(story->track(0).trace, stop)] { emit advised(found); };
    });
}

} // namespace rollscope::app
