#include "model/edit/rewrite.h"

#include "model/edit/path.h"
#include "model/edit/splices.h"
#include "model/source/parse.h"

#include <algorithm>

namespace rollscope {
namespace {

/// Lengthens the path until it leads from `tree` to the collection at that place.
bool findPath(const Value& tree, const Value& sought, ValuePath& path)
{
    const Place& place = tree.place();
    const int offset = sought.place().offset;
    if (place.offset == offset && tree.kind() == sought.kind()) {
        return true;
    }
    if (offset < place.offset || offset >= place.offset + place.length) {
        return false;
    }
    const auto descend = [&](PathStep step, const Value& child) {
        path.push_back(std::move(step));
        const bool isFound = findPath(child, sought, path);
        if (!isFound) {
            path.pop_back();
        }
        return isFound;
    };
    for (std::size_t index = 0; index < tree.items().size(); ++index) {
        if (descend(index, tree.items()[index])) {
            return true;
        }
    }
    return std::ranges::any_of(
        tree.members(), [&](const Member& member) { return descend(member.key, member.value); });
}

/// A splice that overlaps an earlier one is left for the next round.
std::string withSplices(std::string_view text, const std::vector<Splice>& splices)
{
    const std::size_t firstEnd = text.find('\n');
    const bool usesCrLf =
        firstEnd != std::string_view::npos && text.substr(0, firstEnd).ends_with('\r');
    std::string out;
    std::size_t done = 0;
    for (const Splice& splice : splices) {
        if (splice.start < done) {
            continue;
        }
        out += text.substr(done, splice.start - done);
        for (const char byte : splice.text) {
            out.append(byte == '\n' && usesCrLf ? 1 : 0, '\r') += byte;
        }
        done = splice.end;
    }
    return out.append(text.substr(done));
}

/// None if the text does not parse.
std::vector<Value> documentsIfSound(const std::shared_ptr<const SourceText>& source)
{
    try {
        Problems ignored;
        return parseDocuments(source, ignored);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

std::shared_ptr<const SourceText> rewritten(const Value& written, const Value& wanted)
{
    constexpr int mostRounds = 8;
    std::shared_ptr<const SourceText> source = written.place().source;
    std::vector<Value> documents = source ? documentsIfSound(source) : std::vector<Value>();
    const std::size_t count = documents.size();
    ValuePath path;
    std::size_t index = 0;
    while (index < count && !findPath(documents[index], written, path)) {
        ++index;
    }
    const Value whole = index < count ? withValueAt(documents[index], path, wanted) : Value();
    // Each round is read back, so no edit is ever handed out that says something else.
    for (int round = 0; round < mostRounds && index < count && documents.size() == count; ++round) {
        const std::vector<Splice> splices = splicesToward(documents[index], whole);
        if (splices.empty()) {
            return source;
        }
        source = std::make_shared<const SourceText>(
            SourceText{source->name, withSplices(source->text, splices)});
        documents = documentsIfSound(source);
    }
    throw InputError(written.place(),
                     "This change would disturb other values. Make it in the text.");
}

} // namespace rollscope
