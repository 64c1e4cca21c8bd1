#include "model/teaching/drills/drill_setup.h"
#include "model/teaching/drills/generators.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace rollscope::teaching {
namespace {

struct HistoryCommand {
    enum class Kind { SetImage, Scale, Undo };

    Kind kind = Kind::SetImage;
    int number = 0; ///< the version, the replicas, or the revision to go to (0 for the previous)
};

/// Revision numbers with their versions, and the revision that is running.
struct Revisions {
    std::map<int, std::string> versions{{1, "v1"}};
    int current = 1;

    std::string list() const
    {
        std::string text;
        for (const auto& [revision, version] : versions) {
            text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", revision, version);
        }
        return text;
    }
    std::string text() const { return fmt::format("{}; {} runs", list(), versions.at(current)); }
};

Revisions revisionsIn(const Frame& frame)
{
    Revisions revisions{{}, frame.revisions[*frame.focused().current].number};
    for (const RevisionId id : frame.focused().revisions) {
        revisions.versions[frame.revisions[id].number] = frame.revisions[id].version.label;
    }
    return revisions;
}

/// A common misconception about the revision history.
enum class Misconception { NoLimit, LimitCountsCurrent, ScaleCounts, KeepsNumber, Copies, Pops };

void makeCurrent(Revisions& revisions, const std::string& version, bool keepsOldEntry)
{
    revisions.current = revisions.versions.rbegin()->first + 1;
    if (!keepsOldEntry) {
        std::erase_if(revisions.versions, [&](const auto& each) { return each.second == version; });
    }
    revisions.versions[revisions.current] = version;
}

void undoAssuming(Revisions& revisions, int toRevision, Misconception misconception)
{
    auto& versions = revisions.versions;
    const auto current = versions.find(revisions.current);
    const auto previous = current == versions.begin() ? versions.end() : std::prev(current);
    const auto target = toRevision > 0 ? versions.find(toRevision) : previous;
    if (target == versions.end() || target == current) {
        return;
    }
    if (misconception == Misconception::KeepsNumber || misconception == Misconception::Pops) {
        revisions.current = target->first;
        if (misconception == Misconception::Pops) {
            versions.erase(current);
        }
    } else {
        makeCurrent(revisions, std::string(target->second), misconception == Misconception::Copies);
    }
}

Revisions revisionsAssuming(const std::vector<HistoryCommand>& moves, int limit,
                            Misconception misconception)
{
    const int kept =
        misconception == Misconception::LimitCountsCurrent ? std::max(1, limit) : limit + 1;
    Revisions revisions;
    for (const HistoryCommand& move : moves) {
        if (move.kind == HistoryCommand::Kind::SetImage) {
            makeCurrent(revisions, fmt::format("v{}", move.number),
                        misconception == Misconception::Copies);
        } else if (move.kind == HistoryCommand::Kind::Undo) {
            undoAssuming(revisions, move.number, misconception);
        } else if (misconception == Misconception::ScaleCounts) {
            makeCurrent(revisions, std::string(revisions.versions[revisions.current]), true);
        }
        while (misconception != Misconception::NoLimit && std::ssize(revisions.versions) > kept) {
            revisions.versions.erase(revisions.versions.begin());
        }
    }
    return revisions;
}

std::vector<DrillChoice> historyMistakes(const std::vector<HistoryCommand>& moves, int limit)
{
    const auto assuming = [&](Misconception misconception) {
        return revisionsAssuming(moves, limit, misconception).text();
    };
    return {{assuming(Misconception::KeepsNumber),
             "That goes back to the old number. An undo is a new rollout, under a new number."},
            {assuming(Misconception::NoLimit),
             "That forgets revisionHistoryLimit. Older ReplicaSets are "
             "deleted, and their revisions with them."},
            {assuming(Misconception::ScaleCounts),
             "That counts scaling as a revision. Only a change of the Pod template makes one."},
            {assuming(Misconception::Copies),
             "That lists a template twice. Its ReplicaSet is reused and "
             "renumbered, so the old number disappears."},
            {assuming(Misconception::LimitCountsCurrent),
             "That counts the running revision against the limit, which only covers old ones."},
            {assuming(Misconception::Pops),
             "That treats the history as a stack. The revision that you "
             "leave stays, and another undo would return to it."}};
}

std::vector<HistoryCommand> randomCommands(SeededRandom& rng, int versions)
{
    using enum HistoryCommand::Kind;
    std::vector<HistoryCommand> moves;
    for (int version = 2; version <= versions; ++version) {
        moves.push_back({SetImage, version});
    }
    if (rng.oneIn(3)) {
        moves.insert(moves.begin() + rng.between(0, versions - 1), {Scale, 3});
    }
    if (rng.oneIn(3)) {
        moves.push_back(rng.oneIn(2) ? HistoryCommand{Undo} : HistoryCommand{SetImage, 1});
    }
    moves.push_back({Undo, rng.oneIn(2) ? 0 : rng.between(1, versions - 1)});
    return moves;
}

std::string commandOf(const HistoryCommand& move, const DrillSetup& plan)
{
    if (move.kind == HistoryCommand::Kind::SetImage) {
        return plan.setImage(move.number);
    }
    if (move.kind == HistoryCommand::Kind::Scale) {
        return fmt::format("kubectl scale deploy/{} --replicas={}", plan.name, move.number);
    }
    return fmt::format("kubectl rollout undo deploy/{}{}", plan.name,
                       move.number > 0 ? fmt::format(" --to-revision={}", move.number) : "");
}

void explainLastUndo(Drill& drill, const Story& story)
{
    const Trace& trace = story.track(0).trace;
    const Event* undo = nullptr;
    const Event* revised = nullptr;
    for (const Event& event : trace.events()) {
        if (event.as<CommandRan>() != nullptr) {
            undo = &event;
            revised = nullptr;
        } else if (event.as<RevisionReused>() != nullptr) {
            revised = &event;
        }
    }
    drill.arithmetic = {{"before", revisionsIn(trace.frameBefore(undo->id)).list(), {}},
                        {"after", revisionsIn(trace.lastFrame()).list(), {}}};
    drill.step = story.stepOf(0, (revised ? revised : undo)->id);
    if (revised == nullptr) {
        drill.why = "The last undo fails and changes nothing: the revision that it needs is no "
                    "longer in the history.";
        return;
    }
    const auto& change = *revised->as<RevisionReused>();
    drill.why =
        fmt::format("The last undo copies the template of revision {0} into the Deployment. That "
                    "ReplicaSet is reused as revision {1}, so {0} is gone.",
                    change.fromNumber, change.toNumber);
}

} // namespace

Drill makeHistoryDrill(SeededRandom& rng)
{
    DrillSetup plan{.replicas = 2, .start = 5, .drain = 2};
    plan.versions = rng.between(3, 4);
    if (rng.oneIn(2)) {
        plan.historyLimit = rng.between(1, 2);
    }
    const std::vector<HistoryCommand> moves = randomCommands(rng, plan.versions);
    Drill drill{
        .facts = {{"revisionHistoryLimit",
                   plan.historyLimit ? std::to_string(*plan.historyLimit) : "not set"},
                  {"At first", "revision 1 runs v1"}},
        .listing = fmt::format(
            "$ kubectl rollout history deploy/{}\nREVISION  CHANGE-CAUSE\n1         <none>\n",
            plan.name),
        .question = "Each rollout completes before the next command. Which revisions does kubectl "
                    "rollout history list at the end, and which version runs?",
        .view = ViewKind::History};
    for (const HistoryCommand& move : moves) {
        plan.commands.push_back(commandOf(move, plan));
        drill.facts.push_back(
            {fmt::format("Command {}", plan.commands.size()), plan.commands.back(), true});
        drill.listing += "$ " + plan.commands.back() + '\n';
    }
    drill.document = plan.document(DrillTopic::History);

    const Story story(readScenario(drill.document));
    const Frame& last = story.track(0).trace.lastFrame();
    drill.choices = choicesOf(rng, revisionsIn(last).text(),
                              historyMistakes(moves, last.focused().object->revisionHistoryLimit));
    explainLastUndo(drill, story);
    return drill;
}

} // namespace rollscope::teaching
