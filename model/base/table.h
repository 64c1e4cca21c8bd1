#pragma once

#include "model/base/ids.h"

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace rollscope {

/// Rows that only their own kind of id can index, in order of id.
template <typename Id, typename Row>
class Table {
public:
    class Iterator {
    public:
        using value_type = Row;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const Table* table, std::size_t index) : m_table(table), m_index(index) {}

        const Row& operator*() const { return (*m_table)[static_cast<Id>(m_index)]; }
        const Row* operator->() const { return &**this; }
        Iterator& operator++() { return *this = {m_table, m_index + 1}; }
        Iterator& operator--() { return *this = {m_table, m_index - 1}; }
        Iterator operator++(int) { return {m_table, m_index++}; }
        Iterator operator--(int) { return {m_table, m_index--}; }
        bool operator==(const Iterator&) const = default;

    private:
        const Table* m_table = nullptr;
        std::size_t m_index = 0;
    };

    const Row& operator[](Id id) const
    {
        return m_pages[indexOf(id) / pageSize].rows()[indexOf(id) % pageSize];
    }
    Row& operator[](Id id)
    {
        return m_pages[indexOf(id) / pageSize].detach()[indexOf(id) % pageSize];
    }

    Id nextId() const { return static_cast<Id>(m_size); }
    bool contains(Id id) const { return indexOf(id) < m_size; }
    Row& add(Row row)
    {
        m_pages.resize(m_size / pageSize + 1);
        ++m_size;
        Rows& rows = m_pages.back().detach();
        // Only the first page grows by steps, since most tables are small.
        if (m_pages.size() > 1) {
            rows.reserve(pageSize);
        }
        return rows.emplace_back(std::move(row));
    }

    /// Makes copies cheap: they share each page of rows with this table until one of them changes
    /// it. After a change, a reference into this table shows the new row, as it does in a vector.
    /// A reference into a copy does not, and no other thread may read a copy while this table
    /// changes.
    void share()
    {
        for (Page& page : m_pages) {
            page.share();
        }
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, m_size}; }

private:
    using Rows = std::vector<Row>;
    static constexpr std::size_t pageSize = 64;

    class Page {
    public:
        Page() = default;
        /// A copy is never the original. Assignment makes a copy first, so it is safe on itself.
        Page(const Page& other) : m_own(other.m_own), m_shared(other.m_shared) {}
        Page(Page&&) noexcept = default;
        Page& operator=(const Page& other) { return *this = Page(other); } // NOLINT(*-assignment)
        Page& operator=(Page&&) noexcept = default;
        ~Page() = default;

        const Rows& rows() const { return m_shared ? *m_shared : m_own; }

        void share()
        {
            if (!m_shared) {
                m_shared = std::make_shared<Rows>(std::exchange(m_own, {}));
                m_isOriginal = true;
            }
        }

        Rows& detach()
        {
            if (m_shared) {
                m_own = *m_shared;
                if (std::exchange(m_isOriginal, false)) {
                    m_own.swap(*m_shared);
                }
                m_shared.reset();
            }
            return m_own;
        }

    private:
        Rows m_own; ///< empty while `m_shared` is set
        std::shared_ptr<Rows> m_shared;
        /// At a change, the original keeps the buffer that references point into, and its copies
        /// get the duplicate.
        bool m_isOriginal = false;
    };

    std::vector<Page> m_pages;
    std::size_t m_size = 0;
};

} // namespace rollscope
