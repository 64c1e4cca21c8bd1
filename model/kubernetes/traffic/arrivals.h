#pragma once

#include "model/base/time.h"

#include <cstdint>

namespace rollscope::kubernetes {

/// Evenly spaced requests. The first comes at once, and so does the first at each new rate.
class Arrivals {
public:
    /// `never` at a rate of 0.
    Time next() const { return m_next; }
    void advance();
    void setRate(Time now, double perSecond);
    /// Rewinds to the first arrival after this time, assuming a constant rate.
    void rewindTo(Time time);
    /// About how many are still to come before this time.
    double countBefore(Time time) const;

private:
    double m_perSecond = 0;
    Time m_since = 0s;
    std::int64_t m_count = 0;
    Time m_next = never;
};

} // namespace rollscope::kubernetes
