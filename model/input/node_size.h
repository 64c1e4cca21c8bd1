#pragma once

#include "model/input/node_pools.h"

namespace rollscope::input {

/// Amounts by resource. They are doubles because a sum may overflow an Amount.
using Room = std::map<std::string, double, std::less<>>;

/// The largest request for each resource among a demand's templates, with `pods` set to 1.
Resources largestRequests(const Demand& demand);

/// What each of `nodes` nodes needs so that all of a pool's Pods fit, however they are scheduled.
Room roomPerNode(const NodePool& pool, int nodes);

/// The fewest nodes, no larger than clouds offer, that hold a pool's Pods. The resource `given` is
/// ignored.
int nodesToHold(const NodePool& pool, std::string_view given);

/// The most of a resource that a generated node has, unless a single Pod requests more.
double largestOnSale(std::string_view resource);

/// The smallest machine of a common size with at least these amounts.
Resources machineWith(const Room& room);

} // namespace rollscope::input
