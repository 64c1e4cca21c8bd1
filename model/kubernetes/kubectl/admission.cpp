#include "model/kubernetes/kubectl/admission.h"

#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

bool limitsOthers(const Object& object)
{
    return kindOf(object) == "ResourceQuota" || kindOf(object) == "LimitRange";
}

void addWritten(Frame& frame, const Object& object)
{
    const Metadata& meta = metadataOf(object);
    if (const auto* deployment = std::get_if<std::shared_ptr<const Deployment>>(&object)) {
        if (frame.findDeployment(meta.name, meta.namespaceName) == nullptr) {
            frame.deployments.add({.id = frame.deployments.nextId(), .object = *deployment});
        }
        return;
    }
    std::erase_if(frame.objects, [&](const Object& held) { return isSameObject(held, object); });
    frame.objects.push_back(object);
    if (const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object)) {
        ++frame.chargedPods[(*pod)->podTemplate.get()];
    }
}

/// A partial frame for admission checks, including the objects that this command has already
/// written. Returns nullopt if there is no quota or LimitRange.
std::optional<Frame> frameForAdmission(const Invocation& call)
{
    std::vector<Object> written;
    for (const ApiWrite& write : call.transcript.result.writes) {
        if (const auto* put = std::get_if<PutObject>(&write)) {
            written.push_back(put->object);
        }
    }
    if (std::ranges::none_of(call.frame.objects, limitsOthers) &&
        std::ranges::none_of(written, limitsOthers)) {
        return std::nullopt;
    }
    Frame frame;
    frame.deployments = call.frame.deployments;
    frame.chargedPods = call.frame.chargedPods;
    frame.objects = call.frame.objects;
    for (const Object& object : written) {
        addWritten(frame, object);
    }
    return frame;
}

std::optional<CreationRefusal> refusalOfObject(const Frame& frame, const Value& before,
                                               const Object& sent, const Object& filled)
{
    using PodPointer = std::shared_ptr<const BarePod>;
    if (const auto* pod = std::get_if<PodPointer>(&filled)) {
        const PodTemplate& written = *std::get<PodPointer>(sent)->podTemplate;
        const auto refusal = checkLimitRanges(frame, written, *(*pod)->podTemplate);
        return refusal ? refusal : checkQuotas(frame, *(*pod)->podTemplate);
    }
    if (const auto* claim = std::get_if<std::shared_ptr<const VolumeClaim>>(&sent)) {
        if (auto refusal = checkLimitRanges(frame, **claim)) {
            return refusal;
        }
    }
    return checkQuotas(frame, before, treeOf(sent));
}

} // namespace

std::optional<Object> withinLimits(const Invocation& call, const Value& before,
                                   const Object& object)
{
    const std::optional<Frame> frame =
        kindOf(object) == "Node" ? std::nullopt : frameForAdmission(call);
    if (!frame) {
        return object;
    }
    Object filled = withLimitDefaults(object, frame->objects);
    const std::optional<CreationRefusal> refusal = refusalOfObject(*frame, before, object, filled);
    if (!refusal) {
        return filled;
    }
    const std::string& name = metadataOf(object).name;
    if (refusal->isInvalid) {
        call.fail(fmt::format("The Pod \"{}\" is invalid: {}", name, refusal->message()));
    } else {
        call.fail(fmt::format("Error from server (Forbidden): {}{} \"{}\" is forbidden: {}",
                              before.isSet() ? ""
                                             : fmt::format("error when creating \"{}\": ",
                                                           call.arguments.text("filename")),
                              resourceNameOf(treeOf(object)), name, refusal->message()));
    }
    return std::nullopt;
}

} // namespace rollscope::kubernetes::kubectl
