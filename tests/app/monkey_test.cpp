#include "app/files/saving/file_controller.h"
#include "app/stage/page/stage.h"
#include "tests/app/monkey.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QScopedValueRollback>
#include <QTest>
#include <QWindow>

#include <mutex>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

/// Keeps Qt's warnings for as long as it lives.
class Warnings {
public:
    Warnings() : m_usual(qInstallMessageHandler(keep)) {}
    ~Warnings() { qInstallMessageHandler(m_usual); }
    Q_DISABLE_COPY_MOVE(Warnings)

    static QString take()
    {
        const std::scoped_lock lock(mutex);
        return std::exchange(kept, {});
    }

private:
    static void keep(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& text)
    {
        const std::scoped_lock lock(mutex);
        // The offscreen platform says this of what a window manager would do.
        if (!text.startsWith("This plugin does not support")) {
            kept += text;
        }
    }

    static inline std::mutex mutex;
    static inline QString kept;
    QtMessageHandler m_usual;
};

} // namespace

/// Painting would take most of the time, so a window paints only when it is let to.
class HeldPaint : public QObject {
public:
    void release(QWidget& window)
    {
        const QScopedValueRollback released(m_holds, false);
        QEvent request(QEvent::UpdateRequest);
        QApplication::sendEvent(&window, &request);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        return m_holds && event->type() == QEvent::UpdateRequest;
    }

private:
    bool m_holds = true;
};

/// ROLLSCOPE_MONKEY_SEEDS=N runs the seeds 1 to N. One runs alone as `survives:7`.
class TestMonkey : public WindowFixture {
    Q_OBJECT

    void startWindow()
    {
        showWindow();
        m_window->installEventFilter(&m_paint);
        m_opened.reset();
        connect(&document(), &OpenDocument::opened, this,
                [this] { m_opened = document().played(); });
        // Saving in another form starts the history anew.
        connect(&only<FileController>(), &FileController::savedAs, this, [this] {
            if (document().undoStack().count() == 0) {
                m_opened = document().document();
            }
        });
    }

    QString faultOfThePlayhead() const
    {
        const Scene& scene = views().scene();
        if (!scene.story) {
            return {};
        }
        const Position& at = scene.now->position;
        if (scene.story != document().story()) {
            return "The picture is not that of the last good run";
        }
        if (scene.now->step >= story().steps().size() || at.time < 0s || at.time > story().end() ||
            scene.track >= story().trackCount()) {
            return "The playhead is outside the story";
        }
        return {};
    }

    QString faultOfTheHistory()
    {
        QUndoStack& history = document().undoStack();
        const Document latest = document().document();
        const int index = history.index();
        history.setIndex(0);
        if (m_opened && !hasSameContent(document().document(), *m_opened)) {
            return "Undoing everything does not give back what was opened";
        }
        history.setIndex(index);
        return hasSameContent(document().document(), latest) ? ""
                                                             : "Redo does not give back the edits";
    }

    /// Mostly it waits for the picture, so that a seed takes much the same path each time.
    QString faultAfterActing(Monkey& monkey)
    {
        if (!m_window->isVisible()) {
            startWindow();
        }
        if (!QApplication::activeWindow()) {
            m_window->windowHandle()->requestActivate();
        }
        monkey.act(*m_window);
        if (playback().isPlaying()) {
            playback().advance(1s);
        }
        if (isRunning() && monkey.oneIn(80)) {
            m_window->close();
        } else if (!monkey.oneIn(8)) {
            QDeadlineTimer patience(200ms);
            do {
                QApplication::processEvents(isRunning() ? QEventLoop::WaitForMoreEvents
                                                        : QEventLoop::AllEvents);
            } while ((isRunning() && !patience.hasExpired()) || QApplication::activePopupWidget() ||
                     QApplication::activeModalWidget());
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        if (monkey.oneIn(4)) {
            m_paint.release(*m_window);
        }
        return Warnings::take() + faultOfThePlayhead() +
               (monkey.oneIn(50) ? faultOfTheHistory() : QString());
    }

    HeldPaint m_paint;
    std::optional<Document> m_opened;

private slots:
    void survives_data()
    {
        QTest::addColumn<unsigned>("seed");
        const int seeds = std::max(2, qEnvironmentVariableIntValue("ROLLSCOPE_MONKEY_SEEDS"));
        for (int seed = 1; seed <= seeds; ++seed) {
            QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
        }
    }

    void survives()
    {
        constexpr int actions = 1000;
        QFETCH(unsigned, seed);
        const QDir files(m_folder->filePath("files"));
        QVERIFY(files.mkpath("."));
        writeFile(*m_folder, "files/web.yaml", gpuManifest("web"));
        writeFile(*m_folder, "files/bad.yaml", badManifest());
        writeFile(*m_folder, "files/cluster.yaml", clusterDump());

        Monkey monkey(files, seed);
        QString fault;
        int done = 0;
        {
            const Warnings warnings;
            startWindow();
            for (; done < actions && fault.isEmpty(); ++done) {
                fault = faultAfterActing(monkey);
            }
            m_window.reset();
            fault += Warnings::take();
        }
        if (!fault.isEmpty()) {
            qInfo().noquote() << "Seed" << seed << "failed at action" << done << "after:\n"
                              << monkey.lastActions().join("\n ");
            QFAIL(qPrintable(fault));
        }
    }
};

ROLLSCOPE_SUITE(TestMonkey)
#include "monkey_test.moc"
