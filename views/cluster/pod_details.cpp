#include "views/cluster/track_content.h"
#include "views/common/text.h"

namespace rollscope::views {
namespace {

PodDetailLine containerLine(const Frame& frame, const Pod& pod, std::size_t index)
{
    const QString name = qt(pod.podTemplate->containers[index].name);
    const ContainerStatus& status = pod.containers[index];
    const Program& program = frame.programOf(pod, index);
    const auto line = [&](const QString& state, bool isRunning) {
        return PodDetailLine{{name + ": " + state, state}, isRunning};
    };
    if (!status.isRunning()) {
        return line(status.lastExit ? "exited" : "waiting", false);
    }
    if (program.signalled) {
        return line("stopping", true);
    }
    return line(program.canServe() ? "running" : "starting", true);
}

} // namespace

std::vector<PodDetailLine> podDetailLines(const TrackContent& content, const Pod& pod)
{
    std::vector<PodDetailLine> lines;
    if (content.scene.hideCause) {
        return lines;
    }
    if (content.plan.prioritiesDiffer) {
        lines.push_back({{"priority " + QString::number(pod.priority())}});
    }
    if (content.shows(ViewPart::Containers) && content.plan.isOwn(content.frame, pod)) {
        // The main containers first, so that a sidecar has the same line however it is declared.
        for (const Container::Role role : {Container::Role::Main, Container::Role::Sidecar}) {
            for (std::size_t index = 0; index < pod.containers.size(); ++index) {
                if (pod.podTemplate->containers[index].role == role) {
                    lines.push_back(containerLine(content.frame, pod, index));
                }
            }
        }
    }
    return lines;
}

} // namespace rollscope::views
