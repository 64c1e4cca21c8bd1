#include "model/editing/list_order.h"

#include "model/base/yaml/parse.h"
#include "model/editing/splicer.h"

#include <algorithm>

namespace rollscope::editing {
namespace {

/// The start of the line at a position, or of the comment lines just above it.
std::size_t startWithComments(std::string_view text, std::size_t at)
{
    std::size_t start = text.rfind('\n', at) + 1;
    const std::size_t column = at - start;
    while (start >= 2) {
        const std::size_t above = text.rfind('\n', start - 2) + 1;
        const std::size_t first = text.find_first_not_of(' ', above);
        if (text[first] != '#' || first - above > column) {
            break;
        }
        start = above;
    }
    return start;
}

} // namespace

std::shared_ptr<const SourceText> withItemLinesMoved(const Value& list, std::size_t from,
                                                     std::size_t to)
{
    const std::shared_ptr<const SourceText>& source = list.place().source;
    if (!source || list.origin() != Origin::Written || std::max(from, to) >= list.items().size()) {
        return nullptr;
    }
    const TextEditor editor(list);
    if (editor.hasBrackets(list)) {
        return nullptr;
    }
    std::string text = source->text;
    if (!text.ends_with('\n')) {
        text += text.find('\r') == std::string::npos ? "\n" : "\r\n";
    }
    std::vector<std::string::iterator> starts;
    starts.reserve(list.items().size() + 1);
    const auto addStart = [&](std::size_t at) {
        starts.push_back(text.begin() + static_cast<std::ptrdiff_t>(at));
    };
    for (const TextEntry& entry : editor.entriesOfList(list)) {
        addStart(startWithComments(text, entry.start));
    }
    addStart(text.find('\n', endOf(list.items().back()) - 1) + 1);
    if (!std::ranges::is_sorted(starts)) {
        return nullptr;
    }
    if (from < to) {
        std::rotate(starts[from], starts[from + 1], starts[to + 1]);
    } else {
        std::rotate(starts[to], starts[from], starts[from + 1]);
    }
    std::shared_ptr<const SourceText> moved = makeSource(source->name, text);
    try {
        Problems ignored;
        parseDocuments(moved, ignored);
    } catch (const InputError&) {
        return nullptr; // an alias would come before its anchor
    }
    return moved;
}

} // namespace rollscope::editing
