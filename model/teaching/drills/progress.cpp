#include "model/teaching/drills/progress.h"

#include "model/base/yaml/field_reader.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "model/teaching/drills/drill.h"
#include "model/teaching/drills/seeded_random.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace rollscope::teaching {
namespace {

constexpr int progressFormat = 1;
constexpr int mostTries = 1'000'000'000;

// The spellings in the file, in the order of the enumerators.
constexpr std::array<std::string_view, 3> kindSpellings{"walkthrough", "drill", "challenge"};
constexpr std::array<std::string_view, 3> resultSpellings{"missed", "withHints", "right"};

ExerciseRecord readRecord(const FieldReader& entry)
{
    ExerciseRecord record;
    record.kind =
        static_cast<ExerciseKind>(entry["kind"].required().oneOf(kindSpellings).value_or(0));
    record.id = entry["id"].required().string().value_or("");
    record.tries = entry["tries"].required().integer(1, mostTries).value_or(mostTries);
    record.right = entry["right"].required().integer(0, record.tries).value_or(0);
    record.last =
        static_cast<ExerciseResult>(entry["last"].required().oneOf(resultSpellings).value_or(0));
    if (record.kind == ExerciseKind::Drill) {
        if (const std::optional<DrillCode> code = readDrillCode(record.id)) {
            record.id = code->text();
        } else {
            entry["id"].refuse("a drill's code");
        }
    }
    return record;
}

} // namespace

const ExerciseRecord* InterviewProgress::find(ExerciseKind kind, std::string_view id) const
{
    const auto found = std::ranges::find_if(
        m_records, [&](const ExerciseRecord& each) { return each.kind == kind && each.id == id; });
    return found == m_records.end() ? nullptr : &*found;
}

void InterviewProgress::add(ExerciseKind kind, const std::string& id, ExerciseResult result)
{
    ExerciseRecord record{kind, id};
    if (const ExerciseRecord* earlier = find(kind, id)) {
        record = *earlier;
        std::erase(m_records, record);
    }
    record.tries = std::min(record.tries + 1, mostTries);
    record.right = std::min(record.right + (result == ExerciseResult::Right ? 1 : 0), mostTries);
    record.last = result;
    m_records.push_back(std::move(record));
}

InterviewProgress readProgress(const std::shared_ptr<const SourceText>& source)
{
    Problems problems;
    const std::vector<Value> documents = parseDocuments(source, problems);
    if (documents.size() != 1 || !documents.front().isMap()) {
        throw InputError(Place{source}, "is not a progress file");
    }
    const FieldReader root(documents.front(), {}, problems);
    if (root["format"].required().integer(1).value_or(progressFormat) > progressFormat) {
        throw InputError(Place{source}, "was made by a newer Rollscope");
    }
    std::vector<ExerciseRecord> records;
    std::set<std::pair<ExerciseKind, std::string>> seen;
    for (const FieldReader& entry : root["exercises"].required().items()) {
        const ExerciseRecord& record = records.emplace_back(readRecord(entry));
        if (!seen.emplace(record.kind, record.id).second) {
            entry.error("is listed twice");
        }
    }
    problems.throwIfAnyError();
    return InterviewProgress(std::move(records));
}

std::string progressText(const InterviewProgress& progress)
{
    std::string entries;
    for (const ExerciseRecord& record : progress.records()) {
        const Value entry = Value::map(
            {{"kind",
              Value::string(std::string(kindSpellings[static_cast<std::size_t>(record.kind)]))},
             {"id", Value::string(record.id)},
             {"tries", Value::number(record.tries)},
             {"right", Value::number(record.right)},
             {"last",
              Value::string(std::string(resultSpellings[static_cast<std::size_t>(record.last)]))}});
        entries += (entries.empty() ? "\n    " : ",\n    ") + flowText(entry, Syntax::Json);
    }
    return fmt::format("{{\n  \"format\": {},\n  \"exercises\": [{}\n  ]\n}}\n", progressFormat,
                       entries);
}

std::vector<Exercise> exercisesToRevisit(std::span<const Exercise> listed,
                                         const InterviewProgress& progress)
{
    std::vector<Exercise> exercises;
    for (const ExerciseRecord& record : progress.records()) {
        if (record.last == ExerciseResult::Right) {
            continue;
        }
        const auto known = std::ranges::find_if(listed, [&](const Exercise& each) {
            return each.kind == record.kind && each.id == record.id;
        });
        if (record.kind == ExerciseKind::Drill) {
            exercises.push_back(readDrillCode(record.id)->exercise());
            exercises.back().earlierTries = record.tries;
        } else if (known != listed.end()) {
            exercises.push_back(*known);
        }
    }
    return exercises;
}

std::vector<Exercise> planRound(std::span<const Exercise> listed, const InterviewProgress& progress,
                                std::uint32_t seed)
{
    constexpr auto walk = ExerciseKind::Walkthrough;
    constexpr auto drill = ExerciseKind::Drill;
    constexpr auto challenge = ExerciseKind::Challenge;
    // Two minutes for a walkthrough, one and a half for a drill, and five for the challenge.
    constexpr std::array order{walk,      drill, drill, walk,  drill,
                               challenge, drill, walk,  drill, drill};

    std::vector<Exercise> candidates = exercisesToRevisit(listed, progress);
    std::vector<Exercise> shuffled(listed.begin(), listed.end());
    SeededRandom(seed).shuffle(shuffled);
    for (const bool wantsNew : {true, false}) {
        std::ranges::copy_if(shuffled, std::back_inserter(candidates), [&](const Exercise& each) {
            const ExerciseRecord* record = progress.find(each.kind, each.id);
            return wantsNew ? record == nullptr : record && record->last == ExerciseResult::Right;
        });
    }

    std::vector<Exercise> round;
    DrillCode fresh{std::nullopt, seed % DrillCode::seeds};
    for (const ExerciseKind kind : order) {
        if (const auto next = std::ranges::find(candidates, kind, &Exercise::kind);
            next != candidates.end()) {
            round.push_back(*next);
            candidates.erase(next);
        } else {
            round.push_back(fresh.exercise());
            fresh = drillAfter(fresh);
        }
    }
    return round;
}

} // namespace rollscope::teaching
