#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/cluster/observations.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace rollscope::input {

/// A change that has no timestamp. Its resourceVersion places it among those that have one.
template <typename Fact>
struct Versioned {
    std::int64_t resourceVersion = 0;
    Fact fact{};
};

struct SeenRevision {
    Value object;   ///< its ReplicaSet or ControllerRevision, as first seen; may be absent
    Value firstPod; ///< may be absent
    std::vector<Versioned<int>> sizes;
};

struct SeenPod {
    ObservedPod pod;
    std::string revision;
    Time newest = 0s; ///< of its timestamps
};

struct SeenWorkload {
    std::string kind;
    std::string namespaceName;
    std::string name;
    std::vector<Versioned<Value>> objects; ///< one for each spec; only a log has several
    bool isWatched = false;
    std::vector<Timed<Conditions>> conditions;

    std::optional<Timed<std::string>>
        refusal; ///< the first message about a Pod that was not created
    std::map<std::string, SeenRevision> revisions; ///< by name
    std::map<std::string, SeenPod> pods;           ///< by name and uid
};

/// Collects what the objects of dumps and watch logs say of each workload. It keeps few of the
/// objects themselves, so a long log needs little memory.
class ObservationCollector {
public:
    void add(const Value& object);
    /// Takes an object of a watch log, with or without the `type` around it. Returns the object if
    /// the rest of the input should have it too.
    Value addWatchEvent(const Value& entry);

    bool isLog() const { return m_isLog; }
    std::map<std::string, SeenWorkload>& workloads() { return m_workloads; }
    /// The parts of Observations that are not about a workload.
    const Observations& cluster() const { return m_cluster; }
    /// The newest timestamp of the Pods that a log starts with.
    Time newestInitialPodTime() const { return m_newestInitialPodTime; }
    /// When a log first reports a change of a Pod; `never` if it does not.
    Time firstChange() const { return m_firstChange; }
    Time timeOf(std::int64_t resourceVersion) const;

private:
    enum class Source { Dump, Watch, Deletion };

    bool take(const Value& object, Source source);
    SeenWorkload& workloadFor(const std::string& kind, const Value& object,
                              const std::string& name);
    void addWorkload(const Value& object, Source source);
    bool addRevision(const Value& object);
    bool addPod(const Value& object, Source source);
    void addEvent(const Value& event);
    void addNode(const Value& node);
    void recordTimestamp(const Value& object, Time time);

    bool m_isLog = false;
    std::map<std::string, SeenWorkload> m_workloads;
    Observations m_cluster;
    std::set<std::string> m_otherWatched;
    std::map<std::int64_t, Time> m_clock; ///< by resourceVersion
    Time m_newestInitialPodTime = 0s;
    Time m_firstChange = never;
};

/// 0 if the value is no timestamp.
Time timestampOf(const Value& value);

/// Whether this is the `{"type": "ADDED", "object": ...}` of --output-watch-events.
bool isWatchEvent(const Value& document);

} // namespace rollscope::input
