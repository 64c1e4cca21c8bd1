#include "model/kubernetes/kubectl/completion.h"

#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/resource.h"

#include <algorithm>
#include <set>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

using Candidates = std::set<std::string>;

std::vector<KnownFlag> offeredFlags(const KnownCommand* command)
{
    return knownFlags("namespace,n= help,h" + (command ? ' ' + std::string(command->flags) : ""));
}

/// Parses the complete words of a line, to work out what may come next.
class Completer {
public:
    explicit Completer(const Frame& frame) : m_frame(frame) {}

    void read(const std::string& word)
    {
        if (!m_openFlag.empty()) {
            noteValue(std::exchange(m_openFlag, {}), word);
        } else if (word.starts_with('-')) {
            const std::size_t equals = word.find('=');
            const std::string flag = flagWithValue(word.substr(0, equals));
            if (equals == word.npos) {
                m_openFlag = flag;
            } else {
                noteValue(flag, word.substr(equals + 1));
            }
        } else if (m_command) {
            m_operands.push_back(word);
        } else if (!m_verbs.empty() || (word != "kubectl" && word != "k")) {
            readVerb(word);
        }
        m_isFirstWord = false;
    }

    /// All words that are valid here. The caller filters them by prefix.
    Candidates candidatesFor(const std::string& word) const
    {
        if (!m_openFlag.empty()) {
            return valuesOf(m_openFlag);
        }
        if (!word.starts_with('-')) {
            return m_command ? operands(word) : verbs();
        }
        if (const std::size_t equals = word.find('='); equals != word.npos) {
            return prefixed(word.substr(0, equals + 1),
                            valuesOf(flagWithValue(word.substr(0, equals))));
        }
        Candidates flags;
        for (const KnownFlag& flag : offeredFlags(m_command)) {
            flags.insert("--" + flag.name + (flag.takesValue ? "=" : ""));
        }
        return flags;
    }

private:
    static Candidates prefixed(const std::string& prefix, const Candidates& words)
    {
        Candidates whole;
        for (const std::string& word : words) {
            whole.insert(prefix + word);
        }
        return whole;
    }

    void readVerb(const std::string& word)
    {
        for (const KnownCommand& command : simulatedCommands()) {
            if (command.words() == m_verbs + word) {
                m_command = &command;
            }
        }
        m_verbs += word + ' ';
    }

    void noteValue(const std::string& flag, const std::string& value)
    {
        if (flag == "--namespace") {
            m_namespace = value;
        }
    }

    /// The flag's long name, or empty if it takes no value.
    std::string flagWithValue(const std::string& word) const
    {
        for (const KnownFlag& flag : offeredFlags(m_command)) {
            if (flag.takesValue &&
                (word == "--" + flag.name || (!flag.letter.empty() && word == "-" + flag.letter))) {
                return "--" + flag.name;
            }
        }
        return {};
    }

    Candidates verbs() const
    {
        Candidates words = m_isFirstWord ? Candidates{"kubectl"} : Candidates();
        for (const KnownCommand& command : simulatedCommands()) {
            std::string_view rest = command.words();
            if (rest.starts_with(m_verbs)) {
                rest.remove_prefix(m_verbs.size());
                words.emplace(rest.substr(0, rest.find(' ')));
            }
        }
        return words;
    }

    Candidates names(Type type) const
    {
        Candidates found;
        for (const Resource& resource : allOf(m_frame, type)) {
            if (resource.namespaceName.empty() || resource.namespaceName == m_namespace) {
                found.emplace(resource.name);
            }
        }
        return found;
    }

    Candidates namesUnder(std::string_view typeWord) const
    {
        try {
            const std::vector<const ApiKind*> kinds = kindsNamed(typeWord);
            return kinds.size() == 1 && kinds.front()->type ? names(*kinds.front()->type)
                                                            : Candidates();
        } catch (const Failure&) {
            return {};
        }
    }

    /// The Deployment that the operands name, or else the focus Deployment.
    const Workload& deployment() const
    {
        for (const std::string& operand : m_operands) {
            if (const auto* named = m_frame.findWorkload(operand.substr(operand.find('/') + 1))) {
                return *named;
            }
        }
        return m_frame.focused();
    }

    Candidates containers(const std::string& suffix) const
    {
        Candidates found;
        for (const Container& container : deployment().object->podTemplate->containers) {
            found.insert(container.name + suffix);
        }
        return found;
    }

    Candidates images() const
    {
        Candidates found;
        for (const auto& [name, behaviour] : m_frame.track().images) {
            found.insert(name);
        }
        for (const RevisionId id : deployment().revisions) {
            found.insert(m_frame.revisions[id].podTemplate->mainContainer().image);
        }
        return found;
    }

    Candidates valuesOf(const std::string& flag) const
    {
        Candidates values;
        if (flag == "--output") {
            values = {"custom-columns=", "json", "jsonpath=", "name", "wide", "yaml"};
        } else if (flag == "--type") {
            values = {"json", "merge", "strategic"};
        } else if (flag == "--container" || flag == "--containers") {
            values = containers("");
        } else if (flag == "--filename") {
            for (const auto& [name, objects] : m_frame.track().files) {
                values.insert(name);
            }
        } else if (flag == "--revision" || flag == "--to-revision") {
            for (const RevisionId id : deployment().revisions) {
                values.insert(std::to_string(m_frame.revisions[id].number));
            }
        } else if (flag == "--namespace") {
            for (const Pod& pod : m_frame.pods) {
                values.insert(pod.podTemplate->namespaceName);
            }
        }
        return values;
    }

    Candidates firstOperands() const
    {
        const std::string_view usage = m_command->usage;
        if (usage.starts_with("deployment/")) {
            Candidates workloads;
            for (const Type type : {Type::Deployment, Type::StatefulSet, Type::DaemonSet}) {
                workloads.merge(prefixed(kindOf(type).singular() + '/', names(type)));
            }
            return workloads;
        }
        if (usage.starts_with("service/")) {
            return prefixed("service/", names(Type::Service));
        }
        if (!usage.starts_with("TYPE")) {
            const std::vector<std::string> words = splitAt(usage.substr(0, usage.find(' ')), '|');
            Candidates keywords;
            std::ranges::copy_if(words, std::inserter(keywords, keywords.end()),
                                 [](const std::string& each) { return each.front() >= 'a'; });
            return keywords;
        }
        Candidates types;
        for (const ApiKind& kind : apiKinds()) {
            if (kind.type) {
                types.emplace(m_command->kind == CommandKind::Get ? kind.plural()
                                                                  : kind.singular());
            }
        }
        return types;
    }

    Candidates operands(const std::string& word) const
    {
        const bool followsType = !m_operands.empty() && m_operands.front().find('/') == word.npos;
        const std::size_t equals = word.find('=');
        if (m_command->kind == CommandKind::SetImage &&
            m_operands.size() >= (followsType ? 2U : 1U)) {
            return equals == word.npos ? containers("=")
                                       : prefixed(word.substr(0, equals + 1), images());
        }
        if (const std::size_t slash = word.find('/'); slash != word.npos) {
            return prefixed(word.substr(0, slash + 1), namesUnder(word.substr(0, slash)));
        }
        if (m_command->usage == "NODE") {
            return names(Type::Node);
        }
        if (m_command->usage.starts_with("POD")) {
            return names(Type::Pod);
        }
        if (m_operands.empty()) {
            return firstOperands();
        }
        return followsType ? namesUnder(m_operands.front()) : Candidates();
    }

    const Frame& m_frame;
    std::string m_namespace = m_frame.focused().object->meta.namespaceName;
    bool m_isFirstWord = true;
    std::string m_verbs; ///< "rollout "
    const KnownCommand* m_command = nullptr;
    std::vector<std::string> m_operands;
    std::string m_openFlag; ///< the next word is its value
};

} // namespace
} // namespace rollscope::kubernetes::kubectl

namespace rollscope::kubernetes {

Completion completeKubectl(std::string_view line, const Frame& frame)
{
    const std::string_view finished = line.substr(0, line.rfind(' ') + 1);
    const std::string word(line.substr(finished.size()));
    kubectl::Completer completer(frame);
    for (const std::string& earlier :
         kubectl::splitAtBlanks(finished.substr(finished.find_last_of(";&|") + 1))) {
        completer.read(earlier);
    }
    std::vector<std::string> candidates;
    std::ranges::copy_if(completer.candidatesFor(word), std::back_inserter(candidates),
                         [&](const std::string& each) { return each.starts_with(word); });
    if (candidates.empty()) {
        return {std::string(line), {}};
    }
    // Of sorted words, the first and the last have the least in common.
    const std::string& first = candidates.front();
    std::string completed(finished);
    completed.append(first.begin(), std::ranges::mismatch(first, candidates.back()).in1);
    if (candidates.size() == 1 && !completed.ends_with('=')) {
        completed += ' ';
    }
    return {std::move(completed), std::move(candidates)};
}

} // namespace rollscope::kubernetes
