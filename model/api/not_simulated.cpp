#include "model/api/read_container.h"
#include "model/api/read_object.h"
#include "model/base/overloaded.h"

namespace rollscope {
namespace {

/// Gathers the fields that are set to something other than what the model does anyway.
class LeftOutFields {
public:
    void note(const FieldReader& field, std::string_view modelled = {})
    {
        const Value& value = field.value();
        const bool isPlain = value.isMap()    ? value.members().empty()
                             : value.isList() ? value.items().empty()
                                              : value.text() == modelled;
        if (value.isSet() && !isPlain) {
            m_fields.push_back(field.field());
        }
    }

    void notePodSpec(const FieldReader& spec)
    {
        for (const char* key : {"priorityClassName", "runtimeClassName", "schedulingGates",
                                "readinessGates", "resourceClaims", "resources"}) {
            note(spec[key]);
        }
        note(spec["schedulerName"], "default-scheduler");
        note(spec["restartPolicy"], "Always");
        for (const FieldReader& volume : spec["volumes"].items()) {
            note(volume["ephemeral"]);
        }
        for (const char* list : {"initContainers", "containers"}) {
            for (const FieldReader& container : spec[list].items()) {
                noteContainer(container);
            }
        }
    }

    std::vector<Field> take() { return std::move(m_fields); }

private:
    void noteContainer(const FieldReader& container)
    {
        note(container["restartPolicy"], "Always");
        note(container["restartPolicyRules"]);
        note(container["lifecycle"]["postStart"]);
        if (const FieldReader hook = container["lifecycle"]["preStop"];
            !statedHookLength(hook.value())) {
            note(hook);
        }
        note(container["startupProbe"]["terminationGracePeriodSeconds"]);
        note(container["livenessProbe"]["terminationGracePeriodSeconds"]);
    }

    std::vector<Field> m_fields;
};

} // namespace

std::vector<Field> fieldsNotSimulated(const Object& object)
{
    Problems unused;
    const FieldReader spec = FieldReader(treeOf(object), "", unused)["spec"];
    LeftOutFields fields;
    const Overloaded noteKind{
        [&](const Deployment&) { fields.notePodSpec(spec["template"]["spec"]); },
        [&](const BarePod&) { fields.notePodSpec(spec); },
        [&](const Service&) {
            fields.note(spec["publishNotReadyAddresses"], "false");
            fields.note(spec["sessionAffinity"], "None");
            fields.note(spec["externalTrafficPolicy"], "Cluster");
            fields.note(spec["internalTrafficPolicy"], "Cluster");
            fields.note(spec["trafficDistribution"]);
        },
        [&](const ResourceQuota&) {
            fields.note(spec["scopes"]);
            fields.note(spec["scopeSelector"]);
        },
        [&](const DisruptionBudget&) {
            fields.note(spec["unhealthyPodEvictionPolicy"], "IfHealthyBudget");
        },
        [](const auto&) {},
    };
    std::visit([&](const auto& typed) { noteKind(*typed); }, object);
    return fields.take();
}

} // namespace rollscope
