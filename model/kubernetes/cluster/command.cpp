#include "model/kubernetes/cluster/command.h"

#include <algorithm>
#include <array>

namespace rollscope::kubernetes {

std::string_view commandWords(CommandKind kind)
{
    switch (kind) {
    case CommandKind::Unknown: break;
    case CommandKind::Get: return "get";
    case CommandKind::Describe: return "describe";
    case CommandKind::Logs: return "logs";
    case CommandKind::RolloutStatus: return "rollout status";
    case CommandKind::RolloutHistory: return "rollout history";
    case CommandKind::RolloutUndo: return "rollout undo";
    case CommandKind::RolloutPause: return "rollout pause";
    case CommandKind::RolloutResume: return "rollout resume";
    case CommandKind::RolloutRestart: return "rollout restart";
    case CommandKind::SetImage: return "set image";
    case CommandKind::SetEnv: return "set env";
    case CommandKind::SetResources: return "set resources";
    case CommandKind::SetSelector: return "set selector";
    case CommandKind::Scale: return "scale";
    case CommandKind::Autoscale: return "autoscale";
    case CommandKind::Annotate: return "annotate";
    case CommandKind::Label: return "label";
    case CommandKind::Patch: return "patch";
    case CommandKind::Apply: return "apply";
    case CommandKind::Diff: return "diff";
    case CommandKind::Delete: return "delete";
    case CommandKind::Cordon: return "cordon";
    case CommandKind::Uncordon: return "uncordon";
    case CommandKind::Drain: return "drain";
    case CommandKind::Taint: return "taint";
    case CommandKind::Create: return "create";
    case CommandKind::Replace: return "replace";
    case CommandKind::Expose: return "expose";
    case CommandKind::Run: return "run";
    case CommandKind::Edit: return "edit";
    case CommandKind::Wait: return "wait";
    case CommandKind::Exec: return "exec";
    case CommandKind::Debug: return "debug";
    case CommandKind::Events: return "events";
    case CommandKind::Top: return "top";
    case CommandKind::Explain: return "explain";
    case CommandKind::ApiResources: return "api-resources";
    case CommandKind::Version: return "version";
    case CommandKind::ClusterInfo: return "cluster-info";
    case CommandKind::Config: return "config";
    case CommandKind::Auth: return "auth";
    }
    return {};
}

bool onlyReads(CommandKind kind)
{
    using enum CommandKind;
    constexpr std::array reading{
        Get, Describe, Logs,         RolloutStatus, RolloutHistory, Wait,   Exec, Debug, Events,
        Top, Explain,  ApiResources, Version,       ClusterInfo,    Config, Auth, Diff};
    return std::ranges::count(reading, kind) > 0;
}

} // namespace rollscope::kubernetes
