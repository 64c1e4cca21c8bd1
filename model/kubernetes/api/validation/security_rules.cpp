#include "model/kubernetes/api/validation/rules.h"

#include <algorithm>
#include <limits>
#include <map>

namespace rollscope::kubernetes::validation {
namespace {

constexpr double largestId = std::numeric_limits<int>::max();

/// A seccompProfile or an appArmorProfile.
void checkProfile(const Cursor& profile)
{
    const Cursor type = profile["type"];
    if (!profile.isSet() || !type.require()) {
        return;
    }
    type.oneOf({"Localhost", "RuntimeDefault", "Unconfined"});
    const Cursor local = profile["localhostProfile"];
    const bool isSeccomp = profile.key() == "seccompProfile";
    if (!(isSeccomp && local.isSet() && type.is({"Localhost"}))) {
        local.requireExactlyIf(type.is({"Localhost"}), "type is Localhost");
    }
    if (isSeccomp) {
        local.relativePath();
    } else if (local.text().starts_with(' ') || local.text().ends_with(' ')) {
        local.refuse("has a space at its start or end");
    }
}

/// Checks the fields that Pod and container security contexts share.
void checkAnyContext(const Cursor& context, const Cursor& podSpec)
{
    context["runAsUser"].between(0, largestId);
    context["runAsGroup"].between(0, largestId);
    checkProfile(context["seccompProfile"]);
    checkProfile(context["appArmorProfile"]);
    const Cursor windows = context["windowsOptions"];
    windows["gmsaCredentialSpecName"].name(NameRule::DnsSubdomain);
    if (const Cursor user = windows["runAsUserName"]; user.isSet()) {
        const std::string name = user.text().substr(user.text().find('\\') + 1);
        if (name.find_first_not_of(". ") == name.npos ||
            name.find_first_of(R"("/\:;|=,+*?<>@[])") != name.npos) {
            user.refuseValue("is not the name of a Windows user");
        }
    }
    if (windows["hostProcess"].isTrue() && !podSpec["hostNetwork"].isTrue()) {
        windows["hostProcess"].refuse("needs hostNetwork: true");
    }
    const Cursor os = podSpec["os"]["name"];
    if (os.is({"linux"})) {
        windows.forbid("in a Linux Pod");
    } else if (os.is({"windows"})) {
        for (const Cursor& field : context.members()) {
            if (!isAmong(field.key(), {"runAsNonRoot", "windowsOptions"})) {
                field.forbid("in a Windows Pod");
            }
        }
    }
}

void checkSysctls(const Cursor& sysctls, const Cursor& podSpec)
{
    sysctls.requireUnique("name");
    for (const Cursor& sysctl : sysctls.items()) {
        const Cursor name = sysctl["name"];
        if (!name.require()) {
            continue;
        }
        std::string dotted = name.text();
        std::ranges::replace(dotted, '/', '.');
        std::ranges::replace(dotted, '_', '-');
        const auto isIn = [&](WordList starts) {
            return std::ranges::any_of(starts,
                                       [&](auto start) { return dotted.starts_with(start); });
        };
        if (nameError(dotted, NameRule::DnsSubdomain)) {
            name.refuseValue("is not the name of a sysctl, such as net.core.somaxconn");
        } else if (podSpec["hostNetwork"].isTrue() && isIn({"net."})) {
            name.refuseValue("cannot be set together with hostNetwork");
        } else if (podSpec["hostIPC"].isTrue() &&
                   isIn({"kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue."})) {
            name.refuseValue("cannot be set together with hostIPC");
        }
    }
}

void checkPodContext(const Cursor& context, const Cursor& podSpec)
{
    checkAnyContext(context, podSpec);
    context["fsGroup"].between(0, largestId);
    for (const Cursor& group : context["supplementalGroups"].items()) {
        group.between(0, largestId);
    }
    context["fsGroupChangePolicy"].oneOf({"Always", "OnRootMismatch"});
    context["supplementalGroupsPolicy"].oneOf({"Merge", "Strict"});
    context["seLinuxChangePolicy"].oneOf({"Recursive", "MountOption"});
    if (context["seLinuxChangePolicy"].is({"MountOption"})) {
        requireFeatureGate(context["seLinuxChangePolicy"], "SELinuxMount");
    }
    checkSysctls(context["sysctls"], podSpec);
}

void checkContainerContext(const Cursor& context, const Cursor& podSpec)
{
    checkAnyContext(context, podSpec);
    context["procMount"].oneOf({"Default", "Unmasked"});
    if (context["procMount"].is({"Unmasked"}) && !podSpec["hostUsers"].isFalse()) {
        context["procMount"].refuseValue("needs hostUsers: false");
    }
    const Cursor escalation = context["allowPrivilegeEscalation"];
    if (escalation.isFalse() && (context["privileged"].isTrue() ||
                                 std::ranges::count(context["capabilities"]["add"].value().items(),
                                                    "CAP_SYS_ADMIN", &Value::text) > 0)) {
        escalation.refuse("cannot be false in a container that is privileged or has CAP_SYS_ADMIN");
    }
}

void checkHostSharing(const Cursor& spec, const std::vector<Cursor>& containers)
{
    if (spec["shareProcessNamespace"].isTrue() && spec["hostPID"].isTrue()) {
        spec["shareProcessNamespace"].forbid("together with hostPID");
    }
    if (spec["hostUsers"].isFalse()) {
        for (const Cursor& shared : {spec["hostNetwork"], spec["hostPID"], spec["hostIPC"]}) {
            if (shared.isTrue()) {
                shared.forbid("when hostUsers is false");
            }
        }
        for (const Cursor& container : containers) {
            container["volumeDevices"].forbid("when hostUsers is false");
        }
    }
    const Cursor os = spec["os"];
    if (os.isSet() && os["name"].require()) {
        os["name"].oneOf({"linux", "windows"});
    }
    if (os["name"].is({"windows"})) {
        for (const Cursor& field : {spec["hostUsers"], spec["shareProcessNamespace"],
                                    spec["resources"], spec["hostPID"], spec["hostIPC"]}) {
            if (field.isTrue() || !isAmong(field.key(), {"hostPID", "hostIPC"})) {
                field.forbid("in a Windows Pod");
            }
        }
    }
}

void checkProfileAgrees(const Cursor& annotation, const Cursor& profile)
{
    const Cursor type = profile["type"];
    const bool agrees =
        type.is({"Unconfined"}) ? annotation.is({"unconfined"})
        : type.is({"RuntimeDefault"})
            ? annotation.is({"runtime/default", "docker/default"})
            : annotation.text() == "localhost/" + profile["localhostProfile"].text();
    if (annotation.isSet() && profile.isSet() && !agrees) {
        annotation.refuseValue("differs from " + profile.path());
    }
}

/// The annotations that came before seccompProfile and appArmorProfile.
void checkProfileAnnotations(const Cursor& pod, const std::vector<Cursor>& containers)
{
    const Cursor annotations = pod["metadata"]["annotations"];
    constexpr std::string_view podSeccomp = "seccomp.security.alpha.kubernetes.io/pod";
    constexpr std::string_view seccomp = "container.seccomp.security.alpha.kubernetes.io/";
    constexpr std::string_view appArmor = "container.apparmor.security.beta.kubernetes.io/";
    std::map<std::string_view, Cursor> contexts;
    for (const Cursor& container : containers) {
        contexts.emplace(container["name"].text(), container["securityContext"]);
    }
    for (const Cursor& profile : annotations.members()) {
        const std::string_view key = profile.key();
        const bool isLocal = profile.text().starts_with("localhost/");
        const auto context = contexts.find(key.substr(key.find('/') + 1));
        if (key.starts_with(appArmor)) {
            if (context == contexts.end()) {
                profile.refuseKey("the Pod has no container of this name");
                continue;
            }
            if (!isLocal) {
                profile.oneOf({"", "runtime/default", "unconfined", "localhost/PROFILE"});
            }
            checkProfileAgrees(profile, context->second["appArmorProfile"]);
        } else if (key == podSeccomp || key.starts_with(seccomp)) {
            isLocal ? profile.forbidParentFolder()
                    : profile.oneOf(
                          {"runtime/default", "docker/default", "unconfined", "localhost/PROFILE"});
            if (key == podSeccomp) {
                checkProfileAgrees(profile, pod["spec"]["securityContext"]["seccompProfile"]);
            } else if (context != contexts.end()) {
                checkProfileAgrees(profile, context->second["seccompProfile"]);
            }
        }
    }
}

} // namespace

void checkSecurity(const Cursor& pod, const std::vector<Cursor>& containers)
{
    const Cursor spec = pod["spec"];
    if (const Cursor context = spec["securityContext"]; context.isSet()) {
        checkPodContext(context, spec);
    }
    for (const Cursor& container : containers) {
        if (const Cursor context = container["securityContext"]; context.isSet()) {
            checkContainerContext(context, spec);
        }
    }
    checkHostSharing(spec, containers);
    checkProfileAnnotations(pod, containers);
}

} // namespace rollscope::kubernetes::validation
