#pragma once

#include "model/edit/entry_splices.h"

#include <optional>

namespace rollscope {

/// Whether a member came by a merge key.
bool isLent(const SplicedText& text, const Value& map, const Member& member);

/// Where its "<<:" stands, if it has one.
std::optional<std::size_t> mergeKeyOf(const SplicedText& text, const Value& map,
                                      WrittenEntries entries);

/// An alias needs its anchor. These splices write out the aliases of every anchor that the planned
/// ones would take away; there are none if no alias would be left without.
std::vector<Splice> aliasRescues(const Value& document, const std::vector<Splice>& planned);

} // namespace rollscope
