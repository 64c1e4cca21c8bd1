#include "model/explanation/report/run_report.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

#include <nlohmann/json.hpp>

#include <set>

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

std::string stateAt(const Json& states, double instant)
{
    Json found;
    for (const Json& state : states) {
        if (state["t"] <= instant) {
            found = {{"t", instant},
                     {"replicaSets", state["replicaSets"]},
                     {"conditions", settled(state["conditions"])}};
        }
    }
    return found.dump();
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
            QCOMPARE(QString::fromStdString(stateAt(model["states"], instant)),
                     QString::fromStdString(stateAt(real["states"], instant)));
        }

        std::erase_if(model["commands"].get_ref<Json::array_t&>(),
                      [&](const Json& command) { return command["t"] > until; });
        QCOMPARE(QString::fromStdString(model["commands"].dump()),
                 QString::fromStdString(real["commands"].dump()));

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
