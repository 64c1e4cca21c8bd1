#pragma once

#include "model/explanation/wording/explanation.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

/// A stretch of text in one style.
struct TextRun {
    enum class Style { Plain, Bold, Code };

    std::string text;
    Style style = Style::Plain;
    bool operator==(const TextRun&) const = default;
};

using StyledText = std::vector<TextRun>;

std::string plainText(const StyledText& text);

/// What a class reads under the picture.
struct Caption {
    StyledText headline;
    StyledText text; ///< may be empty
    bool isHarm = false;
    bool operator==(const Caption&) const = default;
};

/// The limits of a caption. The characters are those of its headline and its text together.
inline constexpr std::size_t mostCaptionCharacters = 200;
inline constexpr std::size_t mostCaptionSentences = 2;

/// Counts Unicode code points.
std::size_t characterCount(const Caption& caption);
std::vector<std::string_view> sentencesOf(std::string_view text);

/// The headline, and the first sentences that fit the limits. The whole Explanation is for "Why?".
Caption captionOf(const Explanation& explanation);

} // namespace rollscope::explanation
