#pragma once

#include "model/base/time.h"
#include "model/kubernetes/api/resources.h"
#include "model/kubernetes/cluster/frame.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

/// "no", "one" to "twelve", then digits.
std::string numberWord(std::int64_t number);

/// "one Pod", "three Pods", "no Pods". The plural adds an s.
std::string counted(std::int64_t number, std::string_view noun);

/// The word that agrees with a number: `agree(2, "is", "are")`.
std::string_view agree(std::int64_t number, std::string_view one, std::string_view many);

/// With a capital first letter.
std::string sentenceCase(std::string text);

/// "a", "a and b", "a, b and c"; past `most`, "a, b and 7 more".
std::string listed(std::span<const std::string> items, std::size_t most = 4);

/// "2 GPUs", "500m of CPU", "512Mi of memory".
std::string amountText(std::string_view resource, Amount amount);

/// A Pod's version label; empty for one that no Deployment owns.
std::string versionOf(const Frame& frame, const Pod& pod);

/// "one v2 Pod", "three v1 Pods"; of mixed versions, "three Pods".
std::string podsPhrase(const Frame& frame, std::span<const PodId> pods);

/// Durations from this length on are shown in minutes.
inline constexpr Duration longDuration = 2min;

/// Formats a measured duration: "90 s", "20 min 30 s", "1 h 5 min". For a value from a manifest,
/// use secondsText.
std::string durationText(Duration duration);

/// Formats several amounts of a resource in the same unit, so that their sum is easy to check.
class CommonUnit {
public:
    CommonUnit(std::string_view resource, const std::vector<Amount>& amounts);

    /// "1800"
    std::string number(Amount amount) const;
    /// "1800m"
    std::string quantity(Amount amount) const;

private:
    Amount m_size = 1;
    std::string_view m_suffix;
};

} // namespace rollscope::explanation
