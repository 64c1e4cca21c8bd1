#include "app/cli/application.h"
#include "app/cli/command_line.h"
#include "tests/benchmarks/measure.h"
#include "views/common/view.h"

#include <QApplication>
#include <QTimer>

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::benchmarks;

namespace {

/// Ends the process once a view has drawn a story.
class FirstPictureWatch : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const auto* view = qobject_cast<View*>(watched);
        if (event->type() == QEvent::Paint && view && view->scene().story) {
            QTimer::singleShot(0, this, [] { std::_Exit(EXIT_SUCCESS); });
        }
        return false;
    }
};

/// Whether every goal was met.
bool print(const std::vector<Group>& groups, const QStringList& wanted)
{
    bool areMet = true;
    for (const Group& group : groups) {
        if (!wanted.isEmpty() && !wanted.contains(QString::fromStdString(group.name))) {
            continue;
        }
        for (const Row& row : group.measure()) {
            fmt::print("| {} | {} | {}{} |\n", row.work, row.goal, row.measured,
                       row.isMet ? "" : ": **missed**");
            std::fflush(stdout);
            areMet = areMet && row.isMet;
        }
    }
    return areMet;
}

} // namespace

/// Prints the table of docs/speed.md, or the groups of it that are named.
int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QStringList wanted(argv + 1, argv + argc);
    if (wanted.contains(firstPictureFlag)) {
        qAddPreRoutine([] { qApp->installEventFilter(new FirstPictureWatch(qApp)); });
        return static_cast<int>(runCommandLine({"rollscope", "tour"}));
    }
    fmt::print("| Work | Goal | Measured |\n|---|---|---|\n");
    const bool isModelQuick = print(modelGroups(), wanted);
    const auto application = startApplication();
    return print(windowGroups(), wanted) && isModelQuick ? EXIT_SUCCESS : EXIT_FAILURE;
}
