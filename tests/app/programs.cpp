#include "tests/app/programs.h"

#include <QCoreApplication>

namespace rollscope::testing {

QString builtProgram()
{
    return QCoreApplication::applicationDirPath() + "/rollscope";
}

void startProgram(QProcess& process, const QString& program, const QStringList& arguments,
                  const QString& folder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"}) {
        environment.remove(name);
    }
    environment.insert("QT_QPA_PLATFORM", "xcb");
    environment.insert("PATH",
                       QCoreApplication::applicationDirPath() + ":" + environment.value("PATH"));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
}

Finished finishProgram(const QString& program, const QStringList& arguments, const QString& folder,
                       const QByteArray& input)
{
    QProcess process;
    startProgram(process, program, arguments, folder);
    if (!process.waitForStarted()) {
        return {.messages = program + ": " + process.errorString()};
    }
    process.write(input);
    process.closeWriteChannel();
    const bool hasExited =
        process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

} // namespace rollscope::testing
