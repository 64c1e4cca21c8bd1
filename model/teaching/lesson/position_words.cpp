#include "model/teaching/lesson/position_words.h"

#include <fmt/format.h>

#include <array>
#include <map>

namespace rollscope::teaching {
namespace {

/// Describes an event key. In each phrase, {} is the key's object and a space.
std::string eventText(const EventKey& key)
{
    static const std::map<std::string_view, std::string_view> phrases{
        {"podDeleted", "a {}Pod is deleted"},
        {"podEvicted", "a {}Pod is evicted"},
        {"command", "a {}command is run"},
        {"fault", "a {}fault occurs"},
        {"guard", "a {}guard decides"},
        {"templateChanged", "the {}template changes"},
        {"deploymentChanged", "the {}Deployment is edited"},
        {"nodeChanged", "the {}node is edited"},
        {"objectChanged", "an {}object is edited"},
        {"drainBegan", "a {}drain begins"},
        {"drainEnded", "a {}drain ends"},
        {"evictionRefused", "a {}Pod's eviction is refused"},
        {"replicaSetCreated", "a {}ReplicaSet is created"},
        {"replicaSetRevised", "a {}ReplicaSet gets a new revision"},
        {"scaledDown", "a {}ReplicaSet scales down"},
        {"scaledUp", "a {}ReplicaSet scales up"},
        {"replicaSetDeleted", "a {}ReplicaSet is deleted"},
        {"deadlineExceeded", "the {}rollout passes its deadline"},
        {"conditionsChanged", "the {}Deployment's conditions change"},
        {"rolloutWaits", "the {}rollout waits"},
        {"rolloutComplete", "the {}rollout completes"},
        {"podCreated", "a {}Pod is created"},
        {"podRefused", "a quota refuses a {}Pod"},
        {"quotaFreed", "a quota has room again for a {}Pod"},
        {"podAvailable", "a {}Pod becomes available"},
        {"podUnavailable", "a {}Pod stops being available"},
        {"podBound", "a {}Pod gets a node"},
        {"podUnschedulable", "a {}Pod fits no node"},
        {"volumeBusy", "a {}Pod waits for its volume"},
        {"volumeMounted", "a {}Pod gets its volume"},
        {"pullStarted", "a {}Pod begins to pull its image"},
        {"pullFailed", "a {}Pod fails to pull its image"},
        {"configMissing", "a {}Pod lacks its configuration"},
        {"containerRestarted", "a {}container restarts"},
        {"containerStarted", "a {}container starts"},
        {"processChanged", "a {}process reaches its next startup stage"},
        {"probePassed", "a {}probe passes"},
        {"probeFailed", "a {}probe fails"},
        {"podReady", "a {}Pod becomes Ready"},
        {"podUnready", "a {}Pod stops being Ready"},
        {"stopBegan", "a {}container begins to stop"},
        {"sigterm", "a {}container gets SIGTERM"},
        {"containerExited", "a {}container exits"},
        {"podGone", "a {}Pod is gone"},
        {"nodeHealthChanged", "the {}node's health changes"},
        {"routeAdded", "the gateway adds a {}Pod"},
        {"routeRemoved", "the gateway drops a {}Pod"}};
    const auto phrase = phrases.find(key.kind);
    return phrase == phrases.end() ? key.kind
                                   : fmt::format(fmt::runtime(phrase->second),
                                                 key.object.empty() ? "" : key.object + ' ');
}

std::string ordinalText(int number)
{
    static constexpr std::array words{"first", "second",  "third",  "fourth", "fifth",
                                      "sixth", "seventh", "eighth", "ninth",  "tenth"};
    if (number <= std::ssize(words)) {
        return words[static_cast<std::size_t>(number - 1)];
    }
    static constexpr std::array endings{"th", "st", "nd", "rd"};
    const bool isPlain = number % 10 > 3 || number % 100 / 10 == 1;
    return std::to_string(number) + endings[static_cast<std::size_t>(isPlain ? 0 : number % 10)];
}

} // namespace

std::string lessonPositionText(const LessonPosition& lessonPosition)
{
    if (lessonPosition.anchor == LessonPosition::Anchor::Start ||
        lessonPosition.anchor == LessonPosition::Anchor::End) {
        return lessonPosition.anchor == LessonPosition::Anchor::Start ? "the start" : "the end";
    }
    return fmt::format("the {} time that {}",
                       lessonPosition.anchor == LessonPosition::Anchor::LastEvent
                           ? "last"
                           : ordinalText(lessonPosition.event.occurrence),
                       eventText(lessonPosition.event));
}

std::string missingPositionText(const Story& story, const LessonPosition& lessonPosition)
{
    for (const std::string& name : {lessonPosition.track, lessonPosition.eventTrack}) {
        if (!name.empty() && !trackNamed(story, name)) {
            return missingTrackText(name);
        }
    }
    const int track =
        trackNamed(story, lessonPosition.eventTrack.empty() ? lessonPosition.track
                                                            : lessonPosition.eventTrack)
            .value_or(0);
    const std::string where = inTrackText(story, track);
    if (lessonPosition.anchor == LessonPosition::Anchor::Event &&
        lessonPosition.event.occurrence > 1) {
        return fmt::format("there is no {} time that {}{}",
                           ordinalText(lessonPosition.event.occurrence),
                           eventText(lessonPosition.event), where);
    }
    return fmt::format("it never happens that {}{}", eventText(lessonPosition.event), where);
}

std::string missingTrackText(std::string_view name)
{
    return fmt::format("there is no track “{}”", name);
}

std::string inTrackText(const Story& story, int track)
{
    return story.trackCount() == 1 ? ""
                                   : fmt::format(" in “{}”", story.track(track).trace.track().name);
}

} // namespace rollscope::teaching
