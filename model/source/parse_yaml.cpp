#include "model/source/parse_yaml.h"

#include "model/source/locator.h"
#include "model/source/yaml_events.h"

#include <algorithm>
#include <future>

namespace rollscope {
namespace {

/// yaml-cpp reads a byte-order mark after `---` into the next key, and a lone CR as no new line.
/// Both become line feeds, byte for byte, so that offsets still point into the source.
std::string withPlainLineEnds(std::string text)
{
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n') {
            text[at] = '\n';
        }
    }
    for (std::size_t at = text.find(byteOrderMark); at != std::string::npos;
         at = text.find(byteOrderMark, at + 1)) {
        if (at == 0 || text[at - 1] == '\n') {
            std::fill_n(&text[at], byteOrderMark.size(), '\n');
        }
    }
    return text;
}

/// yaml-cpp keeps every token until a bracket closes, which takes gigabytes for millions of them.
/// So where thousands seem open, the text up to there is closed off and tried alone. That throws
/// if they really are nested, and were not just part of a string.
void probeDeepBrackets(const std::shared_ptr<const SourceText>& source, std::string_view text)
{
    constexpr std::size_t suspicious = 2000;
    std::string closers;
    std::size_t end = 0;
    for (const char* byte = text.data(); end < text.size(); ++end, ++byte) {
        if (*byte == '[' || *byte == '{') {
            if (closers.size() == suspicious) {
                break;
            }
            closers += *byte == '[' ? ']' : '}';
        } else if ((*byte == ']' || *byte == '}') && !closers.empty()) {
            closers.pop_back();
        }
    }
    if (end < text.size()) {
        Problems ignored;
        TreeBuilder builder(ignored);
        readYaml(source, std::string(text.substr(0, end)).append(closers.rbegin(), closers.rend()),
                 {}, builder);
    }
}

/// In a large `List` as kubectl prints it, the later half of the items, less the very last.
std::optional<TextRange> separableItems(std::string_view text)
{
    constexpr std::size_t worthAThread = std::size_t{1} << 20;
    constexpr std::size_t none = std::string_view::npos;
    const std::size_t key = text.size() < worthAThread ? none : text.find("\nitems:");
    // An anchor may be used from anywhere after it.
    if (key == none || text.find(": &") != none || text.find("- &") != none) {
        return std::nullopt;
    }
    std::vector<std::size_t> starts;
    for (std::size_t at = text.find('\n', key + 1); at != none; at = text.find('\n', at + 1)) {
        const std::string_view line = text.substr(at + 1, 2);
        if (line == "- ") {
            starts.push_back(at + 1);
        } else if (line.find_first_of(" \r\n#") != 0) {
            break;
        }
    }
    if (starts.size() < 4) {
        return std::nullopt;
    }
    const std::size_t middle = starts[starts.size() / 2];
    return TextRange{middle, starts.back() - middle};
}

/// yaml-cpp alone needs seconds for a cluster's dump, so a second thread reads part of it.
/// Nothing if either part has a fault, which a reading of the whole then explains.
std::optional<std::vector<Value>> parseInTwo(const std::shared_ptr<const SourceText>& source,
                                             const std::string& text, TextRange part,
                                             Problems& problems)
{
    Problems partProblems;
    auto partItems = std::async(std::launch::async, [&] {
        // Every place counts a reference; threads that shared one counter would queue for it.
        const std::shared_ptr<const SourceText> own(
            std::make_shared<std::shared_ptr<const SourceText>>(source), source.get());
        TreeBuilder builder(partProblems);
        builder.open(Value::Kind::Map, {});
        builder.key("items", {});
        const auto error =
            readYaml(own, text.substr(part.start, part.length), {0, part.start}, builder);
        return error ? Value() : builder.close(0)["items"];
    });
    Problems restProblems;
    TreeBuilder builder(restProblems);
    const auto error =
        readYaml(source, std::string(text).erase(part.start, part.length), part, builder);
    const Value moved = partItems.get();
    std::vector<Value> documents = builder.takeDocuments();
    const auto list = std::ranges::find_if(documents, [&](const Value& document) {
        const Place& place = document["items"].place();
        return place.offset < static_cast<int>(part.start) &&
               place.offset + place.length > static_cast<int>(part.start);
    });
    if (error || !moved.isList() || list == documents.end() || !(*list)["items"].isList()) {
        return std::nullopt;
    }
    const Value& kept = (*list)["items"];
    std::vector<Value> items(kept.items().begin(), kept.items().end());
    items.insert(items.end() - 1, moved.items().begin(), moved.items().end());
    *list =
        list->with("items", Value::list(std::move(items)).placed(kept.place(), Origin::Written));
    for (Problems* found : {&restProblems, &partProblems}) {
        std::ranges::move(found->warnings, std::back_inserter(problems.warnings));
    }
    return documents;
}

} // namespace

Parsed parseYaml(const std::shared_ptr<const SourceText>& source, Problems& problems)
{
    std::string text = withPlainLineEnds(source->text);
    probeDeepBrackets(source, text);
    if (const auto part = separableItems(text)) {
        if (auto documents = parseInTwo(source, text, *part, problems)) {
            return std::move(*documents);
        }
    }
    TreeBuilder builder(problems);
    if (const auto error = readYaml(source, std::move(text), {}, builder)) {
        return explainYamlError(source, *error);
    }
    return builder.takeDocuments();
}

} // namespace rollscope
