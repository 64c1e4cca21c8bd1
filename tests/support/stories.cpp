#include "tests/support/scenarios.h"

namespace rollscope::testing {

std::shared_ptr<const Story> storyOf(std::string text)
{
    return std::make_shared<const Story>(readScenario(documentOf(std::move(text))));
}

std::shared_ptr<const Story> builtInStory(const QString& name)
{
    return std::make_shared<const Story>(readScenario(builtInDocument(name)));
}

} // namespace rollscope::testing
