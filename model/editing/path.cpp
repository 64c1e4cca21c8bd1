#include "model/editing/path.h"

#include <algorithm>

namespace rollscope::editing {

ValuePath joined(ValuePath head, const ValuePath& tail)
{
    head.insert(head.end(), tail.begin(), tail.end());
    return head;
}

Value valueAt(const Value& tree, std::span<const PathStep> path)
{
    if (path.empty()) {
        return tree;
    }
    const auto& [key, index] = path.front();
    if (!index) {
        return valueAt(tree[key], path.subspan(1));
    }
    return *index < tree.items().size() ? valueAt(tree.items()[*index], path.subspan(1)) : Value();
}

Value withValueAt(const Value& tree, std::span<const PathStep> path, const Value& value)
{
    if (path.empty()) {
        return value;
    }
    const bool removes = value.kind() == Value::Kind::Absent;
    if (removes && valueAt(tree, path).kind() == Value::Kind::Absent) {
        return tree;
    }
    const Value child = withValueAt(valueAt(tree, path.first(1)), path.subspan(1), value);
    const auto& [key, index] = path.front();
    if (!index) {
        return tree.with(key, child);
    }
    if (*index >= tree.items().size()) {
        return withItemInserted(tree, *index, child);
    }
    std::vector<Value> items(tree.items().begin(), tree.items().end());
    if (child.kind() == Value::Kind::Absent) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(*index));
    } else {
        items[*index] = child;
    }
    return Value::list(std::move(items)).withPlace(tree.place(), tree.origin());
}

Value withItemInserted(const Value& list, std::size_t position, const Value& item)
{
    std::vector<Value> items(list.items().begin(), list.items().end());
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(std::min(position, items.size())),
                 item);
    return Value::list(std::move(items)).withPlace(list.place(), list.origin());
}

} // namespace rollscope::editing
