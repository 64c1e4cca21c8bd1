#pragma once

#include "model/base/time.h"
#include "model/base/yaml/value.h"
#include "model/kubernetes/api/pod_template.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

enum class ImageFault { None, NeverReady, ImagePull, Crash, Oom, Errors };

/// What a probe's endpoint checks. Warm and Dependency each imply Loaded, which implies Listening.
enum class ProbeTest { Listening, Loaded, Warm, Dependency };

/// How the program in an image behaves. The comments give the keys of the scenario file.
struct ImageBehaviour {
    Duration pull = 0s;              ///< pullSeconds
    Duration start = 10s;            ///< startSeconds
    Duration drain = 1s;             ///< drainSeconds
    std::optional<Duration> init;    ///< initSeconds; else as `start`
    std::optional<Duration> preStop; ///< preStopSeconds
    ImageFault fault = ImageFault::None;
    Duration faultAfter = 1s;       ///< faultAfterSeconds
    double errorRate = 1;           ///< errorRate: the share of requests that `errors` fails
    std::string exclusive;          ///< the name of a lock
    std::optional<Duration> listen; ///< listenSeconds, from container start; else once loaded
    Duration warmUp = 0s;           ///< warmSeconds, from when it can serve
    double coldSlowdown = 3;        ///< coldSlowdown: how many times slower it is until warm
    double modelGigabytes = 0;      ///< fetched over the shared link before startSeconds count
    std::vector<int> ports;         ///< port, one or a list; else the manifest is the only hint
    std::vector<std::string> needs; ///< containers of its Pod that its requests need
    std::string dependency;         ///< requests fail while this is away
    Labels rejectsEnv;              ///< a variable with this value makes it exit after faultAfter
    std::map<std::string, ProbeTest, std::less<>> probePaths; ///< "/healthz": "listening"
    Value tree; ///< absent if the scenario does not describe the image

    /// The time from the container's start until it can serve or, for an init container, exits.
    Duration startOf(const Container& container) const;
    /// How long this container's preStop hook lasts; 0 s if it has none.
    Duration preStopOf(const Container& container) const;
};

} // namespace rollscope::kubernetes
