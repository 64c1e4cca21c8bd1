#include "tests/support/suites.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt's file dialogs keep a history of their own.
    const QTemporaryDir configuration;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(configuration.path()));
    const QApplication application(argc, argv);
    // After a crash, Qt Test's own handler can be called again and again, and the run never ends.
    return rollscope::testing::runSuites(QApplication::arguments() << "-nocrashhandler");
}
