#include "model/editing/node_knobs.h"

#include "model/base/limits.h"
#include "model/input/fitted_cluster.h"
#include "model/input/read_nodes.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::editing {
namespace {

using NodeEntries = std::vector<Value>;

Value amountValue(Amount amount)
{
    return Value::number(static_cast<double>(amount));
}

Amount nodesIn(const Value& entry)
{
    return entry["count"].isSet() ? static_cast<Amount>(entry["count"].asNumber()) : 1;
}

Value entryOfNode(const Node& node)
{
    const Value entry = nodeEntry(node);
    std::vector<Member> members{{"name", Value::string(node.meta.name)}};
    members.insert(members.end(), entry.members().begin(), entry.members().end());
    return Value::map(std::move(members));
}

NodeEntries nodeEntriesOf(const KnobSubject& subject)
{
    const auto written = subject.keys["nodes"].items();
    NodeEntries entries(written.begin(), written.end());
    if (entries.empty()) {
        for (const auto& node : subject.track.nodes) {
            entries.push_back(entryOfNode(*node));
        }
    }
    return entries;
}

/// The last entry with GPUs, apart from the smaller node that this knob may have put after it.
struct GpuPool {
    NodeEntries entries; ///< without that node
    std::string resource;
    std::size_t position = 0;
    Amount elsewhere = 0;

    Amount gpusEach(const Value& entry) const
    {
        return parseQuantity(resource, entry["allocatable"][resource].text()).value_or(0);
    }
};

std::string nameAfterPool(const Value& pool)
{
    return fmt::format("{}-{}", pool["name"].text(), nodesIn(pool) + 1);
}

std::optional<GpuPool> gpuPoolOf(const KnobSubject& subject)
{
    if (subject.overlay.gpus || subject.keys["nodes"].items().empty()) {
        return std::nullopt;
    }
    GpuPool pool{nodeEntriesOf(subject), acceleratorOf(*subject.track.focus)};
    NodeEntries& entries = pool.entries;
    const auto last = std::find_if(entries.rbegin(), entries.rend(), [&](const Value& entry) {
        return entry["allocatable"][pool.resource].isSet();
    });
    if (last == entries.rend()) {
        return std::nullopt;
    }
    pool.position = entries.rend() - last - 1;
    if (pool.position > 0 && last[1]["count"].isSet() &&
        last[0]["name"].text() == nameAfterPool(last[1]) &&
        pool.gpusEach(last[0]) < pool.gpusEach(last[1])) {
        entries.erase(last.base() - 1);
        --pool.position;
    }
    for (const Value& entry : std::span(entries).first(pool.position)) {
        pool.elsewhere += nodesIn(entry) * pool.gpusEach(entry);
    }
    return pool;
}

} // namespace

std::optional<KnobReading> readNodeCount(const KnobSubject& subject)
{
    if (subject.overlay.gpus) {
        return std::nullopt; // the GPUs decide it
    }
    return KnobReading{{static_cast<double>(subject.track.nodes.size())}, 1, limits::nodes, 16};
}

KnobSettings nodeCountSettings(const KnobSubject& subject, const KnobValue& value)
{
    NodeEntries entries = nodeEntriesOf(subject);
    Amount change = static_cast<Amount>(value.number) - std::ssize(subject.track.nodes);
    while (entries.size() > 1 && nodesIn(entries.back()) <= -change) {
        change += nodesIn(entries.back());
        entries.pop_back();
    }
    if (const Value last = entries.back(); last["count"].isSet()) {
        entries.back() = last.with("count", amountValue(nodesIn(last) + change));
    } else if (change > 0) {
        entries.push_back(last.with("name", Value::string("added"))
                              .with("labels", last["labels"].with(hostnameLabel, {}))
                              .with("count", amountValue(change)));
    }
    return {{{}, Value::list(std::move(entries))}};
}

std::optional<KnobReading> readGpuCount(const KnobSubject& subject)
{
    const Track& track = subject.track;
    const std::string resource = acceleratorOf(*track.focus);
    const Amount wanted = track.focus->podTemplate->requests.of(resource) * track.focus->replicas;
    if (!track.focus->podTemplate->requests.has(resource)) {
        return std::nullopt;
    }
    Amount total = 0;
    for (const auto& node : track.nodes) {
        total += node->allocatable.of(resource);
    }
    const std::optional<GpuPool> pool = gpuPoolOf(subject);
    const auto hasOwnNodes = [](const Value& keys) { return keys["nodes"].isSet(); };
    if (!pool && !subject.overlay.gpus &&
        std::ranges::any_of(subject.keys["tracks"].items(), hasOwnNodes)) {
        return std::nullopt; // the overlay would overrule those tracks
    }
    return KnobReading{.value = {static_cast<double>(total)},
                       .least =
                           static_cast<double>(std::max<Amount>(pool ? pool->elsewhere : 0, 1)),
                       .most = limits::nodes,
                       .usualMost = static_cast<double>(std::max<Amount>(3 * wanted, 8)),
                       .isOverlaid = !pool};
}

KnobSettings gpuCountSettings(const KnobSubject& subject, const KnobValue& value)
{
    std::optional<GpuPool> pool = gpuPoolOf(subject);
    if (!pool) {
        return {};
    }
    const Amount wanted = static_cast<Amount>(value.number) - pool->elsewhere;
    const Value entry = pool->entries[pool->position];
    const auto sized = [&](const Value& node, Amount gpus) {
        return node.withAt({"allocatable", pool->resource}, amountValue(gpus));
    };
    Value list = Value::list(pool->entries);
    if (const Amount each = pool->gpusEach(entry); entry["count"].isSet() && each > 0) {
        const Value full = entry.with("count", amountValue(wanted / each));
        list = withValueAt(list, ValuePath{pool->position}, full);
        if (wanted % each > 0) {
            const Value rest = full.with("name", Value::string(nameAfterPool(full)));
            list = withItemInserted(list, pool->position + 1,
                                    sized(rest.with("count", {}), wanted % each));
        }
    } else {
        list = withValueAt(list, ValuePath{pool->position}, sized(entry, wanted));
    }
    return {{{}, list}};
}

} // namespace rollscope::editing
