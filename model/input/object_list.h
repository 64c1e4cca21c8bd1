#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

#include <map>
#include <tuple>

namespace rollscope::input {

/// The objects in some documents, with each `List` and array replaced by its items.
std::vector<Value> unpackLists(const std::vector<Value>& documents);

/// Whether an object is meant as a Deployment, a StatefulSet or a DaemonSet, valid or not.
bool isWorkloadTree(const Value& tree);
/// "shop/statefulset/db", which no other workload has.
std::string fullNameOf(const WorkloadObject& workload);

struct WorkloadName {
    std::string kind;
    std::string name;
};

/// The workload that a Pod or a revision came from.
std::optional<WorkloadName> owningWorkload(const Value& tree);

/// Removes what controllers created in a cluster dump: Events, finished Pods, and the revisions and
/// Pods of the given workloads or, if none is given, of any.
std::vector<Value> withoutDerivedObjects(std::vector<Value> trees);

/// "api-7f9c8d6b5" for the Pod "api-7f9c8d6b5-tp8vd", and "api" for that revision.
std::string withoutGeneratedSuffix(const std::string& generatedName);

/// Parsed, valid objects in file order, without duplicates.
class ObjectList {
public:
    /// Adds an object. A duplicate replaces the earlier one, with a warning.
    void add(const Value& tree, Problems& problems);
    /// Adds an object that has been read already, or replaces the one of its name.
    void put(const Object& object);
    std::optional<Object> find(const std::string& kind, const std::string& namespaceName,
                               const std::string& name) const;

    /// Patches the object of that kind and name, or else adds it.
    void merge(const Value& tree, Problems& problems);
    void patch(const Object& object, const Value& patch, Problems& problems);

    const std::vector<Object>& objects() const { return m_objects; }
    /// The same objects as they were written, without defaults.
    const std::vector<Value>& trees() const { return m_trees; }
    /// Deployments come first, and Helm's hooks last.
    std::vector<std::shared_ptr<const WorkloadObject>> workloads() const;

    /// A name that workloads of several namespaces share is given as "namespace/name", and one that
    /// several kinds share as fullNameOf.
    std::vector<std::string> workloadNames() const;
    /// The workload that the field names, or the first if it is unset. Null after an error.
    std::shared_ptr<const WorkloadObject> focus(const FieldReader& name) const;

private:
    using Key = std::tuple<std::string, std::string, std::string>; ///< kind, name, namespace

    static Key keyOf(const Object& object);
    void patchAt(std::size_t position, const Value& patch, Problems& problems);

    std::vector<Object> m_objects;
    std::vector<Value> m_trees;
    std::map<Key, std::size_t> m_positions;
    std::vector<Problem> m_leftOutErrors; ///< of the workloads that are left out
};

} // namespace rollscope::input
