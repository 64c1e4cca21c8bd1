#include "app/common/widgets/view_list.h"
#include "app/files/export/export_menu.h"
#include "app/files/export/formats.h"
#include "app/files/export/stills.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/playback.h"
#include "app/teaching/challenges/exercise_files.h"
#include "model/explanation/report/run_report.h"
#include "model/explanation/story/result.h"
#include "model/simulation/engine/simulate.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QDockWidget>
#include <QImageReader>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QMenu>
#include <QProgressDialog>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QTest>
#include <QTextDocumentFragment>
#include <QXmlStreamReader>

#include <csignal>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

constexpr QSize smallExport(481, 270); // an odd width has padded rows
constexpr const char* markupLookalike = "<b>&\"=1+1";

/// Every text that a user writes begins with `words`.
std::string scenarioSaying(const QString& words, int replicas = 2)
{
    const QString quoted = QString(words).replace('"', "\\\"");
    return QString("title: \"%1 title\"\n"
                   "description: \"%1 description\"\n"
                   "lesson:\n"
                   "  question: \"%1 question\"\n"
                   "  chapters:\n"
                   "    - {title: \"%1 chapter\", text: \"%1 look\", notes: Whisper}\n"
                   "    - {title: Revisions, from: podReady, view: history}\n"
                   "  predict:\n"
                   "    - {before: podReady, ask: \"%1 ask\", answer: {text: Sure}, wrong: [Never],"
                   " why: \"%1 reason\"}\n"
                   "  remember: [\"%1 remember {duration}\"]\n"
                   "objects:\n"
                   "  - apiVersion: apps/v1\n"
                   "    kind: Deployment\n"
                   "    metadata: {name: web}\n"
                   "    spec:\n"
                   "      replicas: %2\n"
                   "      strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}\n"
                   "      selector: {matchLabels: {app: web}}\n"
                   "      template:\n"
                   "        metadata: {labels: {app: web}}\n"
                   "        spec:\n"
                   "          containers:\n"
                   "            - name: web\n"
                   "              image: web:v1\n"
                   "              readinessProbe: {tcpSocket: {port: 80}}\n"
                   "script: [{at: 5, run: kubectl set image deployment/web web=web:v2}]\n"
                   "tracks: [{name: \"%1 track\"}]\n")
        .arg(quoted, QString::number(replicas))
        .toStdString();
}

/// The steps up to `last`, which a picture shows.
ExportRequest requestFor(const std::shared_ptr<const Story>& story,
                         std::optional<std::size_t> last = {})
{
    return {.deck = deckOfSteps(story, 0, last.value_or(story->steps().size() - 1)),
            .size = smallExport};
}

ExportRequest requestForAll(const std::shared_ptr<const Story>& story)
{
    return {.deck = deckOf(story, playLesson(*story)), .size = smallExport};
}

void ignoreProgress(std::size_t /*done*/, std::size_t /*total*/) {}

/// As poppler reads them, without blanks.
QStringList pdfPages(const QString& path)
{
    const Finished read = finishProgram("pdftotext", {"-raw", path, "-"});
    if (read.status != 0 || !read.messages.isEmpty()) {
        qWarning() << read.messages;
        return {};
    }
    return QString(read.output).remove(' ').remove('\n').split('\f', Qt::SkipEmptyParts);
}

bool pageSays(const QString& page, const QString& words)
{
    return page.contains(QString(words).remove(' '));
}

struct SvgContent {
    bool isWellFormed = false;
    QSet<QString> elements;
    QStringList texts;
};

SvgContent svgContent(const QString& path)
{
    SvgContent content;
    QXmlStreamReader reader(QByteArray::fromStdString(fileText(path)));
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement) {
            content.elements << reader.name().toString();
        } else if (reader.isCharacters() && !reader.isWhitespace()) {
            content.texts << reader.text().toString();
        }
    }
    content.isWellFormed = !reader.hasError();
    return content;
}

struct GifFrame {
    QImage image;
    int delay = 0;
};

QList<GifFrame> gifFrames(const QString& path)
{
    QImageReader reader(path, "gif");
    QList<GifFrame> frames;
    for (QImage image; reader.read(&image);) {
        frames << GifFrame{image.convertToFormat(QImage::Format_RGB32), reader.nextImageDelay()};
    }
    return frames;
}

/// By the grammar of RFC 4180; nothing if the text departs from it.
QList<QStringList> csvRows(const QString& path)
{
    const QString text = qt(fileText(path));
    const QRegularExpression field("\\G(?:\"((?:[^\"]|\"\")*)\"|([^\",\r\n]*))(,|\r\n)");
    QList<QStringList> rows;
    QStringList row;
    qsizetype end = 0;
    for (const auto& match : field.globalMatch(text)) {
        row << match.captured(1).replace("\"\"", "\"") + match.captured(2);
        if (match.captured(3) != ",") {
            rows << std::exchange(row, {});
        }
        end = match.capturedEnd();
    }
    return end == text.size() ? rows : QList<QStringList>();
}

/// The `states` of `run --json`, under the columns of a table. They have no ReplicaSet's name.
/// Pods by time, and then by image and state. A time at which they stay the same is left out.
using PodCountsByTime = QMap<double, QMap<QString, int>>;

PodCountsByTime withoutRepeats(const PodCountsByTime& counts)
{
    PodCountsByTime changes;
    for (const auto& [time, pods] : counts.asKeyValueRange()) {
        if (changes.isEmpty() || changes.last() != pods) {
            changes[time] = pods;
        }
    }
    return changes;
}

PodCountsByTime csvPodCounts(const QList<QStringList>& rows, const QStringList& columns)
{
    PodCountsByTime counts;
    for (const QStringList& row : rows) {
        const auto cell = [&](const char* name) { return row[columns.indexOf(name)]; };
        QMap<QString, int>& pods = counts[cell("t").toDouble()];
        for (const char* state : {"pending", "starting", "ready", "terminating"}) {
            if (const int count = cell(state).toInt(); count > 0) {
                pods[cell("image") + ' ' + state] += count;
            }
        }
    }
    return withoutRepeats(counts);
}

PodCountsByTime jsonPodCounts(const Story& story, int track)
{
    const QJsonDocument run =
        QJsonDocument::fromJson(QByteArray::fromStdString(runJson(story, false)));
    PodCountsByTime counts;
    for (const QVariant& state : run["tracks"][track]["states"].toArray().toVariantList()) {
        QMap<QString, int>& pods = counts[state.toMap()["t"].toDouble()];
        for (const QVariant& pod : state.toMap()["pods"].toList()) {
            ++pods[pod.toMap()["image"].toString() + ' ' + pod.toMap()["state"].toString()];
        }
    }
    return withoutRepeats(counts);
}

QList<QStringList> jsonStates(const Story& story, const QStringList& columns)
{
    const QJsonDocument run =
        QJsonDocument::fromJson(QByteArray::fromStdString(runJson(story, false)));
    QList<QStringList> rows;
    for (const QVariant& track : run["tracks"].toArray().toVariantList()) {
        for (const QVariant& each : track.toMap()["states"].toList()) {
            const QVariantMap state = each.toMap();
            const QVariantMap conditions = state["conditions"].toMap();
            for (const QVariant& set :
                 state["deletedReplicaSets"].toList() + state["replicaSets"].toList()) {
                QVariantMap cells = set.toMap();
                cells.insert({{"track", track.toMap()["name"]},
                              {"t", state["t"]},
                              {"availableCondition", conditions["Available"]},
                              {"progressingCondition", conditions["Progressing"]},
                              {"replicaFailureCondition", conditions["ReplicaFailure"]}});
                rows.emplace_back();
                for (const QString& column : columns) {
                    rows.back() << cells.value(column).toString();
                }
            }
        }
    }
    return rows;
}

/// The mean difference of a channel, from 0 to 255.
double imageDifference(const QImage& one, const QImage& other)
{
    if (one.size() != other.size()) {
        return 255;
    }
    double sum = 0;
    const uchar* ones = one.constBits();
    const uchar* others = other.constBits();
    for (qsizetype byte = 0, bytes = one.sizeInBytes(); byte < bytes; ++byte) {
        sum += std::abs(ones[byte] - others[byte]);
    }
    return sum / (3.0 * one.width() * one.height());
}

} // namespace

class TestExport : public QObject {
    Q_OBJECT

    QString exported(const ExportRequest& request, const QString& suffix) const
    {
        const QString path = m_folder->filePath("out." + suffix);
        exportFile(request, *exportFormatOf(path), path, ignoreProgress);
        return path;
    }

    QStringList filesLeft() const
    {
        return QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden);
    }

    void checkDrawing(ExportRequest request) const
    {
        request.size = chapterLayoutSize; // in a small PNG, thin lines are rounded up to a pixel
        const QImage png = stillImage(request, ignoreProgress);
        const QString title = qt(request.deck.title);
        const QString svgPath = exported(request, "svg");
        const SvgContent svg = svgContent(svgPath);
        QVERIFY(svg.isWellFormed && svg.texts.contains(title));
        QVERIFY(svg.elements.contains("text") && !svg.elements.contains("image"));
        QImage drawn(request.size, QImage::Format_RGB32);
        drawn.fill(Qt::magenta);
        QPainter painter(&drawn);
        // Qt's renderer takes a list of font families for the name of one.
        QSvgRenderer(
            qt(fileText(svgPath)).remove(QRegularExpression(", ?(sans-serif|monospace)")).toUtf8())
            .render(&painter);
        // Two renderers never agree on the pixels of small type, so both are seen from afar.
        const auto afar = [](const QImage& image) {
            return image.scaled(image.size() / 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        QCOMPARE_LT(imageDifference(afar(drawn), afar(png)), 3);
    }

    void checkHandout(const ExportRequest& request, std::size_t step) const
    {
        const QString title = qt(request.deck.title);
        const QStringList pages = pdfPages(exported(request, "pdf"));
        QCOMPARE_GE(pages.size(), 3);
        QVERIFY2(pageSays(pages[0], title), qPrintable(pages[0]));
        const Story& story = *request.deck.slides.back().scene.story;
        QVERIFY2(pageSays(pages.back(), qt(clockText(std::chrono::floor<std::chrono::seconds>(
                                            story.steps()[step].position.time)))),
                 qPrintable(pages.back()));
    }

    void checkAnimation(const ExportRequest& request, const QImage& png) const
    {
        const QList<GifFrame> frames = gifFrames(exported(request, "gif"));
        QCOMPARE_GT(frames.size(), 2);
        QCOMPARE_LT(imageDifference(frames.back().image, png), 0.5);
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder.emplace(); }

    void everyScenarioExports_data()
    {
        QTest::addColumn<std::size_t>("turn");
        std::size_t turn = 0;
        for (const QString& file : QDir("scenarios").entryList({"*.scenario.yaml"})) {
            QTest::newRow(qPrintable(file.section('.', 0, 0))) << turn++;
        }
    }

    /// Each is written as PNG and CSV. They take turns at the views and at the other formats, so
    /// that every view meets every format. A handout or an animation has two steps.
    void everyScenarioExports()
    {
        QFETCH(std::size_t, turn);
        const auto story = builtInStory(QTest::currentDataTag());
        const ViewKind view = viewList()[turn % viewList().size()].kind;
        const std::size_t step = defaultExportStep(*story, view);
        ExportRequest request{.deck = deckOfSteps(story, step - 1, step), .size = smallExport};
        request.deck.setView(view);

        const QImage png = QImageReader(exported(request, "png"), "png").read();
        QCOMPARE(png.size(), smallExport);
        switch (turn / viewList().size() % 3) {
        case 0: checkDrawing(request); break;
        case 1: checkHandout(request, step); break;
        default: checkAnimation(request, png);
        }

        QList<QStringList> rows = csvRows(exported(requestFor(story), "csv"));
        const qsizetype names = rows.value(0).indexOf("replicaSet");
        QCOMPARE_GT(names, 0);
        for (QStringList& row : rows) {
            row.removeAt(names);
        }
        const QStringList columns = rows.takeFirst();
        for (int track = 0; track < story->trackCount(); ++track) {
            if (const Trace& trace = story->track(track).trace;
                !trace.firstFrame().focused().object->hasReplicaSets()) {
                const auto isOwn = [&](const QStringList& row) {
                    return row.first() == qt(trace.track().name);
                };
                QList<QStringList> own;
                std::ranges::copy_if(rows, std::back_inserter(own), isOwn);
                QCOMPARE(csvPodCounts(own, columns), jsonPodCounts(*story, track));
                rows.removeIf(isOwn);
            }
        }
        QCOMPARE(rows, jsonStates(*story, columns));
    }

    void aHandoutHasAPageAChapterAndAsksBeforeItAnswers()
    {
        const QString path = exported(requestForAll(storyOf(scenarioSaying("My"))), "pdf");
        const QStringList pages = pdfPages(path);
        QCOMPARE(pages.size(), 4);
        const QList<QStringList> onPage{{},
                                        {"My chapter", "My look", "My ask", "Never"},
                                        {"Answer: Sure. My reason", "Revisions"},
                                        {"What to remember", "My remember 20 s"}};
        for (qsizetype page = 0; page < pages.size(); ++page) {
            for (qsizetype other = 0; other < pages.size(); ++other) {
                for (const QString& words : onPage[other]) {
                    QVERIFY2(pageSays(pages[page], words) == (page == other), qPrintable(words));
                }
            }
        }
        QVERIFY(pageSays(pages[0], "My question") && pageSays(pages[3], "My question"));
        QVERIFY(!pageSays(pages[1] + pages[2], "My question"));
        QVERIFY(!pageSays(pages.join(""), "Whisper") && !pageSays(pages[0], "My description"));
        QCOMPARE(finishProgram("pdfimages", {"-list", path}).output.count('\n'), 2); // headings
    }

    void withoutALessonRepeatedRoundsShareAPage()
    {
        const auto story = storyOf(scenarioSaying("My", 8));
        const std::vector<PlaybackStop> stops = stopsOf(*story);
        QCOMPARE_LT(stops.size(), story->steps().size());
        const QStringList pages =
            pdfPages(exported({.deck = deckOf(story, {}), .size = chapterLayoutSize}, "pdf"));
        QCOMPARE(pages.size(), std::ssize(stops) + 2);
        for (std::size_t stop = 0; stop < stops.size(); ++stop) {
            const QString& page = pages[static_cast<qsizetype>(stop) + 1];
            QVERIFY2(pageSays(page, qt(explainStop(*story, stops[stop]).headline)),
                     qPrintable(page));
        }
        QVERIFY(pageSays(pages.back(), qt(explainResult(*story).headline)));
    }

    void aChapterIsTheViewAboveTheCaptionAtAnySize()
    {
        const auto story = builtInStory("rolling-vs-recreate");
        const PlayedLesson lesson = playLesson(*story);
        ExportRequest request{.deck = deckOf(story, lesson).part(2, 2), .size = chapterLayoutSize};
        const QImage picture = stillImage(request, ignoreProgress);

        const auto differenceFromView = [&](bool showsControls) {
            const std::unique_ptr<View> view(viewEntry(lesson.chapters[2].display->view).make());
            view->resize(1280, 600);
            Scene scene = request.deck.slides.front().scene;
            scene.showsControls = showsControls;
            view->setScene(scene);
            return imageDifference(picture.copy(0, 0, 1280, 600),
                                   view->grab().toImage().convertToFormat(QImage::Format_RGB32));
        };
        QCOMPARE_LT(differenceFromView(false), 0.1);
        QCOMPARE_LT(differenceFromView(false), differenceFromView(true));

        request.size = {1920, 1080};
        const auto afar = [](const QImage& image) {
            return image.scaled(160, 90, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        QCOMPARE_LT(imageDifference(afar(stillImage(request, ignoreProgress)), afar(picture)), 1.5);
    }

    void chaptersAreChosenOnTheCommandLine()
    {
        writeFile(*m_folder, "my.yaml", QByteArray::fromStdString(scenarioSaying("My")));
        const auto run = [&](const QString& options) {
            return finishProgram(builtProgram(), ("export " + options).split(' '),
                                 m_folder->path());
        };
        QCOMPARE(run("my.yaml --chapter all -o c.svg").status, 0);
        QCOMPARE(filesLeft(), (QStringList{"c-01.svg", "c-02.svg", "c-03.svg", "my.yaml"}));
        QVERIFY(svgContent(m_folder->filePath("c-02.svg")).texts.contains("Revisions"));
        QCOMPARE(run("my.yaml --chapter last -o last.svg").status, 0);
        QCOMPARE(fileText(m_folder->filePath("last.svg")),
                 fileText(m_folder->filePath("c-03.svg")));
        QCOMPARE(run("my.yaml --chapter 1 -o one.png").status, 0);
        QCOMPARE(QImage(m_folder->filePath("one.png")).size(), chapterLayoutSize);
        QCOMPARE(run("my.yaml --chapter 2-3 -o part.pdf").status, 0);
        QCOMPARE(pdfPages(m_folder->filePath("part.pdf")).size(), 3);
        for (const char* wrong : {"0", "4", "3-2", "1-2-3", "first"}) {
            QVERIFY2(
                run(QString("my.yaml -o no.png --chapter ") + wrong).messages.contains("1 to 3"),
                wrong);
        }
        QCOMPARE(run("my.yaml -o no.png --chapter 1 --step 1").status, 2);
        writeFile(*m_folder, "web.yaml", gpuManifest("web"));
        QVERIFY(run("web.yaml -o no.png --chapter 1").messages.contains("--step"));
    }

    void aWalkthroughExportsByName()
    {
        const Walkthrough walkthrough = loadWalkthrough("config-change");
        const QString path = m_folder->filePath("out.pdf");
        QCOMPARE(finishProgram(builtProgram(), {"export", "walkthroughs/config-change", "-o", path})
                     .status,
                 0);
        const QStringList pages = pdfPages(path);
        QCOMPARE(pages.size(),
                 std::ssize(walkthrough.answer) + std::ssize(walkthrough.followUps) + 2);
        QVERIFY(pageSays(pages[1], qt(walkthrough.answer.front().chapter.title())));
        QVERIFY(pageSays(pages.back(), qt(walkthrough.traps.front())));
    }

    void longTextRunsOnToAnotherPage()
    {
        const auto story = storyOf(scenarioSaying(QString("word ").repeated(60)));
        const QStringList pages = pdfPages(exported(requestFor(story, 0), "pdf"));
        QCOMPARE_GT(pages.size(), 2);
        QVERIFY(pageSays(pages.join(""), "word description"));
        QVERIFY(pageSays(pages.back(), qt(story->explain(0).headline)));
    }

    void anAnimationMovesHoldsAndLoops()
    {
        const auto story = storyOf(scenarioSaying("My", 1));
        ExportRequest request = requestForAll(story);
        request.theme = &Theme::dark();
        const QString path = exported(request, "gif");
        QCOMPARE(QImageReader(path).loopCount(), -1);
        const QList<GifFrame> frames = gifFrames(path);
        QList<GifFrame> held = frames;
        held.removeIf([](const GifFrame& frame) { return frame.delay < 1000; });
        QCOMPARE(held.size(), 5); // three chapters, the question and its answer
        QCOMPARE_GT(frames.size(), 3 * held.size());
        QVERIFY(held[1].image != held[0].image && held[2].image != held[1].image);

        held.remove(1, 2);
        const Deck whole = request.deck;
        for (std::size_t chapter = 0; chapter < whole.slides.size(); ++chapter) {
            const GifFrame& frame = held[static_cast<qsizetype>(chapter)];
            QCOMPARE_GE(frame.delay + 10, readingTime(whole.slides[chapter].bar->caption).count());
            request.deck = whole.part(chapter, chapter);
            QCOMPARE_LT(imageDifference(frame.image, stillImage(request, ignoreProgress)), 0.5);
            QCOMPARE(frame.image.pixelColor(1, 100), Theme::dark().background);
        }
    }

    void usersTextStaysText()
    {
        const QString words = markupLookalike;
        const auto story = storyOf(scenarioSaying(words));
        ExportRequest opening = requestFor(story, 0);
        opening.size = {1440, 900};
        const SvgContent svg = svgContent(exported(opening, "svg"));
        QVERIFY(svg.isWellFormed && !svg.elements.contains("b"));
        for (const char* part : {" title", " question"}) {
            QVERIFY2(svg.texts.contains(words + part), part);
        }
        const QString handout = pdfPages(exported(requestForAll(story), "pdf")).join("");
        for (const char* part :
             {"title", "question", "chapter", "look", "ask", "reason", "remember"}) {
            QVERIFY2(pageSays(handout, words + part), part);
        }
        QCOMPARE(csvRows(exported(opening, "csv")).value(1).value(0), words + " track");
        // Read as markup, the tag would leave no trace.
        ExportRequest untagged = requestFor(storyOf(scenarioSaying(words.mid(3))), 0);
        untagged.size = opening.size;
        const QImage png(exported(opening, "png"));
        QVERIFY(png != QImage(exported(untagged, "png")));
        QCOMPARE_LT(imageDifference(gifFrames(exported(opening, "gif")).value(0).image, png), 0.5);
    }

    void termsAreNotDottedWhereNobodyCanHover()
    {
        const std::string svg =
            fileText(exported(requestFor(builtInStory("one-replica"), 0), "svg"));
        QVERIFY(svg.find("ReplicaSet") != std::string::npos);
        QCOMPARE(svg.find("stroke-dasharray"), std::string::npos);
    }

    void aControlCharacterLeavesTheSvgWellFormed()
    {
        QVERIFY(svgContent(exported(requestFor(storyOf(scenarioSaying("a\\u0007b")), 0), "svg"))
                    .isWellFormed);
    }

    void noCellIsAFormula_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("cell");
        QTest::newRow("equals") << "=1+1" << "'=1+1";
        QTest::newRow("plus") << "+1" << "'+1";
        QTest::newRow("minus") << "-1" << "'-1";
        QTest::newRow("at") << "@SUM(A1)" << "'@SUM(A1)";
        QTest::newRow("after a tab") << "\\t=1" << "'\t=1";
        QTest::newRow("a sign further on") << "1+1" << "1+1";
        QTest::newRow("a comma and a line break") << "a,\\nb" << "a,\nb";
    }

    void noCellIsAFormula()
    {
        QFETCH(QString, written);
        QFETCH(QString, cell);
        const auto rows = csvRows(exported(requestFor(storyOf(scenarioSaying(written))), "csv"));
        QCOMPARE(rows.value(1).value(0), cell + " track");
    }

    void whatTheWindowHidesStaysHidden()
    {
        const auto story = storyOf(scenarioSaying("My"));
        ExportRequest request = requestFor(story, 2);
        QVERIFY(pageSays(pdfPages(exported(request, "pdf")).join(""), "My description"));
        request.deck = deckOfSteps(story, 0, 2, true);
        const QString handout = pdfPages(exported(request, "pdf")).join("");
        for (const char* later : {"Revisions", "My description", "My remember"}) {
            QVERIFY2(!pageSays(handout, later), later);
        }
        QCOMPARE_LT(imageDifference(gifFrames(exported(request, "gif")).back().image,
                                    stillImage(request, ignoreProgress)),
                    0.5);
        QCOMPARE(csvRows(exported(request, "csv")).back().value(1), "5");
    }

    void aRunPastTheBudgetIsRefusedWithAPartThatFits()
    {
        const QString path =
            writeFile(*m_folder, "long.yaml", QByteArray::fromStdString(scenarioSaying("My", 150)));
        const auto refusalOf = [&](const QStringList& options) {
            const Finished run = finishProgram(
                builtProgram(), QStringList{"export", path, "-o"} + options, m_folder->path());
            return run.status == 2 ? run.messages : QString();
        };
        QVERIFY(refusalOf({"out.pdf", "--step", "last"}).contains("--first-step 1 --step 500"));
        QVERIFY(refusalOf({"out.gif", "--first-step", "11"}).contains("11 --step 210"));
        QVERIFY(refusalOf({"out.gif", "--step", "7", "--size", "8192x8192"})
                    .contains("of this size has a limit of 6 steps"));
        QCOMPARE(filesLeft(), QStringList{"long.yaml"});
        QCOMPARE(refusalOf({"out.pdf", "--first-step", "600", "--step", "601"}), "");
        QCOMPARE(pdfPages(m_folder->filePath("out.pdf")).size(), 3);
    }

    void cancellingSparesTheOlderFile()
    {
        const ExportRequest request = requestFor(builtInStory("one-replica"), 2);
        for (const ExportFormat& format : exportFormats()) {
            const QString name = QString("out.") + format.suffix;
            const QString path = writeFile(*m_folder, name, "older");
            const auto cancelPartWay = [](std::size_t done, std::size_t /*total*/) {
                if (done > 0) {
                    throw Cancelled();
                }
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, exportFile(request, format, path, cancelPartWay));
            QCOMPARE(fileText(path), "older");
            QCOMPARE(filesLeft(), QStringList{name});
            QFile::remove(path);
        }
    }

    void controlCSparesTheOlderFile()
    {
        const QString path = writeFile(*m_folder, "out.gif", "older");
        QProcess process;
        startProgram(process, builtProgram(),
                     {"export", "gpu-8-on-10", "--size", "1920x1080", "-o", path});
        QVERIFY(process.waitForStarted());
        // It has begun once it holds a file in the folder open.
        const QDir held(QString("/proc/%1/fd").arg(process.processId()));
        const auto isWriting = [&] {
            return std::ranges::any_of(QDir(held.path()).entryInfoList(QDir::Files | QDir::System),
                                       [&](const QFileInfo& file) {
                                           return file.symLinkTarget().startsWith(m_folder->path());
                                       });
        };
        QVERIFY(QTest::qWaitFor(isWriting, 60'000));
        ::kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QVERIFY(process.readAllStandardError().contains("nothing was written"));
        QCOMPARE(fileText(path), "older");
        QCOMPARE(filesLeft(), QStringList{"out.gif"});
    }
};

class TestExportMenu : public WindowFixture {
    Q_OBJECT

    bool openSaying(const QString& words, int replicas = 1) const
    {
        const auto text = QByteArray::fromStdString(scenarioSaying(words, replicas));
        return open(writeFile(*m_folder, "mine.yaml", text));
    }

private slots:
    void everyFormatIsAnItem()
    {
        QVERIFY(!action(ActionId::CopyImage)->isEnabled());
        QVERIFY(openSaying("My"));
        playback().goToStep(2);
        const auto path = [&](const char* name) { return m_folder->filePath(name); };

        answer({path("out.svg")});
        triggerExport("svg");
        QVERIFY(svgContent(path("out.svg"))
                    .texts.join(' ')
                    .simplified()
                    .contains(qt(story().explain(2).headline)));

        answer({"Export…", path("out.pdf")});
        press(Qt::Key_P, Qt::ControlModifier);
        QCOMPARE(pdfPages(path("out.pdf")).size(), 1 + std::ssize(playback().lesson().chapters));

        answer({path("out.csv")});
        triggerExport("csv");
        QCOMPARE(csvRows(path("out.csv")).size(), 1 + jsonStates(story(), {}).size());

        trigger(ActionId::CopyImage);
        QCOMPARE(QApplication::clipboard()->image().size(), m_window->size());
        QVERIFY(std::ranges::any_of(m_window->findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text() == "The picture is on the clipboard";
        }));
    }

    void aWebPageHoldsTheLessonOrItsCourse()
    {
        QVERIFY(openSaying("My"));
        const QString path = m_folder->filePath("out.html");
        answer({"Export…", path});
        triggerExport("html");
        QCOMPARE(qt(fileText(path)).count("data-lesson="), 1);

        SlidesDialog dialog({.scene = views().scene(), .lesson = playback().lesson()},
                            *exportFormatOf(path), nullptr, builtInCourses().front());
        QVERIFY(!dialog.request().course);
        dialog.findChild<QComboBox*>()->setCurrentIndex(1);
        QCOMPARE(dialog.request().course.value().title, builtInCourses().front().title);
    }

    void aHiddenFutureIsNotOffered()
    {
        QVERIFY(open(writeFile(*m_folder, "web.yaml", gpuManifest("web"))));
        playback().goToStep(1);
        views().setHideFuture(true);
        const QString path = m_folder->filePath("out.gif");
        answer({"Export…", path});
        triggerExport("gif");
        QList<GifFrame> held = gifFrames(path);
        held.removeIf([](const GifFrame& frame) { return frame.delay < 1000; });
        QCOMPARE(held.size(), 2);
        QCOMPARE(held[0].image.size(), QSize(1280, 720));
    }

    void theDialogKeepsToTheBudget()
    {
        const ExportFormat& gif = *exportFormatOf("out.gif");
        const auto story = storyOf(scenarioSaying("My", 60));
        SlidesDialog dialog(
            {.scene = sceneAt(story, 0, Theme::light()), .lesson = playLesson(*story)}, gif,
            nullptr);
        QVERIFY(dialog.request().deck.isByChapter);
        dialog.findChild<QComboBox*>()->setCurrentIndex(1);
        const QList<QSpinBox*> steps = dialog.findChildren<QSpinBox*>();
        const QPushButton* accept = dialog.findChildren<QPushButton*>().back();
        QCOMPARE(dialog.request().deck.slides.size(), 200U);
        QVERIFY(accept->isEnabled());
        steps[1]->setValue(201);
        QVERIFY(!accept->isEnabled());
        steps[0]->setValue(2);
        QVERIFY(accept->isEnabled());
        QCOMPARE(dialog.request().deck.slides.front().steps.step, 1U);
    }

    void aLongExportCanBeCancelled()
    {
        QVERIFY(openSaying("My", 40));
        QTimer user;
        bool hasCancelled = false;
        connect(&user, &QTimer::timeout, this, [&] {
            if (auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget())) {
                QTest::keyClick(dialog, Qt::Key_Escape);
                hasCancelled = true;
            }
        });
        user.start(20ms);
        answer({"Export…", m_folder->filePath("out.gif")});
        triggerExport("gif");
        QVERIFY(hasCancelled);
        QVERIFY(QDir(m_folder->path()).entryList({"out*"}).isEmpty());
    }

    void usersTextStaysTextInTheWindow()
    {
        const QString words = markupLookalike;
        QVERIFY(openSaying(words));
        QVERIFY(m_window->windowTitle().startsWith(words + " question"));
        for (QDockWidget* dock : m_window->findChildren<QDockWidget*>()) {
            dock->show();
        }
        for (QMenu* menu : m_window->findChildren<QMenu*>()) {
            emit menu->aboutToShow();
        }
        int seen = 0;
        // Each text as it is drawn: if it has the end of the words, it has all of them.
        const auto isIntact = [&](const QString& drawn) {
            seen += drawn.contains("=1+1") ? 1 : 0;
            return drawn.count("=1+1") == drawn.count(words, Qt::CaseInsensitive);
        };
        const auto guessed = [](const QString& text) {
            return Qt::mightBeRichText(text) ? QTextDocumentFragment::fromHtml(text).toPlainText()
                                             : text;
        };
        const auto withoutMnemonics = [](QString text) {
            return text.replace(QRegularExpression("&(.)"), "\\1");
        };
        for (const QWidget* widget : m_window->findChildren<QWidget*>()) {
            QVERIFY2(isIntact(guessed(widget->toolTip())), qPrintable(widget->toolTip()));
            if (const auto* label = qobject_cast<const QLabel*>(widget)) {
                const bool isPlain = label->textFormat() == Qt::PlainText;
                QVERIFY2(isIntact(isPlain ? label->text() : guessed(label->text())),
                         qPrintable(label->text()));
            } else if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
                QVERIFY2(isIntact(withoutMnemonics(button->text())), qPrintable(button->text()));
            }
        }
        for (const QAction* item : m_window->findChildren<QAction*>()) {
            QVERIFY2(isIntact(withoutMnemonics(item->text())), qPrintable(item->text()));
        }
        QCOMPARE_GE(seen, 3);
    }
};

ROLLSCOPE_SUITE(TestExport)
ROLLSCOPE_SUITE(TestExportMenu)
#include "export_test.moc"
