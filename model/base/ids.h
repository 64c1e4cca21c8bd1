#pragma once

#include "model/base/layers.h"

#include <cstddef>
#include <cstdint>

namespace rollscope {

// Each is an index in order of creation, valid within one track, and never reused.
enum class NodeId : std::int32_t {};
enum class WorkloadId : std::int32_t {};
enum class RevisionId : std::int32_t {};
enum class PodId : std::int32_t {};
enum class EventId : std::int32_t {};

/// Stands for the event behind a state that has held since before t = 0, or never has.
constexpr EventId noEvent{-1};

template <typename Id>
constexpr std::size_t indexOf(Id id)
{
    return static_cast<std::size_t>(id);
}

} // namespace rollscope
