#include "model/simulation/engine/simulate.h"
#include "tests/support/scenarios.h"

namespace rollscope::testing {

Trace traceOf(std::string text)
{
    return simulate(readScenario(documentOf(std::move(text))).tracks.front());
}

} // namespace rollscope::testing
