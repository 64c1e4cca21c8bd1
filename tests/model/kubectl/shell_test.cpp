#include "model/explanation/story/story.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/kubectl/running_command.h"
#include "model/kubernetes/kubectl/shell.h"
#include "tests/model/kubectl/sample_cluster.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <QTest>

using namespace rollscope;
using namespace rollscope::testing;

class TestKubectlShell : public QObject {
    Q_OBJECT

    static std::string sampleWith(const QStringList& lines, int until, const QString& moreKeys = {})
    {
        QString keys = QString("until: %1\n%2\nscript:\n").arg(until).arg(moreKeys);
        for (QString line : lines) {
            keys += "- at: 1\n  run: |-\n    " + line.replace("\n", "\n    ") + '\n';
        }
        return fileText("tests/model/kubectl/cluster.scenario.yaml") + keys.toStdString();
    }

    static std::vector<Command> commandsOf(const Trace& trace)
    {
        std::vector<Command> commands;
        for (const Event& event : trace.events()) {
            if (const auto* ran = event.as<CommandRan>()) {
                commands.push_back(*ran->command);
            }
        }
        return commands;
    }

    /// Hides generated names, addresses and times, and leaves out the fields that are not
    /// simulated.
    static QStringList comparable(const QString& output)
    {
        static const QRegularExpression chance(
            R"((?<=web-|hash=)([a-z0-9]{8,10}(-[a-z0-9]{5})?|[a-z0-9]{5})\b|10\.\d+\.\d+\.\d+|\b3\d{4}\b|\d{4}-\S+Z|(?<=   )\d+[sd] *?(?=$|   \w))",
            QRegularExpression::MultilineOption);
        static const QRegularExpression bookkeeping(
            R"(\n *(uid|generation|observedGeneration|resourceVersion(?=: .\d)|lastUpdateTime|message):.*)");
        static const QRegularExpression transition(R"(lastTransitionTime:.*\n *)");
        static const QRegularExpression gap(R"((?<=\S)  +)");
        QString text =
            QString(output).remove(bookkeeping).remove(transition).replace(",\n    }", "\n    }");
        return (text.contains(chance) ? text.replace(chance, "X").replace(gap, " ") : text)
            .split('\n');
    }

    /// What a command that is typed at t = 1 prints, each line after its time.
    static QStringList streamed(const QStringList& before, const QString& line,
                                const QString& moreKeys = {}, Duration step = 200s)
    {
        kubectl::ShellState shell;
        shell.mayBlock = true;
        const Trace start = traceOf(sampleWith(before, 1, moreKeys));
        kubectl::CommandOutput first = kubectl::runPipeline(
            kubectl::pipelinesOf(line.toStdString()).front(), start.lastFrame(), nullptr, shell);
        const QStringList own = first.scriptLine.empty()
                                    ? QStringList()
                                    : QStringList{QString::fromStdString(first.scriptLine)};
        const Trace trace = traceOf(sampleWith(before + own, 700, moreKeys));
        QStringList lines;
        const auto add = [&](Time at, const std::string& text) {
            for (const QString& each :
                 QString::fromStdString(text).split('\n', Qt::SkipEmptyParts)) {
                lines << QString("%1 %2").arg(at / 1s).arg(
                    each.simplified().replace(QRegularExpression(R"(web-\w+-\w+)"), "POD"));
            }
        };
        add(1s, first.result.command.output);
        if (first.watch) {
            kubectl::RunningCommand running(trace, 1s, *first.watch, shell);
            for (Time time = 1s; !running.hasEnded() && time <= 601s + step; time += step) {
                for (const auto& printed : running.advanceTo(time)) {
                    add(printed.at, printed.text);
                }
            }
            lines << (running.hasEnded() ? QString("%1 %2")
                                               .arg(running.now() / 1s)
                                               .arg(running.hasFailed() ? "fails" : "ends")
                                         : "runs on");
        }
        return lines;
    }

    static constexpr auto release = "kubectl set image deploy/web web=web:v2";

    static void row(const char* script, const char* line, const char* pattern)
    {
        QTest::addRow("%s / %s", script, line) << script << line << pattern;
    }

    static void addShellRows()
    {
        row("", "k get deploy nope 2>/dev/null && echo yes || echo no; echo done", "^no\ndone$");
        row("", "P=$(k get po -o name | head -1); k get $P -o jsonpath={.spec.nodeName}",
            "^node-1$");
        row("", "k get po -o name | xargs k get --no-headers | wc -l", "^2$");
        row("", "k get po -o json | jq -r '.items[].status.phase'", "^Running\nRunning$");
        row("", "k get deploy web -o yaml > d.yaml; grep -c image: d.yaml; ls", "^1\nd.yaml$");
        row("", "k get po -o json | jq '.items | length'", "^2$");
        row("", "k get po -o json | jq -c '.items[0] | keys'", R"(^\["apiVersion","kind",)");
        row("", "k get po -o json | jq '.items | paths'", "is not simulated");
        row("", "echo a > one; echo b > two; diff -u one two", "\n-a\n\\+b$");
        row("", "echo 'a b c' | cut -d' ' -f2-", "^b c$");
        row("", "k get po | grep '\\(a\\)\\1'", "is not simulated");
        row("", "k get po | grep -E '('", "^grep: ");
        row("", "k get po | grep -P a", "is not simulated");
        row("", "k get po |", "^syntax error");
        row("", "for i in 1 2; do k exec deploy/web -- curl -s web; done | sort -u | wc -l", "^2$");
        row("", "k exec deploy/web -- sh -c 'for i in $(seq 3); do curl -s web; done' | grep -c ok",
            "^3$");
        row("", "k exec deploy/web -- sh -c 'curl -s nope'; echo $?",
            "^6\ncommand terminated with exit code 6$");
        row("", "for i in {1..2000000000}; do echo; done", "^error: a loop of more than 200");
        row("", "for i in 1; do for j in 1; do echo; done; done", "^error: a loop inside a loop");
        row("", "for i in 1; do watch 'for j in 1; do echo; done'; done", "a loop inside a loop");
        row("", "for i in 1; do echo", "^error: a loop other than");
        row("", "echo $(k delete po --all)", "^error: a change inside another");
        row("", "while true; do k get po; sleep 1; done", "^error: the shell's .while. is not.*$");
        row("", "echo a | awk 'BEGIN {n=1}'", "is not simulated");
        row("", R"(k get po | awk 'NR>1 && $3!="Pending" {print $2}')", "^1/1\n1/1$");
        row("", "echo a | sed y/a/b/", "is not simulated");
    }

    static void addLoopRows()
    {
        row("", "for i in {3..1}; do echo $i >> f; last=$i; done; cat f; echo $last",
            "^3\n2\n1\n1$");
        row("",
            "for i in a b c d; do echo $i | grep -q a && continue; echo $i | grep -q c && break; "
            "echo $i; done; echo end",
            "^b\nend$");
        row("", "break", "only meaningful in a");
        row("", "x=$(echo a > f); cat f", "^a$");
        row("", "k port-forward svc/web 9000:80 &> /dev/null & for i in 1; do kill %1; done; jobs",
            "^.1.. +Terminated[^\n]*$");
        row("", "k port-forward deploy/web 81 & for i in 1 2; do curl localhost:81; done",
            R"((?s)\(52\).*\(7\))");
        row("for d in web; do k rollout restart deploy/$d; done", "k get rs -o name | wc -l",
            "^2$");
        row("k get po -o name | xargs -I{} k annotate {} a=b", "k get po -o yaml | grep -c 'a: b'",
            "^2$");
        row("", "for i in 3 4; do k scale deploy/web --replicas=$i; done",
            "^error: a loop that changes one object twice");
        row("", "for d in web; do k rollout restart deploy/$d; k rollout status deploy/$d; done",
            "^error: reading the cluster after a change");
    }

    static void addPodLabelRows()
    {
        const char* labelled = "k label $(k get po -o name | head -1) debug=true";
        row(labelled, "k get po -l debug=true -o name | wc -l; k get deploy --no-headers",
            "^1\nweb +2/2");
        row("k label po --all debug=true; k label po --all debug-", "k get po -l debug",
            "^No resources");
        row("", "k label po --all app=other --overwrite", "a selector uses, is not simulated");
        row("", "k label po --all pod-template-hash-", "a selector uses, is not simulated");
        row(labelled, "k set selector svc web debug=true",
            "^error: selecting by the label .debug.");
    }

    static void addJqValueRows()
    {
        const auto gives = [](const std::string& arguments, const QString& text) {
            row("", ("jq -ncr " + arguments).c_str(),
                qPrintable('^' + QRegularExpression::escape(text) + '$'));
        };
        gives("'[1,2,3] | del(.[0],.[1]), del(.[-1],.[2]), del(.[] | select(. > 1))'",
              "[3]\n[1,2]\n[1]");
        gives("'{a: null, b: 1} | del(.a, .c.d)'", R"({"b":1})");
        gives(R"('["a1", "d"] | map(test("\\d"))')", "[true,false]");
        gives(R"('["a-1.b", "a 1"] | map(test("^[\\w\\-\\.]+?$"))')", "[true,false]");
        gives(R"('["X.", "xy"] | map(test("x\\."; "i"))')", "[true,false]");
        gives("'[{a: 10}, {a: 2}] | sort'", R"([{"a":2},{"a":10}])");
        gives("'{} | .c.d = null'", R"({"c":{"d":null}})");
        gives("'[\"a\\\"b\", 1, \"c\\td\"] | @csv, @tsv'", "\"a\"\"b\",1,\"c\td\"\na\"b\t1\tc\\td");
        gives("--arg a 1 --argjson b 2 '[$a, $b, {$b}]'", R"(["1",2,{"b":2}])");
        gives("'1 as $n | [(2, 3) as $n | $n] + [$n]'", "[2,3,1]");
        gives("'[2, 10, 1] | [max, min, max_by(-.), ([] | max)]'", "[10,1,1,null]");
        gives(R"('"aGk=" | @base64d | ., @base64')", "hi\naGk=");
        row("", "jq -n '$n'", "^jq: error: .n is not defined");
        row("", "k get po | jq .", "^jq: parse error");
        row("", "k get po -o yaml | jq .", "^jq: parse error");
        row("", R"(echo '1 "a" [2] null' | jq -sc .)", R"(^\[1,"a",\[2\],null\]$)");
    }

    static void addJqRows()
    {
        const auto jq = [](const std::string& arguments, const char* pattern) {
            row("", ("k get po -o json | jq " + arguments).c_str(), pattern);
        };
        jq(R"(-r '.items[] | select(.status.phase == "Running") | .spec.nodeName')",
           "^node-1\nnode-1$");
        jq(R"('.items[] | select(.status.phase != "Running")')", "^$");
        jq("-c '.items[0] | {z: .status.phase, kind}'", R"(^\{"z":"Running","kind":"Pod"\}$)");
        jq("'{a: [1]}'", "^\\{\n  .a.: \\[\n    1\n  \\]\n\\}$");
        jq("-c '[.items[].spec.containers[].image] | unique'", R"(^\["web:v1"\]$)");
        jq("-c '.items | map(.status.containerStatuses[0].restartCount < 1)'",
           R"(^\[true,true\]$)");
        jq("-c '[1, 2, 3, 4] | map(select(. > 1 and . <= 3 or . == 1 | not))'", R"(^\[4\]$)");
        jq("-r '.items[-1] | \"\\(.kind) on \\(.spec[\"nodeName\"]) \\(.nope // \"none\")\"'",
           "^Pod on node-1 none$");
        jq("-r '.items[0] | [.kind, 1 + 2 * 3] | @tsv'", "^Pod\t7$");
        jq("-c '[3, 1, 3] | group_by(.) | map(length), add'", R"(^\[1,2\]\n\[1,3,3\]$)");
        jq(R"(-r 'if .items | any(.metadata.name | test("^web-")) then "yes" else "no" end')",
           "^yes$");
        jq("-c '[.items[].kind[]?]'", R"(^\[\]$)");
        jq("-c '.items[]' | jq -r .kind", "^Pod\nPod$");
        jq("-c '{a: [{b: 1, c: 2}], d: 3} | del(.a[].b, .d) | .e.f = .a[0].c'",
           "^..a.:...c.:2..,.e.:..f.:2..$");
        jq("-e .nope || echo failed", "^null\nfailed$");
        jq(".items.name", "^jq: error: Cannot index array with .name.$");
        jq("'.items[] | select(.a =='", "^jq: error: syntax error");
        jq("'1 / 0'", "^jq: error: cannot compute");
        row("", "k get deploy web -o yaml | yq '.spec.template.metadata'", "^labels:\n  app: web$");
    }

    static void addEverydayRows()
    {
        row("", "alias g='k get po --no-headers'; g -o name | wc -l", "^2$");
        row("", "alias n='k get po | grep -c'; n Running; alias n",
            "^2\nalias n='k get po . grep -c'$");
        row("", "alias a=b b=a ls='ls -l'; ls; a", "unknown command .a.");
        row("", "alias g='k get po'; unalias g; g", "unknown command .g.");
        row("", "export A=1 B=2 C; unset A; env", "^B=2$");
        row("", "KUBE_EDITOR=nano k get deploy -o name", "^deployment.apps/web$");
        row("", "source <(kubectl completion bash) && echo done", "^done$");
        row("", R"(diff <(echo -e 'a\nb\nc') <(echo -e 'a\nx\nc\nd'); ls)",
            "^2c2\n< b\n---\n> x\n3a4\n> d$");
        row("", "echo a | tee one; cp one two; diff one two && mv two three; rm one; ls",
            "^a\nthree$");
        row("", "echo -n hello | base64; echo aGk= | base64 -d", "^aGVsbG8=\nhi$");
        row("", "echo a b | awk '{print $2 \"=\" $1, \"$1,\"}'", "^b=a \\$1,$");
        row("", "printf '%s-%s\\n' a 1Gi b 900Mi | sort -t- -k2 -h | tac", "^a-1Gi\nb-900Mi$");
        row("", "k get po -o name | while read p; do k get $p --no-headers; done | grep -c Running",
            "^2$");
        row("", "k get po --context=other", "^error: context .other. does not exist$");
        row("", "k config use-context $(k config current-context)", "^Switched to context");
        row("", "k api-resources --namespaced=false -o name | grep -c -x -e nodes -e pods", "^1$");
        row("", "k exec deploy/web -- nslookup kubernetes.default",
            "^Name:.kubernetes.default.svc");
        row("", "k exec deploy/web -- ping -c1 web", "100% packet loss");
        row("", "k exec deploy/web -- ping -c 1 $(k get po -o jsonpath={.items[1].status.podIP})",
            " 0% packet loss");
        row("", "echo a > f; echo b > g; grep -c a f g; grep -l -e b f g", "^f:1\ng:0\ng$");
        row("", "echo abcdef | cut -c2-4", "^bcd$");
        row("alias s='k scale deploy/web'; s --replicas=3", "k get deploy", "3/3");

        const auto forwarded = [](const std::string& line, const char* pattern) {
            row("", ("k port-forward svc/web 9000:80 > /dev/null 2>&1 & " + line).c_str(), pattern);
        };
        row("", "k port-forward svc/web 9000:80", "^Forwarding from 127.0.0.1:9000 -> 8080\n");
        row("", "k port-forward deploy/web http", "^Forwarding from 127.0.0.1:8080 -> 8080\n");
        row("", "k port-forward svc/web 8080",
            "^error: Service web does not have a service port 8080$");
        row("", "k port-forward deploy/web 70000:80", "^error: error parsing local port");
        row("", "k port-forward deploy/web 81 & curl localhost:81; jobs",
            R"(lost connection to pod\n.*Exit 1.*\ncurl: \(52\))");
        forwarded("curl -s localhost:9000", "^.simulated. web-.* web:v1: ok$");
        forwarded("for i in 1 2 3; do curl -s localhost:9000; done | sort -u | wc -l", "^1$");
        forwarded("curl localhost:9001", R"(\(7\))");
        forwarded("kill %1; curl localhost:9000", R"((?s)Terminated.*\(7\))");
        forwarded("kill $! > /dev/null; jobs", "^$");
        forwarded("k port-forward svc/web 9000:80", "address already in use");
        row("", "curl web", "^error: a request from outside the cluster");
        row("", "k exec deploy/web -- curl -sv localhost:9090",
            R"(^\* +Trying.*\n\* connect to localhost port 9090 failed: Connection refused)");
    }

    static void addContainerRows()
    {
        const auto inPod = [](const std::string& line, const char* pattern) {
            row("k patch deploy web -p 'spec: {template: {spec: {securityContext: {runAsUser: "
                "1000}, "
                "volumes: [{name: c, configMap: {name: settings}}, {name: d, emptyDir: {}}], "
                "containers: [{name: web, workingDir: /srv, volumeMounts: [{name: c, mountPath: "
                "/etc/web}, {name: c, mountPath: /etc/mode, subPath: MODE}, {name: d, mountPath: "
                "/data}]}]}}}'",
                ("k exec deploy/web -- " + line).c_str(), pattern);
        };
        inPod("ls /",
              "^bin\ndata\ndev\netc\nhome\nlib\nproc\nroot\nrun\nsbin\nsrv\nsys\ntmp\nusr\nvar$");
        inPod("ls /etc/web", "^MODE$");
        inPod("ls -la /etc/web/", " 4 MODE$");
        inPod("ls", "^.simulated. Only the files that Kubernetes");
        inPod("cat /etc/web/MODE /etc/mode", "^fastfast$");
        inPod("cat /etc/web/other", "^cat: /etc/web/other: No such file or directory\ncommand");
        inPod("cat /app/main.py", "No such file or directory\n.simulated. Only the files");
        inPod("cat /var/run/secrets/kubernetes.io/serviceaccount/token", "is not simulated");
        inPod("grep -c nameserver /etc/resolv.conf", "^1$");
        inPod("cat /sys/fs/cgroup/memory.max", "^536870912$");
        inPod("sh -c 'pwd; cd ../etc/web; pwd; cat *'", "^/srv\n/etc/web\nfast$");
        inPod("sh -c 'cat /etc/w?b/*DE'", "^fast$");
        inPod("grep -r fa /etc/web", "^/etc/web/MODE:fast$");
        inPod("grep fa /etc/web/MODE /etc/mode -n", "^/etc/web/MODE:1:fast\n/etc/mode:1:fast$");
        inPod("cat /etc/mode -n", "^     1\tfast$");
        inPod("free -m", "\nMem: +8192 +512 +7680\n");
        inPod("id", "^uid=1000 gid=0.root.$");
        inPod("printenv MODE", "^fast$");
        row("", "k exec deploy/web -- whoami", "^root\n.simulated. The Pod sets no runAsUser");
    }

private slots:
    void aContainersShellHasItsOwnVariables()
    {
        const Frame frame = clusterAfter();
        kubectl::ShellState shell;
        shell.mayBlock = true;
        const auto run = [&](const char* line) {
            return kubectl::runPipeline(kubectl::pipelinesOf(line).front(), frame, nullptr, shell)
                .result.command.output;
        };
        run("MODE=mine");
        run("k exec -it deploy/web -- sh");
        QCOMPARE(run("echo $MODE"), "fast");
        run("cd /etc");
        QCOMPARE(run("cat hostname"), shell.containerHost);
        run("exit");
        QCOMPARE(run("echo $MODE"), "mine");
    }

    void aLoopIsScriptedWithoutItsVariables()
    {
        kubectl::ShellState shell;
        const auto loop = kubectl::pipelinesOf("for i in a b; do k create cm $i; done").front();
        QCOMPARE(kubectl::runPipeline(loop, clusterAfter(), nullptr, shell).scriptLine,
                 "kubectl create cm a; kubectl create cm b");
    }

    void aLoopThatWaitsKeepsItsFiles()
    {
        const Trace trace = traceOf(sampleWith({"k get po"}, 20));
        kubectl::ShellState shell;
        shell.mayBlock = true;
        const auto loop =
            kubectl::pipelinesOf("for i in a b; do echo $i | tee -a f; sleep 2; done > g");
        const auto first = kubectl::runPipeline(loop.front(), trace.lastFrame(), nullptr, shell);
        kubectl::RunningCommand running(trace, 1s, first.watch.value(), shell);
        running.advanceTo(10s);
        QCOMPARE(running.shell().files, (Labels{{"f", "a\nb\n"}, {"g", "a\nb\n"}}));
    }

    void aPortForwardEndsWithItsPod()
    {
        const Trace trace = traceOf(
            "objects:\n"
            "- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {serviceName: "
            "db,\n"
            "   selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}},\n"
            "   spec: {containers: [{name: db, image: \"db:v1\", ports: [{containerPort: "
            "80}]}]}}}}\n"
            "script:\n"
            "- {at: 1, run: \"kubectl port-forward db-0 9000:80 & kubectl delete pod db-0\"}\n"
            "- {at: 60, run: \"curl localhost:9000\"}\n");
        QVERIFY(commandsOf(trace).back().output.starts_with("error: lost connection to pod"));
    }

    void jqEndsOnAnyProgram()
    {
        const Frame frame = clusterAfter();
        const auto run = [&](const QString& program) {
            return printed(frame, "get svc web -o json | jq '" + program + '\'');
        };
        for (const QString& program :
             {QString("[.,.]|").repeated(40) + '.', QString("(.,.)|").repeated(40) + '.',
              QString("tostring|[.,.]|").repeated(30) + '.', QString("(").repeated(5000)}) {
            QVERIFY2(run(program).endsWith("is not simulated"), qPrintable(program));
        }
        const QString whole =
            ".spec | {a: \"\\(.ports[0].port // -1)\", (\"b\"): [.[]?], c: if . then 1 end}";
        QVERIFY(run(whole).contains("\"a\": \"80\""));
        for (qsizetype length = 0; length < whole.size(); ++length) {
            QVERIFY(!run(whole.first(length)).isEmpty());
        }
    }

    void anAutoscalerShowsEachTarget()
    {
        const auto targetsOf = [](const QString& metrics) {
            const QString autoscaler =
                "echo '--- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: "
                "{name: "
                "web}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, "
                "maxReplicas: 4, metrics: [" +
                metrics + "]}}' | k apply -f -";
            return printed(traceOf(sampleWith({autoscaler}, 20)), "get hpa --no-headers")
                .section("   ", 2, 2, QString::SectionSkipEmpty)
                .trimmed();
        };
        const QString memory = "{type: Resource, resource: {name: memory, target: {type: "
                               "Utilization, averageUtilization: 70}}},";
        const QString queue = "{type: External, external: {metric: {name: queue}, target: {type: "
                              "AverageValue, averageValue: 30}}},";
        QCOMPARE(targetsOf(memory), "memory: <unknown>/70%");
        QCOMPARE(targetsOf(queue + memory + memory),
                 "<unknown>/30 (avg), memory: <unknown>/70% + 1 more...");
    }

    void printsAsRecorded()
    {
        const QStringList entries =
            QString::fromStdString(fileText("tests/model/kubectl/recorded_session.txt"))
                .split(QRegularExpression("\n(?=[$!] )"))
                .mid(1);
        QStringList lines;
        for (const QString& entry : entries) {
            lines << entry.section('\n', 0, 0).mid(2);
        }
        const std::vector<Command> commands = commandsOf(traceOf(sampleWith(lines, 1)));
        QCOMPARE(std::ssize(commands), entries.size());
        QStringList wrong;
        for (qsizetype index = 0; index < entries.size(); ++index) {
            const QString recorded =
                entries[index].section('\n', 1).remove(QRegularExpression(R"(\s+$)"));
            const QString output = QString::fromStdString(commands[index].output);
            if (comparable(output) != comparable(recorded) ||
                commands[index].ok != entries[index].startsWith('$')) {
                qWarning("%s\n%s", qPrintable(lines[index]), qPrintable(output));
                wrong << lines[index];
            }
        }
        QCOMPARE(wrong.join('\n'), "");
    }

    void answers_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("pattern");
        addShellRows();
        addLoopRows();
        addPodLabelRows();
        addJqValueRows();
        addJqRows();
        addEverydayRows();
        addContainerRows();
        row("k get deploy web -o yaml | sed s/web:v1/web:v2/ | k diff -f -",
            "k get rs -o name | wc -l", "^1$");
        row("", "k create cm new --from-literal=a=b --dry-run=client -o yaml | k diff -f -",
            "\n@@ -0,0 .1,7 @@\n.apiVersion");
        row("", "helm list", "is not simulated");
        row("", "k create secret tls a --cert=a --key=b", "is not simulated");
        row("", "k create secret generic a --from-literal=a=b", "secret/a created");

        row("k create secret generic a --from-literal=a=b", "k get secret a -o name", "secret/a");
        row("", "k get pods --timeout=2", "is not simulated");
        row("", "k get pods --bogus", "unknown flag");
        row("", "k edit deploy web", "without a person");
        row("", "k top pod --sort-by=memory", "500m +256Mi");
        row("", "k top node", "node-1 +1000m +25% +512Mi +6%");
        row("", "k explain deploy.spec.strategy --recursive",
            "  rollingUpdate\t<RollingUpdateDeployment>\n    maxSurge\t<IntOrString>");
        row("", "k config set-context --current --namespace=lab; k get po", "in lab namespace");
        row("", "k get ing,sts,ds", "^No resources found in default namespace.$");
        row("", "k exec deploy/web -- curl -s web", "web:v1: ok$");
        row("", "k exec deploy/web -- curl -so /dev/null -w '%{http_code}' localhost:8080/ready",
            "^200$");
        row("", "k exec deploy/web -- curl localhost:9090", R"(\(7\).*refused)");
        row("", "k exec deploy/web -- curl web:8080", R"(\(28\))");
        row("", "k exec deploy/web -- curl nope", R"(\(6\))");
        row("", "k exec deploy/web -- sh -c 'env | grep MODE'", "^MODE=fast$");
        row("", "k exec deploy/web -- netstat -tlnp", ":8080$");
        row("", "k run t --rm -it --image=busybox -- wget -qO- web.default.svc.cluster.local",
            "ok$");
        row("k set selector svc web app=none", "k exec deploy/web -- curl web", R"(\(7\))");
        row("k patch svc web --type=merge -p 'spec: {ports: [{port: 80, targetPort: 81}]}'",
            "k exec deploy/web -- curl web", R"(\(7\))");
        row("k set image deploy/web web=errors", "k exec deploy/web -- curl -i web",
            "^HTTP/1.1 500");
        row("k set image deploy/web web=crash",
            "k get events --field-selector type=Warning,reason=BackOff --sort-by=.lastTimestamp",
            "Back-off restarting");
        row("k set image deploy/web web=crash", "k events --for deploy/web",
            "ScalingReplicaSet +Deployment/web");
        row("k set image deploy/web web=crash",
            "k get po --sort-by=.status.containerStatuses[0].restartCount | tail -1",
            "CrashLoopBackOff");
        row("k set image deploy/web web=crash",
            "k get endpointslices -o yaml | grep -c 'ready: false'", "^1$");
        row("k scale deploy/web --replicas=3 && k get po --no-headers | wc -l > n; k annotate "
            "deploy web n=$(cat n)",
            "k get deploy web -o jsonpath={.metadata.annotations.n}", "^3$");
        row("k apply -f - <<EOF\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: "
            "data}\nspec: {accessModes: [ReadOnlyMany]}\nEOF",
            "k get pvc", " ROX .* 59s$");
        row("k get deploy web -o yaml | sed s/web:v1/web:v2/ | k apply -f -",
            "k get po -o custom-columns=I:..image | grep -c v2", "^2$");
        row("k create deploy api --image=api:v1 --replicas=1; k set resources deploy api "
            "--requests=cpu=1 --limits=memory=1Gi; k expose deploy api --port=80",
            "k get ep api", "10.244");
        row("k delete deploy web", "k get all", "^NAME.*\nservice/web.*$");
        row("k get deploy web -o yaml > d; k rollout restart deploy web; k delete -f d; k apply -f "
            "d",
            "k rollout history deploy web; k get deploy", "CAUSE\n1 +<none>\n\n.*\nweb +2/2");
        row("k delete rs --all", "k get rs --no-headers", "^web-\\w+ +2 +2 +2 +59s$");
        row("k delete cm settings; k rollout restart deploy web", "k get po",
            "CreateContainerConfigError");
        row("k delete pdb web; k drain node-1", "k get po --no-headers | grep -c Pending", "^2$");
        row("k delete quota team; k scale deploy web --replicas=5", "k get deploy", "5/5");
        row("k delete node node-1", "k get po --no-headers | grep -c Pending; k get no",
            "^2\nNo resources found$");
        row("k create ns lab; k create cm a -n lab; k delete ns lab",
            "k get ns lab; k get cm -n lab", "not found\nNo resources");
        // As scripts of the first release could be written.
        row("k scale deploy/web\n--replicas=3 --timeout=60", "k get deploy", "3/3");
        row("k set env deploy/web X=$HOME Y=\"$(A)\"", "k set env deploy/web --list",
            R"(X=\$HOME\nY=\$\(A\)$)");
    }

    void answers()
    {
        QFETCH(QString, script);
        QFETCH(QString, line);
        QFETCH(QString, pattern);
        const Story story(readScenario(documentOf(
            sampleWith(script.isEmpty() ? QStringList{"k get po"} : QStringList{script}, 60,
                       "images: {errors: {fault: errors}, crash: {fault: crash}}"))));
        const Trace& trace = story.track(0).trace;
        EventLog events(trace, trace.events().size());
        const QString output = QString::fromStdString(
            runKubectl(line.toStdString(), trace.lastFrame(), &events).command.output);
        QVERIFY2(output.contains(QRegularExpression(pattern)), qPrintable(output));
        for (std::size_t step = 0; step < story.steps().size(); ++step) {
            QVERIFY(!story.explain(step).headline.empty());
        }
    }

    void requestsFailWhileTheServiceIsDeleted()
    {
        const QString traffic = "traffic: {requestsPerSecond: 10}";
        const Trace deleted = traceOf(sampleWith({"k delete svc web"}, 11, traffic));
        QVERIFY(deleted.requests()->failed >= 99);
        QCOMPARE(servicePodCounts(deleted.lastFrame(), WorkloadId{}).serving, 0);
        const Trace replaced =
            traceOf(sampleWith({"k delete svc web; k expose deploy web"}, 11, traffic));
        QCOMPARE(replaced.requests()->failed, 0);
        QCOMPARE(servicePodCounts(replaced.lastFrame(), WorkloadId{}).serving, 2);
    }

    void blocks_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("lines");
        const auto row = [](const char* before, const char* line, const QString& lines) {
            QTest::addRow("%s / %s", before, line) << before << line << lines;
        };
        const QString waiting = "1 Waiting for deployment \"web\" rollout to finish: 1 out of 2 "
                                "new replicas have been updated...\n";
        const char* broken = "k set image deploy/web web=bad";
        row(release, "k rollout status deploy/web",
            waiting + "11 Waiting for deployment \"web\" rollout to finish: 1 old replicas are "
                      "pending termination...\n"
                      "21 deployment \"web\" successfully rolled out\n21 ends");
        row(release, "k rollout status deploy/web --timeout=2s",
            waiting + "3 error: timed out waiting for the condition\n3 fails");
        row(broken, "k rollout status deploy/web",
            waiting + "601 error: deployment \"web\" exceeded its progress deadline\n601 fails");
        row(release, "k rollout status deploy/web | wc -l", "21 3\n21 ends");
        row(release, "k wait --for=condition=Ready pod --all | tail -1",
            "11 pod/POD condition met\n11 ends");
        row(release, "k wait --for=condition=Available=false deploy/web --timeout=1s",
            "2 error: timed out waiting for the condition on deployments/web\n2 fails");
        row(release, "k get po -w | grep -m1 Terminating", "11 POD 1/1 Terminating 0 10d\n11 ends");
        row(broken, "k get deploy -w --no-headers", "1 web 2/2 1 2 10d\nruns on");
        row(release, "k logs -f --tail=0 -l app=web | grep -m1 ready",
            "11 [simulated] ready to serve\n11 ends");
        row(release, "sleep 90", "91 ends");
        row(release, "k port-forward svc/web 9000:80 | grep 127",
            "1 Forwarding from 127.0.0.1:9000 -> 8080\nruns on");
        row(release, "for i in a b; do echo $i; sleep 5; done", "1 a\n6 b\n11 ends");
        row(release, "for i in a b c; do echo $i >> f; grep b f && break; sleep 5; done",
            "6 b\n6 ends");
        row(release, "for i in 3 4; do k scale deploy/web --replicas=$i; sleep 5; done",
            "1 error: a change in a loop that waits is not simulated");
        row("k get po", "for i in 1 2; do k create cm c$i; done",
            "1 configmap/c1 created\n1 configmap/c2 created");
        row(release, "while true; do echo a; sleep 300; done", "1 a\n301 a\n601 a\nruns on");
        row(release,
            "k run t --rm -it --image=busybox -- sh -c 'while true; do wget -qO- web; sleep 30; "
            "done' | grep -m1 -o web:v2",
            "31 web:v2\n31 ends");
        row(release, "timeout 4 sleep 90", "5 command terminated by timeout\n5 fails");
        row(release, "watch -n 300 'k get deploy -o name' | grep -v Every",
            "1 deployment.apps/web\n301 deployment.apps/web\n601 deployment.apps/web\nruns on");
        row("k delete pdb web", "k drain node-1 | grep -v evicting",
            "1 node/node-1 cordoned\n2 pod/POD evicted\n2 pod/POD evicted\n2 node/node-1 "
            "drained\n2 ends");
        row("k cordon node-1", "k drain node-1 --timeout=7s 2>&1 | grep -c violate",
            "8 error: unable to drain node \"node-1\" due to error: global timeout reached: 7s\n8 "
            "fails");
        row("k get po", "k delete po --all > /dev/null", "2 ends");
    }

    void blocks()
    {
        QFETCH(QString, before);
        QFETCH(QString, line);
        const QString images = "images: {bad: {fault: neverReady}}";
        QTEST(streamed({before}, line, images).join('\n'), "lines");
        QCOMPARE(streamed({before}, line, images, 1500ms), streamed({before}, line, images));
    }

    void anEditBecomesAPatch()
    {
        kubectl::ShellState shell;
        shell.mayBlock = true;
        const kubectl::CommandOutput output = kubectl::runPipeline(
            kubectl::pipelinesOf("k edit deploy web").front(), clusterAfter(), nullptr, shell);
        QVERIFY(output.edit);
        QCOMPARE(output.edit->lineFor(output.edit->text), "");
        QVERIFY_THROWS_EXCEPTION(kubectl::Failure, output.edit->lineFor("a: b: c"));
        const QString saved = QString::fromStdString(output.edit->text)
                                  .replace("port: 8080", "port: 81")
                                  .replace("timeoutSeconds: 1", "timeoutSeconds: 4")
                                  .replace("  annotations:\n", "  annotations:\n    a/b: it's\n");
        const Trace trace = traceOf(
            sampleWith({QString::fromStdString(output.edit->lineFor(saved.toStdString()))}, 1));
        const WorkloadObject& edited = *trace.lastFrame().focused().object;
        QVERIFY(edited.podTemplate->mainContainer().readinessProbe->port == 81);
        QCOMPARE(edited.podTemplate->mainContainer().readinessProbe->timeout, 4s);
        QCOMPARE(edited.meta.annotations.at("a/b"), "it's");
    }
};

ROLLSCOPE_SUITE(TestKubectlShell)

#include "shell_test.moc"
