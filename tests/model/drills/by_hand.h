#pragma once

#include "model/teaching/drills/drill.h"

#include <QString>

namespace rollscope::testing {

using namespace teaching;

/// A drill's answer, worked out from nothing but the words that it shows, with no simulation.
QString answerByHand(DrillTopic topic, const Drill& drill);

} // namespace rollscope::testing
