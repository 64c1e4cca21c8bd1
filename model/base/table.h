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
        m_pages.resize(m_size++ / pageSize + 1);
        return m_pages.back().detach().emplace_back(std::move(row));
    }

    /// Makes copies cheap: each shares a page of rows until it changes one of them. A reference
    /// that was taken from such a copy before the change still shows the old row.
    void share()
    {
        for (Page& page : m_pages) {
            if (!page.shared) {
                page.shared = std::make_shared<const Rows>(std::exchange(page.own, {}));
            }
        }
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, m_size}; }

private:
    using Rows = std::vector<Row>;
    static constexpr std::size_t pageSize = 64;

    struct Page {
        Rows own; ///< empty while `shared` is set
        std::shared_ptr<const Rows> shared;

        const Rows& rows() const { return shared ? *shared : own; }
        Rows& detach()
        {
            if (shared) {
                own = *std::exchange(shared, nullptr);
            }
            return own;
        }
    };

    std::vector<Page> m_pages;
    std::size_t m_size = 0;
};

} // namespace rollscope
