#include "model/kubernetes/trace/subjects.h"
#include "tests/support/scenarios.h"

#include <QTest>

namespace rollscope::testing {

std::shared_ptr<const Story> storyOf(std::string text)
{
    return std::make_shared<const Story>(readScenario(documentOf(std::move(text))));
}

std::shared_ptr<const Story> builtInStory(const QString& name)
{
    return std::make_shared<const Story>(readScenario(builtInDocument(name)));
}

std::size_t stepOf(const Story& story, const EventKey& key, int track)
{
    const std::optional<EventId> event = findEvent(story.track(track).trace, key);
    if (!event) {
        const std::string message = "The run has no event " + key.kind + ' ' + key.object;
        QTest::qFail(message.c_str(), __FILE__, __LINE__);
        return 0;
    }
    return story.stepOf(track, *event);
}

} // namespace rollscope::testing
