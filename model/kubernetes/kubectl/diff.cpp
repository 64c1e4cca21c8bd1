#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/manifests.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {
namespace {

/// Each line of both texts, after ' ', '-' or '+'.
std::vector<std::string> markedLines(const std::string& before, const std::string& after)
{
    const std::vector<std::string> old = splitAt(before, '\n');
    const std::vector<std::string> fresh = splitAt(after, '\n');
    if (old.size() + fresh.size() > 4000) {
        throw notSimulated("a diff of an object this long");
    }
    // The length of the longest common subsequence, from each pair of lines on.
    std::vector common(old.size() + 1, std::vector<int>(fresh.size() + 1));
    for (std::size_t left = old.size(); left-- > 0;) {
        for (std::size_t right = fresh.size(); right-- > 0;) {
            common[left][right] = old[left] == fresh[right]
                                      ? common[left + 1][right + 1] + 1
                                      : std::max(common[left + 1][right], common[left][right + 1]);
        }
    }
    std::vector<std::string> lines;
    for (std::size_t left = 0, right = 0; left < old.size() || right < fresh.size();) {
        const bool hasBoth = left < old.size() && right < fresh.size();
        if (hasBoth && old[left] == fresh[right]) {
            lines.push_back(' ' + old[left++]);
            ++right;
        } else if (hasBoth ? common[left + 1][right] >= common[left][right + 1]
                           : left < old.size()) {
            lines.push_back('-' + old[left++]);
        } else {
            lines.push_back('+' + fresh[right++]);
        }
    }
    return lines;
}

/// The hunks of `diff -u`.
std::string hunksOf(const std::vector<std::string>& lines)
{
    constexpr std::ptrdiff_t context = 3;
    const auto isChange = [](const std::string& line) { return !line.starts_with(' '); };
    std::string text;
    for (auto change = std::ranges::find_if(lines, isChange); change != lines.end();) {
        const auto begin = change - std::min(context, change - lines.begin());
        auto last = change;
        while (change != lines.end() && change - last <= 2 * context + 1) {
            last = change;
            change = std::find_if(change + 1, lines.end(), isChange);
        }
        const auto end = last + std::min(context + 1, lines.end() - last);
        const auto rangeWithout = [&](char mark) {
            const auto counts = [&](const std::string& line) { return !line.starts_with(mark); };
            const auto size = std::count_if(begin, end, counts);
            return fmt::format(
                "{},{}", std::count_if(lines.begin(), begin, counts) + (size > 0 ? 1 : 0), size);
        };
        text += fmt::format("@@ -{} +{} @@\n", rangeWithout('+'), rangeWithout('-'));
        std::for_each(begin, end, [&](const std::string& line) { text.append(line) += '\n'; });
    }
    return text;
}

std::string comparedText(const Value& tree)
{
    const Value& annotations = tree.at({"metadata", "annotations"});
    return yamlText(storedTree(
        annotations.isMap()
            ? tree.withAt({"metadata", "annotations"}, annotations.with(lastAppliedAnnotation, {}))
            : tree));
}

} // namespace

std::string unifiedDiffHunks(const std::string& before, const std::string& after)
{
    return hunksOf(markedLines(before, after));
}

std::string normalFormatDiff(const std::string& before, const std::string& after)
{
    const std::vector<std::string> lines = markedLines(before, after);
    const auto range = [](int passed, int count) {
        return count < 2 ? std::to_string(passed + count)
                         : fmt::format("{},{}", passed + 1, passed + count);
    };
    std::string text;
    int left = 0;
    int right = 0;
    for (std::size_t at = 0; at < lines.size(); ++at, ++left, ++right) {
        std::string removed;
        std::string added;
        for (; at < lines.size() && !lines[at].starts_with(' '); ++at) {
            const bool isRemoved = lines[at].starts_with('-');
            (isRemoved ? removed : added) +=
                fmt::format("{} {}\n", isRemoved ? '<' : '>', lines[at].substr(1));
        }
        const auto gone = static_cast<int>(std::ranges::count(removed, '\n'));
        const auto come = static_cast<int>(std::ranges::count(added, '\n'));
        if (gone + come > 0) {
            const char action = gone == 0 ? 'a' : come == 0 ? 'd' : 'c';
            text += fmt::format("{}{}{}\n{}{}{}", range(left, gone), action, range(right, come),
                                removed, action == 'c' ? "---\n" : "", added);
        }
        left += gone;
        right += come;
    }
    return text;
}

void runDiff(const CommandCall& call)
{
    CommandOutput applied;
    applied.input = call.output.input;
    applied.result.command.kind = CommandKind::Diff;
    runApply({call.frame, call.arguments, applied, call.events, call.shell});
    if (applied.failed) {
        call.output.lacksFile = applied.lacksFile;
        call.output.standardError += applied.standardError;
        call.output.failed = true;
    }
    for (const ApiWrite& write : applied.result.writes) {
        const Object& object = std::get<PutObject>(write).object;
        const std::optional<Resource> live = findLive(call.frame, treeOf(object));
        const Object* other = call.frame.objects.findSame(object);
        const std::string before = live               ? comparedText(editableTree(*live))
                                   : other != nullptr ? comparedText(treeOf(*other))
                                                      : "";
        if (const std::string hunks = hunksOf(markedLines(before, comparedText(treeOf(object))));
            !hunks.empty()) {
            call.output.standardOutput += fmt::format("--- LIVE/{0}\n+++ MERGED/{0}\n{1}",
                                                      referenceTo(treeOf(object)), hunks);
            call.output.failed = true;
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
