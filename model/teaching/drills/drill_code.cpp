#include "model/teaching/drills/drill_code.h"

#include <algorithm>
#include <cctype>

namespace rollscope::teaching {
namespace {

/// Crockford's base 32, which leaves out the letters that are easily misread.
constexpr std::string_view codeDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t codeLength = 4;
constexpr char mixedLetter = 'M';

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
    std::string signs;
    for (const unsigned char typed : text) {
        if (std::isalnum(typed) != 0) {
            const auto sign = static_cast<char>(std::toupper(typed));
            signs += sign == 'O' ? '0' : sign == 'I' || sign == 'L' ? '1' : sign;
        }
    }
    if (signs.size() != codeLength + 1) {
        return std::nullopt;
    }
    DrillCode code;
    if (const auto* entry = std::ranges::find(drillTopics, signs[0], &DrillTopicEntry::letter);
        entry != drillTopics.end()) {
        code.only = entry->topic;
    } else if (signs[0] != mixedLetter) {
        return std::nullopt;
    }
    for (const char sign : signs.substr(1)) {
        const std::size_t digit = codeDigits.find(sign);
        if (digit == std::string_view::npos) {
            return std::nullopt;
        }
        code.seed = static_cast<std::uint32_t>(code.seed * codeDigits.size() + digit);
    }
    return code;
}

} // namespace rollscope::teaching
