#include "model/kubernetes/cluster/command.h"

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
    case CommandKind::Annotate: return "annotate";
    case CommandKind::Label: return "label";
    case CommandKind::Patch: return "patch";
    case CommandKind::Apply: return "apply";
    case CommandKind::Delete: return "delete";
    case CommandKind::Cordon: return "cordon";
    case CommandKind::Uncordon: return "uncordon";
    case CommandKind::Drain: return "drain";
    case CommandKind::Taint: return "taint";
    }
    return {};
}

} // namespace rollscope::kubernetes
