#include "model/explanation/report/run_report.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

using namespace rollscope;
using namespace rollscope::teaching;

namespace {

const QString kubeletCasesFolder = "tests/conformance/kubelet/";

/// A real kubelet takes a second or two to react, so a shorter state is passed over, and a state
/// may begin this much off the model's time.
constexpr double reactionSeconds = 4;
/// It looks at a Pod in back-off only every 10 to 15 s.
constexpr double retrySeconds = 15;

struct LastingState {
    double start = 0;
    std::string text;
};

std::vector<LastingState> lastingStates(const nlohmann::json& rows, double until)
{
    std::vector<LastingState> all;
    for (const nlohmann::json& whole : rows) {
        const double start = whole["t"];
        nlohmann::json row{{"replicaSets", whole["replicaSets"]},
                           {"conditions", whole["conditions"]}};
        // Which of these three reasons is written last is a race between the real controllers.
        for (nlohmann::json& reason : row["conditions"]) {
            if (reason == "NewReplicaSetCreated" || reason == "FoundNewReplicaSet") {
                reason = "ReplicaSetUpdated";
            }
        }
        if (all.empty() || all.back().text != row.dump()) {
            all.push_back({start, row.dump()});
        }
    }
    std::vector<LastingState> lasting{all.front()};
    for (std::size_t index = 1; index < all.size(); ++index) {
        const double end = index + 1 < all.size() ? all[index + 1].start : until;
        if (end - all[index].start >= reactionSeconds && all[index].text != lasting.back().text) {
            lasting.push_back(all[index]);
        }
    }
    return lasting;
}

/// READY, STATUS and RESTARTS of each row. A failure and the wait after it alternate by chance.
QStringList podColumnsOf(const nlohmann::json& command)
{
    QStringList rows =
        QString::fromStdString(command.value("output", "")).split('\n', Qt::SkipEmptyParts).mid(1);
    for (QString& row : rows) {
        row = row.simplified()
                  .section(' ', 1, 3)
                  .replace(QRegularExpression("\\b(Error|OOMKilled)\\b"), "CrashLoopBackOff")
                  .replace("ErrImagePull", "ImagePullBackOff");
    }
    rows.sort();
    return rows;
}

} // namespace

/// Holds the model to what a real kubelet did in real time.
class TestKubeletRecordings : public QObject {
    Q_OBJECT

private slots:
    void matches_data()
    {
        QTest::addColumn<QString>("path");
        const QStringList files = QDir(kubeletCasesFolder).entryList({"*.scenario.json"});
        QVERIFY(!files.empty());
        for (const QString& file : files) {
            const QString name = file.section('.', 0, 0);
            QTest::newRow(qPrintable(name)) << kubeletCasesFolder + name;
        }
    }

    void matches()
    {
        QFETCH(QString, path);
        const auto real = nlohmann::json::parse(testing::fileText(path + ".recording.json"));
        const auto story = testing::storyOf(testing::fileText(path + ".scenario.json"));
        const nlohmann::json model = nlohmann::json::parse(runJson(*story, false))["tracks"][0];

        const auto recorded = lastingStates(real["states"], real["until"]);
        const auto simulated = lastingStates(model["states"], real["until"]);
        const auto backOffEnds = real.value("backOffEnds", std::vector<double>());
        QCOMPARE(simulated.size(), recorded.size());
        double lagBefore = 0;
        for (std::size_t index = 0; index < recorded.size(); ++index) {
            QCOMPARE(QString::fromStdString(simulated[index].text),
                     QString::fromStdString(recorded[index].text));
            const double since = index == 0 ? 0 : recorded[index - 1].start;
            const double start = recorded[index].start;
            const auto retries = std::ranges::count_if(
                backOffEnds, [&](double end) { return since < end && end <= start; });
            const auto isAllowed = [&](double lag) {
                return lag >= -reactionSeconds && lag <= reactionSeconds + retries * retrySeconds;
            };
            // Delays add up, so a state may be on time by the clock or by the state before it.
            const double lag = recorded[index].start - simulated[index].start;
            QVERIFY2(isAllowed(lag) || isAllowed(lag - lagBefore), recorded[index].text.c_str());
            lagBefore = lag;
        }

        QCOMPARE(model["commands"].size(), real["commands"].size());
        for (std::size_t index = 0; index < real["commands"].size(); ++index) {
            const nlohmann::json& command = real["commands"][index];
            QCOMPARE(model["commands"][index]["ok"].get<bool>(), command["ok"].get<bool>());
            if (command["run"].get<std::string>().starts_with("kubectl get pods")) {
                QCOMPARE(podColumnsOf(model["commands"][index]), podColumnsOf(command));
            }
        }
    }
};

ROLLSCOPE_SUITE(TestKubeletRecordings)
#include "kubelet_recordings_test.moc"
