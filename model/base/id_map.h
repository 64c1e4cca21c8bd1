#pragma once

#include "model/base/ids.h"

#include <deque>

namespace rollscope {

/// A value for every id, which is the default until it is changed. References stay valid.
template <typename Id, typename Mapped>
class IdMap {
public:
    Mapped& operator[](Id id)
    {
        if (indexOf(id) >= m_values.size()) {
            m_values.resize(indexOf(id) + 1);
        }
        return m_values[indexOf(id)];
    }

    const Mapped& operator[](Id id) const
    {
        static const Mapped unchanged{};
        return indexOf(id) < m_values.size() ? m_values[indexOf(id)] : unchanged;
    }

    void clear() { m_values.clear(); }

private:
    std::deque<Mapped> m_values;
};

} // namespace rollscope
