#include "model/base/cached.h"
#include "model/base/id_map.h"
#include "model/base/name_index.h"
#include "model/base/table.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

using namespace rollscope;

class TestCollections : public QObject {
    Q_OBJECT

private slots:
    void aReferenceIntoASharedTableFollowsItsChanges()
    {
        Table<int, int> table;
        table.add(1);
        const int& row = std::as_const(table)[0];
        table.share();
        const Table<int, int> copy = table;
        table[0] = 2;
        QCOMPARE(&row, &table[0]);
        QCOMPARE(row, 2);
        QCOMPARE(copy[0], 1);
    }

    void aCopySharesThePagesThatNeitherChanges()
    {
        Table<int, int> table;
        for (int row = 0; row < 200; ++row) {
            table.add(row);
        }
        table.share();
        const Table<int, int> copy = table;
        table[0] = -1;
        QCOMPARE(&copy[199], &std::as_const(table)[199]);
    }

    void tablesThatSharePagesNeverSeeEachOthersChanges()
    {
        std::mt19937 random(1);
        std::vector<Table<std::size_t, int>> tables(4);
        std::vector<std::vector<int>> expected(4);
        for (int turn = 0; turn < 3000; ++turn) {
            const std::size_t one = random() % 4;
            if (const auto action = random() % 10; action == 0) {
                tables[one].share();
            } else if (action == 1) {
                const std::size_t other = random() % 4;
                tables[one] = tables[other];
                expected[one] = expected[other];
            } else if (action < 6 || expected[one].empty()) {
                tables[one].add(turn);
                expected[one].push_back(turn);
            } else {
                const std::size_t row = random() % expected[one].size();
                tables[one][row] = expected[one][row] = turn;
            }
            for (std::size_t each = 0; each < tables.size(); ++each) {
                QVERIFY(std::ranges::equal(tables[each], expected[each]));
            }
        }
    }

    void anIdMapKeepsReferencesAsItGrows()
    {
        IdMap<int, int> map;
        QCOMPARE(std::as_const(map)[7], 0);
        const int& first = map[0] = 1;
        map[5000] = 2;
        QCOMPARE(&map[0], &first);
        QCOMPARE(map[4999], 0);
    }

    void aNameWithoutItsNamespaceOrKindFindsTheOldest()
    {
        NameIndex<int> index;
        index.add(0, "db", "shop", "StatefulSet");
        index.add(1, "db", "bank", "StatefulSet");
        index.add(2, "db", "shop", "Deployment");
        const NameIndex<int> before = index;
        index.add(3, "db-2", "shop", "Deployment");
        QCOMPARE(index.find("db"), 0);
        QCOMPARE(index.find("db", "bank"), 1);
        QCOMPARE(index.find("db", "shop"), 0);
        QCOMPARE(index.find("db", "", "Deployment"), 2);
        QVERIFY(!index.find("db", "bank", "Deployment"));
        QVERIFY(!index.find("d"));
        QVERIFY(!before.find("db-2"));
    }

    void aCachedResultIsComputedOnceAndNotCopied()
    {
        int computed = 0;
        const auto compute = [&] { return ++computed; };
        const Cached<int> cached;
        QCOMPARE(cached.get(compute), 1);
        QCOMPARE(cached.get(compute), 1);
        QCOMPARE(Cached(cached).get(compute), 2);
    }
};

ROLLSCOPE_SUITE(TestCollections)
#include "collections_test.moc"
