#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <map>

namespace rollscope::kubernetes {

namespace {

/// While any Pod uses a ReadWriteOncePod claim, no node takes another that needs it.
class SinglePodClaimFilter : public FilterPlugin {
public:
    SinglePodClaimFilter(std::string namespaceName, std::vector<std::string> claims)
        : m_namespace(std::move(namespaceName)), m_claims(std::move(claims))
    {
    }

    void observe(const NodeInfo& node) override
    {
        m_uses.erase(node.id);
        for (const NodePodGroup& group : node.podGroups) {
            const PodTemplate& existingPod = *group.podTemplate;
            const auto claim = std::ranges::find_first_of(m_claims, existingPod.claims);
            if (claim != m_claims.end() && existingPod.namespaceName == m_namespace) {
                m_uses.try_emplace(node.id, ClaimInUse{*claim, group.first});
            }
        }
    }

    FailureKey failureKey(NodeId /*node*/) const override { return m_uses.empty() ? 0 : 1; }

    std::optional<FilterFailure> filterFailure(const NodeInfo& /*node*/) const override
    {
        return m_uses.empty() ? std::nullopt : std::optional<FilterFailure>(m_uses.begin()->second);
    }

private:
    std::string m_namespace;
    std::vector<std::string> m_claims;
    std::map<NodeId, ClaimInUse> m_uses;
};

} // namespace

FilterPointer volumeFilter(const Frame& frame, const PodTemplate& pod)
{
    std::vector<std::string> claims;
    for (const std::string& name : pod.claims) {
        const auto* claim = frame.find<VolumeClaim>(name, pod.namespaceName);
        if (claim && claim->access == VolumeClaim::Access::OnePod) {
            claims.push_back(name);
        }
    }
    if (claims.empty()) {
        return nullptr;
    }
    return std::make_unique<SinglePodClaimFilter>(pod.namespaceName, std::move(claims));
}

} // namespace rollscope::kubernetes
