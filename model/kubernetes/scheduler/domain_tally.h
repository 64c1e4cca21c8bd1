#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <cstdint>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// A number for each node, summed over each topology domain: the nodes that share a label's value.
class DomainTally {
public:
    DomainTally(const Frame& frame, std::string topologyKey);

    /// A node without the label adds to no domain.
    void set(NodeId node, std::int64_t number);

    const std::string& topologyKey() const { return m_key; }
    /// Domains are numbered from 1. The nodes without the label are 0, whose sum stays 0.
    std::size_t domainOf(NodeId node) const { return m_domains[indexOf(node)]; }
    bool hasLabel(NodeId node) const { return domainOf(node) != 0; }
    std::size_t lastDomain() const { return m_sums.size() - 1; }

    std::int64_t inDomain(std::size_t domain) const { return m_sums[domain]; }
    std::int64_t around(NodeId node) const { return m_sums[domainOf(node)]; }
    std::int64_t total() const { return m_total; }
    /// A node with a non-zero number in this node's domain. This node, if it has one or if none
    /// has.
    NodeId contributorNear(NodeId node) const;

private:
    std::string m_key;
    std::vector<std::size_t> m_domains;  ///< by node
    std::vector<std::int64_t> m_numbers; ///< by node
    std::vector<std::int64_t> m_sums;    ///< by domain
    std::int64_t m_total = 0;
};

} // namespace rollscope::kubernetes
