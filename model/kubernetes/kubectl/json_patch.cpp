#include "model/kubernetes/kubectl/json_patch.h"

#include "model/base/limits.h"
#include "model/kubernetes/kubectl/command_line.h"

#include <algorithm>
#include <charconv>

namespace rollscope::kubernetes::kubectl {
namespace {

using Pointer = std::vector<std::string>;

enum class PointerEdit { Add, Replace, Remove };

/// "/metadata/annotations/kubernetes.io~1change-cause". Empty if it is malformed.
Pointer parsePointer(const std::string& text)
{
    Pointer pointer = text.starts_with('/') ? splitAt(text.substr(1), '/') : Pointer();
    for (std::string& step : pointer) {
        for (auto at = step.find('~'); at != std::string::npos; at = step.find('~', at + 1)) {
            step.replace(at, 2, step[at + 1] == '1' ? "/" : "~");
        }
    }
    return pointer;
}

std::optional<std::size_t> indexBelow(const std::string& step, std::size_t end)
{
    std::size_t index = 0;
    const char* last = step.data() + step.size();
    const auto [stop, error] = std::from_chars(step.data(), last, index);
    return error == std::errc() && stop == last && index < end ? std::optional(index)
                                                               : std::nullopt;
}

Value valueAt(Value value, std::span<const std::string> pointer)
{
    for (const std::string& step : pointer) {
        const auto index = indexBelow(step, value.items().size());
        value = Value(index ? value.items()[*index] : value[step]);
    }
    return value;
}

std::optional<Value> editedAt(const Value& tree, std::span<const std::string> pointer,
                              PointerEdit edit, Value value)
{
    const std::string& step = pointer.front();
    if (pointer.size() > 1) {
        const auto child =
            editedAt(valueAt(tree, pointer.first(1)), pointer.subspan(1), edit, value);
        if (!child) {
            return std::nullopt;
        }
        edit = PointerEdit::Replace;
        value = *child;
    }
    if (tree.isMap()) {
        // The API server lets "replace" add a key.
        const bool isMissing = edit == PointerEdit::Remove && !tree[step].isSet();
        return isMissing ? std::nullopt : std::optional(tree.with(step, value));
    }
    std::vector<Value> items(tree.items().begin(), tree.items().end());
    const bool adds = edit == PointerEdit::Add;
    const auto index =
        adds && step == "-" ? items.size() : indexBelow(step, items.size() + (adds ? 1 : 0));
    if (!tree.isList() || !index) {
        return std::nullopt;
    }
    const auto position = items.begin() + static_cast<std::ptrdiff_t>(*index);
    switch (edit) {
    case PointerEdit::Add: items.insert(position, value); break;
    case PointerEdit::Replace: *position = value; break;
    case PointerEdit::Remove: items.erase(position); break;
    }
    return Value::list(std::move(items)).placed(tree.place(), tree.origin());
}

/// Copies can double a tree with each operation, so the result is held to the limits of a file.
bool isWithinLimits(const Value& value, int levelsLeft, int& valuesLeft)
{
    const auto fits = [&](const Value& child) {
        return isWithinLimits(child, levelsLeft - 1, valuesLeft);
    };
    return levelsLeft >= 0 && --valuesLeft >= 0 && std::ranges::all_of(value.items(), fits) &&
           std::ranges::all_of(value.members(), fits, &Member::value);
}

std::optional<Value> applyOperation(const Value& tree, const Value& operation)
{
    const std::string& name = operation["op"].text();
    const Pointer path = parsePointer(operation["path"].text());
    const Pointer from = parsePointer(operation["from"].text());
    const bool carries = name == "move" || name == "copy";
    const Value value = carries ? valueAt(tree, from) : operation["value"];
    if (path.empty() || path.size() > limits::depth || (carries && from.empty())) {
        return std::nullopt;
    }
    if (name == "remove") {
        return editedAt(tree, path, PointerEdit::Remove, {});
    }
    if (value.kind() == Value::Kind::Absent) {
        return std::nullopt;
    }
    if (name == "test") {
        return valueAt(tree, path) == value ? std::optional(tree) : std::nullopt;
    }
    if (name == "replace") {
        return editedAt(tree, path, PointerEdit::Replace, value);
    }
    const auto start = name == "move" ? editedAt(tree, from, PointerEdit::Remove, {}) : tree;
    return start && (carries || name == "add") ? editedAt(*start, path, PointerEdit::Add, value)
                                               : std::nullopt;
}

} // namespace

std::optional<Value> applyJsonPatch(Value tree, const Value& operations)
{
    int valuesLeft = limits::aliasValues;
    for (const Value& operation : operations.items()) {
        const std::optional<Value> next = applyOperation(tree, operation);
        if (!next || !isWithinLimits(*next, limits::depth, valuesLeft)) {
            return std::nullopt;
        }
        tree = *next;
    }
    return tree;
}

} // namespace rollscope::kubernetes::kubectl
