#pragma once

#include "model/explanation/story/story.h"
#include "model/simulation/load/read_scenario.h"

#include <QString>

#include <memory>
#include <string>

namespace rollscope::testing {

using namespace teaching;

/// A file of the project, named from its root.
std::string fileText(const QString& path);

Document documentOf(std::string text, std::string name = "test.yaml");
/// A file of `scenarios/`, named as the catalogue does.
Document builtInDocument(const QString& name);

/// The first track of a scenario, simulated.
Trace traceOf(std::string text);
std::shared_ptr<const Story> storyOf(std::string text);
std::shared_ptr<const Story> builtInStory(const QString& name);

/// The step that contains an event. If the track has no such event, the test fails.
std::size_t stepOf(const Story& story, const EventKey& key, int track = 0);

} // namespace rollscope::testing
