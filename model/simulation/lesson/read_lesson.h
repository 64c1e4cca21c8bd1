#pragma once

#include "model/base/layers.h"
#include "model/input/lesson.h"
#include "model/simulation/lesson/read_lesson_text.h"

#include <array>
#include <string_view>

namespace rollscope::simulation {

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

/// Reads three keys of a map: `track`, `view`, and the position under `key`, which is `start`,
/// `end`, an event's name, or `{event, of, occurrence, track}`. The caller checks the map's other
/// keys.
LessonPosition readLessonPosition(const FieldReader& map, std::string_view key, TrackNames tracks);

Lesson readLesson(const FieldReader& lesson, TrackNames tracks);

} // namespace rollscope::simulation
