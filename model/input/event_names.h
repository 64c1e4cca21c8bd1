#pragma once

#include "model/base/layers.h"

#include <array>
#include <string_view>

namespace rollscope::input {

/// The values that a lesson may give as `event`: every name that eventKindName returns.
inline constexpr auto eventKindNames = std::to_array<std::string_view>({"podDeleted",
                                                                        "podEvicted",
                                                                        "command",
                                                                        "fault",
                                                                        "guard",
                                                                        "templateChanged",
                                                                        "deploymentChanged",
                                                                        "nodeChanged",
                                                                        "objectChanged",
                                                                        "drainBegan",
                                                                        "drainEnded",
                                                                        "evictionRefused",
                                                                        "replicaSetCreated",
                                                                        "replicaSetRevised",
                                                                        "scaledDown",
                                                                        "scaledUp",
                                                                        "replicaSetDeleted",
                                                                        "deadlineExceeded",
                                                                        "conditionsChanged",
                                                                        "rolloutWaits",
                                                                        "rolloutComplete",
                                                                        "podCreated",
                                                                        "podRefused",
                                                                        "quotaFreed",
                                                                        "podAvailable",
                                                                        "podUnavailable",
                                                                        "podBound",
                                                                        "podUnschedulable",
                                                                        "volumeBusy",
                                                                        "volumeMounted",
                                                                        "pullStarted",
                                                                        "pullFailed",
                                                                        "configMissing",
                                                                        "containerRestarted",
                                                                        "containerStarted",
                                                                        "processChanged",
                                                                        "probePassed",
                                                                        "probeFailed",
                                                                        "podReady",
                                                                        "podUnready",
                                                                        "stopBegan",
                                                                        "sigterm",
                                                                        "containerExited",
                                                                        "podGone",
                                                                        "nodeHealthChanged",
                                                                        "routeAdded",
                                                                        "routeRemoved"});

} // namespace rollscope::input
