#include "app/files/export/telling_step.h"

#include <algorithm>

namespace rollscope::app {

std::size_t tellingStep(const Story& story, ViewKind view)
{
    const std::size_t last = story.steps().size() - 1;
    if (view == ViewKind::History) {
        return last; // it shows only the past
    }
    // A third of the way in, old and new stand side by side. Arithmetic shows a rule at work.
    constexpr std::size_t reach = 8;
    const std::size_t third = (last + 2) / 3;
    for (std::size_t step = third; step <= std::min(third + reach, last); ++step) {
        if (!story.explain(step).arithmetic.empty()) {
            return step;
        }
    }
    return third;
}

} // namespace rollscope::app
