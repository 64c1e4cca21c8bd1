#include "model/input/observed/watch_log.h"

#include "model/base/yaml/parse_json.h"
#include "model/input/observed/observation_collector.h"

#include <optional>
#include <set>
#include <string>

namespace rollscope::input {

bool mayBeWatchLog(std::string_view text)
{
    constexpr std::size_t opening = 1 << 20;
    text = text.substr(0, opening);
    const auto has = [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    return startsLikeJson(text) && has("\"resourceVersion\"") && (has("\n{") || has("\"ADDED\""));
}

bool isWatchLog(const std::shared_ptr<const SourceText>& source)
{
    if (!mayBeWatchLog(source->text)) {
        return false;
    }
    struct Found : std::exception {};
    std::set<std::string> seen;
    Problems ignored;
    try {
        // Only a watch prints an object again, or is stopped in the middle of one.
        const bool isCutOff =
            streamJson(source, ignored, [&](const Value& entry) {
                const std::string& uid = entry.at({"metadata", "uid"}).text();
                if (isWatchEvent(entry) || (!uid.empty() && !seen.insert(uid).second)) {
                    throw Found();
                }
            }).has_value();
        return isCutOff && !seen.empty();
    } catch (const Found&) {
        return true;
    }
}

void readWatchLog(const std::shared_ptr<const SourceText>& source, Problems& problems,
                  const std::function<void(const Value&)>& take)
{
    Place last;
    const std::optional<Problem> broken = streamJson(source, problems, [&](const Value& entry) {
        last = entry.place();
        take(entry);
    });
    if (!broken) {
        return;
    }
    const std::size_t next = source->text.find('{', static_cast<std::size_t>(last.offset) +
                                                        static_cast<std::size_t>(last.length));
    if (source->text.find("\n{", next) != std::string::npos) {
        throw InputError(broken->place, broken->message);
    }
    problems.warn(broken->place,
                  "The log ends in an incomplete object. It is played as far as it goes.");
}

} // namespace rollscope::input
