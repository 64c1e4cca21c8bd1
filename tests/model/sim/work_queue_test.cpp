#include "model/kubernetes/runtime/work_queue.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>
#include <map>
#include <random>
#include <vector>

using namespace rollscope;
using namespace rollscope::kubernetes;

class TestWorkQueue : public QObject {
    Q_OBJECT

private slots:
    void anEntryThatIsMovedAndMovedBackIsDueOnce()
    {
        WorkQueue queue;
        queue.set(WorkKind::Pod, 1, 1s);
        for (const Time due : {5s, 9s, 5s}) {
            queue.set(WorkKind::Pod, 0, due);
        }
        QCOMPARE(queue.take<int>(WorkKind::Pod, 5s), std::vector({0, 1}));
        QCOMPARE(queue.next(), never);
    }

    void kindsDoNotShareTheirEntries()
    {
        WorkQueue queue;
        queue.set(WorkKind::Pod, 0, 1s, Recurrence::Endless);
        queue.set(WorkKind::Node, 0, 2s);
        QVERIFY(!queue.hasEndless(WorkKind::Node));
        QCOMPARE(queue.take<int>(WorkKind::Node, 2s), std::vector({0}));
        QCOMPARE(queue.next(), Time(1s));
    }

    void itAgreesWithAPlainMap()
    {
        std::mt19937 random(1);
        WorkQueue queue;
        std::map<int, std::pair<Time, Recurrence>> entries;
        for (int turn = 0; turn < 5000; ++turn) {
            const Time time = std::chrono::seconds(random() % 12);
            const int subject = static_cast<int>(random() % 10);
            if (const auto action = random() % 10; action == 0) {
                std::vector<int> due;
                for (const auto& [id, entry] : std::map(entries)) {
                    if (entry.first <= time) {
                        due.push_back(id);
                        entries.erase(id);
                    }
                }
                QCOMPARE(queue.take<int>(WorkKind::Pod, time), due);
            } else if (action == 1) {
                queue.postponeUntil(time);
                for (auto& [id, entry] : entries) {
                    entry.first = std::max(entry.first, time);
                }
            } else if (action < 4) {
                queue.set(WorkKind::Pod, subject, never);
                entries.erase(subject);
            } else {
                const Recurrence recurrence = action < 7 ? Recurrence::Endless : Recurrence::Finite;
                queue.set(WorkKind::Pod, subject, time, recurrence);
                entries[subject] = {time, recurrence};
            }
            Time finite = never;
            Time endless = never;
            for (const auto& [id, entry] : entries) {
                Time& soonest = entry.second == Recurrence::Finite ? finite : endless;
                soonest = std::min(soonest, entry.first);
            }
            QCOMPARE(queue.nextFinite(), finite);
            QCOMPARE(queue.next(), std::min(finite, endless));
            QCOMPARE(queue.hasEndless(WorkKind::Pod), endless != never);
        }
    }
};

ROLLSCOPE_SUITE(TestWorkQueue)
#include "work_queue_test.moc"
