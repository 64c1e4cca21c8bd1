#include "model/teaching/drills/drill.h"

#include "model/explanation/wording/working_text.h"
#include "model/teaching/drills/topics.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

constexpr std::size_t usualChoices = 4;

} // namespace

const DrillChoice& Drill::answer() const
{
    return *std::ranges::find_if(choices, &DrillChoice::isRight);
}

SheetEntry Drill::sheetEntry(const DrillCode& code, std::optional<std::size_t> chosen) const
{
    SheetEntry entry{.title = fmt::format("{} ({})", code.topic().title, code.text()),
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
    std::string& working = entry.notes.emplace_back();
    for (const Working& line : arithmetic) {
        working += (working.empty() ? "" : "\n") + workingText(line);
    }
    return entry;
}

std::vector<DrillChoice> choicesOf(Dice& dice, const std::string& answer,
                                   const std::vector<DrillChoice>& mistakes)
{
    std::vector<DrillChoice> choices{{answer, {}}};
    for (const DrillChoice& mistake : mistakes) {
        if (choices.size() < usualChoices &&
            std::ranges::find(choices, mistake.text, &DrillChoice::text) == choices.end()) {
            choices.push_back(mistake);
        }
    }
    dice.shuffle(choices);
    return choices;
}

Drill makeDrill(const DrillCode& code)
{
    constexpr std::array draws{&drawBoundsDrill, &drawPeakDrill, &drawDurationDrill,
                               &drawNodeDrill,   &drawGpuDrill,  &drawHistoryDrill};
    const auto topic = static_cast<std::size_t>(code.topic().topic);
    Dice dice(topic * DrillCode::seeds + code.seed);
    // Draw again if common mistakes give the right answer, which leaves too few choices.
    for (;;) {
        if (Drill drill = draws[topic](dice); drill.choices.size() >= usualChoices) {
            return drill;
        }
    }
}

} // namespace rollscope::teaching
