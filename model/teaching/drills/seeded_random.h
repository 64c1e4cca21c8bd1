#pragma once

#include "model/base/layers.h"

#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace rollscope::teaching {

/// A SplitMix64 random number generator. A drill code must give the same numbers everywhere, which
/// the standard distributions do not guarantee. Never draw twice in the arguments of one call:
/// their order of evaluation is unspecified.
class SeededRandom {
public:
    explicit SeededRandom(std::uint64_t seed) : m_state(seed) {}

    /// Both ends included.
    int between(int least, int most)
    {
        assert(least <= most);
        std::uint64_t bits = m_state += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        bits ^= bits >> 31U;
        const int faces = most - least + 1;
        return least + static_cast<int>(bits % static_cast<std::uint64_t>(faces));
    }

    bool oneIn(int times) { return between(1, times) == 1; }

    template <typename Item>
    Item pick(std::initializer_list<Item> items)
    {
        return items.begin()[between(0, static_cast<int>(items.size()) - 1)];
    }

    template <typename Item>
    void shuffle(std::vector<Item>& items)
    {
        for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
            std::swap(items[last], items[between(0, last)]);
        }
    }

private:
    std::uint64_t m_state;
};

} // namespace rollscope::teaching
