#include "app/stage/page/stage.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suites.h"
#include "views/capacity/capacity_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestWhatIf : public WindowFixture {
    Q_OBJECT

    CapacityView& view() const
    {
        auto& found = *m_window->findChild<CapacityView*>();
        views().planner().wait();
        found.controls();
        return found;
    }

    bool openOnCapacity(const QString& name)
    {
        ignoreLessons();
        const bool isOpen = open(name);
        views().showView(ViewKind::Capacity);
        QApplication::processEvents();
        return isOpen;
    }

    void clickAt(QPointF point) const
    {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, (point * view().drawnScale()).toPoint());
    }

    /// In a low view, it is behind the last tab.
    void showSweep() const
    {
        if (view().sweepCard().rect.isEmpty()) {
            clickAt(view().tabs().back().segments.back().center());
        }
    }

    bool playCell(const Bounds& bounds) const
    {
        showSweep();
        const std::vector<HeatMapCell> cells = view().sweepCard().cells;
        const auto cell = std::ranges::find(cells, bounds, &HeatMapCell::bounds);
        if (cell == cells.end()) {
            return false;
        }
        clickAt(cell->rect.center());
        return waitFor(&OpenDocument::revised);
    }

private slots:
    void leavingTheViewCancelsOnlyARunningPlan()
    {
        ignoreLessons();
        QVERIFY(open("rolling-vs-recreate"));
        views().showView(ViewKind::Capacity);
        QVERIFY(views().planner().isRunning());
        views().planner().wait();
        const auto finished = views().scene().plan;
        QVERIFY(finished->preflight && finished->sweep);
        views().setTrack(1);
        QVERIFY(views().planner().isRunning() && !views().scene().plan->sweep);
        views().showView(ViewKind::Pods);
        QVERIFY(!views().planner().isRunning());
        views().setTrack(0);
        views().showView(ViewKind::Capacity);
        QVERIFY(!views().planner().isRunning() && views().scene().plan == finished);
    }

    void choicesSurviveAnEditButNotOpeningTheSameTitle()
    {
        const auto chosenResource = [this] { return view().usageCard().picker.chosen; };
        QVERIFY(openOnCapacity("gpu-8-on-10"));
        const int first = chosenResource();
        clickAt(view().usageCard().picker.segments.back().center());
        const int last = chosenResource();
        QVERIFY(last != first);
        QVERIFY(playCell({8, 1, 0}));
        QCOMPARE(chosenResource(), last);
        QVERIFY(openOnCapacity("gpu-8-on-10"));
        QCOMPARE(chosenResource(), first);
    }

    void aCellPlaysBesideItsTrack()
    {
        QVERIFY(openOnCapacity("gpu-8-on-10"));
        emit view().timeRequested(245s);
        QVERIFY(playCell({8, 1, 0}));
        QCOMPARE(story().trackCount(), 4);
        QCOMPARE(story().track(3).trace.track().name, "10 GPUs at 1/0");
        QCOMPARE(story().track(3).summary.figures.duration, std::optional<Duration>(1920s));
        QCOMPARE(view().scene().now->position.time, Time(245s));

        emit view().trackRequested(1);
        QVERIFY(playCell({8, 4, 1}));
        QCOMPARE(story().trackCount(), 4);
        QCOMPARE(story().track(3).trace.track().name, "13 GPUs at 4/1");
        QCOMPARE(story().track(3).trace.track().nodes.size(), 7U);
        QVERIFY(text().contains("13 GPUs at 4/1"));
    }

    void aManifestIsAskedForWhatItCannotSay()
    {
        QVERIFY(openOnCapacity(writeFile(*m_folder, "llm.yaml", gpuManifest("llm"))));
        QCOMPARE(view().budgetCard().ask, "Enter your load time, shutdown time and number of GPUs");
        clickAt(view().budgetCard().inputButton.center());
        QVERIFY(qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr);
        showSweep();
        QVERIFY(view().sweepCard().cells.at(0).rect.height() >= 13);

        click("Compare with Recreate");
        QTRY_COMPARE_WITH_TIMEOUT(story().trackCount(), 2, 60'000);
        emit view().trackRequested(1);
        QVERIFY(playCell({2, 0, 1}));
        QCOMPARE(story().track(2).trace.track().focus->bounds(), (Bounds{2, 0, 1}));
    }
};

ROLLSCOPE_SUITE(TestWhatIf)
#include "what_if_test.moc"
