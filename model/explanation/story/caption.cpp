#include "model/explanation/story/caption.h"

#include "model/base/text.h"

#include <algorithm>
#include <array>

namespace rollscope::explanation {

std::string plainText(const StyledText& text)
{
    std::string plain;
    for (const TextRun& run : text) {
        plain += run.text;
    }
    return plain;
}

std::size_t characterCount(const Caption& caption)
{
    return charactersIn(plainText(caption.headline)) + charactersIn(plainText(caption.text));
}

std::vector<std::string_view> sentencesOf(std::string_view text)
{
    std::vector<std::string_view> sentences;
    std::size_t begin = 0;
    int openQuotes = 0; // a quoted message may hold several sentences
    for (std::size_t index = 0; index < text.size(); ++index) {
        const std::string_view rest = text.substr(index);
        openQuotes += rest.starts_with("“") ? 1 : rest.starts_with("”") ? -1 : 0;
        const std::string_view sentence = text.substr(begin, index - begin);
        const bool isFinished =
            std::ranges::any_of(std::to_array<std::string_view>({".", "?", "!", ".”", ".\""}),
                                [&](std::string_view end) { return sentence.ends_with(end); });
        if (text[index] == ' ' && isFinished && openQuotes <= 0) {
            sentences.push_back(sentence);
            begin = index + 1;
        }
    }
    if (begin < text.size()) {
        sentences.push_back(text.substr(begin));
    }
    return sentences;
}

Caption captionOf(const Explanation& explanation)
{
    const bool namesTracks = !explanation.tracks.empty() && !explanation.isOfAllTracks;
    const std::string headline =
        (namesTracks ? explanation.tracks + ": " : "") + explanation.headline;
    std::string text;
    std::size_t count = 0;
    for (const std::string_view sentence : sentencesOf(explanation.why)) {
        const std::string longer = (text.empty() ? "" : text + ' ').append(sentence);
        if (++count > mostCaptionSentences ||
            charactersIn(headline) + charactersIn(longer) > mostCaptionCharacters) {
            break;
        }
        text = longer;
    }
    return {{{headline}}, text.empty() ? StyledText() : StyledText{{text}}, explanation.isHarm};
}

} // namespace rollscope::explanation
