#include "model/scenario/script_reach.h"

#include "model/api/namespaces.h"
#include "model/api/patch.h"
#include "model/api/read_object.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/scenario/trees.h"
#include "model/source/parse.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace rollscope {
namespace {

/// A kubectl line, read only far enough to size a cluster. Running it is what judges it.
class SkimmedLine {
public:
    explicit SkimmedLine(std::string_view line)
    {
        char quote = 0;
        m_words.emplace_back();
        for (std::size_t at = 0; at < line.size(); ++at) {
            const char character = line[at];
            if (character == '\\' && quote != '\'' && at + 1 < line.size()) {
                m_words.back() += line[++at];
            } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
                quote = quote == 0 ? character : '\0';
            } else if (quote != 0 || character != ' ') {
                m_words.back() += character;
            } else if (!m_words.back().empty()) {
                m_words.emplace_back();
            }
        }
    }

    const std::vector<std::string>& words() const { return m_words; }
    bool has(std::string_view word) const { return std::ranges::count(m_words, word) > 0; }

    std::string flag(std::initializer_list<std::string> spellings) const
    {
        for (std::size_t at = 0; at < m_words.size(); ++at) {
            for (const std::string& spelling : spellings) {
                if (m_words[at] == spelling && at + 1 < m_words.size()) {
                    return m_words[at + 1];
                }
                if (m_words[at].starts_with(spelling + '=')) {
                    return m_words[at].substr(spelling.size() + 1);
                }
            }
        }
        return "";
    }

private:
    std::vector<std::string> m_words;
};

std::shared_ptr<const Deployment> validDeployment(const Value& tree)
{
    Problems ignored;
    const auto object =
        tree["kind"].text() == "Deployment" ? readObject(tree, ignored) : std::nullopt;
    const auto* deployment =
        object ? std::get_if<std::shared_ptr<const Deployment>>(&*object) : nullptr;
    return deployment ? *deployment : nullptr;
}

void addVersion(Reach& reach, const std::shared_ptr<const Deployment>& version)
{
    if (!version) {
        return;
    }
    reach.releases += !reach.versions.empty() &&
                              version->podTemplate->tree != reach.versions.back()->podTemplate->tree
                          ? 1
                          : 0;
    reach.versions.push_back(version);
    reach.replicas = std::max(reach.replicas, version->replicas);
    for (const Container& container : version->podTemplate->containers) {
        reach.images.insert(container.image);
    }
}

Value patchOfLine(const SkimmedLine& line)
{
    try {
        Problems ignored;
        const auto documents = parseDocuments(
            std::make_shared<const SourceText>(SourceText{"patch", line.flag({"-p", "--patch"})}),
            ignored);
        return documents.size() == 1 && documents.front().isMap() ? documents.front() : Value();
    } catch (const InputError&) {
        return {};
    }
}

/// `--requests=cpu=2,memory=1Gi`, as a patch for every container that the line may mean.
Value patchOfResources(const SkimmedLine& line, const Deployment& deployment)
{
    Value resources;
    for (const std::string side : {"requests", "limits"}) {
        const std::string amounts = line.flag({"--" + side});
        for (std::string_view rest = amounts; !rest.empty();) {
            const std::string_view pair = rest.substr(0, rest.find(','));
            const std::size_t equals = pair.find('=');
            resources = resources.withAt({side, pair.substr(0, equals)},
                                         Value::string(std::string(pair.substr(equals + 1))));
            rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
        }
    }
    const std::string only = line.flag({"-c", "--containers"});
    std::vector<Value> containers;
    for (const Container& container : deployment.podTemplate->containers) {
        if (container.role == Container::Role::Main &&
            (only.empty() || only == "*" || only == container.name)) {
            containers.push_back(
                mapOf({{"name", Value::string(container.name)}, {"resources", resources}}));
        }
    }
    return Value().withAt({"spec", "template", "spec", "containers"},
                          Value::list(std::move(containers)));
}

/// As kubectl looks for a name: without `-n`, in the focus's namespace and then in any.
Reach* reachNamed(std::map<std::string, Reach>& reaches, const Track& track,
                  const std::string& space, const std::string& name)
{
    auto found =
        reaches.find((space.empty() ? track.focus->meta.namespaceName : space) + '/' + name);
    if (found == reaches.end() && space.empty()) {
        found = std::ranges::find_if(reaches, [&](const auto& each) {
            return each.second.versions.front()->meta.name == name;
        });
    }
    return found == reaches.end() ? nullptr : &found->second;
}

void followLine(Reach& reach, const SkimmedLine& line)
{
    const auto current = reach.versions.back();
    if (line.has("scale")) {
        const std::string count = line.flag({"--replicas"});
        int replicas = 0;
        std::from_chars(count.data(), count.data() + count.size(), replicas);
        reach.replicas = std::max(reach.replicas, replicas);
    } else if (line.has("patch") || line.has("resources")) {
        const Value patch =
            line.has("patch") ? patchOfLine(line) : patchOfResources(line, *current);
        if (patch.isSet()) {
            addVersion(reach,
                       validDeployment(strategicMerge(current->tree, patch, Origin::Command)));
        }
    } else if (line.has("set") || line.has("undo") || line.has("restart")) {
        ++reach.releases;
        for (const std::string& word : line.words()) {
            if (line.has("image") && !word.starts_with('-') &&
                word.find('=') != std::string::npos) {
                reach.images.insert(word.substr(word.find('=') + 1));
            }
        }
    }
}

} // namespace

std::map<std::string, Reach> reachOf(const Track& track, Problems& problems)
{
    std::map<std::string, Reach> reaches;
    for (const Object& object : track.objects) {
        if (const auto* deployment = std::get_if<std::shared_ptr<const Deployment>>(&object)) {
            addVersion(reaches[qualifiedName((*deployment)->meta)], *deployment);
        }
    }
    std::set<std::string_view> linesSeen;
    for (const ScriptEntry& entry : track.script) {
        const auto* command = std::get_if<KubectlLine>(&entry.action);
        if (!command || !linesSeen.insert(command->text).second) {
            continue;
        }
        const SkimmedLine line(command->text);
        if (const auto file = track.files.find(line.flag({"-f", "--filename"}));
            file != track.files.end()) {
            for (const Value& tree : file->second) {
                if (const auto deployment = validDeployment(tree)) {
                    addVersion(reaches[qualifiedName(deployment->meta)], deployment);
                }
            }
        }
        const std::string space = line.flag({"-n", "--namespace"});
        for (const std::string& word : line.words()) {
            Reach* named = reachNamed(reaches, track, space, baseName(word));
            if (named == nullptr) {
                continue;
            }
            followLine(*named, line);
            if (named->replicas > limits::replicas) {
                problems.error(entry.place,
                               fmt::format("This scales past the limit of {} replicas.",
                                           groupedDigits(limits::replicas)));
                return reaches;
            }
        }
    }
    return reaches;
}

} // namespace rollscope
