#include "model/base/text.h"
#include "model/kubernetes/api/validation/rules.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace rollscope::kubernetes::validation {
namespace {

using VolumesByName = std::map<std::string_view, const Value*>;

void checkFileMode(const Cursor& mode)
{
    if (mode.number() < 0 || mode.number() > 0777) {
        mode.refuseValue("is not a file mode from 0 to 0777 (octal needs its leading 0; in JSON, "
                         "0644 is 420)");
    }
}

void checkFilePath(const Cursor& path)
{
    if (path.require()) {
        path.relativePath();
        if (path.text().starts_with("..") && !path.text().starts_with("../") && !path.is({".."})) {
            path.refuseValue("starts with \"..\"");
        }
    }
}

/// The files of a configMap, secret or downwardAPI, as a volume or as part of a projected one.
void checkFiles(const Cursor& source)
{
    checkFileMode(source["defaultMode"]);
    for (const Cursor& file : source["items"].items()) {
        checkFilePath(file["path"]);
        checkFileMode(file["mode"]);
        if (source.key() == "downwardAPI") {
            file.requireOneKeyOf({"fieldRef", "resourceFieldRef"});
            checkFieldRef(file["fieldRef"], FieldExposure::AsFile);
            checkResourceFieldRef(file["resourceFieldRef"], FieldExposure::AsFile);
        } else {
            file["key"].require();
        }
    }
}

void checkProjected(const Cursor& volume)
{
    checkFileMode(volume["defaultMode"]);
    std::set<std::string_view> paths;
    for (const Cursor& projection : volume["sources"].items()) {
        int sources = 0;
        for (const Cursor& source : projection.members()) {
            if (!source.isSet() || !isAmong(source.key(), {"configMap", "secret", "downwardAPI",
                                                           "serviceAccountToken"})) {
                continue;
            }
            if (++sources > 1) {
                source.refuseKey("needs an item of its own in sources");
            }
            if (source.key() == "serviceAccountToken") {
                checkFilePath(source["path"]);
                source["expirationSeconds"].between(600, 4'294'967'296);
            } else if (source.key() != "downwardAPI") {
                source["name"].require();
            }
            checkFiles(source);
            for (const Cursor& file : source["items"].items()) {
                if (const Cursor path = file["path"]; !paths.insert(path.text()).second) {
                    path.refuseValue("is given twice");
                }
            }
        }
    }
}

void requireSourceFields(const Cursor& source)
{
    static const std::map<std::string_view, std::vector<std::string_view>> required{
        {"awsElasticBlockStore", {"volumeID"}},
        {"azureDisk", {"diskName", "diskURI"}},
        {"azureFile", {"secretName", "shareName"}},
        {"cephfs", {"monitors"}},
        {"cinder", {"volumeID"}},
        {"configMap", {"name"}},
        {"csi", {"driver"}},
        {"ephemeral", {"volumeClaimTemplate"}},
        {"flexVolume", {"driver"}},
        {"gcePersistentDisk", {"pdName"}},
        {"gitRepo", {"repository"}},
        {"glusterfs", {"endpoints", "path"}},
        {"hostPath", {"path"}},
        {"iscsi", {"targetPortal", "iqn"}},
        {"nfs", {"server", "path"}},
        {"photonPersistentDisk", {"pdID"}},
        {"portworxVolume", {"volumeID"}},
        {"quobyte", {"registry", "volume"}},
        {"rbd", {"monitors", "image"}},
        {"scaleIO", {"gateway", "system", "volumeName"}},
        {"secret", {"secretName"}},
        {"storageos", {"volumeName"}},
        {"vsphereVolume", {"volumePath"}},
    };
    if (const auto found = required.find(source.key()); found != required.end()) {
        for (const std::string_view key : found->second) {
            source[key].require();
        }
    }
}

void checkClaimTemplate(const Cursor& claim)
{
    for (const Cursor& field : claim["metadata"].members()) {
        if (!isAmong(field.key(), {"labels", "annotations"})) {
            field.forbid("in the template of an ephemeral volume");
        }
    }
    checkLabelsAndAnnotations(claim["metadata"]);
    checkClaimSpec(claim["spec"]);
}

void checkSource(const Cursor& source)
{
    const std::string_view type = source.key();
    requireSourceFields(source);
    if (isAmong(type, {"configMap", "secret", "downwardAPI"})) {
        checkFiles(source);
    } else if (type == "projected") {
        checkProjected(source);
    } else if (type == "emptyDir") {
        source["sizeLimit"].atLeast(0);
    } else if (type == "hostPath") {
        source["path"].forbidParentFolder();
        source["type"].oneOf({"", "Directory", "DirectoryOrCreate", "File", "FileOrCreate",
                              "Socket", "CharDevice", "BlockDevice"});
    } else if (type == "ephemeral" && source["volumeClaimTemplate"].isSet()) {
        checkClaimTemplate(source["volumeClaimTemplate"]);
    } else if (type == "nfs" && source["path"].isGiven() &&
               !source["path"].text().starts_with('/')) {
        source["path"].refuseValue("is not an absolute path");
    } else if (type == "csi") {
        const Cursor driver = source["driver"];
        if (driver.text().size() > 63 ||
            (driver.isGiven() && nameError(lowerCase(driver.text()), NameRule::DnsSubdomain))) {
            driver.refuseValue("is not a domain name of at most 63 characters");
        }
        if (const Cursor secret = source["nodePublishSecretRef"]; secret.isSet()) {
            secret["name"].require();
            secret["name"].name(NameRule::DnsSubdomain);
        }
    } else if (type == "gitRepo") {
        source["directory"].relativePath();
    } else if (isAmong(type, {"awsElasticBlockStore", "gcePersistentDisk"})) {
        source["partition"].between(0, 255);
    }
}

void checkMount(const Cursor& mount, const Cursor& container)
{
    mount["subPath"].relativePath();
    mount["subPathExpr"].relativePath();
    if (mount["subPath"].isGiven()) {
        mount["subPathExpr"].forbid("together with subPath");
    }
    const Cursor propagation = mount["mountPropagation"];
    propagation.oneOf({"None", "HostToContainer", "Bidirectional"});
    if (propagation.is({"Bidirectional"}) && !container["securityContext"]["privileged"].isTrue()) {
        propagation.refuseValue("is only for a privileged container");
    }
    const Cursor recursive = mount["recursiveReadOnly"];
    recursive.oneOf({"Disabled", "IfPossible", "Enabled"});
    if (recursive.is({"IfPossible", "Enabled"}) &&
        (!mount["readOnly"].isTrue() || !propagation.is({"", "None"}))) {
        recursive.refuseValue("needs readOnly: true, and no mountPropagation");
    }
}

void checkDevices(const Cursor& container, const VolumesByName& volumes)
{
    const Cursor devices = container["volumeDevices"];
    if (!devices.isGiven()) {
        return;
    }
    devices.requireUnique("name");
    devices.requireUnique("devicePath");
    std::set<std::string_view> mountedNames;
    std::set<std::string_view> mountedPaths;
    for (const Value& mount : container["volumeMounts"].value().items()) {
        mountedNames.insert(mount["name"].text());
        mountedPaths.insert(mount["mountPath"].text());
    }
    for (const Cursor& device : devices.items()) {
        const Cursor name = device["name"];
        const Cursor path = device["devicePath"];
        if (!name.require() || !path.require()) {
            continue;
        }
        path.forbidParentFolder();
        const auto volume = volumes.find(name.text());
        if (volume == volumes.end() || !((*volume->second)["persistentVolumeClaim"].isSet() ||
                                         (*volume->second)["ephemeral"].isSet())) {
            name.refuseValue("is not a persistentVolumeClaim or ephemeral volume of this Pod");
        }
        if (mountedNames.contains(name.text()) || mountedPaths.contains(path.text())) {
            device.refuse("has the name or the path of one of the volumeMounts");
        }
    }
}

} // namespace

void checkVolumes(const Cursor& podSpec, const std::vector<Cursor>& containers)
{
    VolumesByName volumes;
    for (const Cursor& volume : podSpec["volumes"].items()) {
        if (volume["image"].isSet()) {
            continue; // the API server drops it unless a feature gate is on
        }
        volumes.emplace(volume["name"].text(), &volume.value());
        std::string_view first;
        for (const Cursor& source : volume.members()) {
            if (!source.value().isMap()) {
                continue;
            }
            if (first.empty()) {
                first = source.key();
                checkSource(source);
            } else {
                source.forbid(
                    fmt::format("together with {}: a volume has one source", excerpt(first)));
            }
        }
    }
    for (const Cursor& container : containers) {
        const Cursor mounts = container["volumeMounts"];
        mounts.requireUnique("mountPath");
        for (const Cursor& mount : mounts.items()) {
            checkMount(mount, container);
        }
        checkDevices(container, volumes);
    }
}

} // namespace rollscope::kubernetes::validation
