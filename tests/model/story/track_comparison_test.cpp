#include "model/explanation/story/story.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::testing;

class TestTrackComparison : public QObject {
    Q_OBJECT

    static std::string caseText(const QString& name)
    {
        return fileText("tests/cases/verdicts/" + name + ".yaml");
    }

    static ComparisonTable tableOf(const QString& name, const Overlay& overlay)
    {
        return compareTracks(Story(readScenario({documentOf(caseText(name)).sources, overlay})));
    }

private slots:
    void anotherDeploymentsDowntimeCounts()
    {
        const auto table =
            tableOf("two", {.rollTo = documentOf(caseText("two-recreate.to")).sources});
        const ComparisonTable::Cell& asWritten = table.columns.front().cells.at(0);
        QCOMPARE(asWritten.text, "11 s (cart)");
        QVERIFY(asWritten.isHarm && !asWritten.isBest);
        QCOMPARE(table.columns.front().cells.at(1).text, "11 s");
    }

    void anotherDeploymentsStallCounts()
    {
        const QString stalls =
            QString::fromStdString(caseText("two-recreate.to"))
                .replace(
                    "      containers:\n        - name: cart",
                    "      nodeSelector: {disk: none}\n      containers:\n        - name: cart");
        const QString node = "---\n{apiVersion: v1, kind: Node, metadata: {name: one}, status: "
                             "{allocatable: {cpu: 4, memory: 8Gi, pods: 110}}}\n";
        const Story story(readScenario({documentOf(caseText("two") + node.toStdString()).sources,
                                        {.rollTo = documentOf(stalls.toStdString()).sources}}));
        QCOMPARE(compareTracks(story).columns.back().cells.at(0).text, "stalled (cart)");
    }

    void aTrackThatFailsRequestsGetsNoTick()
    {
        const ComparisonTable table = compareTracks(*builtInStory("crash-on-start"));
        const std::vector<ComparisonTable::Cell>& downtimes = table.columns.at(0).cells;
        QVERIFY(table.columns.at(1).cells.at(1).isHarm);
        QCOMPARE(downtimes.at(1).text, downtimes.at(0).text);
        QVERIFY(downtimes.at(0).isBest && !downtimes.at(1).isBest);
    }

    void aRolloutThatIsLateOrHasNoProbeIsNotTheFastest()
    {
        for (const ComparisonTable& table :
             {tableOf("base", {.start = 700s}), tableOf("no-probe", {})}) {
            QCOMPARE(table.columns.back().title, "Time to roll out");
            QVERIFY(!table.columns.back().cells.at(0).isBest);
            QVERIFY(!table.columns.back().cells.at(1).isBest);
        }
    }
};

ROLLSCOPE_SUITE(TestTrackComparison)
#include "track_comparison_test.moc"
