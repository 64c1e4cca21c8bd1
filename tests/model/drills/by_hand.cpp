#include "tests/model/drills/by_hand.h"

#include <QMap>
#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace rollscope::testing {
namespace {

QList<int> numbersIn(const QString& text)
{
    QList<int> numbers;
    for (const auto& match : QRegularExpression("\\d+").globalMatch(text)) {
        numbers << match.captured().toInt();
    }
    return numbers;
}

int ceilingOf(int amount, int unit)
{
    return (amount + unit - 1) / unit;
}

struct StatedFacts {
    explicit StatedFacts(const Drill& drill) : question(QString::fromStdString(drill.question))
    {
        for (const DrillFact& fact : drill.facts) {
            text[QString::fromStdString(fact.label)] = QString::fromStdString(fact.value);
        }
        replicas = number("replicas");
        isRecreate = text.value("strategy") == "Recreate";
        surge = isRecreate ? 0 : bound("maxSurge", 99);
        unavailable = isRecreate ? replicas : bound("maxUnavailable", 0);
        unavailable = surge + unavailable == 0 ? 1 : unavailable;
        stop = std::min(number("An old Pod"), number("Grace period", 9999));
    }

    int number(const QString& label, int absent = 0) const
    {
        return numbersIn(text.value(label)).value(0, absent);
    }

    int bound(const QString& label, int rounding) const
    {
        const bool isCount = numbersIn(text.value(label)).size() == 1 && !text[label].contains('%');
        return isCount ? number(label) : (number(label, 25) * replicas + rounding) / 100;
    }

    int peakPods() const
    {
        const int wave = surge + unavailable;
        const int start = number("A new Pod");
        int peak = replicas;
        for (int round = 0; !isRecreate && round <= replicas; ++round) {
            const int lastGone = round - ceilingOf(stop, start);
            const int gone = lastGone < 0 ? 0 : std::min(replicas, unavailable + lastGone * wave);
            peak = std::max(peak, replicas + std::min(replicas, (round + 1) * wave) - gone);
        }
        return peak;
    }

    QMap<QString, QString> text;
    QString question;
    int replicas = 0;
    bool isRecreate = false;
    int surge = 0;
    int unavailable = 0;
    int stop = 0;
};

QString boundsByHand(const StatedFacts& facts)
{
    const int floor = facts.replicas - facts.unavailable;
    return facts.question.contains("never become Ready")
               ? QString("%1 of v1 and %2 of v2").arg(floor).arg(facts.surge + facts.unavailable)
               : QString("At most %1, at least %2").arg(facts.replicas + facts.surge).arg(floor);
}

QString durationByHand(const StatedFacts& facts)
{
    const int period = facts.number("Readiness probe");
    const bool waits = facts.isRecreate || facts.text["The cluster"].contains("exactly");
    const int each = (waits ? facts.stop : 0) + facts.number("minReadySeconds") +
                     ceilingOf(facts.number("A new Pod"), period) * period;
    return QString("%1 s").arg(ceilingOf(facts.replicas, facts.surge + facts.unavailable) * each);
}

QString gpusByHand(const StatedFacts& facts)
{
    const int each = facts.number("Each Pod");
    if (!facts.text.contains("The cluster")) {
        return QString("%1 GPUs").arg((facts.peakPods() + 1) * each);
    }
    const QList<int> cluster = numbersIn(facts.text["The cluster"]);
    const int places = cluster[0] * (cluster[1] / each);
    if (places >= facts.peakPods()) {
        return "It completes, and no Pod waits for a GPU";
    }
    return places == facts.replicas && facts.unavailable == 0
               ? "It never completes: the new Pods stay Pending"
               : "It completes, but new Pods wait for GPUs on the way";
}

QString nodeByHand(const StatedFacts& facts)
{
    const QString pod = facts.text["The Pod"];
    const QList<int> requests = numbersIn(pod);
    QString winner = "None: the Pod stays Pending";
    std::tuple<bool, bool, double> best{false, false, -1};
    for (const QString& name : QStringList(facts.text.keys()).filter("node-")) {
        const QString node = facts.text[name];
        const QList<int> use = numbersIn(node); // CPUs used and had, then Gi
        const bool isTainted = node.contains("taint") && !pod.contains("tolerates");
        const bool fits = use[0] + requests[0] <= use[1] && use[2] + requests[1] <= use[3];
        if (!fits || node.contains("cordoned") || (isTainted && !node.contains("Prefer")) ||
            (pod.contains("nodeSelector") && !node.contains("ssd"))) {
            continue;
        }
        const std::tuple rank(!isTainted, pod.contains("preferred") && node.contains("ssd"),
                              1 - static_cast<double>(use[0] + requests[0]) / use[1]);
        if (rank > best) {
            best = rank;
            winner = name;
        }
    }
    return winner;
}

QString historyByHand(const StatedFacts& facts)
{
    QList<std::pair<int, int>> history{{1, 1}}; // revision and version, the running one last
    for (int index = 1; facts.text.contains(QString("Command %1").arg(index)); ++index) {
        const QString command = facts.text[QString("Command %1").arg(index)];
        const int number = numbersIn(command).value(0);
        int version = command.contains("set image") ? number : 0;
        if (command.contains("--to-revision")) {
            const auto found = std::ranges::find(history, number, &std::pair<int, int>::first);
            version = found == history.end() ? 0 : found->second;
        } else if (command.contains("undo")) {
            version = history[history.size() - 2].second;
        }
        if (version != 0) {
            const int revision = history.back().first + 1;
            history.removeIf([&](const auto& each) { return each.second == version; });
            history.emplaceBack(revision, version);
            history = history.last(
                std::min<qsizetype>(history.size(), facts.number("revisionHistoryLimit", 10) + 1));
        }
    }
    QStringList listed;
    for (const auto& [revision, version] : history) {
        listed << QString("%1 (v%2)").arg(revision).arg(version);
    }
    return listed.join(", ") + QString("; v%1 runs").arg(history.back().second);
}

} // namespace

QString answerByHand(DrillTopic topic, const Drill& drill)
{
    const StatedFacts facts(drill);
    switch (topic) {
    case DrillTopic::RolloutLimits: return boundsByHand(facts);
    case DrillTopic::PeakPods: return QString("%1 Pods").arg(facts.peakPods());
    case DrillTopic::RolloutTime: return durationByHand(facts);
    case DrillTopic::NodeChoice: return nodeByHand(facts);
    case DrillTopic::GpuBudget: return gpusByHand(facts);
    case DrillTopic::History: return historyByHand(facts);
    }
    return {};
}

} // namespace rollscope::testing
