#include "views/common/track_moment.h"

namespace rollscope::views {

TrackMoment::TrackMoment(const Story& story, const Snapshot& snapshot, int trackIndex)
    : track(trackIndex), frame(snapshot.frames[static_cast<std::size_t>(track)]),
      past(story.track(track).trace.events().first(
          snapshot.position.played[static_cast<std::size_t>(track)])),
      stepEvents(story.eventsOf(snapshot.step, track)),
      spotlight(story.spotlight(snapshot.step, track))
{
    while (!stepEvents.empty() && indexOf(stepEvents.back().id) >= past.size()) {
        stepEvents = stepEvents.first(stepEvents.size() - 1);
    }
}

std::optional<int> TrackMoment::formerSize(const ReplicaSet& replicaSet) const
{
    for (const Event& event : stepEvents) {
        const auto* resized = event.as<ReplicaSetResized>();
        if (resized && resized->replicaSet == replicaSet.id &&
            resized->from != replicaSet.desired) {
            return resized->from;
        }
    }
    return std::nullopt;
}

QStringList TrackMoment::desiredWordings(const ReplicaSet& replicaSet) const
{
    QString count = QString::number(replicaSet.desired);
    if (const std::optional<int> former = formerSize(replicaSet)) {
        count.prepend(QString("%1 → ").arg(*former));
    }
    return {count + " desired", count};
}

} // namespace rollscope::views
