#include "model/base/text.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/json_path.h"
#include "model/kubernetes/kubectl/resource.h"
#include "model/kubernetes/kubectl/served_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

/// One value of `--for`.
class WaitCondition {
public:
    explicit WaitCondition(const std::string& text)
        : m_kind(lowerCase(text.substr(0, text.find('='))))
    {
        const std::string rest = text.substr(std::min(m_kind.size() + 1, text.size()));
        if (!isListed("create delete", lowerCase(text)) &&
            (!isListed("condition jsonpath", m_kind) || rest.empty())) {
            throw Failure(fmt::format("error: unrecognized condition: \"{}\"", text));
        }
        const std::size_t pathEnd = rest.find_last_of("}]");
        const std::size_t equals = rest.find('=', pathEnd == std::string::npos ? 0 : pathEnd);
        m_subject = rest.substr(0, equals);
        m_value = equals == std::string::npos ? "" : rest.substr(equals + 1);
    }

    bool isDeletion() const { return m_kind == "delete"; }
    bool isCreation() const { return m_kind == "create"; }

    bool holdsFor(const Value& tree) const
    {
        if (m_kind == "jsonpath") {
            const std::vector<Value> values = valuesAtPath(tree, m_subject);
            return !values.empty() && (m_value.empty() || plainText(values.front()) == m_value);
        }
        return isCreation() ||
               std::ranges::any_of(
                   tree.at({"status", "conditions"}).items(), [&](const Value& condition) {
                       return lowerCase(condition["type"].text()) == lowerCase(m_subject) &&
                              lowerCase(condition["status"].text()) ==
                                  (m_value.empty() ? "true" : lowerCase(m_value));
                   });
    }

private:
    std::string m_kind;
    std::string m_subject;
    std::string m_value;
};

/// Waits for the objects that matched when the command began.
class ConditionWatch {
public:
    ConditionWatch(WaitCondition condition, const std::vector<Resource>& resources)
        : m_condition(std::move(condition))
    {
        for (const Resource& each : resources) {
            m_awaited.push_back({each.type, std::string(each.name), std::string(each.namespaceName),
                                 each.reference()});
        }
    }

    bool operator()(const CommandCall& call)
    {
        if (m_condition.isCreation()) {
            const std::vector<Resource> found =
                findResourcesIgnoringMissing(call, call.arguments.operands());
            std::ranges::for_each(found, [&](const Resource& each) {
                call.print(each.reference() + " condition met");
            });
            return !found.empty();
        }
        std::erase_if(m_awaited, [&](const Awaited& awaited) {
            const std::optional<Resource> found =
                findResource(call.frame, awaited.type, awaited.name, awaited.namespaceName);
            if (!found && !m_condition.isDeletion()) {
                throw Failure(fmt::format("Error from server (NotFound): {} not found",
                                          quotedReference(awaited.type, awaited.name)));
            }
            const bool isMet = m_condition.isDeletion()
                                   ? !found
                                   : m_condition.holdsFor(servedTree(call.frame, *found));
            if (isMet) {
                call.print(awaited.reference + " condition met");
            }
            return isMet;
        });
        return m_awaited.empty();
    }

    /// "deployments/web"
    std::string unmet() const
    {
        return m_awaited.empty()
                   ? "its creation"
                   : kindOf(m_awaited.front().type).plural() + '/' + m_awaited.front().name;
    }

private:
    struct Awaited {
        Type type = Type::Pod;
        std::string name;
        std::string namespaceName;
        std::string reference;
    };

    WaitCondition m_condition;
    std::vector<Awaited> m_awaited;
};

} // namespace

void runWait(const CommandCall& call)
{
    const Duration timeout = call.timeout(30s);
    const WaitCondition condition(call.arguments.text("for"));
    const std::vector<std::string>& operands = call.arguments.operands();
    const bool mayBeAbsent = condition.isCreation() || condition.isDeletion();
    const std::vector<Resource> resources =
        mayBeAbsent ? findResourcesIgnoringMissing(call, operands) : findResources(call, operands);
    if (std::ranges::count(resources, Type::Other, &Resource::type) > 0) {
        throw notSimulated("waiting for this resource type");
    }
    if (call.output.failed) {
        return;
    }
    if (resources.empty() && !mayBeAbsent) {
        call.output.standardError.clear();
        throw Failure("error: no matching resources found");
    }
    ConditionWatch watch(condition, resources);
    if (watch(call)) {
        return;
    }
    // A script cannot wait, so it checks once, as --timeout=0 does.
    if (!call.shell.mayBlock || call.arguments.duration("timeout") == 0s) {
        throw Failure("error: condition not met for " + watch.unmet());
    }
    const std::string error = "error: timed out waiting for the condition" +
                              (resources.size() == 1 ? " on " + watch.unmet() : "");
    call.block({.poll = std::move(watch), .timeout = timeout, .timeoutError = error});
}

} // namespace rollscope::kubernetes::kubectl
