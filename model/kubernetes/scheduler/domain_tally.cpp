#include "model/kubernetes/scheduler/domain_tally.h"

#include <unordered_map>
#include <utility>

namespace rollscope::kubernetes {

DomainTally::DomainTally(const Frame& frame, std::string topologyKey)
    : m_key(std::move(topologyKey)), m_domains(frame.nodes.size()), m_numbers(frame.nodes.size())
{
    std::unordered_map<std::string_view, std::size_t> domains;
    for (const NodeState& node : frame.nodes) {
        const Labels& labels = node.object->meta.labels;
        if (const auto label = labels.find(m_key); label != labels.end()) {
            m_domains[indexOf(node.id)] =
                domains.try_emplace(label->second, domains.size() + 1).first->second;
        }
    }
    m_sums.resize(domains.size() + 1);
}

void DomainTally::set(NodeId node, std::int64_t number)
{
    if (hasLabel(node)) {
        const std::int64_t change = number - std::exchange(m_numbers[indexOf(node)], number);
        m_sums[domainOf(node)] += change;
        m_total += change;
    }
}

NodeId DomainTally::contributorNear(NodeId node) const
{
    if (m_numbers[indexOf(node)] == 0) {
        for (std::size_t other = 0; other < m_numbers.size(); ++other) {
            if (m_numbers[other] != 0 && m_domains[other] == domainOf(node)) {
                return static_cast<NodeId>(other);
            }
        }
    }
    return node;
}

} // namespace rollscope::kubernetes
