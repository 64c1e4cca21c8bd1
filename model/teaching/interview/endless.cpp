#include "model/teaching/interview/endless.h"

#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "model/teaching/drills/drill.h"
#include "model/teaching/drills/seeded_random.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace rollscope::teaching {
namespace {

constexpr char endlessLetter = 'C';
/// Fewer than there are causes, so that the next seed has another.
constexpr int longestSeedStep = 7;

/// Replaces each ${name} that has a value.
std::string filledIn(std::string text, const Labels& values)
{
    for (const auto& [name, value] : values) {
        const std::string placeholder = "${" + name + '}';
        for (std::size_t at = 0; (at = text.find(placeholder, at)) != std::string::npos;
             at += value.size()) {
            text.replace(at, placeholder.size(), value);
        }
    }
    return text;
}

Labels drawValues(SeededRandom rng)
{
    Labels values;
    values["name"] = rng.pick({"orders", "ledger", "quotes", "tickets", "profiles", "invoices",
                               "routing", "reviews", "stock", "bookings", "coupons", "uploads"});
    values["peer"] = rng.pick({"auth", "queue", "cache", "rates", "audit"});
    values["pool"] = rng.pick({"apps", "frontend", "services", "general"});
    values["setting"] = rng.pick({"WORKERS", "POOL_SIZE", "MAX_CONNECTIONS", "SHARDS"});
    const int major = rng.between(1, 7);
    const int minor = rng.between(1, 8);
    values["old"] = fmt::format("v{}.{}.{}", major, minor, rng.between(0, 6));
    values["new"] = fmt::format("v{}.{}.0", major, minor + 1);
    values["typo"] = fmt::format("v{}.{}0", major, minor + 1);
    std::vector ports{3000, 5000, 8000, 8080, 8081, 9000, 9090};
    rng.shuffle(ports);
    const int replicas = rng.between(2, 6);
    const int cpu = rng.pick({200, 250, 400, 500});
    const int limit = rng.pick({256, 384, 512, 768});
    for (const auto& [name, number] : std::initializer_list<std::pair<const char*, int>>{
             {"port", ports[0]},
             {"otherPort", ports[1]},
             {"replicas", replicas},
             {"nodes", rng.between(2, 4)},
             {"start", rng.between(8, 15)},
             {"slowStart", rng.between(50, 80)},
             {"cpu", cpu},
             {"allCpu", cpu * replicas},
             {"limit", limit},
             {"usualMemory", limit - rng.between(40, 90)},
             {"moreMemory", limit + rng.between(60, 200)},
             {"doubleLimit", 2 * limit}}) {
        values[name] = std::to_string(number);
    }
    return values;
}

Value withMembersOf(Value map, const Value& more)
{
    for (const Member& member : more.members()) {
        map = map.with(member.key, member.value.isMap() && map[member.key].isMap()
                                       ? withMembersOf(map[member.key], member.value)
                                       : member.value);
    }
    return map;
}

} // namespace

ChallengeCode ChallengeCode::next() const
{
    const auto step = static_cast<std::uint32_t>(SeededRandom(seed).between(1, longestSeedStep));
    return {(seed + step) % DrillCode::seeds};
}

std::string ChallengeCode::text() const
{
    return endlessLetter + DrillCode{std::nullopt, seed}.text().substr(1);
}

Exercise ChallengeCode::exercise() const
{
    return {ExerciseKind::Challenge, text(), "Incident " + text(),
            "Find the cause. A new service, with a new fault, each time."};
}

std::optional<ChallengeCode> readChallengeCode(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(" \t");
    if (first == std::string_view::npos ||
        std::toupper(static_cast<unsigned char>(text[first])) != endlessLetter) {
        return std::nullopt;
    }
    const auto code =
        readDrillCode(DrillCode().text().front() + std::string(text.substr(first + 1)));
    return code ? std::optional(ChallengeCode{code->seed}) : std::nullopt;
}

Challenge makeEndlessChallenge(const ChallengeCode& code, const SourceText& pattern)
{
    Labels values = drawValues(SeededRandom(code.seed));
    values["title"] = code.exercise().title;
    Problems problems;
    const Value file =
        parseDocuments(makeSource(pattern.name, filledIn(pattern.text, values)), problems).at(0);
    const std::span<const Value> causes = file["causes"].items();
    const Value drawn = withMembersOf(file["common"], causes[code.seed % causes.size()]);
    Labels parts;
    for (const Member& part : drawn["parts"].members()) {
        parts[part.key] = part.value.text();
    }
    return readChallenge(
        makeSource(pattern.name, yamlText(drawn.with("parts", {}))),
        {{makeSource("incident.scenario.yaml", filledIn(file["scenario"].text(), parts))}});
}

} // namespace rollscope::teaching
