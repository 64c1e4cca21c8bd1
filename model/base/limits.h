#pragma once

#include "model/base/time.h"

#include <cstddef>
#include <cstdint>

namespace rollscope::limits {

inline constexpr std::size_t inputBytes = std::size_t{64} << 20;

inline constexpr std::size_t watchLogBytes = std::size_t{512} << 20;
inline constexpr int subfolders = 10'000;
inline constexpr int depth = 64;
inline constexpr int aliasValues = 1'000'000;
inline constexpr int nodes = 5'000;
inline constexpr int replicas = 10'000;
inline constexpr int scriptEntries = 10'000;
inline constexpr int tracks = 4;
inline constexpr Duration simulatedTime = std::chrono::days(30);

// What one track of a run may use.
inline constexpr std::size_t events = 1'000'000;
inline constexpr std::int64_t requestBatches = 10'000'000; ///< a single request counts as one
inline constexpr std::size_t workUnits = 400'000'000;      ///< roughly, Pods and nodes examined
inline constexpr std::size_t commandOutputBytes = std::size_t{32} << 20;

inline constexpr std::size_t outputBytes = std::size_t{256} << 20;

} // namespace rollscope::limits
