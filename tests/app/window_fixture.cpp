#include "tests/app/window_fixture.h"

#include "app/files/export/formats.h"
#include "app/files/saving/file_controller.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/caption_panel.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTest>
#include <QWindow>

#include <utility>

namespace rollscope::testing {
namespace {

constexpr int patienceMs = 60'000;

} // namespace

WindowFixture::WindowFixture()
{
    m_user.setInterval(20ms);
    connect(&m_user, &QTimer::timeout, this, &WindowFixture::answerDialog);
}

void WindowFixture::init()
{
    m_folder.emplace();
    m_settings.emplace(m_folder->filePath("settings.ini"), QSettings::IniFormat);
    showWindow();
}

void WindowFixture::cleanup()
{
    m_user.stop();
    m_window.reset();
    m_settings.reset();
    QCOMPARE(std::exchange(m_answers, {}), QStringList());
}

void WindowFixture::showWindow()
{
    m_window.emplace(*m_settings).resize(1280, 720);
    m_isRunning = false;
    for (const auto signal : {&OpenDocument::started, &OpenDocument::opened, &OpenDocument::revised,
                              &OpenDocument::rejected}) {
        connect(&document(), signal, this,
                [this, signal] { m_isRunning = signal == &OpenDocument::started; });
    }
    connect(&document(), &OpenDocument::failed, this, [this] { m_isRunning = false; });
    m_window->show();
    m_cameDuringPress = nullptr;
    connect(&document(), &OpenDocument::started, this, [this] { m_cameDuringPress = nullptr; });
    QVERIFY(hasKeyboard());
}

/// With no window manager, nothing hands the keyboard back when a dialog closes.
bool WindowFixture::hasKeyboard() const
{
    return QTest::qWaitFor([this] {
        if (!QApplication::activeWindow()) {
            m_window->windowHandle()->requestActivate();
        }
        return QApplication::activeWindow() != nullptr;
    });
}

Playback& WindowFixture::playback() const
{
    return m_window->stage().playback();
}

ViewStack& WindowFixture::views() const
{
    return m_window->stage().views();
}

QTimer& WindowFixture::reloadDelay() const
{
    return *only<FileController>().findChild<QTimer*>(QString(), Qt::FindDirectChildrenOnly);
}

QByteArray WindowFixture::text() const
{
    return QByteArray::fromStdString(document().document().sources.front()->text);
}

bool WindowFixture::open(const QString& name) const
{
    document().open({name});
    return waitFor(&OpenDocument::opened);
}

bool WindowFixture::waitFor(void (OpenDocument::*signal)()) const
{
    const bool hasCome = std::exchange(m_cameDuringPress, nullptr) == signal ||
                         QSignalSpy(&document(), signal).wait(patienceMs);
    QApplication::processEvents();
    return hasCome;
}

bool WindowFixture::hasPlayed() const
{
    return QTest::qWaitFor(
        [this] { return hasSameContent(document().played(), document().document()); }, patienceMs);
}

QAction* WindowFixture::action(ActionId id, int index) const
{
    QList<QAction*> actions = m_window->findChildren<QAction*>();
    actions.removeIf([id](const QAction* each) { return idOf(*each) != id; });
    return actions.value(index);
}

bool WindowFixture::says(const QString& words) const
{
    return std::ranges::any_of(m_window->findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(words);
    });
}

QString WindowFixture::caption() const
{
    playback().pause();
    const CaptionPanel& panel = only<CaptionPanel>();
    const Caption& shown = panel.bar().caption;
    return panel.isVisible() ? qt(plainText(shown.headline) + '\n' + plainText(shown.text)) : "";
}

void WindowFixture::trigger(ActionId id, int index) const
{
    QAction* found = action(id, index);
    QVERIFY2(found, qPrintable(QString("No action has the id %1").arg(static_cast<int>(id))));
    QVERIFY2(found->isEnabled(), qPrintable(found->text()));
    found->trigger();
}

void WindowFixture::triggerExport(const QString& suffix) const
{
    const ExportFormat* format = exportFormatOf("file." + suffix);
    QVERIFY(format);
    trigger(ActionId::Export, static_cast<int>(format - exportFormats().data()));
}

void WindowFixture::click(const QString& accessibleName) const
{
    const auto button = [&] { return named<QAbstractButton>(accessibleName); };
    QTRY_VERIFY2_WITH_TIMEOUT(button() && button()->isEnabled(), qPrintable(accessibleName),
                              patienceMs);
    QTest::mouseClick(button(), Qt::LeftButton);
}

void WindowFixture::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QVERIFY(hasKeyboard());
    const QObject duringPress;
    for (const auto signal :
         {&OpenDocument::opened, &OpenDocument::revised, &OpenDocument::rejected}) {
        connect(&document(), signal, &duringPress, [this, signal] { m_cameDuringPress = signal; });
    }
    QTest::keyClick(QApplication::activeWindow()->windowHandle(), key, modifiers);
}

void WindowFixture::type(const QString& keys)
{
    QTest::keyClicks(QApplication::focusWidget(), keys);
}

void WindowFixture::answer(const QStringList& answers)
{
    m_answers << answers;
    m_user.start();
}

void WindowFixture::answerDialog()
{
    QWidget* dialog = QApplication::activeModalWidget();
    if (!dialog || m_answers.isEmpty()) {
        return;
    }
    const QString given = m_answers.takeFirst();
    const QList<QAbstractButton*> buttons = dialog->findChildren<QAbstractButton*>();
    const auto button = std::ranges::find(
        buttons, given, [](const QAbstractButton* each) { return each->text().remove('&'); });
    if (button != buttons.end()) {
        (*button)->click();
    } else if (auto* name = dialog->findChild<QLineEdit*>("fileNameEdit")) {
        dialog->findChild<QAbstractItemView*>("listView")->clearSelection();
        name->setText(given);
        // Later, since this timer could not answer a question about replacing the file from here.
        QTimer::singleShot(0, dialog, [dialog] { QTest::keyClick(dialog, Qt::Key_Return); });
    } else {
        dialog->close();
        QFAIL(qPrintable("The dialog has no button " + given));
    }
}

} // namespace rollscope::testing
