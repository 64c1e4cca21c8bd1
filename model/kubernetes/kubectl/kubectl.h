#pragma once

#include "model/kubernetes/cluster/command.h"
#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// Creates or replaces an object, a node included. It has passed validation.
struct PutObject {
    Object object;
    Value applied; ///< what `kubectl apply` sent; absent for any other command
};

struct DeletePod {
    PodId pod{};
    std::optional<Duration> gracePeriod;
};

struct EditPod {
    PodId pod{};
    std::shared_ptr<const PodEdit> edit;
};

/// Evicts a node's Pods, now and as budgets allow. The cordon is a PutObject before it.
struct DrainNode {
    NodeId node{};
};

/// Deletes anything but a Pod or a ReplicaSet.
struct DeleteObject {
    Object object;
};

struct DeleteRevision {
    RevisionId revision{};
};

using ApiWrite =
    std::variant<PutObject, DeletePod, EditPod, DrainNode, DeleteObject, DeleteRevision>;

class EventLog;

struct KubectlResult {
    Command command;
    std::vector<ApiWrite> writes;
};

/// Runs a kubectl line against a frame, and returns its output and the writes that it requests. An
/// invalid line gives a failed command; it never throws. Nothing waits, and no command sees the
/// writes of an earlier one. Without `events`, no Events are listed.
KubectlResult runKubectl(const std::string& line, const Frame& frame, EventLog* events = nullptr);

} // namespace rollscope::kubernetes
