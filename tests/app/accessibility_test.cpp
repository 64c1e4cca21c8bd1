#include "app/common/widgets/view_list.h"
#include "app/stage/lesson/question_card.h"
#include "app/stage/page/notes_list.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/caption_panel.h"
#include "app/teaching/challenges/exercise_files.h"
#include "app/teaching/interview/interview.h"
#include "app/window/menus.h"
#include "tests/app/audits.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/painted_view.h"
#include "views/common/text.h"

#include <QAbstractButton>
#include <QAbstractEventDispatcher>
#include <QAccessible>
#include <QApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QSignalSpy>
#include <QTest>
#include <QTimer>
#include <QTreeWidget>

#include <functional>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

/// Watches the timers and the painting of the whole program.
class Activity : public QObject {
public:
    Activity() { qApp->installEventFilter(this); }

    /// A timer that fires once is soon over. One that repeats is always due again.
    bool diesDown()
    {
        return QTest::qWaitFor([this] { return isQuiet(); }, 20'000);
    }

    /// Nothing paints, and no timer is due in the next second. Qt gives timers the lowest free id.
    bool isQuiet()
    {
        m_count = 0;
        QCoreApplication::processEvents();
        for (int id = 1; id <= 1000; ++id) {
            const int left = QAbstractEventDispatcher::instance()->remainingTime(id);
            m_count += left >= 0 && left <= 1100 ? 1 : 0;
        }
        return m_count == 0;
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        m_count += event->type() == QEvent::Timer || event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

    int m_count = 0;
};

QStringList spokenAlerts;

} // namespace

/// Qt passes events on, even to an update handler, only while a screen reader listens. None can
/// off screen, so the linker is given this in the place of Qt's own.
void QAccessible::updateAccessibility(QAccessibleEvent* event)
{
    if (event->type() == QAccessible::Alert) {
        spokenAlerts << event->accessibleInterface()->text(QAccessible::Name);
    }
}

class TestAccessibility : public WindowFixture {
    Q_OBJECT

    using Audit = std::function<QStringList(QWidget&)>;

    /// The same for two moments at which the same kinds of widget are in sight.
    static QStringList sightOf(const QWidget& window)
    {
        QStringList kinds;
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->isVisible()) {
                kinds << widget->metaObject()->className() + widget->property("role").toString();
            }
        }
        kinds.removeDuplicates();
        return kinds;
    }

    /// The card that lies over all of a window, or else the window.
    static QWidget& frontOf(QWidget& window)
    {
        for (QWidget* child : window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (child->isVisible() && child->geometry() == window.rect() &&
                child->focusPolicy() != Qt::NoFocus) {
                return *child;
            }
        }
        return window;
    }

    void settle()
    {
        QApplication::processEvents();
        QTRY_VERIFY_WITH_TIMEOUT(!isRunning(), 60'000);
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (m_window->stage().isVisible()) {
            playback().pause();
            views().planner().wait();
        }
        QApplication::processEvents();
    }

    /// False if it had been here before.
    bool visit(QWidget& window, const QString& how, bool isAlwaysNew = false)
    {
        if (m_seen.contains(sightOf(window)) && !isAlwaysNew) {
            return false;
        }
        m_seen << sightOf(window);
        for (const QString& fault : m_audit(frontOf(window))) {
            m_faults.insert(fault, m_faults.value(fault, how));
        }
        return true;
    }

    void startOver(const QString& scenario)
    {
        showWindow();
        m_window->resize(m_size);
        QVERIFY(scenario.isEmpty() || open(scenario));
        if (!scenario.isEmpty()) {
            playback().goToStep(story().steps().size() / 3);
        }
        settle();
    }

    /// Whatever a command of the menus brings into sight.
    void walkMenus()
    {
        const QList<std::optional<ActionId>> skipped{ActionId::Quit, ActionId::SetTheme,
                                                     ActionId::ResetLayout, ActionId::ResetProgress,
                                                     ActionId::ResetWhatIfs};
        startOver("tour");
        for (qsizetype index = 0; index < commandsOf(*m_window->menuBar()).size(); ++index) {
            QAction* command = commandsOf(*m_window->menuBar())[index];
            const QString name = command->iconText();
            const QStringList before = sightOf(*m_window);
            if (!skipped.contains(idOf(*command))) {
                command->trigger();
                settle();
            }
            if (sightOf(*m_window) != before) {
                visit(*m_window, name);
                startOver("tour");
            }
        }
    }

    /// Every view, with the inspector on something in it.
    void walkViews(const QString& scenario)
    {
        startOver(scenario);
        for (const ViewEntry& entry : viewList()) {
            views().showView(entry.kind);
            for (const HitArea& target : picture().controls().targets) {
                if (target.selection && entry.kind != ViewKind::Capacity) {
                    views().setSelection(Selection(*target.selection));
                    break;
                }
            }
            settle();
            visit(*m_window, scenario + ", " + entry.title(), true);
            m_window->stage().docks().closeAll();
        }
    }

    /// The start page, and what each of its tabs shows.
    void walkStartPage()
    {
        startOver({});
        visit(*m_window, "Start");
        for (QAbstractButton* tab : m_window->findChildren<QAbstractButton*>()) {
            if (tab->isVisible() && tab->isCheckable()) {
                tab->click();
                settle();
                visit(*m_window, tab->text(), true);
            }
        }
    }

    /// One of each kind, as it opens and after its first buttons.
    void walkExercises()
    {
        for (const auto kind : {ExerciseKind::Walkthrough, ExerciseKind::Challenge}) {
            startOver({});
            m_window->interview().open(listedExercises(kind).front());
            pressOnInExercise();
        }
        startOver({});
        m_window->interview().openDrills(*readDrillCode("M-7K2Q"));
        pressOnInExercise();
        trigger(ActionId::StartRound);
        settle();
        trigger(ActionId::BackToScenarios);
        settle();
        visit(*m_window, "The summary of a round");
    }

    void pressOnInExercise()
    {
        for (int round = 0; round < 3; ++round) {
            settle();
            const auto& panel = only<ExercisePanel>();
            visit(*m_window, panel.metaObject()->className(), true);
            const QList<QAbstractButton*> buttons = panel.findChildren<QAbstractButton*>();
            const auto first = std::ranges::find_if(buttons, [](const QWidget* button) {
                return button->isVisible() && button->isEnabled();
            });
            if (first != buttons.end() && round < 2) {
                (*first)->click();
            }
        }
    }

    void walkQuestion()
    {
        startOver("rolling-vs-recreate");
        playback().goToFirst();
        while (!only<QuestionCard>().isVisible() && playback().chapterAhead()) {
            playback().next();
        }
        settle();
        QVERIFY(only<QuestionCard>().isVisible());
        visit(*m_window, "A question", true);
        emit only<QuestionCard>().answered(0);
        settle();
        visit(*m_window, "Its answer", true);
    }

    /// Audits every page, view, dock and dialog.
    void walk(Audit audit, QSize size)
    {
        m_audit = std::move(audit);
        m_size = size;
        m_seen.clear();
        m_faults.clear();
        QTimer visitor;
        visitor.callOnTimeout([this] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                if (!qobject_cast<QFileDialog*>(dialog)) {
                    visit(*dialog, dialog->windowTitle());
                }
                dialog->reject();
            }
        });
        visitor.start(20ms);

        walkStartPage();
        for (const QString& scenario : {QString("tour"), QString("gpu-guarded"),
                                        writeFile(*m_folder, "web.yaml", gpuManifest("web"))}) {
            walkViews(scenario);
        }
        walkExercises();
        walkQuestion();
        walkMenus();
        for (const auto& [fault, how] : m_faults.asKeyValueRange()) {
            qInfo().noquote() << how + ":" << fault;
        }
        QVERIFY(m_seen.size() > 20);
        QCOMPARE(m_faults.size(), 0);
    }

    PaintedView& picture() const { return dynamic_cast<PaintedView&>(views().view()); }

    Audit m_audit;
    QSize m_size;
    QList<QStringList> m_seen;
    QMap<QString, QString> m_faults; ///< with the way there

private slots:
    void inTheSmallestWindowEveryControlIsWholeNamedAndReachedByTab()
    {
        walk(
            [](QWidget& window) {
                return squeezedButtons(window) + namelessControls(window) + keyboardFaults(window);
            },
            m_window->minimumSize());
    }

    void allTextHasContrast_data()
    {
        QTest::addColumn<int>("theme");
        QTest::newRow("light") << static_cast<int>(ThemeChoice::Light);
        QTest::newRow("dark") << static_cast<int>(ThemeChoice::Dark);
    }

    void allTextHasContrast()
    {
        QFETCH(int, theme);
        trigger(ActionId::SetTheme, theme);
        walk(faintTexts, {1440, 900});
    }

    void theKeyboardSelectsAnythingAndOpensItsMenu_data()
    {
        QTest::addColumn<int>("view");
        QTest::addColumn<QString>("object");
        QTest::newRow("a Pod") << 0 << "Ready";
        QTest::newRow("a ReplicaSet") << static_cast<int>(ViewKind::Cluster) << "ReplicaSet";
        QTest::newRow("a node") << 1 << "node-2";
    }

    void theKeyboardSelectsAnythingAndOpensItsMenu()
    {
        QFETCH(int, view);
        QFETCH(QString, object);
        QVERIFY(open("tour"));
        playback().goToStep(5);
        views().showView(static_cast<ViewKind>(view));
        settle();
        const QAccessibleInterface* pane = QAccessible::queryAccessibleInterface(&picture());
        const auto isOnIt = [&] {
            const QAccessibleInterface* focused = pane->focusChild();
            return focused && focused->state().selectable &&
                   focused->text(QAccessible::Name).contains(object);
        };
        for (int presses = 0; presses < pane->childCount() && !isOnIt(); ++presses) {
            press(Qt::Key_Down);
        }
        QVERIFY(isOnIt());
        press(Qt::Key_Return);
        QVERIFY(views().scene().selection && pane->focusChild()->state().selected);

        picture().disconnect(SIGNAL(menuRequested(rollscope::views::Selection, QPoint)));
        const QSignalSpy menus(&picture(), &PaintedView::menuRequested);
        press(Qt::Key_F10, Qt::ShiftModifier);
        QCOMPARE(menus.size(), 1);
    }

    void eachStepIsTheDescriptionOfWhatHasTheFocus()
    {
        ignoreLessons();
        QVERIFY(open("surge-and-unavailable"));
        // A screen reader speaks the changes of whatever has the focus.
        for (QWidget* focused : QList<QWidget*>{&picture(), &only<CaptionPanel>()}) {
            press(Qt::Key_Right, Qt::ShiftModifier);
            settle();
            const Explanation step = story().explain(playback().step());
            const QString spoken =
                QAccessible::queryAccessibleInterface(focused)->text(QAccessible::Description);
            QVERIFY(spoken.contains(qt(step.actor)) && spoken.contains(qt(step.headline)));
            QVERIFY(spoken.contains(qt(step.why)));
            for (const CalculationLine& line : step.arithmetic) {
                QVERIFY(spoken.contains(qt(line.sum)));
            }
        }
    }

    void aFileThatCannotBePlayedRaisesAnAlert()
    {
        spokenAlerts.clear();
        document().open({writeFile(*m_folder, "bad.yaml", badManifest())});
        QTRY_COMPARE(spokenAlerts.filter("That cannot be played").filter("bad.yaml").size(), 1);
    }

    void aStalePictureRaisesOneAlertForOneFault()
    {
        QVERIFY(open(writeFile(*m_folder, "web.yaml", gpuManifest("web"))));
        spokenAlerts.clear();
        for (const char* more : {"", "\n"}) {
            document().apply(documentOf((badManifest() + more).toStdString()), {});
            QVERIFY(waitFor(&OpenDocument::rejected));
        }
        QCOMPARE(spokenAlerts.filter("This is the last good run").size(), 1);
    }

    void theListOfNotesIsWholeAndShowsTheFocus()
    {
        QVERIFY(open(writeFile(*m_folder, "web.yaml", gpuManifest("web"))));
        auto& notes = only<NotesList>();
        notes.show();
        settle();
        QTRY_VERIFY(notes.rect().contains(notes.viewport()->geometry()));
        QCOMPARE(keyboardFaults(*m_window), QStringList());
    }

    void theListOfKeysHasEveryKey()
    {
        const KeyList list(*m_window->menuBar());
        QStringList listed;
        for (QTreeWidgetItemIterator row(list.findChild<QTreeWidget*>()); *row; ++row) {
            listed << (*row)->text(1).split("  or  ");
        }
        for (const QAction* each : m_window->findChildren<QAction*>()) {
            for (const QKeySequence& key : each->shortcuts()) {
                QVERIFY2(listed.contains(key.toString(QKeySequence::NativeText)),
                         qPrintable(each->text()));
            }
        }
    }

    void nothingRunsWhilePaused()
    {
        Activity activity;
        QTimer repeating;
        repeating.start(1000);
        QVERIFY(!activity.isQuiet());
        repeating.stop();
        QVERIFY2(activity.diesDown(), "on the start page");
        QVERIFY(open("one-replica"));
        trigger(ActionId::KnobsDock);
        trigger(ActionId::StepsDock);
        for (const Qt::Key key : {Qt::Key_3, Qt::Key_Space, Qt::Key_Space, Qt::Key_Right}) {
            press(key);
        }
        QVERIFY2(activity.diesDown(), "on the stage");
        press(Qt::Key_F5);
        press(Qt::Key_Right);
        QTest::mouseMove(m_window->windowHandle(), {99, 99});
        QVERIFY(!QApplication::overrideCursor());
        QTRY_VERIFY(QApplication::overrideCursor());
        QVERIFY2(activity.diesDown(), "while presenting");
    }
};

ROLLSCOPE_SUITE(TestAccessibility)
#include "accessibility_test.moc"
