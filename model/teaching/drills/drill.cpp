#include "model/teaching/drills/drill.h"

#include "model/teaching/drills/generators.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cctype>

namespace rollscope::teaching {
namespace {

/// Crockford's base 32, which leaves out the letters that are easily misread.
constexpr std::string_view codeDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t codeLength = 4;
constexpr char mixedLetter = 'M';

constexpr std::size_t usualChoices = 4;

bool repeats(const Drill& one, const Drill& other)
{
    // The nodes of two drills have the same names, and often the same Pod to place.
    if (one.view == ViewKind::Scheduler) {
        return std::ranges::equal(one.facts, other.facts, {}, &DrillFact::value, &DrillFact::value);
    }
    return (one.settings.empty() ? one.listing == other.listing : one.settings == other.settings) ||
           one.answer().text == other.answer().text;
}

} // namespace

const DrillTopicEntry& DrillCode::topic() const
{
    return drillTopics[only ? static_cast<std::size_t>(*only) : seed % drillTopics.size()];
}

std::string DrillCode::text() const
{
    std::string digits;
    for (std::size_t rest = seed; digits.size() < codeLength; rest /= codeDigits.size()) {
        digits.insert(digits.begin(), codeDigits[rest % codeDigits.size()]);
    }
    return std::string{only ? topic().letter : mixedLetter, '-'} + digits;
}

Exercise DrillCode::exercise() const
{
    return {ExerciseKind::Drill, text(), std::string(topic().title), std::string(topic().summary)};
}

std::optional<DrillCode> readDrillCode(std::string_view text)
{
    std::string characters;
    for (const unsigned char typed : text) {
        if (std::isalnum(typed) != 0) {
            const auto character = static_cast<char>(std::toupper(typed));
            characters += character == 'O'                       ? '0'
                          : character == 'I' || character == 'L' ? '1'
                                                                 : character;
        }
    }
    if (characters.size() != codeLength + 1) {
        return std::nullopt;
    }
    DrillCode code;
    if (const auto* entry = std::ranges::find(drillTopics, characters[0], &DrillTopicEntry::letter);
        entry != drillTopics.end()) {
        code.only = entry->topic;
    } else if (characters[0] != mixedLetter) {
        return std::nullopt;
    }
    for (const char character : characters.substr(1)) {
        const std::size_t digit = codeDigits.find(character);
        if (digit == std::string_view::npos) {
            return std::nullopt;
        }
        code.seed = static_cast<std::uint32_t>(code.seed * codeDigits.size() + digit);
    }
    return code;
}

const DrillChoice& Drill::answer() const
{
    assert(std::ranges::count_if(choices, &DrillChoice::isRight) == 1);
    return *std::ranges::find_if(choices, &DrillChoice::isRight);
}

AnswerSheetEntry Drill::sheetEntry(const DrillCode& code, std::optional<std::size_t> chosen) const
{
    AnswerSheetEntry entry{.title = fmt::format("{} ({})", code.topic().title, code.text()),
                           .answer = answer().text};
    for (const DrillFact& fact : facts) {
        entry.question += fmt::format("{}: {}\n", fact.label, fact.value);
    }
    entry.question += question;
    if (chosen) {
        entry.given = choices[*chosen].text;
        if (!choices[*chosen].isRight()) {
            entry.notes.push_back(choices[*chosen].mistake);
        }
    }
    entry.notes.push_back(why);
    std::string& calculation = entry.notes.emplace_back();
    for (const CalculationLine& line : arithmetic) {
        calculation += (calculation.empty() ? "" : "\n") + calculationText(line);
    }
    return entry;
}

std::vector<DrillChoice> choicesOf(SeededRandom& rng, const std::string& answer,
                                   const std::vector<DrillChoice>& mistakes)
{
    std::vector<DrillChoice> choices{{answer, {}}};
    for (const DrillChoice& mistake : mistakes) {
        if (choices.size() < usualChoices &&
            std::ranges::find(choices, mistake.text, &DrillChoice::text) == choices.end()) {
            choices.push_back(mistake);
        }
    }
    rng.shuffle(choices);
    return choices;
}

Drill makeDrill(const DrillCode& code)
{
    constexpr std::array generators{&makeBoundsDrill, &makePeakDrill, &makeDurationDrill,
                                    &makeNodeDrill,   &makeGpuDrill,  &makeHistoryDrill};
    const auto topic = static_cast<std::size_t>(code.topic().topic);
    SeededRandom rng(topic * DrillCode::seeds + code.seed);
    // Draw again if common mistakes give the right answer, which leaves too few choices.
    for (;;) {
        if (Drill drill = generators[topic](rng); drill.choices.size() >= usualChoices) {
            return drill;
        }
    }
}

DrillCode drillAfter(const DrillCode& code)
{
    const Drill seen = makeDrill(code);
    DrillCode next = code.next();
    while (repeats(seen, makeDrill(next))) {
        next = next.next();
    }
    return next;
}

DrillCode drillToAsk(const Exercise& exercise)
{
    DrillCode code = readDrillCode(exercise.id).value();
    if (exercise.earlierTries == 0) {
        return code;
    }
    constexpr std::uint32_t stride = 7919;
    const Drill missed = makeDrill(code);
    code = {code.topic().topic,
            (code.seed + stride * static_cast<std::uint32_t>(exercise.earlierTries)) %
                DrillCode::seeds};
    while (repeats(missed, makeDrill(code))) {
        code = code.next();
    }
    return code;
}

} // namespace rollscope::teaching
