#pragma once

#include <mutex>

namespace rollscope {

/// A member that an immutable object computes once, in the first thread that asks for it. A copy
/// starts without the result, since the copied object may be changed.
template <typename Result>
class Cached {
public:
    Cached() = default;
    Cached(const Cached& /*other*/) noexcept {}
    Cached& operator=(const Cached&) = delete;
    ~Cached() = default;

    template <typename Compute>
    const Result& get(const Compute& compute) const
    {
        std::call_once(m_once, [&] { m_result = compute(); });
        return m_result;
    }

private:
    mutable std::once_flag m_once;
    mutable Result m_result{};
};

} // namespace rollscope
