#include "model/explanation/report/run_report.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <regex>
#include <set>
#include <tuple>

using namespace rollscope;
using namespace rollscope::teaching;

namespace {

using Json = nlohmann::json;

const QString casesFolder = "tests/conformance/cases/";
const QString scenarioSuffix = ".scenario.json";

/// Which of these three reasons is written last is a race between the real controllers.
Json settled(Json conditions)
{
    for (Json& reason : conditions) {
        if (reason == "NewReplicaSetCreated" || reason == "FoundNewReplicaSet") {
            reason = "ReplicaSetUpdated";
        }
    }
    return conditions;
}

/// The images and states of the Pods in each slot. A DaemonSet takes nodes in no fixed order, so
/// the nodes of each `alike` group are renamed by what they hold.
Json podsBySlot(const Json& pods, const Json& alike)
{
    using Held = std::multiset<std::pair<std::string, std::string>>;
    std::map<std::string, Held> held;
    for (const Json& pod : pods) {
        held[pod["slot"].get<std::string>()].emplace(pod["image"].get<std::string>(),
                                                     pod["state"].get<std::string>());
    }
    for (const Json& nodes : alike) {
        std::multiset<Held> inOrder;
        for (const Json& node : nodes) {
            inOrder.insert(held[node.get<std::string>()]);
        }
        auto next = inOrder.begin();
        for (const Json& node : nodes) {
            held[node.get<std::string>()] = *next++;
        }
    }
    return held;
}

std::string stateAt(const Json& states, double instant, const Json& recording)
{
    const auto last = std::find_if(states.rbegin(), states.rend(),
                                   [&](const Json& state) { return state["t"] <= instant; });
    if (last == states.rend()) {
        return {};
    }
    Json found{{"t", instant}};
    if (recording["states"][0].contains("pods")) {
        found["pods"] = podsBySlot(last->at("pods"), recording.value("alike", Json::array()));
    } else {
        found["replicaSets"] = last->at("replicaSets");
        found["conditions"] = settled(last->at("conditions"));
    }
    return found.dump();
}

/// Sorted, and with `api-*` for every Pod of the Deployment `api`.
Json withAnyVictim(Json preempted)
{
    static const std::regex generatedSuffix("-[a-z0-9]{5,10}-[a-z0-9]{5}$");
    for (Json& row : preempted) {
        row["pod"] = std::regex_replace(row["pod"].get<std::string>(), generatedSuffix, "-*");
    }
    std::sort(preempted.begin(), preempted.end(), [](const Json& left, const Json& right) {
        return std::tie(left["t"], left["pod"], left["node"]) <
               std::tie(right["t"], right["pod"], right["node"]);
    });
    return preempted;
}

/// The rows without the keys that their recordings lack, such as output that names a generated Pod.
Json withRecordedKeys(Json rows, const Json& recorded)
{
    for (std::size_t index = 0; index < std::min(rows.size(), recorded.size()); ++index) {
        std::erase_if(rows[index].get_ref<Json::object_t&>(),
                      [&](const auto& entry) { return !recorded[index].contains(entry.first); });
    }
    return rows;
}

} // namespace

/// Holds the model to what a real control plane did, as compare.py does from outside.
class TestRecordings : public QObject {
    Q_OBJECT

private slots:
    void matches_data()
    {
        QTest::addColumn<QString>("name");
        const QStringList files = QDir(casesFolder).entryList({"*" + scenarioSuffix});
        QVERIFY(!files.empty());
        for (const QString& file : files) {
            const QString name = file.chopped(scenarioSuffix.size());
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    void matches()
    {
        QFETCH(QString, name);
        const Json real = Json::parse(testing::fileText(casesFolder + name + ".recording.json"));
        const auto story = testing::storyOf(testing::fileText(casesFolder + name + scenarioSuffix));
        Json model = Json::parse(runJson(*story, true))["tracks"][0];
        const double until = real.value("until", std::numeric_limits<double>::infinity());

        std::set<double> instants;
        for (const Json& states : {real["states"], model["states"]}) {
            for (const Json& state : states) {
                instants.insert(std::min(state["t"].get<double>(), until));
            }
        }
        for (const double instant : instants) {
            QCOMPARE(QString::fromStdString(stateAt(model["states"], instant, real)),
                     QString::fromStdString(stateAt(real["states"], instant, real)));
        }

        std::erase_if(model["commands"].get_ref<Json::array_t&>(),
                      [&](const Json& command) { return command["t"] > until; });
        if (model.contains("preempted")) {
            model["preempted"] = withAnyVictim(model["preempted"]);
        }
        for (const char* key : {"commands", "preempted", "autoscaler"}) {
            if (real.contains(key)) {
                QCOMPARE(QString::fromStdString(withRecordedKeys(model[key], real[key]).dump()),
                         QString::fromStdString(real[key].dump()));
            }
        }

        const Json attempts = real.value("scheduling", Json::array());
        QVERIFY(model["scheduling"].size() >= attempts.size());
        for (std::size_t index = 0; index < attempts.size(); ++index) {
            Json attempt = model["scheduling"][index];
            // A tie is drawn by lot, so its recording names no node.
            if (!attempts[index].contains("node")) {
                attempt.erase("node");
            }
            QCOMPARE(QString::fromStdString(attempt.dump()),
                     QString::fromStdString(attempts[index].dump()));
        }
    }
};

ROLLSCOPE_SUITE(TestRecordings)
#include "recordings_test.moc"
