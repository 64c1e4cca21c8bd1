#include "model/kubernetes/traffic/arrivals.h"

#include "model/base/limits.h"

#include <cmath>

namespace rollscope::kubernetes {

void Arrivals::advance()
{
    // Counting from the last change of rate keeps rounding from adding up.
    const double milliseconds = static_cast<double>(++m_count) * 1000 / m_perSecond;
    const bool isBeyondAnyRun = milliseconds / 1000 > 2 * toSeconds(limits::simulatedTime);
    m_next = isBeyondAnyRun
                 ? never
                 : m_since + Duration(static_cast<std::int64_t>(std::floor(milliseconds)));
}

void Arrivals::setRate(Time now, double perSecond)
{
    if (perSecond != m_perSecond) {
        m_perSecond = perSecond;
        m_since = now;
        m_count = 0;
        m_next = perSecond > 0 ? now : never;
    }
}

void Arrivals::rewindTo(Time time)
{
    if (m_perSecond > 0 && time < m_since) {
        m_count = static_cast<std::int64_t>(std::floor(toSeconds(time - m_since) * m_perSecond));
        advance();
    }
}

double Arrivals::countBefore(Time time) const
{
    return m_next < time ? toSeconds(time - m_next) * m_perSecond : 0;
}

} // namespace rollscope::kubernetes
