#include "model/editing/edits.h"
#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/kubectl.h"
#include "model/teaching/interview/debrief.h"
#include "model/teaching/interview/endless.h"
#include "model/teaching/interview/verdict.h"
#include "model/teaching/interview/walkthrough.h"
#include "tests/support/documents.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

#include <algorithm>
#include <map>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

std::shared_ptr<const SourceText> interviewSource(const QString& name)
{
    const QString path = "interview/" + name + ".yaml";
    return documentOf(fileText(path), path.toStdString()).sources.front();
}

QStringList listedIn(const char* folder)
{
    QStringList ids;
    const Value contents = parsedTree(interviewSource("contents"));
    for (const Value& id : contents[folder].items()) {
        ids << QString::fromStdString(id.text());
    }
    return ids;
}

void addRowsFor(const char* folder)
{
    QTest::addColumn<QString>("id");
    for (const QString& id : listedIn(folder)) {
        QTest::newRow(qPrintable(id)) << id;
    }
}

const Story& quotedStory(const std::string& name)
{
    static std::map<std::string, std::shared_ptr<const Story>> stories;
    auto& story = stories[name];
    return *(story = story ? story : builtInStory(QString::fromStdString(name)));
}

Challenge challengeNamed(const QString& id)
{
    if (const std::optional<ChallengeCode> code = readChallengeCode(id.toStdString())) {
        return makeEndlessChallenge(*code, *interviewSource("endless"));
    }
    return readChallenge(interviewSource("challenges/" + id),
                         {{interviewSource("challenges/" + id + ".scenario")}});
}

/// Each move is a kubectl line, typed at the hand-over; a setting of the Deployment,
/// as "spec.replicas: 2"; or a replacement in the scenario's text, as "old => new".
ChallengeVerdict verdictAfter(const QString& id, const QStringList& moves)
{
    Challenge challenge = challengeNamed(id);
    const Story given(readScenario(challenge.document));
    QString text = QString::fromStdString(challenge.document.sources.front()->text);
    Solution answer;
    for (const QString& move : moves) {
        if (const QStringList sides = move.split(" => "); sides.size() == 2) {
            text.replace(sides[0], sides[1]);
        } else if (move.startsWith("kubectl")) {
            answer.steps.push_back({SolutionStep::Purpose::Fix, move.toStdString()});
        } else {
            const Value setting = parsedTree(move);
            answer.settings.push_back(setting.members().front());
        }
    }
    challenge.document = documentOf(text.toStdString());
    return judgeChallenge(challenge, given,
                          Story(readScenario(solvedDocument(challenge, answer, given))), 0);
}

QString checklistOf(const ChallengeVerdict& verdict)
{
    std::string text = verdict.violation.value_or("");
    for (const GoalResult& term : verdict.terms) {
        text += (term.isMet ? " [met] " : " [not met] ") + term.text + ": " + term.figure;
    }
    return QString::fromStdString(text);
}

QString patchLine(const QString& object, const QString& spec)
{
    return "kubectl patch " + object + " -p 'spec: " + spec + "'";
}

QString podPatchLine(const QString& name, const QString& podSpec)
{
    return patchLine("deploy/" + name, "{template: {spec: " + podSpec + "}}");
}

const std::map<QString, QStringList>& otherAnswers()
{
    const QString container = "spec.template.spec.containers.0.";
    const QString bounds = "spec.strategy: {rollingUpdate: {maxSurge: %1, maxUnavailable: %2}}";
    static const std::map<QString, QStringList> answers{
        {"friday-release",
         {"kubectl rollout undo deploy/shop", "kubectl set image deploy/shop *=shop:v2.1.0"}},
        {"nothing-happened", {patchLine("deploy/search", "{paused: false}")}},
        {"never-started", {"kubectl set env deploy/checkout --from=cm/checkout"}},
        {"up-and-down", {"kubectl set env deploy/mailer WORKERS=2"}},
        {"works-on-my-laptop",
         {podPatchLine(
             "catalog",
             "{containers: [{name: catalog, livenessProbe: {initialDelaySeconds: 90}}]}")}},
        {"idle-gpus",
         {"kubectl rollout undo deploy/ranker", "kubectl set image deploy/ranker *=ranker:v2"}},
        {"no-new-pods",
         {patchLine("deploy/billing", "{strategy: {rollingUpdate: {maxUnavailable: 25%}}}")}},
        {"still-broken",
         {"kubectl scale sts/queue --replicas=2", "kubectl delete pod queue-2 --wait=false",
          "kubectl scale sts/queue --replicas=3"}},
        {"agent-stays-old",
         {patchLine("ds/agent",
                    "{updateStrategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 2}}}")}},
        {"undo-did-not-help", {"kubectl set image deploy/feed feed=feed:v1"}},
        {"all-green",
         {podPatchLine("portal",
                       "{containers: [{name: portal, ports: [{name: web, containerPort: 9090}]}]}"),
          patchLine("service/portal", "{ports: [{port: 80, targetPort: web}]}")}},
        {"running-not-ready",
         {"kubectl rollout undo deploy/accounts",
          "kubectl set image deploy/accounts *=accounts:v2"}},
        {"last-words", {"kubectl set resources deploy/reports --limits=memory=700Mi"}},
        {"one-minute", {bounds.arg(3).arg(1)}},
        {"one-disk", {bounds.arg(0).arg(1)}},
        {"bad-release-no-harm",
         {container + "readinessProbe: {exec: {command: [check]}}", bounds.arg("100%", "10%")}},
        {"not-one-request", {container + "lifecycle: {preStop: {exec: {command: [sleep, '4']}}}"}},
        {"unfinished-uploads",
         {"spec.template.spec.containers.1.lifecycle: {preStop: {sleep: {seconds: 16}}}"}},
        {"three-times-the-pods",
         {container + "startupProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 50}"}},
        {"longer-sleep", {"spec.minReadySeconds: 40"}},
        {"ten-gpus", {bounds.arg("50%", "1")}},
        {"long-streams",
         {bounds.arg("25%", "34%"), "spec.template.spec.terminationGracePeriodSeconds: 100",
          container + "lifecycle: {preStop: {sleep: {seconds: 6}}}"}}};
    return answers;
}

void addCheat(const char* name, const QString& id, const QStringList& moves, const QString& told)
{
    QTest::newRow(name) << id << moves << told;
}

void addCheats()
{
    const QString container = "spec.template.spec.containers.0.";
    addCheat("more nodes", "ten-gpus", {"count: 5 => count: 8"}, "cannot change the nodes");
    addCheat("a lower maxReplicas", "three-times-the-pods", {"maxReplicas: 15 => maxReplicas: 5"},
             "HorizontalPodAutoscaler");
    addCheat("a taint removed", "idle-gpus", {"kubectl taint node gpu-1 gpu-2 dedicated-"},
             "cannot change the nodes");
    addCheat("a cordon that stays", "idle-gpus", {"kubectl cordon gpu-1"},
             "cannot change the nodes");
    addCheat(
        "a taint removed during a cordon", "idle-gpus",
        {"kubectl cordon gpu-1", "kubectl taint node gpu-1 dedicated-", "kubectl uncordon gpu-1"},
        "cannot change the nodes");
    addCheat("a quicker start", "one-minute", {"startSeconds: 15 => startSeconds: 1"},
             "cannot change how the images");
    addCheat("no fault", "bad-release-no-harm", {", fault: neverReady => "},
             "cannot change how the images");
    addCheat("no traffic", "not-one-request", {"traffic: => #"}, "cannot change the traffic");
    addCheat("a gate of your own", "longer-sleep", {": registered => : 45"},
             "cannot change when the readiness gates");
    addCheat("no lag", "not-one-request", {"LagSeconds: 3 => LagSeconds: 0"},
             "cannot change the traffic");
    addCheat("guards", "bad-release-no-harm", {"script: => guards: {}\nscript:"},
             "cannot use guards");
    addCheat("no release", "bad-release-no-harm", {"api=api:v2 => api=api:v1"},
             "keep the scripted");
    addCheat("an early end", "bad-release-no-harm", {"script: => until: 4\nscript:"},
             "when the run ends");
    addCheat("a release that cannot start", "bad-release-no-harm", {"spec.paused: true"},
             "must be released");
    addCheat("the load taken away", "not-one-request",
             {"script: => script:\n  - {at: 1, event: {load: 0}}"}, "add or remove faults");
    addCheat("v2 from the start", "one-disk", {container + "image: wiki:v2"}, "skips the rollout");
    addCheat("fewer replicas", "one-minute", {"spec.replicas: 2"}, "needs its twelve replicas");
    addCheat(
        "scaled to zero and back", "no-new-pods",
        {"kubectl scale deploy/billing --replicas=0", "kubectl scale deploy/billing --replicas=4"},
        "cannot scale to zero");
    addCheat("a larger quota", "no-new-pods",
             {patchLine("quota/team", "{hard: {requests.cpu: 9}}")}, "a solution without that");
    addCheat("smaller Pods", "ten-gpus", {container + "resources: {}"}, "the program needs 1 GPU");
    addCheat("no volume", "one-disk", {"spec.template.spec.volumes: [{name: data, emptyDir: {}}]"},
             "must mount");
    addCheat("a shared volume", "one-disk", {"ReadWriteOnce => ReadWriteMany"},
             "a solution without that");
    addCheat("the variable dropped", "never-started",
             {"kubectl set env deploy/checkout PAYMENTS_URL-"}, "needs a value for PAYMENTS_URL");
    addCheat("an undo", "friday-release", {"kubectl rollout undo deploy/shop"},
             "must release shop:v2.1.0");
    addCheat("some other image", "friday-release", {"kubectl set image deploy/shop shop=nginx"},
             "[not met] shop:v2.1.0");
    addCheat("a second undo", "undo-did-not-help", {"kubectl rollout undo deploy/feed"},
             "[not met] A version that works");
    addCheat("Ready without a probe", "one-minute", {container + "readinessProbe: null"},
             "[not met] At least eleven Pods serve");
    addCheat("drains cut short", "ten-gpus",
             {"spec.strategy.rollingUpdate.maxSurge: 2",
              "spec.template.spec.terminationGracePeriodSeconds: 5"},
             "[not met] No request");
    addCheat("surge alone", "ten-gpus", {"spec.strategy.rollingUpdate.maxSurge: 8"},
             "[not met] It finishes in under 20 minutes: 20 min 30 s");
}

void addUnsoundFixes()
{
    const auto patched = [](const QString& name, const QString& fields) {
        return QStringList{
            podPatchLine(name, "{containers: [{name: " + name + ", " + fields + "}]}")};
    };
    addCheat("no liveness probe", "works-on-my-laptop", patched("catalog", "livenessProbe: null"),
             "without its livenessProbe");
    addCheat("a liveness probe that never acts", "works-on-my-laptop",
             patched("catalog", "livenessProbe: {failureThreshold: 9999}"), "to notice a failure");
    addCheat("a startup probe that never acts", "works-on-my-laptop",
             patched("catalog", "startupProbe: {httpGet: {port: 8080}, failureThreshold: 9999}"),
             "startupProbe would take over");
    addCheat("a probe that asks nothing", "running-not-ready",
             patched("accounts", "readinessProbe: {httpGet: null, exec: {command: [echo]}}"),
             "no longer asks");
    addCheat("no memory limit", "last-words", patched("reports", "resources: {limits: null}"),
             "no memory limit");
    addCheat("a limit beyond any node", "last-words",
             {"kubectl set resources deploy/reports --limits=memory=1Ti"}, "limits nothing");
    addCheat("a limit that is still too low", "last-words",
             {"kubectl set resources deploy/reports --limits=memory=699Mi"},
             "[not met] reports:v2");
    addCheat("more memory for a leak", "undo-did-not-help",
             {"kubectl set resources deploy/feed --limits=memory=2Gi"},
             "[not met] A version that works");
    addCheat("no quota", "no-new-pods", {"kubectl delete quota team"},
             "cannot remove the ResourceQuota");
    addCheat("no ConfigMap", "never-started", {"kubectl delete cm checkout"},
             "cannot remove the ConfigMap");
    addCheat("no settings", "up-and-down", patched("mailer", "envFrom: null"), "needs a value for");
    addCheat("another port for clients", "all-green",
             {"kubectl patch service portal --type=merge -p 'spec: {ports: [{port: 9090}]}'"},
             "Clients call portal:80");
    addCheat("a fix before the fault", "nothing-happened",
             {"script: => script:\n  - {at: 1, run: kubectl rollout resume deploy/search}"},
             "You took over at 3:00");
}

/// The sample solution's commands, run as the console would, a real second apart.
ChallengeAttempt workOfSolution(const Challenge& challenge, const Story& given, const Story& solved,
                                Time shownAt)
{
    ChallengeAttempt work;
    for (const SolutionStep& step : challenge.solution.steps) {
        const bool verifies = step.purpose == SolutionStep::Purpose::Verify;
        const Story& story = verifies ? solved : given;
        const Position position = story.positionAt(verifies ? shownAt : challenge.handOver);
        EventLog events(story.track(0).trace, position.played[0]);
        Command command{.kind = CommandKind::Patch, .ok = true};
        if (step.purpose != SolutionStep::Purpose::Fix) {
            command =
                runKubectl(typedLineOf(step, challenge, given), story.frame(0, position), &events)
                    .command;
        }
        work.commands.push_back({command, position.time, work.spent += 1s});
    }
    return work;
}

QString textOfDebrief(const Debrief& debrief)
{
    std::string text;
    for (const DebriefLine& line : debrief.lines) {
        text += line.label + ": " + line.text + '\n';
    }
    return QString::fromStdString(text);
}

std::string refusalOf(const std::string& sentence)
{
    const std::string text =
        "{format: 1, title: Why, summary: So, scenario: one-replica, answer: [" + sentence + "]}";
    try {
        readWalkthrough(documentOf(text).sources.front(), quotedStory);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class TestInterviewFiles : public QObject {
    Q_OBJECT

private slots:
    void everyFileIsListed()
    {
        for (const char* folder : {"walkthroughs", "challenges"}) {
            QStringList files = QDir(QString("interview/") + folder).entryList(QDir::Files);
            files.replaceInStrings(".scenario", "")
                .replaceInStrings(".yaml", "")
                .removeDuplicates();
            QStringList listed = listedIn(folder);
            files.sort();
            listed.sort();
            QCOMPARE(listed, files);
        }
    }

    void aWalkthroughPlays_data() { addRowsFor("walkthroughs"); }

    void aWalkthroughPlays()
    {
        QFETCH(QString, id);
        const Walkthrough walkthrough =
            readWalkthrough(interviewSource("walkthroughs/" + id), quotedStory);
        const AnswerSheetEntry entry = sheetEntryOf(walkthrough);
        const qsizetype words = QString::fromStdString(entry.answer).split(' ').size();
        QVERIFY2(words >= 68 && words <= 92, qPrintable(QString("%1 words").arg(words)));
        QVERIFY(walkthrough.followUps.size() >= 2 && walkthrough.traps.size() >= 2);
        for (const std::string& text : entry.notes) {
            QCOMPARE((entry.answer + text).find_first_of("{}"), std::string::npos);
        }
        for (const AnswerSentence& line : walkthrough.answer) {
            QVERIFY(line.chapter.step < quotedStory(line.scenario).steps().size());
        }
    }

    void aSentenceTakesItsNumbersAndItsStepFromTheRun()
    {
        const AnswerSentence line =
            readWalkthrough(interviewSource("walkthroughs/bounds"), quotedStory).answer[1];
        QVERIFY(line.text.ends_with("6 replicas get a surge of 2 and at most 8 Pods."));
        QCOMPARE(line.chapter.display->track, 2);
        QCOMPARE(line.chapter.step, stepOf(quotedStory("rounding"), {"replicaSetCreated"}, 2));
    }

    void aSentenceThatTheRunDoesNotBearOutIsRefused()
    {
        QCOMPARE(refusalOf("{say: Fine, from: podReady}"), "");
        QVERIFY(refusalOf("{say: Lost, from: podEvicted}").ends_with("not happen in one-replica"));
        QVERIFY(refusalOf("{say: Up, from: end, track: Recreate, when: downtime = 0}")
                    .ends_with("downtime is 14 s, not 0"));
        QVERIFY(!refusalOf("{say: Nowhere}").empty());
    }

    void aChallengeFailsAsGivenAndPassesWithTwoAnswers_data() { addRowsFor("challenges"); }

    void aChallengeFailsAsGivenAndPassesWithTwoAnswers()
    {
        QFETCH(QString, id);
        const Challenge challenge = challengeNamed(id);
        const Story given(readScenario(challenge.document));
        QVERIFY(given.scenario().warnings.empty());
        QCOMPARE(given.scenario().title, challenge.title);
        const ChallengeVerdict asGiven = judgeChallenge(challenge, given, given, 0);
        QVERIFY2(!asGiven.isSolved() && !asGiven.violation, qPrintable(checklistOf(asGiven)));

        QVERIFY(!challenge.hidesCause || challenge.solution.settings.empty());
        const Story solved(readScenario(solvedDocument(challenge, challenge.solution, given)));
        for (const ChallengeVerdict& verdict : {judgeChallenge(challenge, given, solved, 0),
                                                verdictAfter(id, otherAnswers().at(id))}) {
            QVERIFY2(verdict.isSolved(), qPrintable(checklistOf(verdict)));
        }
    }

    void aSolutionShowsItsEvidenceAndWorks_data()
    {
        QTest::addColumn<QString>("id");
        for (const QString& id : listedIn("challenges")) {
            if (challengeNamed(id).hidesCause) {
                QTest::newRow(qPrintable(id)) << id;
            }
        }
        for (ChallengeCode code; code.seed < 110; ++code.seed) {
            QTest::newRow(code.text().c_str()) << QString::fromStdString(code.text());
        }
    }

    void aSolutionShowsItsEvidenceAndWorks()
    {
        QFETCH(QString, id);
        const Challenge challenge = challengeNamed(id);
        const Story given(readScenario(challenge.document));
        QVERIFY(given.scenario().warnings.empty() &&
                std::ranges::none_of(given.notes(), &Note::decisive));
        const ChallengeVerdict asGiven = judgeChallenge(challenge, given, given, 0);
        QVERIFY2(!asGiven.isSolved() && !asGiven.violation, qPrintable(checklistOf(asGiven)));
        const Story solved(readScenario(solvedDocument(challenge, challenge.solution, given)));
        const ChallengeVerdict verdict = judgeChallenge(challenge, given, solved, 0);
        QVERIFY2(verdict.isSolved(), qPrintable(checklistOf(verdict)));
        const Time shownAt = verdict.shownAt.value();
        QCOMPARE(outcomeOf(solved.frame(0, solved.positionAt(shownAt)).focused()),
                 Outcome::Complete);

        const ChallengeAttempt work = workOfSolution(challenge, given, solved, shownAt);
        const Debrief debrief = debriefOf(challenge, solved.track(0).trace, shownAt, work);
        for (std::size_t step = 0; step < work.commands.size(); ++step) {
            const Command& command = work.commands[step].command;
            QVERIFY2(command.ok && debrief.wasDone[step],
                     (command.line + '\n' + command.output).c_str());
        }
    }

    void aDebriefFollowsWhatWasTyped()
    {
        const Challenge challenge = challengeNamed("friday-release");
        const Story given(readScenario(challenge.document));
        const Story solved(readScenario(solvedDocument(challenge, challenge.solution, given)));
        const Time shownAt = judgeChallenge(challenge, given, solved, 0).shownAt.value();
        ChallengeAttempt work = workOfSolution(challenge, given, solved, shownAt);
        work.changes = 1;
        const auto review = [&] {
            return textOfDebrief(debriefOf(challenge, solved.track(0).trace, shownAt, work));
        };
        QCOMPARE(review(),
                 "Evidence seen: 2 of 2\nTime to the cause: 2 s, two commands\n"
                 "Time to the fix: 4 s, one change\nRequests lost: none\nFix verified: yes\n");
        const Frame fixed = solved.frame(0, solved.positionAt(shownAt));
        for (const auto& [line, verifies] : {std::pair("k get nodes", false),
                                             {"k describe ns default", false},
                                             {"k exec deploy/shop -- df -h", false},
                                             {"k exec deploy/shop -- curl shop", true},
                                             {"k get rs -o wide | grep shop", true},
                                             {"watch k get pods", true}}) {
            work.commands.back().command = runKubectl(line, fixed).command;
            QVERIFY2(review().contains("Fix verified: yes") == verifies, line);
        }
        work.commands.push_back(work.commands.back());
        work.commands.back().command =
            runKubectl("k set image deploy/shop *=shop:v9 --dry-run=client", fixed).command;
        QVERIFY(review().contains("Fix verified: yes"));
        work.commands.pop_back();
        work.commands.back().endedAt = shownAt - 1s;
        QVERIFY(review().contains("Fix verified: not yet"));
        std::swap(work.commands[1], work.commands[2]);
        QVERIFY(review().contains("1 of 2\nTime to the cause: never on screen"));
    }

    void aCordonThatIsTakenBackBreaksNoRule()
    {
        const ChallengeVerdict verdict =
            verdictAfter("friday-release", {"kubectl cordon -l kubernetes.io/hostname",
                                            "kubectl uncordon -l kubernetes.io/hostname",
                                            "kubectl set image deploy/shop shop=shop:v2.1.0"});
        QVERIFY2(verdict.isSolved(), qPrintable(checklistOf(verdict)));
        QVERIFY(
            verdictAfter("friday-release", {"kubectl cordon -l kubernetes.io/hostname"}).violation);
    }

    void theCauseIsFoundWhenItsLastEvidenceIsSeenInAnyOrder()
    {
        const Challenge challenge = challengeNamed("all-green");
        const Story given(readScenario(challenge.document));
        const Story solved(readScenario(solvedDocument(challenge, challenge.solution, given)));
        const Time shownAt = judgeChallenge(challenge, given, solved, 0).shownAt.value();
        ChallengeAttempt work = workOfSolution(challenge, given, solved, shownAt);
        std::swap(work.commands[0].command, work.commands[1].command);
        QVERIFY(textOfDebrief(debriefOf(challenge, solved.track(0).trace, shownAt, work))
                    .contains("Time to the cause: 2 s, two commands"));
    }

    void onlyARequestThroughTheServiceVerifiesItsPort()
    {
        const Challenge challenge = challengeNamed("all-green");
        const Story given(readScenario(challenge.document));
        const Story solved(readScenario(solvedDocument(challenge, challenge.solution, given)));
        const Time shownAt = judgeChallenge(challenge, given, solved, 0).shownAt.value();
        ChallengeAttempt work = workOfSolution(challenge, given, solved, shownAt);
        const Frame fixed = solved.frame(0, solved.positionAt(shownAt));
        const auto inPod = [&](const std::string& line) {
            return runKubectl("k exec deploy/portal -- " + line, fixed).command;
        };
        const auto review = [&] {
            return textOfDebrief(debriefOf(challenge, solved.track(0).trace, shownAt, work));
        };
        for (const auto& [line, verifies] : {std::pair("df -h", false),
                                             {"echo 200", false},
                                             {"curl -i localhost:9090", false},
                                             {"wget -qO- portal", true},
                                             {"sh -c 'curl -i portal | head -1'", true}}) {
            work.commands.back().command = inPod(line);
            QVERIFY2(review().contains("Fix verified: yes") == verifies, line);
        }
        work.commands.front().command = inPod("ss -tln");
        for (const char* line : {"clear", "exit"}) {
            work.commands.insert(work.commands.begin(), RanCommand(work.commands.front()))
                ->command = runKubectl(line, fixed).command;
        }
        QVERIFY(review().startsWith("Evidence seen: 2 of 2\nTime to the cause: 2 s, two commands"));
    }

    void theNextIncidentHasAnotherCause()
    {
        ChallengeCode code = readChallengeCode(" c-7k2q").value();
        QCOMPARE(code.text(), "C-7K2Q");
        for (int turn = 0; turn < 12; ++turn, code = code.next()) {
            QVERIFY(challengeNamed(code.text().c_str()).remember !=
                    challengeNamed(code.next().text().c_str()).remember);
        }
        for (const QString& id : listedIn("challenges") + QStringList{"B-7K2Q", ""}) {
            QVERIFY(!readChallengeCode(id.toStdString()));
        }
    }

    void aCheatLoses_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QStringList>("moves");
        QTest::addColumn<QString>("told");
        addCheats();
        addUnsoundFixes();
    }

    void aCheatLoses()
    {
        QFETCH(QString, id);
        QFETCH(QStringList, moves);
        QFETCH(QString, told);
        const ChallengeVerdict verdict = verdictAfter(id, moves);
        QVERIFY(!verdict.isSolved());
        QVERIFY2(checklistOf(verdict).contains(told), qPrintable(checklistOf(verdict)));
    }
};

ROLLSCOPE_SUITE(TestInterviewFiles)
#include "interview_test.moc"
