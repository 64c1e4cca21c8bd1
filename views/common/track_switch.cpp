#include "views/common/track_switch.h"

#include "views/common/text.h"

namespace rollscope::views {

namespace {

QStringList trackNamesOf(const Story& story)
{
    QStringList names;
    for (const auto& track : story.scenario().tracks) {
        names.append(qt(track->name));
    }
    return names;
}

} // namespace

TrackSwitch::TrackSwitch(const Scene& scene, const QRectF& room)
    : SegmentedControl(trackNamesOf(*scene.story), scene.track, room)
{
}

void TrackSwitch::addTargets(View& view, std::vector<Target>& targets) const
{
    addChoices(targets, -1, [&view](int track) { emit view.trackRequested(track); });
}

} // namespace rollscope::views
