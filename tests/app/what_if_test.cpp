#include "app/window/main_window.h"
#include "app/window/stage.h"
#include "tests/app/sample_files.h"
#include "tests/support/suites.h"
#include "views/capacity/capacity_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::testing;

class TestWhatIf : public QObject {
    Q_OBJECT

    CapacityView& view() const
    {
        auto& found = *m_window->findChild<CapacityView*>();
        found.finishWork();
        found.controls();
        return found;
    }

    const Story& story() const { return *m_window->document().story(); }

    bool openOnCapacity(const QString& name)
    {
        m_window->document().open({name});
        const bool isOpen = QSignalSpy(&m_window->document(), &OpenDocument::opened).wait(60'000);
        m_window->findChild<ViewStack*>()->showView(ViewKind::Capacity);
        QApplication::processEvents();
        return isOpen;
    }

    void click(QPointF point) const
    {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, (point * view().scene().scale).toPoint());
    }

    bool playCell(const Bounds& bounds) const
    {
        const std::vector<HeatCell> cells = view().sweepCard().cells;
        const auto cell = std::ranges::find(cells, bounds, &HeatCell::bounds);
        if (cell == cells.end()) {
            return false;
        }
        click(cell->rect.center());
        return QSignalSpy(&m_window->document(), &OpenDocument::revised).wait(60'000);
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<QSettings> m_settings;
    std::optional<MainWindow> m_window;

private slots:
    void init()
    {
        m_folder.emplace();
        m_settings.emplace(m_folder->filePath("settings.ini"), QSettings::IniFormat);
        m_window.emplace(*m_settings).resize(1280, 720);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(&*m_window));
    }

    void cleanup()
    {
        m_window.reset();
        m_settings.reset();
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
        QVERIFY(m_window->document().document().sources[0]->text.find("13 GPUs at 4/1") !=
                std::string::npos);
    }

    void aManifestIsAskedForWhatItCannotSay()
    {
        QVERIFY(openOnCapacity(writeFile(*m_folder, "llm.yaml", gpuManifest("llm"))));
        QCOMPARE(view().budgetCard().ask, "Enter your load time, drain time and number of GPUs");
        QVERIFY(view().sweepCard().cells.front().rect.height() >= 13);
        click(view().budgetCard().askButton.center());
        QVERIFY(qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr);

        emit view().trackRequested(1);
        QVERIFY(playCell({2, 0, 1}));
        QCOMPARE(story().track(2).trace.track().focus->bounds(), (Bounds{2, 0, 1}));
    }
};

ROLLSCOPE_SUITE(TestWhatIf)
#include "what_if_test.moc"
