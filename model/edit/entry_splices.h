#pragma once

#include "model/edit/spliced_text.h"

namespace rollscope {

/// A member from its key, or an item from its dash, to the end of its value.
struct WrittenEntry {
    std::size_t start = 0;
    Value value;
    bool goes = false;
};

using WrittenEntries = std::vector<WrittenEntry>;

WrittenEntries entriesOfList(const SplicedText& text, const Value& list);

/// Writes the members or items of `added` before that position, spelt as their neighbour is.
void insertEntries(SplicedText& text, const Value& collection, const WrittenEntries& entries,
                   std::size_t position, const Value& added);

/// Takes out those that go, with their commas and their lines.
void removeEntries(SplicedText& text, const Value& collection, const WrittenEntries& entries);

} // namespace rollscope
