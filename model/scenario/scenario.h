#pragma once

#include "model/api/objects.h"
#include "model/scenario/demand.h"
#include "model/scenario/image.h"
#include "model/scenario/script.h"
#include "model/scenario/traffic_settings.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rollscope {

/// One variant of a scenario with its overrides applied: all that a simulation needs.
struct Track {
    std::string name;
    std::vector<std::shared_ptr<const Node>> nodes;
    bool nodesAreInvented = false; ///< made to fit, so they prove nothing about capacity
    bool onlyGpusAreGiven = false; ///< made to fit in everything but the GPUs
    bool hasUnlimitedRoom = false; ///< every Pod is bound to the first node, whatever it asks for
    std::vector<Object> objects;   ///< in file order, without the nodes
    std::shared_ptr<const Deployment> focus; ///< one of the objects
    std::map<std::string, ImageBehaviour, std::less<>> images;
    ImageBehaviour defaultImage;
    std::vector<ScriptEntry> script; ///< by time, then as written
    std::map<std::string, std::vector<Value>, std::less<>> files;
    std::optional<Time> until;
    double linkGigabytesPerSecond = 1; ///< shared by all the Pods that fetch a model at once
    std::optional<TrafficSettings> traffic;
    std::optional<GuardSettings> guards;
    Demands demands; ///< what its workloads become over the script

    const ImageBehaviour& image(std::string_view reference) const;
    const Demand& focusDemand() const { return demands.at(demandKey(*focus)); }
};

/// What a reader of the results should know: what was assumed or left out, advice, or a warning.
struct Note {
    enum class Kind { Assumed, NotSimulated, Advice, Warning };
    enum class Topic { Cluster, StartTime, DrainTime, Release, Reference, Other };

    Kind kind = Kind::Assumed;
    Topic topic = Topic::Other;
    std::string text; ///< whole sentences
    Field field;
    bool decisive = false; ///< what was left out could change the outcome or the verdict
    std::string remedy;    ///< for a decisive note, a sentence that says what would give a verdict

    /// The text, followed by the remedy.
    std::string message() const { return remedy.empty() ? text : text + ' ' + remedy; }
};

struct Lesson;

struct Scenario {
    std::string title;
    std::string description;
    std::vector<std::shared_ptr<const Track>> tracks;
    std::vector<std::string> deployments; ///< the names that could be the focus
    std::shared_ptr<const Lesson> lesson; ///< never null once read
    std::vector<Note> notes; ///< from reading the input; notesOf() has all those of a run
    std::vector<Problem> warnings;
};

} // namespace rollscope
