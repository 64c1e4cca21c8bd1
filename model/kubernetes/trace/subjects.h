#pragma once

#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/trace/event.h"
#include "model/kubernetes/trace/event_kinds.h"
#include "model/kubernetes/trace/trace.h"

#include <optional>
#include <string_view>

namespace rollscope::kubernetes {

/// Pass any frame from after the event.
Actor actorOf(const Event& event, const Frame& frame);

/// "Deployment controller"
std::string_view actorName(Actor actor);

// The objects that an event is about. Pass any frame from after the event.
std::optional<PodId> podOf(const Event& event);
std::optional<int> containerOf(const Event& event);
std::optional<RevisionId> revisionOf(const Event& event, const Frame& frame);
std::optional<WorkloadId> workloadOf(const Event& event, const Frame& frame);

/// The setting of the scenario that decided an event, given the frame just after it.
std::optional<Field> decidingField(const Event& event, const Frame& frame);

/// A setting of an image or of a Deployment, with its place if it was written.
Field imageField(const Frame& frame, const std::string& image, std::string_view key);
Field workloadField(const WorkloadObject& workload, std::initializer_list<std::string_view> path);

/// As a scenario's lesson spells it: "podReady", "podBound", "command", "deadlineExceeded".
std::string_view eventKindName(const Event& event);
EventKey keyOf(const Trace& trace, EventId id);
std::optional<EventId> findEvent(const Trace& trace, const EventKey& key);

// Settings of a Pod template, each with its place if it was written.

Field containerField(const Container& container, std::string_view key);
Field podSpecField(const PodTemplate& podTemplate, std::string_view key);

} // namespace rollscope::kubernetes
