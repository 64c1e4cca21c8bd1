#include "tests/support/suites.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // After a crash, Qt Test would otherwise wait on a debugger that may never end.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    // Qt's file dialogs keep a history of their own.
    const QTemporaryDir configuration;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(configuration.path()));
    const QApplication application(argc, argv);
    return rollscope::testing::runSuites(QApplication::arguments());
}
