#include "app/common/widgets/view_list.h"
#include "app/files/export/export_menu.h"
#include "app/files/export/formats.h"
#include "app/files/export/stills.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/playback.h"
#include "model/explanation/report/run_report.h"
#include "model/simulation/engine/simulate.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QApplication>
#include <QClipboard>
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
                   "    - {title: \"%1 chapter\", text: \"%1 look\"}\n"
                   "    - {title: Revisions, from: podReady, view: history}\n"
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

ExportRequest requestFor(const std::shared_ptr<const Story>& story,
                         std::optional<std::size_t> step = {})
{
    return {.scene = sceneAt(story, step.value_or(story->steps().size() - 1), Theme::light()),
            .size = smallExport};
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

    void checkDrawing(const ExportRequest& request, const QImage& png) const
    {
        const QString title = qt(request.scene.story->scenario().title);
        const QString svgPath = exported(request, "svg");
        const SvgContent svg = svgContent(svgPath);
        QVERIFY(svg.isWellFormed && svg.texts.contains(title));
        QVERIFY(svg.elements.contains("text") && !svg.elements.contains("image"));
        QImage drawn(smallExport, QImage::Format_RGB32);
        drawn.fill(Qt::magenta);
        QPainter painter(&drawn);
        QSvgRenderer(svgPath).render(&painter);
        // Two renderers never agree on the pixels of small type, so both are seen from afar.
        const auto afar = [](const QImage& image) {
            return image.scaled(image.size() / 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        QCOMPARE_LT(imageDifference(afar(drawn), afar(png)), 3);
    }

    void checkHandout(const ExportRequest& request, std::size_t step) const
    {
        const QString title = qt(request.scene.story->scenario().title);
        const QStringList pages = pdfPages(exported(request, "pdf"));
        QCOMPARE_GE(pages.size(), 3);
        QVERIFY2(pageSays(pages[0], title), qPrintable(pages[0]));
        QVERIFY2(pageSays(pages[2], QString("Step %1 of").arg(step + 1)), qPrintable(pages[2]));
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
        ExportRequest request = requestFor(story, step);
        request.scene = request.sceneOf(step); // in its chapter's track, as the GIF will be
        request.view = view;
        request.firstStep = step - 1;

        const QImage png = QImageReader(exported(request, "png"), "png").read();
        QCOMPARE(png.size(), smallExport);
        switch (turn / viewList().size() % 3) {
        case 0: checkDrawing(request, png); break;
        case 1: checkHandout(request, step); break;
        default: checkAnimation(request, png);
        }

        QList<QStringList> rows = csvRows(exported(requestFor(story), "csv"));
        const qsizetype names = rows.value(0).indexOf("replicaSet");
        QCOMPARE_GT(names, 0);
        for (QStringList& row : rows) {
            row.removeAt(names);
        }
        QCOMPARE(rows.mid(1), jsonStates(*story, rows[0]));
    }

    void aHandoutTellsTheLessonAStepAPage()
    {
        const auto story = storyOf(scenarioSaying("My"));
        const QString path = exported(requestFor(story), "pdf");
        const QStringList pages = pdfPages(path);
        QCOMPARE(pages.size(), std::ssize(story->steps()) + 2);
        const std::size_t second = story->chapters()[1].step;
        QVERIFY2(pageSays(pages[0], QString("My question My description Chapters My chapter 2 "
                                            "Revisions %1")
                                        .arg(second + 2)),
                 qPrintable(pages[0]));
        for (std::size_t step = 0; step < story->steps().size(); ++step) {
            const QString& page = pages[static_cast<qsizetype>(step) + 1];
            QVERIFY2(pageSays(page, qt(story->explain(step).headline)), qPrintable(page));
            QVERIFY(pageSays(page, qt(clockText(story->steps()[step].position.time))));
            QVERIFY(pageSays(page, QString("Page %1 of %2").arg(step + 2).arg(pages.size())));
            QCOMPARE(pageSays(page, "My look"), step < second);
            QCOMPARE(pageSays(page, "At step 1: My look"), step > 0 && step < second);
            QCOMPARE(pageSays(page, "Rollout history"), step >= second);
        }
        QVERIFY(pageSays(pages.back(), "What to remember My remember 20 s"));
        QCOMPARE(finishProgram("pdfimages", {"-list", path}).output.count('\n'), 2); // headings

        ExportRequest pods = requestFor(story);
        pods.view = ViewKind::Pods;
        QVERIFY(!pageSays(pdfPages(exported(pods, "pdf")).join(""), "Rollout history"));
    }

    void longTextRunsOnToAnotherPage()
    {
        const auto story = storyOf(scenarioSaying(QString("word ").repeated(60)));
        const QStringList pages = pdfPages(exported(requestFor(story, 0), "pdf"));
        QCOMPARE_GT(pages.size(), 2);
        QVERIFY(pageSays(pages.join(""), "word description"));
        QVERIFY(pageSays(pages.back(), "Step 1 of"));
    }

    void anAnimationMovesHoldsAndLoops()
    {
        const auto story = storyOf(scenarioSaying("My", 1));
        ExportRequest request = requestFor(story);
        request.view = ViewKind::Pods;
        request.scene.theme = &Theme::dark();
        const QString path = exported(request, "gif");
        QCOMPARE(QImageReader(path).loopCount(), -1);
        const QList<GifFrame> frames = gifFrames(path);
        QList<GifFrame> held = frames;
        held.removeIf([](const GifFrame& frame) { return frame.delay < 100; });
        QCOMPARE(held.size(), std::ssize(story->steps()));
        QCOMPARE_GT(frames.size(), 3 * held.size());

        for (std::size_t step = 0; step < story->steps().size(); ++step) {
            const GifFrame& frame = held[static_cast<qsizetype>(step)];
            QCOMPARE_GE(frame.delay + 10, readingTime(captionOf(story->explain(step))).count());
            request.scene = request.sceneOf(step);
            const QImage still = stillImage(request, ignoreProgress);
            QCOMPARE_LT(imageDifference(frame.image, still), 0.5);
            QCOMPARE(frame.image.pixelColor(1, 100), Theme::dark().background);
        }
        // All of its frames together take less room than its steps would as PNGs.
        QCOMPARE_LT(QFileInfo(path).size(),
                    held.size() * QFileInfo(exported(request, "png")).size());
    }

    void usersTextStaysText()
    {
        const QString words = markupLookalike;
        const auto story = storyOf(scenarioSaying(words));
        ExportRequest opening = requestFor(story, 0);
        opening.size = {1440, 900};
        const SvgContent svg = svgContent(exported(opening, "svg"));
        QVERIFY(svg.isWellFormed && !svg.elements.contains("b"));
        for (const char* part : {" title", " chapter", " track"}) {
            QVERIFY2(svg.texts.contains(words + part), part);
        }
        const QString handout = pdfPages(exported(requestFor(story), "pdf")).join("");
        for (const char* part :
             {"title", "question", "description", "chapter", "look", "track", "remember"}) {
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
        QVERIFY(pageSays(pdfPages(exported(request, "pdf")).join(""), "to finish"));
        request.scene.hideFuture = true;
        const QString handout = pdfPages(exported(request, "pdf")).join("");
        for (const char* later : {"Step 3 of", "Revisions", "My description", "My remember"}) {
            QVERIFY2(!pageSays(handout, later), later);
        }
        QVERIFY(svgContent(exported(request, "svg")).texts.contains("Step 3"));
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
        QVERIFY(refusalOf({"out.pdf"}).contains("--first-step 1 --step 500"));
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
        QVERIFY(svgContent(path("out.svg")).texts.contains(qt(story().explain(2).headline)));

        answer({"Export…", path("out.pdf")});
        press(Qt::Key_P, Qt::ControlModifier);
        QCOMPARE(pdfPages(path("out.pdf")).size(), std::ssize(story().steps()) + 2);

        answer({path("out.csv")});
        triggerExport("csv");
        QCOMPARE(csvRows(path("out.csv")).size(), 1 + jsonStates(story(), {}).size());

        trigger(ActionId::CopyImage);
        QCOMPARE(QApplication::clipboard()->image().size(), m_window->size());
        QVERIFY(std::ranges::any_of(m_window->findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text() == "The picture is on the clipboard";
        }));
    }

    void aHiddenFutureIsNotOffered()
    {
        QVERIFY(openSaying("My"));
        playback().goToStep(1);
        views().setHideFuture(true);
        const QString path = m_folder->filePath("out.gif");
        answer({"Export…", path});
        triggerExport("gif");
        QList<GifFrame> held = gifFrames(path);
        held.removeIf([](const GifFrame& frame) { return frame.delay < 100; });
        QCOMPARE(held.size(), 2);
        QCOMPARE(held[0].image.size(), QSize(1280, 720));
    }

    void theDialogKeepsToTheBudget()
    {
        const ExportFormat& gif = *exportFormatOf("out.gif");
        StepsDialog dialog(requestFor(storyOf(scenarioSaying("My", 60)), 0), gif, nullptr);
        const QList<QSpinBox*> steps = dialog.findChildren<QSpinBox*>();
        const QPushButton* accept = dialog.findChildren<QPushButton*>().back();
        QCOMPARE(dialog.request().stepCount(), 200U);
        QVERIFY(accept->isEnabled());
        steps[1]->setValue(201);
        QVERIFY(!accept->isEnabled());
        steps[0]->setValue(2);
        QVERIFY(accept->isEnabled());
        QCOMPARE(dialog.request().firstStep, 1U);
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
        QVERIFY(m_window->windowTitle().startsWith(words + " title"));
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
