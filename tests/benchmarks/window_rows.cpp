#include "app/common/document/sources.h"
#include "app/common/widgets/view_list.h"
#include "app/files/web/web_page.h"
#include "app/stage/editor/code_edit.h"
#include "app/stage/page/stage.h"
#include "app/window/main_window.h"
#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/workloads.h"
#include "views/cluster/cluster_view.h"
#include "views/common/chapter_scene.h"
#include "views/common/text.h"

#include <QApplication>
#include <QProcess>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <random>
#include <stdexcept>

namespace rollscope::benchmarks {
namespace {

using Slowest = std::pair<Milliseconds, std::string>;

void idleFor(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

/// The real window at 1920 x 1080, with settings of its own.
class Bench {
public:
    Bench()
    {
        m_window.resize(1920, 1080);
        m_window.show();
    }

    Stage& stage() { return m_window.stage(); }

    void open(const QString& name, const Document& document)
    {
        m_window.document().open({name}, document);
        QSignalSpy(&m_window.document(), &OpenDocument::opened).wait(60'000);
        idleFor(300ms);
    }

    /// Until the story is that of the latest edit, and has been painted.
    void waitUntilPlayed()
    {
        const OpenDocument& document = m_window.document();
        while (!document.story() || !hasSameContent(document.document(), document.played())) {
            if (!document.problems().empty()) {
                throw InputError(document.problems());
            }
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QApplication::processEvents();
    }

private:
    QTemporaryDir m_folder;
    QSettings m_settings{m_folder.filePath("settings.ini"), QSettings::IniFormat};
    MainWindow m_window{m_settings};
};

struct Typing {
    Milliseconds untilFree; ///< the editor can take the next key
    Milliseconds untilPainted;
};

/// Types the last digit of the first `replicas` one higher, then as it was, and so on.
Typing typingTimes(Bench& bench, int presses)
{
    auto* editor = bench.stage().findChild<CodeEdit*>();
    std::vector<Milliseconds> untilFree(presses);
    std::vector<Milliseconds> untilPainted(presses);
    for (int press = 0; press < presses; ++press) {
        editor->moveCursor(QTextCursor::Start);
        editor->find(QRegularExpression(R"(replicas: \d*\K\d)"));
        const int digit = editor->textCursor().selectedText().toInt() + (press % 2 == 0 ? 1 : -1);
        idleFor(30ms);
        untilFree[press] = timeOf([&] { QTest::keyClick(editor, static_cast<char>('0' + digit)); });
        untilPainted[press] = untilFree[press] + timeOf([&] { bench.waitUntilPlayed(); });
    }
    return {median(std::move(untilFree)), median(std::move(untilPainted))};
}

std::vector<Row> measureTyping()
{
    Bench bench;
    Slowest slowest;
    for (const QString& name : builtInsWithoutTraffic()) {
        const Sources sources = readSources({name});
        if (sources.front()->text.find("replicas: ") == std::string::npos) {
            continue;
        }
        bench.open(name, {sources});
        bench.stage().showEditor();
        bench.stage().playback().goToStep(bench.stage().views().scene().story->steps().size() / 2);
        slowest = std::max(slowest, {typingTimes(bench, 7).untilPainted, name.toStdString()});
    }
    bench.open("benchmark.yaml", documentFor({9'000, 100}));
    const Milliseconds untilFree = typingTimes(bench, 3).untilFree;
    return {{"Key press in the editor to the new picture", "50 ms",
             fmt::format("{} (`{}`)", timeText(slowest.first), slowest.second),
             slowest.first <= 50ms},
            {"A key press that starts a run of 9,000 replicas", "does not wait for it",
             timeText(untilFree), untilFree <= 50ms}};
}

/// The slowest of up to 40 steps over the run. Each has the median of five passes in a shuffled
/// order, and no pass profits from the text that an earlier one shaped.
Milliseconds seekingTime(Stage& stage)
{
    const std::size_t count = stage.views().scene().story->steps().size();
    std::vector<std::size_t> steps;
    for (std::size_t step = 1; step < count; step += count / 40 + 1) {
        steps.push_back(step);
    }
    const auto seek = [&](std::size_t step) {
        stage.playback().goToStep(step);
        QApplication::processEvents();
    };
    std::map<std::size_t, std::vector<Milliseconds>> times;
    for (unsigned pass = 0; pass < 5; ++pass) {
        std::ranges::shuffle(steps, std::mt19937(pass));
        clearTextCache();
        seek(0);
        for (const std::size_t step : steps) {
            times[step].push_back(timeOf([&] { seek(step); }));
        }
    }
    Milliseconds slowest{};
    for (const auto& [step, taken] : times) {
        slowest = std::max(slowest, median(taken));
    }
    return slowest;
}

Row seeking(const std::string& work, const Document& document, Milliseconds goal)
{
    Bench bench;
    bench.open("benchmark.yaml", document);
    bench.stage().playback().setReducedMotion(true);
    std::vector<std::string> parts;
    Milliseconds slowest{};
    for (const ViewEntry& view : viewList()) {
        bench.stage().views().showView(view.kind);
        bench.stage().views().planner().wait();
        const Milliseconds time = seekingTime(bench.stage());
        parts.push_back(fmt::format("{} {:.1f}", view.name().toStdString(), time.count()));
        slowest = std::max(slowest, time);
    }
    return {work, goalText(goal), fmt::format("{} ms", fmt::join(parts, ", ")), slowest <= goal};
}

std::vector<Row> measureSeeking()
{
    return {seeking("Seek and paint at 1920x1080, 4 replicas",
                    documentFor({4, 3, "1", "0", 10'000}), 8ms),
            seeking("The same with four tracks", documentFor({4, 3, "1", "0", 10'000, 4}), 8ms),
            seeking("Seek and paint at 1920x1080, 1,000 replicas",
                    documentFor({1'000, 200, "25%", "25%", 10'000}), 16ms)};
}

/// Paints the whole rollout as one movement, at 60 frames a second of that movement. Each frame has
/// the median CPU time of three passes.
Row moving(const std::string& work, const Document& document)
{
    constexpr Milliseconds frameTime(1000.0 / 60);
    const auto story = std::make_shared<const Story>(readScenario(document));
    Scene first = sceneAt(story, 0, Theme::light());
    Scene last = sceneAt(story, story->steps().size() - 1, Theme::light());
    first.scale = last.scale = 1.5;
    QImage image(1920, 1080, QImage::Format_RGB32);
    std::map<int, std::vector<Milliseconds>> times;
    for (int pass = 0; pass < 3; ++pass) {
        clearTextCache();
        const SceneMovement movement(first, last);
        ClusterView view;
        view.resize(image.size());
        view.setScene(first);
        view.render(&image);
        for (int frame = 1; frame * frameTime < movement.duration(); ++frame) {
            const std::clock_t before = std::clock();
            view.setScene(movement.at(frame * frameTime));
            view.render(&image);
            times[frame].emplace_back(1000.0 * static_cast<double>(std::clock() - before) /
                                      CLOCKS_PER_SEC);
        }
    }
    Milliseconds slowest{};
    for (const auto& [frame, taken] : times) {
        slowest = std::max(slowest, median(taken));
    }
    return {work, "16.7 ms", timeText(slowest), slowest <= frameTime};
}

std::vector<Row> measureMovement()
{
    return {moving("The slowest frame of a movement in the Cluster view at 1920x1080, two tracks",
                   documentFor({4, 3, "1", "0", 10'000, 2})),
            moving("The same with 200 replicas", documentFor({200, 10, "25%", "25%", 10'000, 2}))};
}

std::vector<Row> measureStep()
{
    return {
        seeking("One step in the window, in a script of 100 releases", manyReleases(100), 16ms)};
}

std::vector<Row> measureStart()
{
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    const Milliseconds time = medianTimeOf(7, [] {
        if (QProcess::execute(QApplication::applicationFilePath(), {firstPictureFlag}) != 0) {
            throw std::runtime_error("The window did not start.");
        }
    });
    return {{"Start to the first picture of the tour", "500 ms", timeText(time), time <= 500ms}};
}

std::vector<Row> measurePause()
{
    Bench bench;
    bench.open("tour", {readSources({"tour"})});
    bench.stage().playback().play();
    idleFor(1s);
    bench.stage().playback().pause();
    idleFor(2s);
    const std::clock_t before = std::clock();
    idleFor(3s);
    const Milliseconds used(1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
    return {{"Paused for 3 s", "no CPU use", timeText(used) + " of CPU", used < 1ms}};
}

std::vector<Row> measureWebPages()
{
    std::vector<Row> rows;
    for (const char* name : {"tour", "gpu-8-on-10"}) {
        double megabytes = 0;
        const Milliseconds time = medianTimeOf(3, [&] {
            clearTextCache();
            const Course course{.lessons = {{.name = name}}};
            megabytes = pageOfCourse(course, [](std::size_t, std::size_t) {}).html().size() / 1e6;
        });
        rows.push_back({fmt::format("Export `{}` as a web page", name), "3 s, 1.5 MB",
                        fmt::format("{}, {:.2f} MB", timeText(time), megabytes),
                        time <= 3s && megabytes <= 1.5});
    }
    return rows;
}

} // namespace

std::vector<Group> windowGroups()
{
    return {{"typing", measureTyping}, {"seeking", measureSeeking}, {"movement", measureMovement},
            {"step", measureStep},     {"start", measureStart},     {"paused", measurePause},
            {"web", measureWebPages}};
}

} // namespace rollscope::benchmarks
