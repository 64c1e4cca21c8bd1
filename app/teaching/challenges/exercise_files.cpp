#include "app/teaching/challenges/exercise_files.h"

#include "app/common/document/sources.h"
#include "model/base/yaml/parse.h"
#include "model/simulation/load/read_scenario.h"
#include "model/teaching/interview/endless.h"
#include "views/common/text.h"

#include <map>

namespace rollscope::app {

namespace {

std::shared_ptr<const SourceText> interviewFile(const std::string& path)
{
    return readResource(":/interview/" + qt(path) + ".yaml");
}

Value interviewTree(const std::string& path)
{
    Problems problems;
    return parseDocuments(interviewFile(path), problems).front();
}

} // namespace

std::vector<Exercise> listedExercises(ExerciseKind kind)
{
    const bool isChallenge = kind == ExerciseKind::Challenge;
    const std::string folder = isChallenge ? "challenges" : "walkthroughs";
    const Value contents = interviewTree("contents");
    std::vector<Exercise> exercises;
    for (const Value& id : contents[folder].items()) {
        const Value tree = interviewTree(folder + '/' + id.text());
        exercises.push_back({kind, id.text(), tree["title"].text(), tree["summary"].text()});
    }
    return exercises;
}

Walkthrough loadWalkthrough(const std::string& id)
{
    std::map<std::string, Story> played;
    const auto findStory = [&](const std::string& name) -> const Story& {
        return played.contains(name)
                   ? played.at(name)
                   : played.try_emplace(name, readScenario(builtInScenario(name))).first->second;
    };
    return readWalkthrough(interviewFile("walkthroughs/" + id), findStory);
}

Document builtInScenario(const std::string& name)
{
    return {{readResource(builtInPath(qt(name)))}};
}

Challenge loadChallenge(const std::string& id)
{
    if (const std::optional<ChallengeCode> code = readChallengeCode(id)) {
        return makeEndlessChallenge(*code, *interviewFile("endless"));
    }
    return readChallenge(interviewFile("challenges/" + id),
                         {{interviewFile("challenges/" + id + ".scenario")}});
}

std::vector<Exercise> listedExercises()
{
    std::vector<Exercise> all = listedExercises(ExerciseKind::Walkthrough);
    std::ranges::move(listedExercises(ExerciseKind::Challenge), std::back_inserter(all));
    return all;
}

} // namespace rollscope::app
