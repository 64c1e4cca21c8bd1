#include "model/editing/text_merge.h"

#include <algorithm>
#include <tuple>
#include <vector>

namespace rollscope::editing {
namespace {

/// Replaces the bytes from `start` to `end` of the base text.
struct Hunk {
    std::size_t start = 0;
    std::size_t end = 0;
    std::string text;
};

/// Lines, also split after commas, since flow style and JSON may put everything on one line.
std::vector<std::string_view> diffTokens(std::string_view text)
{
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        tokens.push_back(text.substr(0, std::min(text.find_first_of(",\n"), text.size()) + 1));
        text.remove_prefix(tokens.back().size());
    }
    return tokens;
}

/// Myers' difference algorithm. Nothing if more than a thousand tokens differ.
std::optional<std::vector<Hunk>> diffHunks(std::string_view base, std::string_view edited)
{
    constexpr int maxEdits = 1000;
    const std::vector<std::string_view> from = diffTokens(base);
    const std::vector<std::string_view> to = diffTokens(edited);
    // After `edits` edits of which `removed` were removals, ends[edits][removed] tokens of `from`
    // have been passed.
    std::vector<std::vector<int>> ends;
    const auto endsInInsertion = [&](int edits, int removed) {
        return removed == 0 ||
               (removed < edits && ends[edits - 1][removed] > ends[edits - 1][removed - 1]);
    };
    const auto traceBack = [&](int edits, int removed) {
        std::vector<Hunk> hunks; // last first
        for (; edits > 0; --edits) {
            const bool inserts = endsInInsertion(edits, removed);
            removed -= inserts ? 0 : 1;
            const int x = ends[edits - 1][removed];
            const std::size_t start =
                x < std::ssize(from) ? from[x].data() - base.data() : base.size();
            const std::size_t end = start + (inserts ? 0 : from[x].size());
            if (hunks.empty() || hunks.back().start != end) {
                hunks.push_back({start, end, {}});
            }
            hunks.back().start = start;
            hunks.back().text.insert(0, inserts ? to[x + edits - 1 - 2 * removed] : "");
        }
        return hunks;
    };
    for (int edits = 0; edits <= maxEdits; ++edits) {
        ends.emplace_back();
        for (int removed = 0; removed <= edits; ++removed) {
            int x = edits == 0                        ? 0
                    : endsInInsertion(edits, removed) ? ends[edits - 1][removed]
                                                      : ends[edits - 1][removed - 1] + 1;
            int y = x + edits - 2 * removed;
            for (; x < std::ssize(from) && y < std::ssize(to) && from[x] == to[y]; ++y) {
                ++x;
            }
            ends.back().push_back(x);
            if (x == std::ssize(from) && y == std::ssize(to)) {
                return traceBack(edits, removed);
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> mergeTexts(std::string_view base, std::string_view ours,
                                      std::string_view theirs)
{
    if (ours == base || theirs == base) {
        return std::string(ours == base ? theirs : ours);
    }
    std::optional<std::vector<Hunk>> hunks = diffHunks(base, ours);
    const std::optional<std::vector<Hunk>> others = diffHunks(base, theirs);
    if (!hunks || !others) {
        return std::nullopt;
    }
    hunks->insert(hunks->end(), others->begin(), others->end());
    // Of two insertions at one point, the more indented belongs to the lines above.
    std::ranges::stable_sort(*hunks, {}, [](const Hunk& hunk) {
        return std::tuple(hunk.start, hunk.end,
                          std::string::npos - hunk.text.find_first_not_of(' '));
    });
    std::string merged;
    std::size_t done = 0;
    for (const Hunk& hunk : *hunks) {
        if (hunk.start < done) {
            return std::nullopt;
        }
        merged.append(base.substr(done, hunk.start - done)).append(hunk.text);
        done = hunk.end;
    }
    return merged.append(base.substr(done));
}

} // namespace rollscope::editing
