#pragma once

#include "model/base/layers.h"

#include <cstddef>
#include <cstdint>
#include <vector>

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

/// A vector that only its own kind of id can index.
template <typename Id, typename Row>
class Table {
public:
    const Row& operator[](Id id) const { return m_rows[indexOf(id)]; }
    Row& operator[](Id id) { return m_rows[indexOf(id)]; }

    Id nextId() const { return static_cast<Id>(m_rows.size()); }
    bool contains(Id id) const { return indexOf(id) < m_rows.size(); }
    Row& add(Row row) { return m_rows.emplace_back(std::move(row)); }

    std::size_t size() const { return m_rows.size(); }
    bool empty() const { return m_rows.empty(); }
    auto begin() const { return m_rows.begin(); }
    auto end() const { return m_rows.end(); }

private:
    std::vector<Row> m_rows;
};

} // namespace rollscope
