#include "model/kubernetes/scheduler/filter_failure.h"

#include "model/base/overloaded.h"

namespace rollscope::kubernetes {

namespace {

using FitReasons = std::vector<FitFailure::Reason>;

FitReasons soleReason(Filter filter, std::string text)
{
    return {{filter, std::move(text), {}, 1}};
}

FitReasons roomReasons(const InsufficientResources& room)
{
    FitReasons reasons;
    for (const InsufficientResources::Shortage& lack : room.lacks) {
        reasons.push_back(
            {Filter::NodeResourcesFit,
             lack.resource == podsResource ? "Too many pods" : "Insufficient " + lack.resource,
             lack.resource, 1});
    }
    return reasons;
}

} // namespace

std::vector<FitFailure::Reason> reasonsOf(const FilterFailure& filterFailure)
{
    using enum Filter;
    const auto words = Overloaded{
        [](const OtherNodeNamed& other) {
            return soleReason(NodeAffinity, other.isByAffinity
                                                ? "node(s) didn't satisfy plugin(s) [NodeAffinity]"
                                                : "node(s) didn't match the requested node name");
        },
        [](const NodeCordoned&) {
            return soleReason(NodeUnschedulable, "node(s) were unschedulable");
        },
        [](const UntoleratedTaint&) {
            return soleReason(TaintToleration, "node(s) had untolerated taint(s)");
        },
        [](const WrongNodeLabels&) {
            return soleReason(NodeAffinity, "node(s) didn't match Pod's node affinity/selector");
        },
        [](const HostPortTaken&) {
            return soleReason(NodePorts,
                              "node(s) didn't have free ports for the requested pod ports");
        },
        [](const InsufficientResources& room) { return roomReasons(room); },
        [](const ClaimInUse&) {
            return soleReason(VolumeRestrictions,
                              "node(s) unavailable due to PersistentVolumeClaim with "
                              "ReadWriteOncePod access mode already in-use by another pod");
        },
        [](const VolumeElsewhere& volume) {
            return volume.isByZoneLabel
                       ? soleReason(VolumeZone, "node(s) had no available volume zone")
                       : soleReason(VolumeBinding,
                                    "node(s) didn't match PersistentVolume's node affinity");
        },
        [](const NoTopologyLabel&) {
            return soleReason(PodTopologySpread, "node(s) didn't match pod topology spread "
                                                 "constraints (missing required label)");
        },
        [](const TooSkewed&) {
            return soleReason(PodTopologySpread,
                              "node(s) didn't match pod topology spread constraints");
        },
        [](const PodAffinityUnmet&) {
            return soleReason(InterPodAffinity, "node(s) didn't match pod affinity rules");
        },
        [](const AntiAffinityConflict& repelled) {
            return soleReason(InterPodAffinity,
                              repelled.isExistingPodsRule
                                  ? "node(s) didn't satisfy existing pods anti-affinity rules"
                                  : "node(s) didn't match pod anti-affinity rules");
        }};
    return std::visit(words, filterFailure);
}

} // namespace rollscope::kubernetes
