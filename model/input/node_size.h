#pragma once

#include "model/input/node_pools.h"

namespace rollscope::input {

/// Amounts by resource, which may be sums too large for an Amount.
using Room = std::map<std::string, double, std::less<>>;

/// The largest request of each resource among a demand's templates, and one Pod.
Resources largestRequests(const Demand& demand);

/// What each of so many nodes needs for all of a pool's Pods to fit, wherever they land.
Room roomPerNode(const NodePool& pool, int nodes);

/// The fewest nodes, none larger than clouds sell, that hold a pool's Pods.
/// A resource that is `given` is not counted.
int nodesToHold(const NodePool& pool, std::string_view given);

/// The most that one node has of a resource, unless a single Pod wants more.
double largestOnSale(std::string_view resource);

/// The smallest machine of a usual size that has that room.
Resources machineWith(const Room& room);

} // namespace rollscope::input
