#include "app/cli/application.h"

#include "app/cli/console.h"
#include "app/cli/subcommand.h"

#include <QIcon>

#include <array>
#include <cstdlib>

namespace rollscope::app {
namespace {

/// Replaces Qt's fatal message about a missing display, which advises reinstalling the program.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/,
                           const QString& message)
{
    static QString firstMessage;
    if (firstMessage.isEmpty()) {
        firstMessage = message.simplified();
    }
    if (type == QtFatalMsg) {
        printMessage("rollscope: there is no display to open the window on (Qt: " +
                     firstMessage.toStdString() +
                     ").\nThe subcommands need none: try `rollscope run FILE` or "
                     "`rollscope --help`.");
        std::_Exit(static_cast<int>(ExitStatus::BadInput));
    }
}

} // namespace

std::unique_ptr<QApplication> startApplication()
{
    // QApplication keeps references to argc and argv. The real arguments are already parsed.
    static std::array name = std::to_array("rollscope");
    static std::array<char*, 2> words{name.data(), nullptr};
    static int count = 1;

    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    auto application = std::make_unique<QApplication>(count, words.data());
    qInstallMessageHandler(usual);
    QApplication::setStyle("Fusion");
    QApplication::setApplicationVersion(ROLLSCOPE_VERSION);
    QApplication::setDesktopFileName("rollscope");
    QApplication::setWindowIcon(QIcon(":/resources/rollscope.svg"));
    return application;
}

} // namespace rollscope::app
