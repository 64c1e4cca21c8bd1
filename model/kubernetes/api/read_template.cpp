#include "model/kubernetes/api/read_template.h"

#include "model/base/text.h"
#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/read_container.h"
#include "model/kubernetes/api/read_placement.h"

#include <fmt/format.h>

#include <set>

namespace rollscope::kubernetes {
namespace {

Duration readGracePeriod(const FieldReader& field)
{
    if (field.value().asNumber() < 0) {
        field.warn("must be >= 0; negative values are invalid and will be treated as 1");
        return 1s;
    }
    return readWholeSeconds(field).value_or(30s);
}

/// Appends the volumes' PersistentVolumeClaims to `claims`, and returns all volume names.
std::set<std::string> readVolumes(const FieldReader& field, std::vector<std::string>& claims)
{
    std::set<std::string> names;
    for (const FieldReader& volume : field.items()) {
        if (!names.insert(readRequiredName(volume["name"], NameRule::DnsLabel)).second) {
            reportDuplicate(volume["name"]);
        }
        if (const FieldReader claim = volume["persistentVolumeClaim"];
            claim.expectMap() && expectValue(claim["claimName"])) {
            claims.push_back(claim["claimName"].string().value_or(""));
        }
    }
    return names;
}

void checkMounts(const FieldReader& container, const std::set<std::string>& volumes)
{
    for (const FieldReader& mount : container["volumeMounts"].items()) {
        expectValue(mount["mountPath"]);
        const std::string name = mount["name"].value().text();
        if (expectValue(mount["name"]) && !volumes.contains(name)) {
            mount["name"].error(fmt::format("Not found: \"{}\"", excerpt(name)));
        }
    }
}

void readContainers(const FieldReader& spec, PodTemplate& pod)
{
    const std::set<std::string> volumes = readVolumes(spec["volumes"], pod.claims);
    const bool hostNetwork = spec["hostNetwork"].boolean().value_or(false);
    std::set<std::string> names;
    std::set<std::string> hostPorts;
    for (const bool isInit : {true, false}) {
        for (const FieldReader& field : spec[isInit ? "initContainers" : "containers"].items()) {
            const Container& container = pod.containers.emplace_back(
                readContainer(field, {isInit, hostNetwork, pod.gracePeriod}));
            if (!container.name.empty() && !names.insert(container.name).second) {
                reportDuplicate(field["name"]);
            }
            checkMounts(field, volumes);
            for (const ContainerPort& port : container.ports) {
                const auto key = fmt::format("{}/{}/{}", port.protocol, port.hostIp, port.hostPort);
                if (!isInit && port.hostPort != 0 && !hostPorts.insert(key).second) {
                    field["ports"].error(fmt::format("Duplicate value: \"{}\"", excerpt(key)));
                }
            }
        }
    }
}

} // namespace

std::shared_ptr<const PodTemplate> readPodTemplate(const FieldReader& field,
                                                   const std::string& namespaceName)
{
    const FieldReader spec = field["spec"];
    auto pod = std::make_shared<PodTemplate>();
    pod->tree = field.value();
    pod->namespaceName = namespaceName;
    pod->labels = readLabels(field["metadata"]["labels"]);
    pod->annotations = readAnnotations(field["metadata"]["annotations"]);
    pod->gracePeriod = readGracePeriod(spec["terminationGracePeriodSeconds"]);
    readContainers(spec, *pod);
    pod->placement = readPlacement(spec);
    readPodResources(spec, *pod);
    return pod;
}

} // namespace rollscope::kubernetes
