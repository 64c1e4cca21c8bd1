#include "model/explanation/review/review_report.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <nlohmann/json.hpp>

using namespace rollscope;
using namespace rollscope::testing;

namespace {

using FailureKind = ReviewFailure::Kind;
using ReviewedChange = ReviewedWorkload::Change;

QString server(const QString& name, const QString& tag = "v1")
{
    return QString(R"(---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %1}
spec:
  replicas: 3
  selector: {matchLabels: {app: %1}}
  template:
    metadata: {labels: {app: %1}}
    spec:
      containers:
        - name: main
          image: %1:%2
          ports: [{containerPort: 80}]
          resources: {requests: {cpu: 1}}
          readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}
)")
        .arg(name, tag);
}

QString withSpec(QString workload, const QString& line)
{
    return workload.replace("  replicas: 3\n", "  replicas: 3\n  " + line + '\n');
}

QString withPodSpec(const QString& workload, const QString& line)
{
    return workload + "      " + line + '\n';
}

QString reading(const QString& workload, const QString& source)
{
    return workload + "          envFrom: [" + source + "]\n";
}

QString coreObject(const QString& kind, const QString& name, const QString& rest = {})
{
    return QString("---\napiVersion: v1\nkind: %1\nmetadata: {name: %2}\n%3\n")
        .arg(kind, name, rest);
}

QString serviceFor(const QString& name, const QString& label)
{
    return coreObject("Service", name,
                      "spec: {selector: {app: " + label + "}, ports: [{port: 80}]}");
}

QString nodeOfCpus(int cpus)
{
    return coreObject("Node", "node",
                      QString("status: {allocatable: {cpu: %1, memory: 8Gi}}").arg(cpus));
}

Review reviewed(const QString& before, const QString& after, const ReviewLimits& allowed = {})
{
    return reviewChange(documentOf(before.toStdString(), "old.yaml"),
                        documentOf(after.toStdString(), "new.yaml"), allowed);
}

/// The worst failure of the worst workload.
std::optional<FailureKind> worstFailure(const Review& review)
{
    const auto& failures = review.workloads.at(0).failures;
    return failures.empty() ? std::nullopt : std::optional(failures.front().kind);
}

bool hasNote(const Review& review, std::string_view words)
{
    return std::ranges::any_of(review.allNotes(), [&](const Note& note) {
        return note.message().find(words) != std::string::npos;
    });
}

} // namespace

class TestReview : public QObject {
    Q_OBJECT

private slots:
    void listsOnlyWhatIsTouchedWorstFirst()
    {
        const QString old = server("api") + server("idle") + server("cart");
        const QString next = server("api", "v2") + server("idle") +
                             withSpec(server("cart", "v2"), "strategy: {type: Recreate}");
        const auto json = nlohmann::json::parse(reviewJson(reviewed(old, next)));
        QVERIFY(json["passed"] == false);
        QCOMPARE(json["summaries"].size(), std::size_t{2});
        QVERIFY(json["summaries"][0]["deployment"] == "cart");
        QVERIFY(json["summaries"][0]["downtimeSeconds"] == 11);
        QVERIFY(json["summaries"][1]["durationSeconds"] == 30);
        QVERIFY(json["summaries"][1]["peakPods"] == 5);
        QVERIFY(json["summaries"][1]["peakRequests"]["cpu"] == 5);

        QVERIFY(reviewed(old, next, {.downtime = 11s, .duration = 30s}).passes());
        QVERIFY(!reviewed(old, next, {.downtime = 10s}).passes());
        QCOMPARE(worstFailure(reviewed(old, next, {.downtime = 11s, .duration = 29s})),
                 FailureKind::TooSlow);
    }

    void identicalSidesPassWhateverIsNotSimulated()
    {
        const QString both = withPodSpec(server("web"), "schedulerName: volcano") +
                             "---\napiVersion: kyverno.io/v1\nkind: ClusterPolicy\n"
                             "metadata: {name: rules}\n";
        const Review review = reviewed(both, both);
        QVERIFY(review.passes());
        QVERIFY(review.workloads.empty());
        QVERIFY(!reviewed(both, both + server("api")).passes());
    }

    void anAddedDaemonSetGetsThreeNodes()
    {
        const QString agent =
            server("agent").replace("Deployment", "DaemonSet").remove("  replicas: 3\n");
        QCOMPARE(reviewed("", agent).trace->track().nodes.size(), std::size_t{3});
    }

    void everythingMayBeNewOrRemoved()
    {
        const QString all = server("web") + serviceFor("web", "web");
        const Review added = reviewed("", all);
        QVERIFY(added.passes());
        QCOMPARE(added.workloads.size(), std::size_t{1});
        QCOMPARE(added.workloads[0].change, ReviewedChange::Added);
        QCOMPARE(added.workloads[0].summary.figures.duration, std::optional<Duration>(10s));
        QVERIFY(reviewJson(added).find("rollscope-review") == std::string::npos);

        const Review removed = reviewed(all, "");
        QVERIFY(removed.passes());
        QCOMPARE(removed.workloads.at(0).change, ReviewedChange::Removed);
        QVERIFY_THROWS_EXCEPTION(InputError, reviewed("", serviceFor("web", "web")));
    }

    void aRemovedWorkloadFailsOnlyIfAServiceLosesItsEndpoints()
    {
        const QString blue = withPodSpec(server("blue"), "schedulerName: volcano");
        const QString old = blue + server("green") + serviceFor("web", "blue");
        QCOMPARE(worstFailure(reviewed(old, server("green") + serviceFor("web", "blue"))),
                 FailureKind::EndsDown);
        QVERIFY(reviewed(old, server("green") + serviceFor("web", "green")).passes());
        QVERIFY(reviewed(old, server("green")).passes());

        const QString renamed = server("red") + server("green") + serviceFor("web", "red");
        QCOMPARE(worstFailure(reviewed(old, renamed)), FailureKind::TooMuchDowntime);
        QVERIFY(reviewed(old, renamed, {.downtime = 10s}).passes());
    }

    void aChangedServiceTouchesItsWorkload()
    {
        const QString old = server("web") + serviceFor("web", "web");
        for (const QString& service : {serviceFor("web", "wbe"), QString()}) {
            const Review review = reviewed(old, server("web") + service);
            QCOMPARE(worstFailure(review), FailureKind::EndsDown);
            QCOMPARE(review.workloads[0].change, ReviewedChange::Service);
        }
    }

    void aServicesNewPortIsJudgedBesideAnotherRelease()
    {
        const QString service = serviceFor("web", "web");
        const QString moved = QString(service).replace("port: 80", "port: 80, targetPort: 81");
        const QString web = server("web").remove("          ports: [{containerPort: 80}]\n");
        QVERIFY(
            reviewed(server("api") + web + service, server("api", "v2") + web + service).passes());
        QVERIFY(
            !reviewed(server("api") + web + service, server("api", "v2") + web + moved).passes());
    }

    void aChangeOfLabelsAloneNeedsNoVerdictOnPods()
    {
        const QString old = withPodSpec(server("web"), "schedulerName: volcano");
        const Review review =
            reviewed(old, QString(old).replace("{name: web}", "{name: web, labels: {team: a}}"));
        QVERIFY(review.passes());
        QCOMPARE(review.workloads.at(0).change, ReviewedChange::Settings);
    }

    void namespacesAreKeptApart()
    {
        const auto in = [](const QString& space, QString workload) {
            return workload.replace("{name: web}", "{name: web, namespace: " + space + "}");
        };
        const Review review = reviewed(in("a", server("web")) + in("b", server("web")),
                                       in("a", server("web")) + in("c", server("web")));
        const auto summaries = nlohmann::json::parse(reviewJson(review))["summaries"];
        QCOMPARE(summaries.size(), std::size_t{2});
        QVERIFY(summaries[0]["namespace"] == "c" && summaries[0]["change"] == "added");
        QVERIFY(summaries[1]["namespace"] == "b" && summaries[1]["change"] == "removed");
    }

    void theOldSidesClusterStays()
    {
        const QString old = server("web") + nodeOfCpus(3);
        QCOMPARE(worstFailure(reviewed(old, server("web", "v2"))), FailureKind::Stalls);
        QCOMPARE(worstFailure(reviewed(server("web"), server("web", "v2") + nodeOfCpus(3))),
                 FailureKind::Stalls);
        QCOMPARE(worstFailure(reviewed(old, server("web").replace("replicas: 3", "replicas: 4"))),
                 FailureKind::Stalls);
        QVERIFY(reviewed(old, server("web", "v2") + nodeOfCpus(5)).passes());

        const Review endless =
            reviewed(old, withSpec(server("web", "v2"), "progressDeadlineSeconds: 2147483647"));
        QCOMPARE(endless.workloads.at(0).summary.figures.outcome, Outcome::Running);
        QCOMPARE(worstFailure(endless), FailureKind::Stalls);
    }

    void aRemovedQuotaIsDeletedUnlessAScenarioHasIt()
    {
        const QString quota = coreObject("ResourceQuota", "team", "spec: {hard: {pods: 3}}");
        QVERIFY(!reviewed(server("web") + quota, server("web", "v2") + quota).passes());
        QVERIFY(reviewed(server("web") + quota, server("web", "v2")).passes());

        const auto item = [](const QString& object) {
            return "\n  - " + object.mid(4).replace("\n", "\n    ");
        };
        const QString scenario = "images: {'web:v3': {fault: crash}}\nuntil: 1\nobjects:";
        QCOMPARE(worstFailure(
                     reviewed(scenario + item(server("web")) + item(quota), server("web", "v2"))),
                 FailureKind::Stalls);
        QVERIFY(reviewed(scenario + item(server("web")), server("web", "v2")).passes());
        QVERIFY(!reviewed(scenario + item(server("web")), server("web", "v3")).passes());
    }

    void aRefusalFailsEvenIfTheUnknownIsAllowed()
    {
        const ReviewLimits lenient{.allowsUnknown = true};
        QCOMPARE(worstFailure(
                     reviewed(server("web"), server("web").replace("app: web", "app: x"), lenient)),
                 FailureKind::Refused);
        const QString old = server("web") + coreObject("ResourceQuota", "team",
                                                       "spec: {hard: {count/deployments.apps: 1}}");
        QVERIFY(!reviewed(old, old + server("api"), lenient).passes());
    }

    void aDecisiveNoteFailsUnlessAllowed()
    {
        const QString next = withPodSpec(server("web", "v2"), "schedulerName: volcano");
        QVERIFY(!reviewed(server("web"), next).passes());
        const Review allowed = reviewed(server("web"), next, {.allowsUnknown = true});
        QVERIFY(allowed.passes());
        QVERIFY(reviewText(allowed).find("schedulerName") != std::string::npos);
    }

    void aChangeThatTheRunCannotShowIsDecisive()
    {
        QVERIFY(
            !reviewed(server("web") + server("web"), server("web", "v2") + server("web")).passes());
        const QString kustomization = server("web") + "---\nkind: Kustomization\n";
        QVERIFY(
            !reviewed(kustomization, kustomization + "images: [{name: web, newTag: v2}]").passes());
        QVERIFY(reviewed(kustomization, kustomization + "resources: [web.yaml]").passes());
        const QString rollout = server("web")
                                    .replace("apps/v1", "argoproj.io/v1alpha1")
                                    .replace("Deployment", "Rollout");
        const QString rest = server("api") + serviceFor("web", "web");
        QVERIFY(!reviewed(rollout + rest, rest).passes());
    }

    void warnsOfDroppedReplicasAndProbes()
    {
        const Review dropped = reviewed(server("web"), server("web").remove("  replicas: 3\n"));
        QVERIFY(hasNote(dropped, "from 3 to 1"));
        QCOMPARE(dropped.workloads.at(0).change, ReviewedChange::Replicas);
        const Review probe =
            reviewed(server("web"), server("web").replace("readiness", "liveness"));
        QVERIFY(hasNote(probe, "the readinessProbe of the container main is removed"));
        QVERIFY(!hasNote(reviewed(server("web"), server("web", "v2")), "is removed"));
    }

    void aDanglingReferenceFails_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("field");
        QTest::newRow("ConfigMap") << "ConfigMap" << "configMapRef";
        QTest::newRow("Secret") << "Secret" << "secretRef";
    }

    void aDanglingReferenceFails()
    {
        QFETCH(QString, kind);
        QFETCH(QString, field);
        const auto side = [&](const QString& tag, const QString& reference, const QString& name) {
            return reading(server("web", tag), "{" + field + ": {name: " + reference + "}}") +
                   coreObject(kind, name);
        };
        const QString old = side("v1", "settings", "settings");
        const ReviewLimits lenient{.allowsUnknown = true};
        for (const QString& next :
             {side("v2", "setings", "settings"), side("v2", "settings", "setings"),
              side("v1", "settings", "options")}) {
            const Review review = reviewed(old, next, lenient);
            QVERIFY(!review.passes());
            QVERIFY(hasNote(review, "no new Pod starts"));
            QVERIFY(!hasNote(review, "exists and works"));
        }
        QVERIFY(!reviewed(old, side("v2", "options", "settings")).passes());
        QVERIFY(reviewed(old, side("v2", "options", "options")).passes());
        QVERIFY(reviewed(old, side("v2", "setings, optional: true", "settings")).passes());
        QVERIFY(reviewed(side("v1", "vault-1", "settings"), side("v2", "vault-2", "settings"))
                    .passes());
    }

    void aMissingObjectLeavesTheOutcomeUnknown()
    {
        const QString settings = coreObject("ConfigMap", "settings");
        const Review review = reviewed(
            reading(server("web"), "{configMapRef: {name: settings}}") + settings,
            reading(server("web"), "{configMapRef: {name: setings}}") + settings, {.duration = 1s});
        QCOMPARE(review.workloads.at(0).failures.size(), 1U);
        QCOMPARE(worstFailure(review), FailureKind::MissingObject);
        const QString text = QString::fromStdString(reviewText(review)).simplified();
        QVERIFY2(text.contains("missing object unknown unknown"), qPrintable(text));
    }

    void adviceOnARemovedConfigMapPointsAtTheReference()
    {
        const QString source = "{configMapRef: {name: settings}}";
        const Review review =
            reviewed(reading(server("web"), source) + coreObject("ConfigMap", "settings"),
                     reading(server("web", "v2"), source));
        const Frame& last = review.trace->lastFrame();
        const Advice advice = adviceOn(last, diagnose(last).findings.at(0));
        QVERIFY(advice.field && advice.field->path.ends_with("envFrom"));
    }

    void aSecretMayComeFromAController()
    {
        const QString source = "{secretRef: {name: token}}";
        const Review review =
            reviewed(reading(server("web"), source) + coreObject("Secret", "token"),
                     reading(server("web", "v2"), source) +
                         coreObject("SealedSecret", "token").replace("v1", "bitnami.com/v1"));
        QVERIFY(review.passes());
    }

    void aPausedReleaseIsResumed()
    {
        const Review review =
            reviewed(server("web"), withSpec(server("web", "v2"), "paused: true"));
        QCOMPARE(review.workloads.at(0).summary.figures.outcome, Outcome::Complete);
        QVERIFY(hasNote(review, "paused"));
    }

    void usersTextStaysText()
    {
        const QString name = "<img>|*a*[b](https://c)@d\n# e";
        const Review review = reviewChange(
            documentOf(server("web").toStdString()),
            documentOf(server("web").remove("  replicas: 3\n").toStdString(), name.toStdString()),
            {});
        const QString markdown = QString::fromStdString(reviewMarkdown(review));
        QVERIFY2(markdown.contains(R"(&lt;img&gt;\|\*a\*\[b\](https:&#8203;//c)@&#8203;d \# e)"),
                 qPrintable(markdown));
        QVERIFY(reviewText(review).find("\n# e") == std::string::npos);
    }
};

ROLLSCOPE_SUITE(TestReview)

#include "review_test.moc"
